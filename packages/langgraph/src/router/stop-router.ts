import { END, getConfig } from "@langchain/langgraph";
import type { Conditions, Outcome } from "loopstop";
import type { Driver } from "#core";
import { beginningOf } from "../beginning.ts";
import { type Config, positionOf, slotOf, threadOf, withoutTasks } from "../invocation.ts";
import { ThreadRecord } from "../records.ts";
import { Steps } from "../recursion.ts";
import { readStored } from "../state.ts";
import type { Saved } from "./counted.ts";
import { FanOut } from "./fan-out.ts";
import { judge } from "./judge.ts";
import { type Route, type Setup, type StopRouterOptions, setUp } from "./options.ts";
import { Outcomes } from "./outcome.ts";
import { type Pass, type Run, start } from "./start.ts";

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
  /** Parallel branches take their passes one after another. */
  shared: { run?: Run; record: Run["record"]; queue: Promise<unknown> };
  steps?: Steps;
  stop?: { driver: Driver; step: number; message: unknown } | undefined;
  fanOut: FanOut;
}

/** A thread's run is shared by all its graphs, such as a swarm's agents, except those that a tool runs. */
function newSlot({ name, wholeThread }: Setup, config: Config, position: Pass["position"]): Slot {
  const { saver, id } = threadOf({}, config);
  const inTool = /(^|\|)tools:/.test(position.namespace) ? withoutTasks(position.namespace) : "";
  const key = ["router", name, ...(wholeThread ? ["thread", inTool] : ["run", position.namespace])];
  const own = { record: ThreadRecord.in<Saved>(saver, id, ...key), queue: Promise.resolve() };
  if (!wholeThread || !own.record) return { shared: own, fanOut: new FanOut() };
  const ofThread = slotOf<Slot["shared"]>(
    { ...config, configurable: {} },
    { ...position, graph: 0 },
    String([id, key]),
  );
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
    const position = positionOf(config);
    const slots = slotOf<Slot>(config, position, `router ${setup.name}`);
    const slot = slots.get() ?? newSlot(setup, config, position);
    slots.set(slot);
    const messages = inNode ? setup.messagesOf(state) : slot.fanOut.join(setup.messagesOf(state), config, position);
    if (!messages) return undefined;

    const decides = typeof continueTo === "function";
    const route = decides ? (inNode ? [] : await continueTo(state, config)) : continueTo;
    const ends = !inNode && [route].flat().every((to) => to === END);
    const flow = ends ? "ends" : decides || inNode ? "goes_on" : undefined;
    const checkpoint = config.configurable?.checkpoint_map?.[position.namespace];
    const stored = setup.customTurn
      ? messages
      : readStored(config, Array.isArray(state) ? "__root__" : setup.messagesKey);
    const pass: Pass = { state, messages, stored, checkpoint, config, position, flow, inNode };
    const { shared } = slot;
    const judged = shared.queue.then(async () => {
      // A node's `check` and the edge out of that node look at the same messages.
      if (slot.stop?.step === position.step && slot.stop.message === messages.at(-1)) return slot.stop.driver;
      if (shared.run) slot.steps ??= new Steps((await beginningOf(config, position, undefined, true)).firstStep);
      shared.run ??= await start(setup, pass, shared.record);
      slot.steps ??= new Steps(shared.run.beginning.firstStep);
      const driver = await judge(setup, shared.run, pass, slot.steps);
      outcomes.keep(shared.run, pass, driver.hasStopped ? stopTo === END && !inNode : ends);
      slot.stop = driver.hasStopped ? { driver, step: position.step, message: messages.at(-1) } : undefined;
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
