import assert from "node:assert/strict";
import { test } from "node:test";
import { tool } from "@langchain/core/tools";
import { Command, MemorySaver } from "@langchain/langgraph";
import { createAgent, createMiddleware, humanInTheLoopMiddleware, summarizationMiddleware } from "langchain";
import { afterNFailedTurns, afterNTurns, costExceeds, createBudget } from "loopstop";
import { stopMiddleware } from "loopstop/langchain/middleware";
import { guard } from "loopstop/langgraph";
import { z } from "zod";
import { ask, chatModel, search, spendsItsLimit } from "./chat.ts";
import { inOrder } from "./provider.ts";

const tools = [search];

test("the middleware ends the agent at a cost limit, on an AI message", async () => {
  const { chat, requests } = chatModel();
  const limits = stopMiddleware(costExceeds(0.01));
  const result = await createAgent({ model: chat, tools, middleware: [limits] }).invoke(ask());
  const { stoppedBy, totals } = await limits.outcome(result);
  assert.deepEqual([stoppedBy, totals.costUsd, requests.length], ["cost_exceeds", 0.0105, 3]);
  assert.equal(result.messages.at(-1)?.type, "ai");
});

test("a call with bad input has failed", async () => {
  const { chat, requests } = chatModel(inOrder({ calls: [["search", { query: 1 }]] }));
  const limits = stopMiddleware(afterNFailedTurns(2));
  const { stoppedBy } = await limits.outcome(createAgent({ model: chat, tools, middleware: [limits] }).invoke(ask()));
  assert.deepEqual([stoppedBy, requests.length], ["max_failed_turns", 2]);
});

test("a tool's error is shown to the model, beside a second middleware of ours too", async () => {
  const broken = tool(() => Promise.reject(new Error("The tool is down")), { name: "broken", schema: z.object({}) });
  for (const others of [[], [stopMiddleware(afterNTurns(9), { name: "other" })]]) {
    const limits = stopMiddleware(afterNFailedTurns(2));
    const model = chatModel(inOrder({ calls: [["broken"]] })).chat;
    const result = createAgent({ model, tools: [broken], middleware: [limits, ...others] }).invoke(ask());
    assert.equal((await limits.outcome(result)).stoppedBy, "max_failed_turns");
  }
});

test("a wrapped agent counts its summaries, and gives a last answer", async () => {
  const { chat, requests } = chatModel();
  const middleware = [summarizationMiddleware({ model: chat, trigger: { messages: 5 }, keep: { messages: 2 } })];
  const guarded = guard(afterNTurns(4), { wrapUp: true });
  const result = await guarded.wrap(createAgent({ model: chat, tools, middleware })).invoke(ask());
  const { stoppedBy, totals } = await guarded.outcome(result);
  assert.deepEqual([stoppedBy, totals.turn, totals.modelCalls, requests.length], ["max_turns", 5, 7, 7]);
  assert.equal(result.messages.at(-1)?.text, "My best answer.");
});

test("wrapUp gets an answer with tools off", async () => {
  const limits = stopMiddleware(afterNTurns(2), { wrapUp: true });
  const result = await createAgent({ model: chatModel().chat, tools, middleware: [limits] }).invoke(ask());
  const { stoppedBy, totals } = await limits.outcome(result);
  assert.deepEqual([stoppedBy, totals.turn, result.messages.at(-1)?.text], ["max_turns", 3, "My best answer."]);
});

for (const wrapUp of [false, true]) {
  test(`a budget holds when a tool call is required, with wrapUp ${wrapUp}`, async () => {
    const { chat, requests } = chatModel(spendsItsLimit);
    const budget = createBudget({ usd: 0.02 });
    const limits = stopMiddleware(afterNTurns(50), { budget, wrapUp });
    const mustCall = createMiddleware({
      name: "MustCall",
      wrapModelCall: (request, handler) => handler({ ...request, toolChoice: "required" }),
    });
    const result = await createAgent({ model: chat, tools, middleware: [mustCall, limits] }).invoke(ask());
    const { stoppedBy, totals } = await limits.outcome(result);
    const { spentUsd, reservedUsd } = await budget.status();
    assert.deepEqual([stoppedBy, totals.turn, totals.costUsd], ["budget", requests.length, spentUsd]);
    assert.ok(spentUsd > 0.01 && spentUsd <= 0.02 && reservedUsd === 0, `spent ${spentUsd}, holds ${reservedUsd}`);
    assert.equal(result.messages.at(-1)?.text === "My best answer.", wrapUp);
  });
}

test("it stops cleanly before the recursion limit", async () => {
  const limits = stopMiddleware(afterNTurns(30));
  const agent = createAgent({ model: chatModel().chat, tools, middleware: [limits] });
  const { stoppedBy, totals } = await limits.outcome(agent.invoke(ask(), { recursionLimit: 25 }));
  assert.deepEqual([stoppedBy, totals.turn], ["recursion_limit", 11]);
});

test("it counts over interrupts, and from zero for the thread's next request", async () => {
  const { chat, requests } = chatModel();
  const limits = stopMiddleware(afterNTurns(3));
  const middleware = [limits, humanInTheLoopMiddleware({ interruptOn: { search: true } })] as const;
  const agent = createAgent({ model: chat, tools, middleware, checkpointer: new MemorySaver() });
  const config = { configurable: { thread_id: "thread" } };
  const approval = new Command({ resume: { decisions: [{ type: "approve" }] } });
  for (const calls of [3, 6]) {
    let outcome = await limits.outcome(agent.invoke(ask(), config));
    while (outcome.stopReason === "paused" && requests.length <= calls) {
      outcome = await limits.outcome(agent.invoke(approval, config));
    }
    assert.deepEqual([outcome.stoppedBy, outcome.totals.turn, requests.length], ["max_turns", 3, calls]);
  }
});
