import type { BaseMessage } from "@langchain/core/messages";
import { getConfig } from "@langchain/langgraph";
import { gatesTools, isObject } from "#core";
import { type Handler, modelStep } from "../agent/model-step.ts";
import type { ModelRequest } from "../agent/port.ts";
import { MIDDLEWARE_NAME } from "../agent/saved.ts";
import { type ToolRequest, toolStep } from "../agent/tool-step.ts";
import { type Config, RUN_KEY } from "../invocation.ts";
import type { Graph } from "./graph.ts";
import type { GuardedAgentRun } from "./runs.ts";
import type { Setup } from "./start.ts";
import { guardGraph } from "./wrap-graph.ts";

type Hook = (state: { messages: BaseMessage[] }, runtime: unknown) => unknown;

interface Middleware {
  name: string;
  beforeModel?: Hook | { hook: Hook } | undefined;
  wrapToolCall?: unknown;
}

/** What we use of what `createAgent` and `createDeepAgent` make. */
export interface Agent {
  options: { middleware?: readonly Middleware[] | undefined };
  graph: Graph;
  checkpointer: unknown;
  store: unknown;
  withConfig(config: Config): Agent;
}

export const isAgent = (value: unknown): value is Agent =>
  isObject(value) && isObject(value.options) && isObject(value.graph) && value.graph.lg_is_pregel === true;

const runHere = (): GuardedAgentRun => Reflect.get(getConfig().configurable ?? {}, RUN_KEY);

/** It stands first in the list, so that a turn is judged before any other middleware makes a call of its own. */
function ourMiddleware({ name, policy }: Setup, others: readonly Middleware[]): Middleware {
  // Without another's hook, or with only those of `stopMiddleware`, the agent makes a tool's error its result.
  const isAlone = !others.some((other) => other.wrapToolCall && !other.name.startsWith(MIDDLEWARE_NAME));
  const wrapToolCall = <Result>(request: ToolRequest, handler: (request: ToolRequest) => Result) =>
    toolStep(
      runHere(),
      request,
      getConfig(),
      () => isAlone,
      () => handler(request),
    );
  return {
    name: `loopstop_${encodeURIComponent(name)}`,
    async wrapModelCall(request: ModelRequest, handler: Handler) {
      const run = runHere();
      await run.close(request.state.messages, "goes_on");
      return modelStep(run, request, handler, getConfig());
    },
    ...((!isAlone || gatesTools(policy)) && { wrapToolCall }),
  } as Middleware;
}

/** A summariser that is refused or aborted would put the error in place of the history. Here it changes nothing. */
function withSafeSummary(middleware: Middleware): Middleware {
  const { name, beforeModel } = middleware;
  if (!beforeModel || !/summari[sz]/i.test(name)) return middleware;
  const summarise = typeof beforeModel === "function" ? beforeModel : beforeModel.hook;
  const hook: Hook = async (state, runtime) => {
    const run = runHere();
    await run.close(state.messages, "goes_on");
    if (run.driver.hasStopped) return undefined;
    Object.assign(run, { isSummarising: true, seen: {} });
    const watch = run.driver.watch(undefined);
    const isSpoilt = () => run.seen.wasRefused || watch?.ours.aborted;
    try {
      const made = summarise(state, runtime);
      const update = await (watch?.race(made) ?? made);
      return isSpoilt() ? undefined : update;
    } catch (error) {
      if (!isSpoilt()) throw error;
    } finally {
      watch?.release();
      run.isSummarising = false;
    }
  };
  return { ...middleware, beforeModel: typeof beforeModel === "function" ? hook : { ...beforeModel, hook } };
}

/** Makes the agent anew, with one more middleware. `withConfig` does that from `options`, and keeps private defaults. */
export function guardAgent(agent: Agent, setup: Setup, config: Config = {}): Agent {
  const { options, checkpointer, store } = agent;
  const others = options.middleware ?? [];
  const middleware = [ourMiddleware(setup, others), ...others.map(withSafeSummary)];
  const copy: Agent = Object.getPrototypeOf(agent).withConfig.call(agent, config);
  const guarded = Object.assign(copy, { options: { ...options, middleware, checkpointer, store } }).withConfig({});
  // An agent whose options show any middleware feeds the thread's state back in as input, which doubles reduced lists.
  guarded.options = options;
  guardGraph(guarded.graph, setup);
  return Object.defineProperty(guarded, "withConfig", { value: (more: Config) => guardAgent(guarded, setup, more) });
}
