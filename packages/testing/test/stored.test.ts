import { Command, MemorySaver } from "@langchain/langgraph";
import { createAgent, humanInTheLoopMiddleware } from "langchain";
import {
  afterNFailedTurns,
  afterNToolCalls,
  afterNTurns,
  contextExceeds,
  createBudget,
  createRun,
  memoryStore,
  stuck,
} from "loopstop";
import { stopMiddleware } from "loopstop/langchain/middleware";
import { guard, stopRouter } from "loopstop/langgraph";
import { describe, expect, test } from "vitest";
import { agentGraph, chatModel, chatTools } from "../src/langchain.ts";
import { inOrder, scriptedProvider, searchesForever } from "../src/provider.ts";
import withBudget from "./fixtures/budget-and-end-v1.json" with { type: "json" };
import v1 from "./fixtures/stored-v1.json" with { type: "json" };
import wrapped from "./fixtures/wrap-record-v1.json" with { type: "json" };

// Each fixture is a run that has made one search twice, and is paused before making it a third time.

const stop = [
  afterNToolCalls(4),
  afterNToolCalls(4, { tool: "search" }),
  afterNFailedTurns(9),
  stuck(),
  stuck({ ignoreTools: ["poll"] }),
];
const ended = {
  triggered: ["max_tool_calls", "max_tool_calls", "stuck", "stuck"],
  totals: { turn: 4, modelCalls: 4, costUsd: 0.014, tokensUsed: 4400 },
};
const config = { configurable: { thread_id: "stored" } };
const model = chatModel(scriptedProvider(searchesForever));
const repeating = chatModel(scriptedProvider(inOrder({ calls: [["search", { query: "a" }]] })));

async function holding(stored, saver = new MemorySaver(), checkpoint_ns = "") {
  // A new reply with the id of a stored one would take its place.
  const json = JSON.stringify(stored).replaceAll(/"(call_)?r(\d+)/g, '"$1stored$2');
  const { checkpoint, metadata } = await saver.serde.loadsTyped("json", json);
  await saver.put({ configurable: { ...config.configurable, checkpoint_ns } }, checkpoint, metadata);
  return saver;
}

describe.each([[1, v1]])("what version %d stored", (_version, stored) => {
  test("as totals goes on", () => {
    const toolCalls = [{ name: "search", input: { query: "a" }, output: "Results for a", status: "ok" }];
    const turn = { toolCalls, inputTokens: 1000, outputTokens: 100, costUsd: 0.0035 };
    const run = createRun(stop, { resume: stored.totals });
    const outcome = run.record(turn) ?? run.record(turn);
    expect(outcome).toMatchObject({ ...ended, totals: { ...ended.totals, plan: "pro" } });
  });

  test("in a router's checkpoint goes on", async () => {
    const router = stopRouter(stop, { continueTo: "agent" });
    const graph = agentGraph(repeating, { afterTools: router, checkpointer: await holding(stored.router) });
    expect(await router.outcome(graph.invoke(null, config))).toMatchObject(ended);
  });

  test("in the middleware's checkpoint goes on", async () => {
    const middleware = [stopMiddleware(stop), humanInTheLoopMiddleware({ interruptOn: { search: true } })];
    const agent = createAgent({
      model: repeating,
      tools: chatTools,
      middleware,
      checkpointer: await holding(stored.middleware),
    });
    const approve = () => agent.invoke(new Command({ resume: { decisions: [{ type: "approve" }] } }), config);
    expect(await middleware[0].outcome(approve().then(approve))).toMatchObject(ended);
  });
});

describe("what version 1 stored", () => {
  const limited = chatModel(scriptedProvider(searchesForever), { maxTokens: 1000 });
  const review = () => humanInTheLoopMiddleware({ interruptOn: { search: true } });
  const approval = () => new Command({ resume: { decisions: [{ type: "approve" }] } });
  const ENTRIES = {
    middleware(conditions, options, checkpointer, others = []) {
      const ours = stopMiddleware(conditions, options);
      const agent = createAgent({ model: limited, tools: chatTools, middleware: [ours, ...others], checkpointer });
      return (input) => ours.outcome(agent.invoke(input, config));
    },
    wrap(conditions, options, checkpointer, middleware = []) {
      const guarded = guard(conditions, options);
      const agent = guarded.wrap(createAgent({ model: limited, tools: chatTools, middleware, checkpointer }));
      return (input) => guarded.outcome(agent.invoke(input, config));
    },
  };

  /** The ledger as the paused run left it: one call is paid, and a last answer is kept back. */
  async function pausedBudget() {
    const { spare: id } = withBudget.pausedMiddleware.checkpoint.channel_values._loopstop.purse;
    const [store, account] = [memoryStore(), { key: "stored" }];
    const spare = { id, amount: 188_375_000n };
    await store.reserve(account, { id: "paid", limit: 10n ** 10n, least: 0n, most: 0n, ttlMs: 600_000, spare });
    await store.settle(account, "paid", 35_000_000n);
    const budget = createBudget({ usd: 1, key: "stored", store });
    expect(await budget.status()).toEqual(withBudget.pausedMiddleware.budget);
    return budget;
  }

  describe.each(Object.entries(ENTRIES))("of the middleware, under %s,", (_entry, make) => {
    test.each([
      ["uses what it kept back", { wrapUp: true }, approval, { turn: 2, modelCalls: 2, costUsd: 0.007 }, 0.007],
      ["gives that back without a last answer", {}, approval, { turn: 1, modelCalls: 1, costUsd: 0.0035 }, 0.0035],
    ])("a paused run %s", async (_case, options, input, totals, spentUsd) => {
      const budget = await pausedBudget();
      const send = make(afterNTurns(1), { ...options, budget }, await holding(withBudget.pausedMiddleware), [review()]);
      expect(await send(input())).toMatchObject({ stoppedBy: "max_turns", totals });
      expect(await budget.status()).toMatchObject({ spentUsd, reservedUsd: 0 });
    });

    test("an ended thread goes on with its totals", async () => {
      const send = make(afterNTurns(3), { scope: "thread" }, await holding(withBudget.endedMiddleware));
      expect((await send({ messages: "More." })).totals).toMatchObject({ turn: 3, modelCalls: 3, costUsd: 0.0105 });
    });
  });

  test("of a router's ended thread has its outcome, and goes on with its totals", async () => {
    const totals = { turn: 3, modelCalls: 3, costUsd: 0.0105 };
    const router = stopRouter(afterNTurns(3), { continueTo: "agent", scope: "thread" });
    const graph = agentGraph(model, { afterTools: router, checkpointer: await holding(withBudget.endedRouter) });
    const stored = await router.outcome((await graph.getState(config)).values);
    expect(stored).toMatchObject({ stoppedBy: "max_turns", totals: { turn: 2, modelCalls: 2 } });
    expect((await router.outcome(graph.invoke({ messages: "More." }, config))).totals).toMatchObject(totals);

    const guarded = guard(afterNTurns(3), { scope: "thread" });
    const wrapped = guarded.wrap(agentGraph(model, { checkpointer: await holding(withBudget.endedRouter) }));
    expect((await guarded.outcome(wrapped.invoke({ messages: "More." }, config))).totals).toMatchObject(totals);
  });
});

test.each(["agent", "graph"])("the record that wrap stored of a paused %s goes on", async (kind) => {
  const checkpointer = new MemorySaver();
  for (const [namespace, stored] of Object.entries(wrapped[kind])) await holding(stored, checkpointer, namespace);
  const settings = { model, tools: chatTools, checkpointer };
  const perTool = { search: { maxCalls: 2, costUsd: 0.1 } };
  const guarded = guard([afterNTurns(3), contextExceeds(9000)], { perTool });
  const runnable = guarded.wrap(kind === "agent" ? createAgent(settings) : agentGraph(model, settings));
  const { totals } = await guarded.outcome(runnable.invoke(new Command({ resume: true }), config));
  expect(totals).toMatchObject({ turn: 3, modelCalls: 3, costUsd: 0.2105 });
});
