import { setTimeout } from "node:timers/promises";
import { AIMessage, HumanMessage, RemoveMessage } from "@langchain/core/messages";
import {
  Annotation,
  Command,
  END,
  interrupt,
  MemorySaver,
  MessagesAnnotation,
  START,
  StateGraph,
} from "@langchain/langgraph";
import { ToolNode, toolsCondition } from "@langchain/langgraph/prebuilt";
import { agentGraph, chatModel, chatTools } from "@loopstop/testing/langchain";
import { inOrder, scriptedProvider, searchesForever } from "@loopstop/testing/provider";
import { afterNTurns, responseContains, stuck, timeExceeds } from "loopstop";
import { stopRouter } from "loopstop/langgraph";
import { describe, expect, onTestFinished, test, vi } from "vitest";

const input = { messages: "Go." };
const search = { calls: [["search", { query: "a" }]] };
const PLACEMENTS = [
  ["afterTools", "agent"],
  ["afterModel", "tools"],
];

/** Each request gets a new router and graph, so that nothing but the checkpoints is shared, as between processes. */
function thread(
  script,
  stop,
  {
    edge = "afterTools",
    continueTo = "agent",
    durability,
    checkpointer = new MemorySaver(),
    build = agentGraph,
    scope,
    ...options
  } = {},
) {
  const provider = scriptedProvider(script);
  const config = { configurable: { thread_id: "a" }, durability };
  const make = () => {
    const router = stopRouter(stop, { continueTo, scope });
    return { router, graph: build(chatModel(provider), { [edge]: router, checkpointer, ...options }) };
  };
  const send = (given) => {
    const { router, graph } = make();
    return router.outcome(graph.invoke(given, config));
  };
  return { send, make, config, requests: provider.requests };
}

function withApproval(answer) {
  return (model, { afterTools, checkpointer }) =>
    new StateGraph(MessagesAnnotation)
      .addSequence({
        ask: () => answer(interrupt("Go on?")),
        agent: async ({ messages }) => ({ messages: [await model.bindTools(chatTools).invoke(messages)] }),
        tools: new ToolNode(chatTools),
      })
      .addEdge(START, "ask")
      .addConditionalEdges("tools", afterTools, { agent: "ask", __end__: "__end__" })
      .compile({ checkpointer });
}

async function resumeUntilDone({ send }, resume, first = input) {
  let outcome = await send(first);
  for (let n = 0; outcome.stopReason === "paused" && n < 10; n++) outcome = await send(resume);
  return outcome;
}

describe.each(["async", "sync", "exit"])("with durability %s", (durability) => {
  describe.each(PLACEMENTS)("%s", (edge, continueTo) => {
    const options = { edge, continueTo, durability };

    test("one trip of a limit does not lock the thread", async () => {
      const { send, requests } = thread(searchesForever, afterNTurns(2), options);
      expect([(await send(input)).totals.turn, (await send(input)).totals.turn, requests.length]).toEqual([2, 2, 4]);
    });

    test("a request starts from zero after one that finished by itself", async () => {
      const { send } = thread(inOrder(search, { text: "A" }, { text: "B" }, search), afterNTurns(3), options);
      const outcomes = [await send(input), await send(input), await send(input)];
      expect(outcomes.map(({ stoppedBy, totals }) => [stoppedBy, totals.turn])).toEqual([
        [undefined, 2],
        [undefined, 1],
        ["max_turns", 3],
      ]);
    });

    test("scope thread adds up, and an earlier request's goal is not met again", async () => {
      const script = inOrder({ text: "Hi" }, search, { text: "DONE" }, search);
      const { send } = thread(script, [afterNTurns(5), responseContains("DONE")], { ...options, scope: "thread" });
      const outcomes = [await send(input), await send(input), await send(input)];
      expect(outcomes.map(({ stoppedBy, totals }) => [stoppedBy, totals.turn])).toEqual([
        [undefined, 1],
        ["response_contains", 3],
        ["max_turns", 5],
      ]);
    });

    test("each request's limits hold over interrupts before the tools", async () => {
      const run = thread(searchesForever, afterNTurns(3), { ...options, interruptBefore: ["tools"] });
      expect(await resumeUntilDone(run, null)).toMatchObject({
        stoppedBy: "max_turns",
        totals: { turn: 3, costUsd: 0.0105 },
      });
      expect((await resumeUntilDone(run, null)).totals.turn).toBe(3);
      expect(run.requests).toHaveLength(6);
    });
  });

  test("stuck remembers over interrupts in a node of their own", async () => {
    const run = thread(inOrder(search), stuck(), { durability, build: withApproval(() => ({})) });
    expect(await resumeUntilDone(run, new Command({ resume: true }))).toMatchObject({
      stoppedBy: "stuck",
      totals: { turn: 4 },
    });
  });

  test("a new request on an interrupted thread starts from zero", async () => {
    const { send, requests } = thread(searchesForever, afterNTurns(2), { durability, build: withApproval(() => ({})) });
    await send(input);
    await send(new Command({ resume: true }));
    expect((await resumeUntilDone({ send }, new Command({ resume: true }))).totals.turn).toBe(2);
    expect(requests).toHaveLength(3);
  });
});

test("a person's answer to an interrupt is no new request", async () => {
  const run = thread(searchesForever, afterNTurns(3), {
    build: withApproval((text) => ({ messages: [new HumanMessage(text)] })),
  });
  expect((await resumeUntilDone(run, new Command({ resume: "Yes." }))).stoppedBy).toBe("max_turns");
  expect(run.requests).toHaveLength(3);
});

test("a slow store does not make a new request look like a resume", async () => {
  class Slow extends MemorySaver {
    async put(...args) {
      await setTimeout(30);
      return super.put(...args);
    }
  }
  const { send, requests } = thread(inOrder(search, { text: "A" }, search), afterNTurns(3), {
    checkpointer: new Slow(),
  });
  await send(input);
  expect([(await send(input)).totals.turn, requests.length]).toEqual([3, 5]);
});

test("limits hold over an interrupt inside a subgraph", async () => {
  const build = (model, { afterTools, checkpointer }) =>
    new StateGraph(MessagesAnnotation)
      .addNode("worker", withApproval(() => ({}))(model, { afterTools }))
      .addEdge(START, "worker")
      .compile({ checkpointer });
  const run = thread(searchesForever, afterNTurns(3), { build });
  expect((await resumeUntilDone(run, new Command({ resume: true }))).stoppedBy).toBe("max_turns");
  await resumeUntilDone(run, new Command({ resume: true }));
  expect(run.requests).toHaveLength(6);
});

test("updateState, which runs the router again, counts nothing twice", async () => {
  const { send, make, config, requests } = thread(searchesForever, afterNTurns(3), {
    edge: "afterModel",
    continueTo: "tools",
    interruptBefore: ["tools"],
  });
  await send(input);
  await send(null);
  const { graph } = make();
  const reply = (await graph.getState(config)).values.messages.at(-1);
  reply.tool_calls[0].args = { query: "edited" };
  await graph.updateState(config, { messages: [reply] });
  expect(await resumeUntilDone({ send }, null, null)).toMatchObject({ stoppedBy: "max_turns", totals: { turn: 3 } });
  expect(requests).toHaveLength(3);
});

test("the outcome can be read from a stored state", async () => {
  const { send, make, config } = thread(searchesForever, afterNTurns(2));
  const outcome = await send(input);
  const { graph, router } = make();
  expect(await router.outcome((await graph.getState(config)).values)).toEqual(outcome);
});

test.each([[["tools"]], [[]]])(
  "limits hold when a node writes plain objects, with interrupts before %j",
  async (interruptBefore) => {
    const build = (model, { afterModel, checkpointer }) =>
      new StateGraph(MessagesAnnotation)
        .addNode("agent", async ({ messages }) => {
          const { tool_calls } = await model.bindTools(chatTools).invoke(messages);
          return { messages: [{ role: "assistant", content: "", tool_calls }] };
        })
        .addNode("tools", new ToolNode(chatTools))
        .addEdge(START, "agent")
        .addConditionalEdges("agent", afterModel)
        .addEdge("tools", "agent")
        .compile({ checkpointer, interruptBefore });
    const run = thread(searchesForever, afterNTurns(4), { edge: "afterModel", continueTo: "tools", build });
    expect(await resumeUntilDone(run, null)).toMatchObject({ stoppedBy: "max_turns", totals: { turn: 4 } });
    expect(run.requests).toHaveLength(4);
  },
);

test("the time of a call before an interrupt counts, and the pause does not", async () => {
  vi.useFakeTimers({ toFake: ["Date", "performance"] });
  onTestFinished(() => void vi.useRealTimers());
  const slow = (request) => vi.advanceTimersByTime(80) && searchesForever(request);
  const { send } = thread(slow, timeExceeds(200), { interruptBefore: ["tools"] });
  const later = (given) => vi.advanceTimersByTime(60_000) && send(given);
  expect(await resumeUntilDone({ send: later }, null)).toMatchObject({
    stoppedBy: "time_exceeds",
    totals: { turn: 3, elapsedMs: 240 },
  });
});

test("limits hold when a reviewer replaces each reply", async () => {
  const build = (model, { afterModel, checkpointer }) =>
    new StateGraph(MessagesAnnotation)
      .addNode("agent", async ({ messages }) => ({ messages: [await model.bindTools(chatTools).invoke(messages)] }))
      .addNode("review", ({ messages }) => {
        const { id, tool_calls, usage_metadata } = messages.at(-1);
        return { messages: [new AIMessage({ id, content: "Edited", tool_calls, usage_metadata })] };
      })
      .addNode("tools", new ToolNode(chatTools))
      .addEdge(START, "agent")
      .addConditionalEdges("agent", afterModel)
      .addEdge("review", "tools")
      .addEdge("tools", "agent")
      .compile({ checkpointer, interruptBefore: ["tools"] });
  const run = thread(searchesForever, afterNTurns(4), { edge: "afterModel", continueTo: "review", build });
  expect((await resumeUntilDone(run, null)).totals).toMatchObject({ turn: 4, tokensUsed: 4400 });
  expect(run.requests).toHaveLength(4);
});

const removal = (messages) => messages.map(({ id }) => new RemoveMessage({ id }));
const REWRITES = [
  ["keeps only the request", (messages) => removal(messages.slice(1))],
  ["keeps only the first turn", (messages) => removal(messages.slice(3))],
  ["puts a human summary in their place", (messages) => [...removal(messages), new HumanMessage("So far.")]],
  ["adds a summary to the request", (messages) => [...removal(messages.slice(1)), new HumanMessage("So far.")]],
];

describe.each(["async", "sync", "exit"])("with durability %s", (durability) => {
  describe.each(PLACEMENTS)("%s, when a node rewrites the messages and", (edge, continueTo) => {
    /** The nodes run in this order, and then the model and the tools. */
    const rewriting =
      (rewrite, order) =>
      (model, { afterTools, afterModel, checkpointer }) => {
        const nodes = {
          ask: () => void interrupt("Go on?"),
          trim: ({ messages }) => ({ messages: rewrite(messages) }),
        };
        const agent = async ({ messages }) => ({ messages: [await model.bindTools(chatTools).invoke(messages)] });
        return new StateGraph(MessagesAnnotation)
          .addSequence([...order.map((name) => [name, nodes[name]]), ["agent", agent]])
          .addNode("tools", new ToolNode(chatTools))
          .addEdge(START, order[0])
          .addConditionalEdges("agent", afterModel ?? toolsCondition)
          .addConditionalEdges("tools", afterTools ?? (() => "agent"), { agent: order[0], [END]: END })
          .compile({ checkpointer });
      };

    test.each(REWRITES)("%s, limits hold over interrupts, for each request", async (_case, rewrite) => {
      for (const order of [
        ["trim", "ask"],
        ["ask", "trim"],
      ]) {
        const build = rewriting(rewrite, order);
        const run = thread(searchesForever, afterNTurns(4), { edge, continueTo, durability, build });
        for (const request of [1, 2]) {
          const outcome = await resumeUntilDone(run, new Command({ resume: true }));
          expect(outcome).toMatchObject({ stoppedBy: "max_turns", totals: { turn: 4, costUsd: 0.014 } });
          expect(run.requests).toHaveLength(4 * request);
        }
      }
    });

    test("keeps only the request, the outcome of a run that then finishes by itself is whole", async () => {
      const script = inOrder(search, search, search, { text: "Done." });
      const build = rewriting(REWRITES[0][1], ["trim", "ask"]);
      const run = thread(script, afterNTurns(9), { edge, continueTo, durability, build });
      const outcome = await resumeUntilDone(run, new Command({ resume: true }));
      expect(outcome).toMatchObject({ stopReason: "model_finished", totals: { turn: 4, costUsd: 0.014 } });
    });
  });

  test("a person's answer in a node is no new request", async () => {
    const build = withApproval((text) => ({ messages: [new HumanMessage(text)] }));
    const run = thread(searchesForever, afterNTurns(3), { durability, build });
    expect((await resumeUntilDone(run, new Command({ resume: "Yes." }))).stoppedBy).toBe("max_turns");
    expect(run.requests).toHaveLength(3);
  });

  test("a human message that is added during a pause is no new request", async () => {
    const run = thread(searchesForever, afterNTurns(3), { durability, build: withApproval(() => ({})) });
    await run.send(input);
    await run.send(new Command({ resume: true }));
    await run.make().graph.updateState(run.config, { messages: "Be brief." }, "ask");
    expect((await resumeUntilDone(run, new Command({ resume: true }), null)).stoppedBy).toBe("max_turns");
    expect(run.requests).toHaveLength(3);
  });

  test("the time between a turn and an interrupt counts", async () => {
    vi.useFakeTimers({ toFake: ["Date", "performance"] });
    onTestFinished(() => void vi.useRealTimers());
    const slow = (request) => vi.advanceTimersByTime(request.n > 1 ? 80 : 0) && searchesForever(request);
    const { send } = thread(slow, timeExceeds(200), { durability, interruptBefore: ["tools"] });
    const later = (given) => vi.advanceTimersByTime(60_000) && send(given);
    expect((await resumeUntilDone({ send: later }, null)).totals).toMatchObject({ turn: 4, elapsedMs: 240 });
  });

  describe("a state without messages", () => {
    const config = { configurable: { thread_id: "a" }, durability };
    const Drafts = Annotation.Root({ drafts: Annotation({ reducer: (sum, n) => sum + n, default: () => 0 }) });
    const newRouter = () => stopRouter(afterNTurns(3), { continueTo: "write", turn: () => ({}), keepGoing: true });

    test("keeps its totals over interrupts, and starts each request from zero", async () => {
      const checkpointer = new MemorySaver();
      const send = (given) => {
        const router = newRouter();
        const graph = new StateGraph(Drafts)
          .addNode("write", () => ({ drafts: 1 }))
          .addEdge(START, "write")
          .addConditionalEdges("write", router)
          .compile({ checkpointer, interruptAfter: ["write"] });
        return router.outcome(graph.invoke(given, config));
      };
      for (const _request of [1, 2]) {
        const outcomes = [await send({ drafts: 0 }), await send(null), await send(null)];
        expect(outcomes.map(({ stopReason, totals }) => [stopReason, totals.turn])).toEqual([
          ["paused", 1],
          ["paused", 2],
          ["stop_condition_met", 3],
        ]);
      }
    });

    test("counts a check once, though an interrupt makes its node run again", async () => {
      const router = newRouter();
      async function write(state, config) {
        if (await router.check(state, config)) return new Command({ goto: END });
        interrupt("Go on?");
        return new Command({ update: { drafts: 1 }, goto: "write" });
      }
      const graph = new StateGraph(Drafts)
        .addNode("write", write, { ends: ["write"] })
        .addEdge(START, "write")
        .compile({ checkpointer: new MemorySaver() });
      await graph.invoke({ drafts: 0 }, config);
      await graph.invoke(new Command({ resume: true }), config);
      expect(await graph.invoke(new Command({ resume: true }), config)).toEqual({ drafts: 2 });
    });
  });
});
