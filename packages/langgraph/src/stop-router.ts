import { END, getConfig } from "@langchain/langgraph";
import type { Conditions, Outcome } from "loopstop";
import type { Driver } from "#core";
import { FanOut } from "./fan-out.ts";
import { type Config, placeOf, slotOf } from "./invocation.ts";
import { Journey } from "./journey.ts";
import { look } from "./look.ts";
import { type Route, type StopRouterOptions, setUp } from "./options.ts";
import { Outcomes } from "./outcome.ts";

// biome-ignore lint/suspicious/noExplicitAny: a router that is made before its graph cannot know the state.
type AnyState = Record<string, any>;

export interface StopRouter<State = object, To extends Route = string> {
  (state: State, config: Config): Promise<To>;
  /** For a node that routes with `Command({ goto })`, which overrides any edge: an outcome once the run must stop. */
  check(state: State, config: Config): Promise<Outcome | undefined>;
  /** Why the run ended, from the graph's final state. It counts and judges a last turn that the edge never saw. */
  outcome(final: object | PromiseLike<object>): Promise<Outcome>;
}

/** One name's share of one invocation. Parallel branches take their looks one after another. */
interface Shared {
  journey?: Journey;
  stop?: { run: Driver; step: number; message: unknown } | undefined;
  fanOut: FanOut;
  queue: Promise<unknown>;
}

/**
 * Makes a conditional edge that ends the loop when a condition is met. Put it on the edge out of the tools, where a
 * turn is whole; it also works on the edge out of the model, and around a router that you have.
 *
 * @example
 * ```ts
 * import { END, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
 * import { ToolNode, toolsCondition } from "@langchain/langgraph/prebuilt";
 * import { ChatOpenAI } from "@langchain/openai";
 * import { recursionLimitFor, stopRouter } from "loopstop/langgraph";
 *
 * const chat = new ChatOpenAI("gpt-4o");
 * const router = stopRouter(stop, { continueTo: "agent" });
 * const graph = new StateGraph(MessagesAnnotation)
 *   .addNode("agent", async ({ messages }) => ({ messages: [await chat.invoke(messages)] }))
 *   .addNode("tools", new ToolNode([]))
 *   .addEdge(START, "agent")
 *   .addConditionalEdges("agent", toolsCondition)
 *   .addConditionalEdges("tools", router, ["agent", END])
 *   .compile();
 *
 * const final = await graph.invoke({ messages: prompt }, { recursionLimit: recursionLimitFor(stop) });
 * const outcome = await router.outcome(final);
 * ```
 */
export function stopRouter<
  State extends object = AnyState,
  const To extends Route = string,
  const StopTo extends string = typeof END,
>(conditions: Conditions, options: StopRouterOptions<State, To, StopTo>): StopRouter<State, To | StopTo> {
  const setup = setUp(conditions, options);
  const { continueTo, stopTo } = setup;
  const outcomes = new Outcomes(setup);

  /** Returns nothing to a branch of fanned-out tools that is not the last. */
  async function visit(
    state: object,
    config: Config,
    inNode: boolean,
  ): Promise<{ run: Driver; route: Route } | undefined> {
    const place = placeOf(config);
    const slot = slotOf<Shared>(config, place, `router ${setup.name}`);
    const shared: Shared = slot.get() ?? { fanOut: new FanOut(), queue: Promise.resolve() };
    slot.set(shared);
    const messages = inNode ? setup.messagesOf(state) : shared.fanOut.join(setup.messagesOf(state), config, place);
    if (!messages) return undefined;

    const decides = typeof continueTo === "function";
    const route = decides ? (inNode ? [] : await continueTo(state, config)) : continueTo;
    const ends = !inNode && [route].flat().every((to) => to === END);
    const flow = ends ? "ends" : decides || inNode ? "goes_on" : undefined;
    const looked = shared.queue.then(async () => {
      // A node's `check` and the edge out of that node look at the same messages.
      const { stop } = shared;
      if (stop?.step === place.step && stop.message === messages.at(-1)) return stop.run;
      shared.journey ??= await Journey.begin(setup, messages, config, place);
      const run = await look(setup, shared.journey, { state, messages, config, place, flow, inNode });
      outcomes.keep(shared.journey, state, messages, run.next.action === "stop" || decides);
      shared.stop = run.hasStopped ? { run, step: place.step, message: messages.at(-1) } : undefined;
      return run;
    });
    shared.queue = looked.then(
      () => {},
      () => {},
    );
    return { run: await looked, route };
  }

  async function edge(state: object, config: Config = getConfig() ?? {}): Promise<To | StopTo> {
    const { run, route = [] } = (await visit(state, config, false)) ?? {};
    const ended = run?.hasStopped || (run?.next.action === "stop" && typeof continueTo === "string");
    return (ended ? stopTo : route) as To | StopTo;
  }

  async function check(state: object, config: Config = getConfig() ?? {}): Promise<Outcome | undefined> {
    const visited = await visit(state, config, true);
    return visited?.run.hasStopped ? visited.run.outcome : undefined;
  }

  return Object.assign(edge, { check, outcome: outcomes.of.bind(outcomes) });
}
