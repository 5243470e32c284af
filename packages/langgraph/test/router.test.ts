import { AIMessage, HumanMessage, RemoveMessage, ToolMessage } from "@langchain/core/messages";
import {
  Annotation,
  Command,
  END,
  MemorySaver,
  MessagesAnnotation,
  messagesStateReducer,
  RunControl,
  Send,
  START,
  StateGraph,
} from "@langchain/langgraph";
import { ToolNode, toolsCondition } from "@langchain/langgraph/prebuilt";
import { agentGraph, chatModel, chatTools } from "@loopstop/testing/langchain";
import { survivors } from "@loopstop/testing/memory";
import { inOrder, scriptedProvider, searchesForever } from "@loopstop/testing/provider";
import {
  afterNFailedTurns,
  afterNToolCalls,
  afterNTurns,
  costExceeds,
  lastToolWas,
  never,
  responseContains,
  tokensExceed,
} from "loopstop";
import { recursionLimitFor, stopRouter } from "loopstop/langgraph";
import { describe, expect, test, vi } from "vitest";

const input = { messages: "Go." };
const search = ["search", { query: "a" }];
const afterTools = (stop, options?) => stopRouter(stop, { continueTo: "agent", ...options });
const modelNode = (provider) => {
  const model = chatModel(provider).bindTools(chatTools);
  return async ({ messages }) => ({ messages: [await model.invoke(messages)] });
};
const loop = (agent, state = MessagesAnnotation) =>
  new StateGraph(state).addNode("agent", agent).addNode("tools", new ToolNode(chatTools)).addEdge(START, "agent");
const accepts = (messages) =>
  chatModel(scriptedProvider(inOrder({ text: "Fine." }))).invoke([...messages, new HumanMessage("More.")]);

test("counts nothing of the history that it was handed", async () => {
  const earlier = await agentGraph(chatModel(scriptedProvider(searchesForever)), {
    afterTools: afterTools(afterNTurns(3)),
  }).invoke(input);
  const provider = scriptedProvider(searchesForever);
  const router = afterTools(afterNTurns(2));
  const final = await agentGraph(chatModel(provider), { afterTools: router }).invoke(earlier);
  expect([provider.requests.length, (await router.outcome(final)).totals.turn]).toEqual([2, 2]);
});

test("counts every reply of a round, and those of nodes before the loop", async () => {
  const provider = scriptedProvider(({ n }) => (n % 2 ? { text: "A plan." } : { calls: [search] }));
  const router = stopRouter(afterNTurns(4), { continueTo: "plan" });
  const graph = new StateGraph(MessagesAnnotation)
    .addSequence({ plan: modelNode(provider), agent: modelNode(provider), tools: new ToolNode(chatTools) })
    .addEdge(START, "plan")
    .addConditionalEdges("tools", router);
  expect((await router.outcome(graph.compile().invoke(input))).totals).toMatchObject({ turn: 4, costUsd: 0.014 });
  expect(provider.requests).toHaveLength(4);
});

test("on the edge out of the model, a limit keeps the reply's tools from running, and answers them", async () => {
  const router = stopRouter(afterNTurns(1), { continueTo: "tools" });
  const model = chatModel(scriptedProvider(inOrder({ calls: [search, search, search] })));
  const { messages } = await agentGraph(model, { afterModel: router }).invoke(input);
  expect(messages.slice(2).map(({ text }) => text)).toEqual(
    Array(3).fill(expect.stringMatching(/^Not run.*turn limit of 1/)),
  );
});

test.each([
  ["the model", { afterModel: stopRouter(afterNFailedTurns(2), { continueTo: "tools" }) }],
  ["the tools", { afterModel: () => "tools", afterTools: afterTools(afterNFailedTurns(2)) }],
])("out of %s, malformed arguments are a failed call and get a result", async (_edge, edges) => {
  const provider = scriptedProvider(inOrder({ calls: [["search", "{not json"]] }));
  const { messages } = await agentGraph(chatModel(provider), edges).invoke(input);
  expect(provider.requests).toHaveLength(2);
  await expect(accepts(messages)).resolves.toBeDefined();
});

test("routers of one name on both edges count each turn once", async () => {
  const [stop, onTurn] = [[afterNTurns(5), lastToolWas("submit")], vi.fn()];
  const provider = scriptedProvider(inOrder({ calls: [search] }, { calls: [["submit", { answer: 1 }]] }));
  const edges = {
    afterModel: stopRouter(stop, { continueTo: "tools", onTurn }),
    afterTools: afterTools(stop, { onTurn }),
  };
  const outcome = await edges.afterTools.outcome(agentGraph(chatModel(provider), edges).invoke(input));
  expect([outcome.stoppedBy, outcome.totals.turn, onTurn.mock.calls.length]).toEqual(["last_tool_was", 2, 2]);
});

test.each([
  ["a node ends on it", { continueTo: "agent" }, [undefined, 1]],
  ["keepGoing goes on", { continueTo: "agent", keepGoing: true }, ["response_contains", 3]],
  ["a function decides", { continueTo: async () => "agent" }, ["response_contains", 3]],
])("after a reply without tool calls, %s", async (_case, options, expected) => {
  const provider = scriptedProvider(inOrder({ text: "Draft" }, { text: "Draft" }, { text: "DONE" }));
  const router = stopRouter(responseContains("DONE"), options);
  const final = await loop(modelNode(provider)).addConditionalEdges("agent", router).compile().invoke(input);
  expect([(await router.outcome(final)).stoppedBy, provider.requests.length]).toEqual(expected);
  expect(final.messages).toHaveLength(1 + provider.requests.length);
});

test("stopTo leads to a node of one's own, whose call is counted under the same reason", async () => {
  const provider = scriptedProvider(searchesForever);
  const router = afterTools(afterNTurns(2), { stopTo: "sum" });
  const graph = loop(modelNode(provider))
    .addNode("sum", async ({ messages }) => ({
      messages: [new HumanMessage("Sum up."), await chatModel(provider).invoke(messages)],
    }))
    .addEdge("agent", "tools")
    .addConditionalEdges("tools", router);
  expect(await router.outcome(graph.compile().invoke(input))).toMatchObject({
    stoppedBy: "max_turns",
    totals: { turn: 3 },
  });
});

describe("when the history is cut to one turn", () => {
  function trimming(script, router, afterModel = false) {
    const provider = scriptedProvider(script);
    const call = modelNode(provider);
    const agent = async ({ messages }) => ({
      messages: [
        ...messages.slice(1).map(({ id }) => new RemoveMessage({ id })),
        ...(await call({ messages })).messages,
      ],
    });
    const graph = afterModel
      ? loop(agent).addConditionalEdges("agent", router).addEdge("tools", "agent")
      : loop(agent).addConditionalEdges("agent", toolsCondition).addConditionalEdges("tools", router);
    return router.outcome(graph.compile().invoke(input));
  }
  const turn = { calls: [search], usage: { input: 10, output: 5 } };

  test.each(["agent", "tools"])("a token limit holds on the edge to %s", async (continueTo) => {
    const router = stopRouter(tokensExceed(40), { continueTo });
    expect((await trimming(inOrder(turn), router, continueTo === "tools")).totals).toMatchObject({
      turn: 3,
      tokensUsed: 45,
    });
  });

  test("a limit on tool results holds on the edge out of the model", async () => {
    const outcome = await trimming(inOrder(turn), stopRouter(afterNToolCalls(2), { continueTo: "tools" }), true);
    expect(outcome).toMatchObject({ stoppedBy: "max_tool_calls", totals: { turn: 3 } });
  });

  test("the outcome of a run that finishes by itself is whole", async () => {
    const outcome = await trimming(inOrder(turn, turn, { ...turn, calls: [], text: "Done." }), afterTools(never()));
    expect(outcome).toMatchObject({ stopReason: "model_finished", totals: { turn: 3, tokensUsed: 45 } });
  });
});

test.each([
  [afterNToolCalls(4), "max_tool_calls", 2],
  [lastToolWas("submit"), "last_tool_was", 1],
  [afterNTurns(3), "max_turns", 3],
])("tools that are fanned out with Send make one turn: $0.type", async (stop, stoppedBy, turn) => {
  const provider = scriptedProvider(inOrder({ calls: [search, ["submit", { answer: 1 }]] }));
  const router = afterTools(stop);
  const final = await loop(modelNode(provider))
    .addConditionalEdges("agent", ({ messages }) =>
      messages.at(-1).tool_calls.map((call) => new Send("tools", { lg_tool_call: call })),
    )
    .addConditionalEdges("tools", router)
    .compile()
    .invoke(input);
  expect(await router.outcome(final)).toMatchObject({ stoppedBy, totals: { turn } });
  expect([provider.requests.length, final.messages.length]).toEqual([turn, 1 + 3 * turn]);
});

describe("check, in a node that routes with Command", () => {
  test("before its call", async () => {
    const provider = scriptedProvider(searchesForever);
    const [router, call] = [afterTools(afterNTurns(3)), modelNode(provider)];
    const agent = async (state, config) =>
      new Command((await router.check(state, config)) ? { goto: END } : { update: await call(state), goto: "tools" });
    const graph = new StateGraph(MessagesAnnotation)
      .addNode("agent", agent, { ends: ["tools"] })
      .addNode("tools", new ToolNode(chatTools));
    const final = await graph
      .addEdge(START, "agent")
      .addEdge("tools", "agent")
      .compile()
      .invoke({ messages: [new HumanMessage("Hi"), new AIMessage("Old")] });
    expect(await router.outcome(final)).toMatchObject({ stoppedBy: "max_turns", totals: { turn: 3, costUsd: 0.0105 } });
  });

  test("after its call, where it answers the reply's tool calls", async () => {
    const [router, call] = [afterTools(afterNTurns(2)), modelNode(scriptedProvider(searchesForever))];
    const agent = async ({ messages }, config) => {
      const update = await call({ messages });
      return new Command({
        update,
        goto: (await router.check({ messages: [...messages, ...update.messages] }, config)) ? END : "tools",
      });
    };
    const graph = new StateGraph(MessagesAnnotation)
      .addNode("agent", agent, { ends: ["tools"] })
      .addNode("tools", new ToolNode(chatTools));
    const final = await graph.addEdge(START, "agent").addEdge("tools", "agent").compile().invoke(input);
    expect(final.messages.map(({ type }) => type)).toEqual(["human", "ai", "tool", "ai", "tool"]);
    expect((await router.outcome(final)).totals.turn).toBe(2);
  });
});

test("a worker starts from zero each time, and is spend but no turn of its supervisor", async () => {
  const [bosses, workers] = [scriptedProvider(inOrder({ text: "Dig." })), scriptedProvider(searchesForever)];
  const worker = afterTools(afterNTurns(2), { name: "worker" });
  const boss = stopRouter(afterNTurns(3), { name: "boss", continueTo: () => "worker" });
  const final = await new StateGraph(MessagesAnnotation)
    .addNode("boss", modelNode(bosses))
    .addNode("worker", agentGraph(chatModel(workers), { afterTools: worker }))
    .addEdge(START, "boss")
    .addConditionalEdges("boss", boss)
    .addEdge("worker", "boss")
    .compile()
    .invoke(input);
  expect([bosses.requests.length, workers.requests.length]).toEqual([3, 4]);
  expect((await boss.outcome(final)).totals).toMatchObject({ turn: 3, tokensUsed: 7700 });
  expect(await worker.outcome(final)).toMatchObject({ stoppedBy: "max_turns", totals: { turn: 2, tokensUsed: 2200 } });
});

test("in one graph, each name counts only its own replies", async () => {
  const routers = {
    a: stopRouter(afterNTurns(3), { name: "a", continueTo: () => "b" }),
    b: stopRouter(never(), { name: "b", continueTo: () => "a" }),
  };
  const reply = (input) => modelNode(scriptedProvider(inOrder({ text: "Hm.", usage: { input, output: 0 } })));
  const graph = new StateGraph(MessagesAnnotation).addNode({ a: reply(1), b: reply(100) }).addEdge(START, "a");
  const final = await graph
    .addConditionalEdges("a", routers.a)
    .addConditionalEdges("b", routers.b)
    .compile()
    .invoke(input);
  expect([
    (await routers.a.outcome(final)).totals.tokensUsed,
    (await routers.b.outcome(final)).totals.tokensUsed,
  ]).toEqual([3, 200]);
});

test("messagesKey names another key, and model prices messages without an id", async () => {
  const usage_metadata = { input_tokens: 1000, output_tokens: 100, total_tokens: 1100 };
  const router = stopRouter(costExceeds(0.005), { continueTo: () => "agent", messagesKey: "chat", model: "gpt-4o" });
  const graph = new StateGraph(
    Annotation.Root({ chat: Annotation({ reducer: messagesStateReducer, default: () => [] }) }),
  )
    .addNode("agent", () => ({ chat: [new AIMessage({ content: "Hm.", usage_metadata })] }))
    .addEdge(START, "agent")
    .addConditionalEdges("agent", router);
  expect((await router.outcome(graph.compile().invoke({ chat: [] }))).totals).toMatchObject({
    turn: 2,
    costUsd: 0.007,
  });
});

describe("a graph whose model calls leave no AI message", () => {
  const drafts = (router) =>
    new StateGraph(Annotation.Root({ cost: Annotation(), version: Annotation() }))
      .addNode("write", ({ version = 0 }) => ({ version: version + 1 }))
      .addEdge(START, "write")
      .addConditionalEdges("write", router)
      .compile();

  test("is served by turn, also in concurrent runs", async () => {
    const router = stopRouter(costExceeds(1), { continueTo: () => "write", turn: ({ cost }) => ({ costUsd: cost }) });
    const outcomes = await Promise.all([0.6, 0.3].map((cost) => router.outcome(drafts(router).invoke({ cost }))));
    expect(outcomes.map(({ totals }) => [totals.turn, totals.costUsd])).toEqual([
      [2, 1.2],
      [4, 1.2],
    ]);
  });

  test("fails without it, and names the option", async () => {
    await expect(drafts(stopRouter(afterNTurns(3), { continueTo: "write" })).invoke({ cost: 1 })).rejects.toThrow(
      /no new AI message.*`turn: /,
    );
  });
});

describe("the recursion limit", () => {
  test.each([
    ["afterTools", "agent", (limit) => Math.floor((limit - 1) / 2)],
    ["afterModel", "tools", (limit) => Math.floor(limit / 2)],
  ])("stops the run cleanly %s, at the last turn that fits", async (edge, continueTo, turns) => {
    for (const recursionLimit of [5, 6, 25]) {
      const router = stopRouter(afterNTurns(20), { continueTo });
      const graph = agentGraph(chatModel(scriptedProvider(searchesForever)), {
        [edge]: router,
        checkpointer: new MemorySaver(),
      });
      // The steps of a thread add up over its requests.
      for (const _request of [1, 2]) {
        const outcome = await router.outcome(graph.invoke(input, { recursionLimit, configurable: { thread_id: "a" } }));
        expect(outcome).toMatchObject({ stoppedBy: "recursion_limit", totals: { turn: turns(recursionLimit) } });
      }
    }
  });

  test("says which value to pass", async () => {
    const router = afterTools(afterNTurns(20));
    const graph = agentGraph(chatModel(scriptedProvider(searchesForever)), { afterTools: router });
    const [, value] = /recursionLimit: (\d+)/.exec((await router.outcome(graph.invoke(input))).message);
    expect((await router.outcome(graph.invoke(input, { recursionLimit: Number(value) }))).stoppedBy).toBe("max_turns");
  });

  test("recursionLimitFor is generous, with or without a turn limit", () => {
    expect(recursionLimitFor(afterNTurns(20))).toBeGreaterThan(2 * 43);
    expect(recursionLimitFor({ type: "max_turns", maxTurns: 20 }, { stepsPerTurn: 9 })).toBeGreaterThan(2 * 9 * 20);
    expect(recursionLimitFor(costExceeds(2))).toBeGreaterThan(10_000);
  });
});

test("only the latest turns carry totals", async () => {
  const graph = agentGraph(chatModel(scriptedProvider(searchesForever)), { afterTools: afterTools(afterNTurns(10)) });
  const { messages } = await graph.invoke(input);
  expect(messages.filter((message) => message.response_metadata.loopstop?.router.totals)).toEqual(messages.slice(-4));
});

test("1,000 concurrent runs on one router, control and input keep their own totals, and leave nothing behind", async () => {
  const states = [];
  const router = afterTools(tokensExceed(3000), { onTurn: (state) => states.push(new WeakRef(state.toolCalls)) });
  const agent = (_state, { context: { tokens } }) => {
    const usage_metadata = { input_tokens: tokens, output_tokens: 0, total_tokens: tokens };
    const reply = new AIMessage({ content: "", tool_calls: [{ id: "a", name: "search", args: {} }], usage_metadata });
    return { messages: [reply, new ToolMessage("Found", "a")] };
  };
  const graph = loop(agent).addConditionalEdges("agent", router).compile();
  const [control, shared] = [new RunControl(), { messages: [new HumanMessage("Go.")] }];
  const totals = await Promise.all(
    Array.from(
      { length: 1000 },
      async (_, n) =>
        (await router.outcome(graph.invoke(shared, { control, context: { tokens: 1001 + n } }))).totals.tokensUsed,
    ),
  );
  expect(totals).toEqual(totals.map((_, n) => (1001 + n) * (1001 + n > 1500 ? 2 : 3)));
  expect(await survivors(states)).toBe(0);
});

test.each([
  [undefined, /options must be an object/],
  [{}, /continueTo must be the name of a node/],
  [{ continueTo: "a", keepGoing: "Go on" }, /keepGoing.*true or false/],
  [{ continueTo: "a", scope: "user" }, /scope must be one of/],
  [{ continueTo: "a", wrapUp: true }, /unknown key "wrapUp"/],
])("refuses the options %j", (options, message) => {
  expect(() => stopRouter(never(), options)).toThrow(message);
});

test.each([
  ["spreads", { reducer: (old, more) => [...old, ...more], default: () => [] }, (_old, reply) => [reply]],
  ["replaces", undefined, (old, reply) => [...old, reply]],
])("cut-off calls are answered under a reducer that %s", async (_case, channel, update) => {
  const model = chatModel(scriptedProvider(inOrder({ calls: [search] })));
  const agent = async ({ messages }) => ({ messages: update(messages, await model.invoke(messages)) });
  const graph = loop(agent, Annotation.Root({ messages: Annotation(channel) }));
  const final = await graph
    .addConditionalEdges("agent", stopRouter(afterNTurns(1), { continueTo: "tools" }))
    .compile()
    .invoke({ messages: [new HumanMessage("Go.")] });
  expect(final.messages.map(({ type }) => type)).toEqual(["human", "ai", "tool"]);
});

test.each([{ model_name: "gpt-4o" }, Object.freeze({})])(
  "replies may share one metadata object",
  async (response_metadata) => {
    const router = stopRouter(afterNTurns(7), { continueTo: () => "agent" });
    const graph = loop(() => ({ messages: [new AIMessage({ content: "Hm.", response_metadata })] }));
    expect((await router.outcome(graph.addConditionalEdges("agent", router).compile().invoke(input))).totals.turn).toBe(
      7,
    );
    expect(response_metadata).not.toHaveProperty("loopstop");
  },
);

test("a wrapper that drops the config fails, and says so", async () => {
  const router = afterTools(afterNTurns(3));
  const graph = agentGraph(chatModel(scriptedProvider(searchesForever)), { afterTools: (state) => router(state) });
  await expect(graph.invoke(input)).rejects.toThrow(/call router\(state, config\)/);
});

test("an AI message that a node wrote itself is no turn, and leaves the cost known", async () => {
  const router = stopRouter(costExceeds(0.005), { continueTo: "status", stopTo: "bye" });
  const say = (text) => () => ({ messages: [new AIMessage(text)] });
  const graph = loop(modelNode(scriptedProvider(searchesForever)))
    .addNode({ status: say("Still working."), bye: say("Out of money.") })
    .addEdge("agent", "tools")
    .addConditionalEdges("tools", router)
    .addEdge("status", "agent");
  expect(await router.outcome(graph.compile().invoke(input))).toMatchObject({
    stoppedBy: "cost_exceeds",
    totals: { turn: 2, costUsd: 0.007 },
  });
});

test("on the edge out of a worker, the supervisor's replies are the turns, and the worker's are spend", async () => {
  const bosses = scriptedProvider(inOrder({ text: "Dig." }, { text: "DONE" }));
  const workers = scriptedProvider((request) => (request.n % 2 ? searchesForever(request) : { text: "Found it." }));
  const boss = stopRouter([afterNTurns(5), responseContains("DONE")], { name: "boss", continueTo: "boss" });
  const graph = new StateGraph(MessagesAnnotation)
    .addNode("boss", modelNode(bosses))
    .addNode("worker", agentGraph(chatModel(workers), { afterTools: afterTools(never(), { name: "worker" }) }))
    .addEdge(START, "boss")
    .addEdge("boss", "worker")
    .addConditionalEdges("worker", boss);
  expect(await boss.outcome(graph.compile().invoke(input))).toMatchObject({
    goalMet: true,
    totals: { turn: 2, tokensUsed: 6600 },
  });
});

describe("workers that Send starts before the router's first pass", () => {
  const usage_metadata = { input_tokens: 9, output_tokens: 9, total_tokens: 18 };
  const history = () => [new HumanMessage("Hi."), new AIMessage({ content: "Hello.", usage_metadata })];
  const WORKERS = {
    "with routers": (provider) => agentGraph(chatModel(provider), { afterTools: afterTools(never()) }),
    "that add a task and a reply":
      (provider) =>
      async ({ messages }) => ({ messages: [...messages, await chatModel(provider).invoke(messages)] }),
    "that add a reply": modelNode,
  };

  async function fanOut(worker, { plans, checkpointer }) {
    const provider = scriptedProvider(({ turn, body }) =>
      worker === "with routers" && turn === 1 && body.tools ? { calls: [search] } : { text: "Done." },
    );
    const router = stopRouter(never(), { continueTo: () => END });
    const plan = async () => ({ messages: plans ? [await chatModel(provider).invoke("Plan.")] : [] });
    const graph = new StateGraph(MessagesAnnotation)
      .addNode({ plan, worker: WORKERS[worker](provider), join: () => ({}) })
      .addEdge(START, "plan")
      .addConditionalEdges("plan", () =>
        [..."abcde"].map((task) => new Send("worker", { messages: [new HumanMessage(task)] })),
      )
      .addEdge("worker", "join")
      .addConditionalEdges("join", router)
      .compile({ checkpointer });
    const messages = [...history(), new HumanMessage("Go.")];
    const { totals } = await router.outcome(graph.invoke({ messages }, { configurable: { thread_id: "a" } }));
    expect(totals).toMatchObject({ modelCalls: provider.requests.length, tokensUsed: 1100 * provider.requests.length });
  }

  describe.each(Object.keys(WORKERS))("are all counted, and the history is not: workers %s", (worker) => {
    test.each([false, true])("with a checkpointer, after a plan: %s", (plans) =>
      fanOut(worker, { plans, checkpointer: new MemorySaver() }),
    );
    // Without a checkpointer or marks, a plan and then tasks with their replies look just like a chat's history.
    test.each(worker.includes("task") ? [false] : [false, true])("without one, after a plan: %s", (plans) =>
      fanOut(worker, { plans }),
    );
  });

  test("a chat's history is not taken for workers", async () => {
    const router = stopRouter(never(), { continueTo: () => END });
    const graph = new StateGraph(MessagesAnnotation)
      .addSequence({ find: () => ({}), agent: modelNode(scriptedProvider(inOrder({ text: "A" }))), grade: () => ({}) })
      .addEdge(START, "find")
      .addConditionalEdges("grade", router);
    const messages = [...history(), ...history(), new HumanMessage("Go.")];
    expect((await router.outcome(graph.compile().invoke({ messages }))).totals.tokensUsed).toBe(1100);
  });
});

test.each(["a", "c"])("the reply of a parallel branch %s that has no router is counted", async (branch) => {
  const provider = scriptedProvider(inOrder({ text: "Hm." }));
  const router = stopRouter(afterNTurns(5), { continueTo: () => [branch, "b"] });
  const graph = new StateGraph(MessagesAnnotation)
    .addNode({ [branch]: modelNode(provider), b: modelNode(provider) })
    .addEdge(START, "b")
    .addConditionalEdges("b", router);
  await graph.compile().invoke(input);
  // The edge cannot see the reply that the other branch is making.
  expect(provider.requests).toHaveLength(7);
});

test.each([
  ["writes each draft over the last", () => [new AIMessage({ id: "draft", content: "Hm." })]],
  [
    "writes a reply and its critique as plain objects",
    () => [
      { role: "assistant", content: "Hm." },
      { role: "user", content: "Again." },
    ],
  ],
])("each pass is one turn when a node %s", async (_case, write) => {
  const agent = vi.fn(() => ({ messages: write() }));
  const router = stopRouter(afterNTurns(7), { continueTo: () => "agent" });
  const final = await loop(agent).addConditionalEdges("agent", router).compile().invoke(input);
  expect([(await router.outcome(final)).totals.turn, agent.mock.calls.length]).toEqual([7, 7]);
});

describe("with turn, an outcome is that of its own run", () => {
  const State = Annotation.Root({ ...MessagesAnnotation.spec, id: Annotation(), status: Annotation() });
  /** Each run passes the edge as often as its context says, and all end on the same turn. */
  function drafting({ write = () => ({}), finish, output } = {}) {
    const stopTo = finish && "finish";
    const turn = ({ status }) => ({ text: status === "writing" ? "" : "DONE", costUsd: 1 });
    const router = stopRouter(responseContains("DONE"), { continueTo: "write", keepGoing: true, stopTo, turn });
    const graph = new StateGraph({ stateSchema: State, output })
      .addNode("write", (_state, { context }) => ({ ...write(), status: --context.passes ? "writing" : "written" }))
      .addNode("finish", finish ?? (() => ({})))
      .addConditionalEdges(START, (_state, { context }) => (context.passes ? "write" : END))
      .addConditionalEdges("write", router)
      .compile();
    const run = (passes, given = { id: passes }) => graph.invoke(given, { context: { passes } });
    const turnsOf = (final) => router.outcome(final).then(({ totals }) => totals.turn);
    return { run, turnsOf };
  }

  test.each([
    ["a later node adds to the state", { finish: () => ({ messages: "Bye." }), write: () => ({ messages: "Hm." }) }],
    ["the output leaves keys out", { output: Annotation.Root({ id: Annotation() }) }],
  ])("when %s", async (_case, options) => {
    const { run, turnsOf } = drafting(options);
    const finals = await Promise.all([run(2), run(5), run(3)]);
    expect(await Promise.all(finals.map(turnsOf))).toEqual([2, 5, 3]);
  });

  test("when only the messages tell the runs apart", async () => {
    const { run, turnsOf } = drafting({ write: () => ({ messages: [new HumanMessage("Again.")] }) });
    const finals = await Promise.all([run(2, { id: 0 }), run(5, { id: 0 })]);
    expect(await Promise.all(finals.map(turnsOf))).toEqual([2, 5]);
  });

  test("when the runs share the one message that they were handed", async () => {
    const { run, turnsOf } = drafting({ finish: () => ({ status: "sent" }) });
    const messages = [new HumanMessage("Go.")];
    const finals = await Promise.all([2, 5].map((id) => run(id, { id, messages })));
    expect(await Promise.all(finals.map(turnsOf))).toEqual([2, 5]);
  });

  test("when runs that end in one state are asked for one by one, or went the same way", async () => {
    const { run, turnsOf } = drafting();
    expect([await turnsOf(run(2, { id: 0 })), await turnsOf(run(5, { id: 0 }))]).toEqual([2, 5]);
    const finals = await Promise.all([run(3, { id: 0 }), run(3, { id: 0 })]);
    expect(await Promise.all(finals.map(turnsOf))).toEqual([3, 3]);
  });

  test("or an error, when nothing tells them apart", async () => {
    const { run, turnsOf } = drafting();
    for (const final of await Promise.all([run(2, { id: 0 }), run(5, { id: 0 })])) {
      await expect(turnsOf(final)).rejects.toThrow(/several runs.*an id of its own/);
    }
  });

  test("or an error, for a run that never passed the edge", async () => {
    const { run, turnsOf } = drafting({ finish: () => ({ status: "sent" }) });
    await run(2);
    await expect(turnsOf(run(0))).rejects.toThrow(/not that of a recent run/);
  });
});
