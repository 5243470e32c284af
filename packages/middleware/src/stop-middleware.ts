import { type AIMessage, ToolMessage } from "@langchain/core/messages";
import { getConfig } from "@langchain/langgraph";
import { type AgentMiddleware, createMiddleware } from "langchain";
import type { Conditions, Outcome } from "loopstop";
import type { PricingOptions } from "loopstop/langchain";
import { ALL_POWERS, createPolicy, isObject, type Options, optional, refuse, text } from "#core";
import { answersForOpen, createPricer } from "#langchain";
import {
  type Config,
  type Handler,
  invocationSignalOf,
  type ModelRequest,
  messagesOf,
  modelStep,
  type Position,
  positionOf,
  slotOf,
  toolStep,
} from "#langgraph";
import { begin, outcomeOf, resume, type State } from "./runs.ts";
import { namesOf, stateSchema } from "./saved.ts";
import type { SavedRun } from "./saved-run.ts";
import { watchHooks } from "./tool-hooks.ts";

export interface StopMiddlewareOptions extends Omit<Options, "resume" | "onOutcome">, Pick<PricingOptions, "prices"> {
  /** Each name has its own totals, so that one agent can have several. */
  name?: string | undefined;
}

export interface StopMiddleware extends AgentMiddleware<undefined, undefined, unknown, readonly []> {
  /** Why the run ended, from the agent's result. */
  outcome(result: object | PromiseLike<object>): Promise<Outcome>;
}

const OPTIONS = ["name", "extend", "balance", "scope", "keepGoing", "wrapUp", "budget", "prices"];

/**
 * Middleware that ends a `createAgent` run when a condition is met: without an error, on an AI message without tool
 * calls. Put it first in the list, so that it sees the most. It adds no graph step per turn.
 *
 * @example
 * ```ts
 * import { createAgent } from "langchain";
 * import { stopMiddleware } from "loopstop/langchain/middleware";
 * import { recursionLimitFor } from "loopstop/langgraph";
 *
 * const middleware = stopMiddleware(stop, { wrapUp: true });
 * const agent = createAgent({ model: "openai:gpt-4o", middleware: [middleware] });
 * const result = await agent.invoke({ messages: prompt }, { recursionLimit: recursionLimitFor(stop) });
 * const outcome = await middleware.outcome(result);
 * ```
 */
export function stopMiddleware(conditions: Conditions, options: StopMiddlewareOptions = {}): StopMiddleware {
  const policy = createPolicy("stopMiddleware", conditions, options, OPTIONS, ALL_POWERS);
  const names = namesOf(optional(text)(options.name, "stopMiddleware: name"));
  const setup = { policy, names, wholeThread: options.scope === "thread" };
  const outcomes = new WeakMap<object, Promise<Outcome>>();
  createPricer(options.prices, "stopMiddleware: prices");

  /** Parallel tools may all be the first to ask. */
  function runAt(state: State, config: Config, position: Position): Promise<SavedRun> {
    const slot = slotOf<Promise<SavedRun>>(config, position, names.stamp);
    const run = slot.get() ?? resume(setup, state, config, position);
    slot.set(run);
    return run;
  }

  const middleware = createMiddleware({
    name: names.middleware,
    stateSchema: stateSchema(names),

    // Runs once for each request, and not on a resume.
    async beforeAgent(state): Promise<object> {
      const config = getConfig();
      const position = positionOf(config);
      const run = await begin(setup, state, config, position);
      slotOf<Promise<SavedRun>>(config, position, names.stamp).set(Promise.resolve(run));
      const [saved, messages] = [run.saved(position), answersForOpen(state.messages)];
      // Another middleware may end the request before ours is asked, and `outcome` must not find the last one's stamp.
      run.stamp(saved, state.messages.slice(-1));
      return { [names.state]: saved, ...(messages.length && { messages }) };
    },

    async wrapModelCall(given, handler) {
      const [request, config] = [given as ModelRequest, getConfig()];
      const { messages } = request.state;
      const position = positionOf(config);
      const run = await runAt(request.state, config, position);
      const { driver, steps } = run;
      return run.recording(config, async () => {
        await run.countSummary(request);
        await run.close(messages, "goes_on");
        steps.note(position.step);
        // After a stop, the nodes that follow the model in each round still run. The tools' node does not.
        steps.haltIfShort(driver, config.recursionLimit ?? Infinity, Math.max(steps.stride - 2, 0));
        const response = await modelStep(run, request, handler as Handler, config);
        driver.mayEndOn(invocationSignalOf(config));
        // The state will not have this step, and a record counts only for the step that the state has.
        config.signal?.throwIfAborted();
        run.thread = [messages, messagesOf(response)];
        await run.saveStep(config, position, [...messages.slice(-1), ...messagesOf(response).slice(-1)]);
        return response as AIMessage;
      });
    },

    async wrapToolCall(request, handler) {
      const { isAlone, loopstopNext } = watchHooks(request, handler);
      const config = getConfig();
      const run = await runAt(request.state, config, positionOf(config));
      return run.recording(config, async () => {
        try {
          const result = await toolStep(run, request, config, isAlone, () => run.meter.around(config, loopstopNext));
          if (ToolMessage.isInstance(result)) run.thread.push([result]);
          return result;
        } catch (error) {
          await run.driver.mayEnd();
          throw error;
        }
      });
    },
  });

  async function outcome(given: object | PromiseLike<object>): Promise<Outcome> {
    const result = await given;
    if (!isObject(result) || !Array.isArray(result.messages)) refuse("outcome: result", "the agent's result", result);
    // Asking twice calls `onTurn` and `onStop` once.
    const known = outcomes.get(result) ?? outcomeOf(setup, result);
    outcomes.set(result, known);
    return known;
  }

  return Object.assign(middleware as AgentMiddleware, { outcome }) as StopMiddleware;
}
