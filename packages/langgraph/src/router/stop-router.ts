import { END, getConfig } from "@langchain/langgraph";
import type { Conditions, Outcome } from "loopstop";
import type { Driver } from "#core";
import { entryOf } from "../entry.ts";
import { type Config, placeOf, slotOf, threadOf, withoutTasks } from "../invocation.ts";
import { ThreadRecord } from "../records.ts";
import { Steps } from "../recursion.ts";
import { readStored } from "../state.ts";
import type { Kept } from "./counted.ts";
import { FanOut } from "./fan-out.ts";
import { judge } from "./judge.ts";
import { type Route, type Setup, type StopRouterOptions, setUp } from "./options.ts";
import { Outcomes } from "./outcome.ts";
import { type Look, type Run, start } from "./start.ts";

// biome-ignore lint/suspicious/noExplicitAny: a router that is made before its graph cannot know the state.
type AnyState = Record<string, any>;

export interface StopRouter<State = object, To extends Route = string> {
  (state: State, config: Config): Promise<To>;
  /** For a node that routes with `Command({ goto })`, which overrides any edge: an outcome once the run must stop. */
  check(state: State, config: Config): Promise<Outcome | undefined>;
  /** Why the run ended, from the graph's final state. It counts and judges a last turn that the edge never saw. */
  outcome(final: object | PromiseLike<object>): Promise<Outcome>;
}

/** One name's share of one entry into a graph. */
interface Slot {
  /** Parallel branches take their looks one after another. */
  shared: { run?: Run; record: Run["record"]; queue: Promise<unknown> };
  steps?: Steps;
  stop?: { driver: Driver; step: number; message: unknown } | undefined;
  fanOut: FanOut;
}

/** A thread's run is shared by all its graphs, such as a swarm's agents, except those that a tool runs. */
function newSlot({ name, wholeThread }: Setup, config: Config, place: Look["place"]): Slot {
  const { saver, id } = threadOf({}, config);
  const inTool = /(^|\|)tools:/.test(place.namespace) ? withoutTasks(place.namespace) : "";
  const key = ["router", name, ...(wholeThread ? ["thread", inTool] : ["run", place.namespace])];
  const own = { record: ThreadRecord.in<Kept>(saver, id, ...key), queue: Promise.resolve() };
  if (!wholeThread || !own.record) return { shared: own, fanOut: new FanOut() };
  const ofThread = slotOf<Slot["shared"]>({ ...config, configurable: {} }, { ...place, graph: 0 }, String([id, key]));
  const shared = ofThread.get() ?? own;
  ofThread.set(shared);
  return { shared, fanOut: new FanOut() };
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
  async function visit(state: object, config: Config, inNode: boolean) {
    const place = placeOf(config);
    const slots = slotOf<Slot>(config, place, `router ${setup.name}`);
    const slot = slots.get() ?? newSlot(setup, config, place);
    slots.set(slot);
    const messages = inNode ? setup.messagesOf(state) : slot.fanOut.join(setup.messagesOf(state), config, place);
    if (!messages) return undefined;

    const decides = typeof continueTo === "function";
    const route = decides ? (inNode ? [] : await continueTo(state, config)) : continueTo;
    const ends = !inNode && [route].flat().every((to) => to === END);
    const flow = ends ? "ends" : decides || inNode ? "goes_on" : undefined;
    const checkpoint = config.configurable?.checkpoint_map?.[place.namespace];
    const stored = setup.customTurn
      ? messages
      : readStored(config, Array.isArray(state) ? "__root__" : setup.messagesKey);
    const look: Look = { state, messages, stored, checkpoint, config, place, flow, inNode };
    const { shared } = slot;
    const judged = shared.queue.then(async () => {
      // A node's `check` and the edge out of that node look at the same messages.
      if (slot.stop?.step === place.step && slot.stop.message === messages.at(-1)) return slot.stop.driver;
      if (shared.run) slot.steps ??= new Steps((await entryOf(config, place, undefined, true)).firstStep);
      shared.run ??= await start(setup, look, shared.record);
      slot.steps ??= new Steps(shared.run.entry.firstStep);
      const driver = await judge(setup, shared.run, look, slot.steps);
      outcomes.keep(shared.run, look, driver.hasStopped ? stopTo === END && !inNode : ends);
      slot.stop = driver.hasStopped ? { driver, step: place.step, message: messages.at(-1) } : undefined;
      return driver;
    });
    shared.queue = judged.catch(() => {}).then(() => {});
    return { driver: await judged, route };
  }

  async function edge(state: object, config: Config = getConfig() ?? {}): Promise<To | StopTo> {
    const { driver, route = [] } = (await visit(state, config, false)) ?? {};
    const ended = driver?.hasStopped || (driver?.next.action === "stop" && typeof continueTo === "string");
    return (ended ? stopTo : route) as To | StopTo;
  }

  async function check(state: object, config: Config = getConfig() ?? {}): Promise<Outcome | undefined> {
    const visited = await visit(state, config, true);
    return visited?.driver.hasStopped ? visited.driver.outcome : undefined;
  }

  return Object.assign(edge, { check, outcome: outcomes.of.bind(outcomes) });
}
