import { AIMessage, HumanMessage, RemoveMessage, ToolMessage } from "@langchain/core/messages";
import { tool } from "@langchain/core/tools";
import { emptyCheckpoint, MemorySaver, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { ToolNode, toolsCondition } from "@langchain/langgraph/prebuilt";
import { createHandoffTool, createSwarm } from "@langchain/langgraph-swarm";
import { afterNTurns, never } from "loopstop";
import { stopRouter } from "loopstop/langgraph";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { agentGraph, chatModel, chatTools } from "../src/langchain.ts";
import { inOrder, scriptedProvider, searchesForever } from "../src/provider.ts";
import stored from "./fixtures/router-record-v1.json" with { type: "json" };

const ask = () => ({ messages: "Go." });
const search = { calls: [["search", { query: "a" }]] };
const done = { text: "Done." };
const removeAll = () => new RemoveMessage({ id: "__remove_all__" });

function expectBilled(outcome, provider, turn) {
  const [{ input, output }] = Object.values(provider.bill);
  expect(outcome).toMatchObject({ stoppedBy: "max_turns", totals: { turn, tokensUsed: input + output } });
  expect(provider.requests).toHaveLength(turn);
}

async function checkpointAt(graph, config, step) {
  for await (const state of graph.getStateHistory(config)) if (state.metadata.step === step) return state.config;
}

describe.each([
  ["the tools", "afterTools", "agent"],
  ["the model", "afterModel", toolsCondition],
])("out of %s", (_edge, edge, continueTo) => {
  describe.each(["async", "exit"])("with durability %s, a thread's totals", (durability) => {
    const config = { configurable: { thread_id: "a" }, durability };
    /** Each call makes the router and the graph anew, as another process would. */
    function thread(script, limit) {
      const [provider, checkpointer] = [scriptedProvider(script), new MemorySaver()];
      const makeRouter = () => stopRouter(afterNTurns(limit), { continueTo, scope: "thread" });
      const graph = () => agentGraph(chatModel(provider), { [edge]: makeRouter(), checkpointer });
      const send = (input, at) => makeRouter().outcome(graph().invoke(input, { ...config, ...at }));
      return { provider, checkpointer, makeRouter, graph, send };
    }

    test("count a request that a fork has left behind", async () => {
      const { provider, graph, send } = thread(inOrder(search, done, search, search, done, search), 8);
      await send(ask());
      const first = (await graph().getState(config)).config;
      await send(ask());
      expectBilled(await send(ask(), first), provider, 8);
    });

    test.each([
      ["removes it all", () => [removeAll()]],
      ["keeps only the answer", (messages) => [removeAll(), new HumanMessage("Earlier."), messages.at(-1)]],
      [
        "writes it anew",
        (messages) => [
          removeAll(),
          new HumanMessage("Earlier."),
          new AIMessage({ content: "", tool_calls: [{ id: "old", name: "search", args: {} }] }),
          new ToolMessage("Found", "old"),
          new AIMessage(messages.at(-1).text),
        ],
      ],
    ])("go on when the caller edits the history and %s", async (_case, edit) => {
      const { provider, graph, send } = thread(inOrder(search, search, done, search), 6);
      await send(ask());
      const { messages } = (await graph().getState(config)).values;
      expectBilled(await send({ messages: [...edit(messages), new HumanMessage("More.")] }), provider, 6);
    });

    test.each([
      ["all its messages", (messages) => messages],
      ["the request and the latest turn", (messages) => [messages[0], ...messages.slice(1).slice(-2)]],
    ])("go on over a swarm's hand-offs, when an agent passes on %s", async (_case, passOn) => {
      const handOff = (to) => ({ calls: [[`transfer_to_${to}`, {}]] });
      const script = inOrder(handOff("bob"), search, handOff("alice"), search, done, handOff("bob"), search);
      const { provider, checkpointer, makeRouter } = thread(script, 8);
      function agent(name, other) {
        const tools = [...chatTools, createHandoffTool({ agentName: other })];
        const model = chatModel(provider).bindTools(tools);
        const call = async ({ messages }) => ({
          messages: [removeAll(), ...passOn(messages), await model.invoke(messages)],
        });
        const graph = new StateGraph(MessagesAnnotation)
          .addNode({ agent: call, tools: new ToolNode(tools) })
          .addEdge(START, "agent")
          .addConditionalEdges("agent", edge === "afterModel" ? makeRouter() : toolsCondition);
        if (edge === "afterModel") graph.addEdge("tools", "agent");
        else graph.addConditionalEdges("tools", makeRouter());
        return graph.compile({ name });
      }
      const send = () => {
        const agents = [agent("alice", "bob"), agent("bob", "alice")];
        return createSwarm({ agents, defaultActiveAgent: "alice" }).compile({ checkpointer }).invoke(ask(), config);
      };
      await send();
      expectBilled(await makeRouter().outcome(send()), provider, 8);
    });
  });

  describe("a fork in the middle of a run", () => {
    const config = { configurable: { thread_id: "a" } };
    async function fork(scope, step) {
      const provider = scriptedProvider(inOrder(search, search, done, search));
      const router = stopRouter(afterNTurns(6), { continueTo, scope });
      const graph = agentGraph(chatModel(provider), { [edge]: router, checkpointer: new MemorySaver() });
      await graph.invoke(ask(), config);
      return { provider, outcome: await router.outcome(graph.invoke(null, await checkpointAt(graph, config, step))) };
    }

    test.each([0, 1, 2, 3, 4])("after step %d adds to the thread's totals", async (step) => {
      const { outcome, provider } = await fork("thread", step);
      expectBilled(outcome, provider, 6);
    });

    test.each([0, 1, 2, 3, 4])("after step %d counts its own branch under scope run", async (step) => {
      const { outcome, provider } = await fork("run", step);
      expect([outcome.totals.turn, provider.requests.length]).toEqual([6, 3 + 6 - Math.ceil(step / 2)]);
    });
  });
});

test("a graph that a tool runs has thread totals of its own", async () => {
  const [bosses, workers] = [
    scriptedProvider(inOrder({ calls: [["delegate", {}]] })),
    scriptedProvider(searchesForever),
  ];
  const routerFor = (stop) => stopRouter(stop, { continueTo: "agent", scope: "thread" });
  const worker = agentGraph(chatModel(workers), { afterTools: routerFor(afterNTurns(3)) });
  const delegate = tool(() => worker.invoke(ask()).then(() => "Done."), { name: "delegate", schema: z.object({}) });
  const boss = routerFor(afterNTurns(2));
  const graph = agentGraph(chatModel(bosses), { afterTools: boss, tools: [delegate], checkpointer: new MemorySaver() });
  expectBilled(await boss.outcome(graph.invoke(ask(), { configurable: { thread_id: "a" } })), bosses, 2);
  // Its second entry makes one call before it reaches the edge.
  expect(workers.requests).toHaveLength(4);
});

test("the record is in no history, and goes with the thread", async () => {
  const [checkpointer, config] = [new MemorySaver(), { configurable: { thread_id: "a" } }];
  const router = stopRouter(never(), { continueTo: "agent", scope: "thread" });
  const model = chatModel(scriptedProvider(({ turn }) => (turn < 3 ? search : done)));
  const graph = agentGraph(model, { afterTools: router, checkpointer });
  await graph.invoke(ask(), config);
  const steps = [];
  for await (const { metadata } of graph.getStateHistory(config)) steps.push(metadata.step);
  expect(steps).toEqual([5, 4, 3, 2, 1, 0, -1]);
  await checkpointer.deleteThread("a");
  expect((await router.outcome(graph.invoke(ask(), config))).totals.turn).toBe(3);
});

test("a thread goes on from a record of version 1", async () => {
  const [checkpointer, configurable] = [new MemorySaver(), { thread_id: "a" }];
  const { checkpoint_ns, id, metadata } = stored;
  await checkpointer.put({ configurable: { ...configurable, checkpoint_ns } }, { ...emptyCheckpoint(), id }, metadata);
  const router = stopRouter(afterNTurns(3), { continueTo: "agent", scope: "thread" });
  const provider = scriptedProvider(searchesForever);
  const graph = agentGraph(chatModel(provider), { afterTools: router, checkpointer });
  const { totals } = await router.outcome(graph.invoke(ask(), { configurable }));
  expect(totals).toMatchObject({ turn: 3, modelCalls: 3, costUsd: 0.0105 });
  expect(provider.requests).toHaveLength(1);
});
