// Runs on workerd without Node compatibility. Each export is a test for `workerd test`.
import { generateText, streamText } from "ai";
import { afterNTurns, costExceeds, createBudget, createRun, LoopstopError, outputMatches, stuck } from "loopstop";
import { callModel, guard, stopWhen } from "loopstop/ai-sdk";
import { usageOf } from "loopstop/pricing";
import { z } from "zod";
import { agent } from "./ai-sdk-agent.ts";
import { inOrder, searchesForever } from "./provider.ts";

const gives = (expected: unknown, run: () => unknown) => ({
  async test() {
    const [actual, wanted] = [JSON.stringify(await run()), JSON.stringify(expected)];
    if (actual !== wanted) throw new Error(`expected ${wanted}, got ${actual}`);
  },
});

export const ownLoop = gives("cost $0.0035 exceeds $0.001", () => {
  const body = { object: "chat.completion", model: "gpt-4o", usage: { prompt_tokens: 1000, completion_tokens: 100 } };
  return createRun(costExceeds(0.001)).record(usageOf(body))?.message;
});

export const costLimit = gives(["cost_exceeds", 3, 0.0105], async () => {
  const when = stopWhen(costExceeds(0.01));
  const { stoppedBy, totals } = await when.outcome(streamText({ ...agent().settings, stopWhen: when }));
  return [stoppedBy, totals.turn, totals.costUsd];
});

export const budgetWithWrapUp = gives(["budget", "My best answer.", true], async () => {
  const { settings } = agent((request) => ({ ...searchesForever(request), usage: { input: 20, output: 200 } }));
  const budget = createBudget({ usd: 0.02 });
  const guarded = guard(afterNTurns(50), { budget, wrapUp: true });
  const result = await generateText({ ...settings, ...guarded });
  const { stoppedBy } = await guarded.outcome(result);
  const { spentUsd } = await budget.status();
  return [stoppedBy, result.text, spentUsd > 0.01 && spentUsd <= 0.02];
});

export const wrappedStream = gives([["max_turns", 3], "My best answer."], async () => {
  const seen: unknown[] = [];
  const guarded = guard(afterNTurns(2), {
    wrapUp: true,
    onOutcome: ({ stoppedBy, totals }) => seen.push(stoppedBy, totals.modelCalls),
  });
  return [seen, await streamText(guarded.wrap(agent().settings)).text];
});

export const stuckAgent = gives("stuck", async () => {
  const { settings } = agent(inOrder({ calls: [["search", { query: "the same" }]] }));
  return (await callModel({ ...settings, stopConditions: stuck() })).stoppedBy;
});

export const zodSchema = gives([2, { age: 3 }], async () => {
  const { settings } = agent(inOrder({ text: '{"age":"old"}' }, { text: '{"age":3}' }));
  const reply = await callModel({ ...settings, stopConditions: outputMatches(z.object({ age: z.number() })) });
  return [reply.totals.turn, reply.parsed];
});

export const jsonSchemaPointsToStandardSchema = gives(true, () => {
  try {
    return outputMatches({ type: "object" });
  } catch (error) {
    return (LoopstopError.isInstance(error) && error.message.includes("use a Standard Schema")) || String(error);
  }
});
