import { tool } from "@langchain/core/tools";
import { Command, MemorySaver } from "@langchain/langgraph";
import { chatModel, chatTools } from "@loopstop/testing/langchain";
import { inOrder, scriptedProvider, searchesForever } from "@loopstop/testing/provider";
import {
  createAgent,
  createMiddleware,
  humanInTheLoopMiddleware,
  modelFallbackMiddleware,
  modelRetryMiddleware,
} from "langchain";
import { afterNTurns, createBudget, never } from "loopstop";
import { stopMiddleware } from "loopstop/langchain/middleware";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { z } from "zod";

const input = { messages: "Go." };
const limited = (script, model = "gpt-4o") => chatModel(scriptedProvider(script), { model, maxTokens: 1000 });

beforeEach(() => void vi.spyOn(console, "error").mockImplementation(() => {}));

describe.each([
  ["first", (ours, other) => [ours, other]],
  ["last", (ours, other) => [other, ours]],
])("%s in the list", (_place, list) => {
  test("a fallback to a dearer model is held at its own price", async () => {
    const budget = createBudget({ usd: 0.05 });
    const dear = limited((request) => ({
      ...searchesForever(request),
      usage: { input: 100, output: request.outputLimit },
    }));
    const ours = stopMiddleware(never(), { budget });
    const middleware = list(ours, modelFallbackMiddleware(dear));
    const outcome = await ours.outcome(
      createAgent({ model: limited(inOrder({ status: 503 }), "gpt-4o-mini"), tools: chatTools, middleware }).invoke(
        input,
      ),
    );
    expect(outcome.stoppedBy).toBe("budget");
    expect(await budget.status()).toMatchObject({ spentUsd: outcome.totals.costUsd, reservedUsd: 0 });
    expect(outcome.totals.costUsd).toSatisfy((usd) => usd > 0.04 && usd <= 0.05);
  });

  test("a document that other middleware adds to a later prompt is held for", async () => {
    const retrieves = (request, handler) =>
      handler(request.messages.length < 5 ? request : { ...request, systemPrompt: "7 ".repeat(50_000) });
    const provider = scriptedProvider(searchesForever);
    const ours = stopMiddleware(never(), { budget: createBudget({ usd: 0.1 }) });
    const middleware = list(ours, createMiddleware({ name: "retrieves", wrapModelCall: retrieves }));
    const agent = createAgent({ model: chatModel(provider, { maxTokens: 1000 }), tools: chatTools, middleware });
    expect([(await ours.outcome(agent.invoke(input))).stoppedBy, provider.requests.length]).toEqual(["budget", 2]);
  });

  test("each retry of a call that timed out is charged", async () => {
    const budget = createBudget({ usd: 0.03 });
    const provider = scriptedProvider(inOrder({ status: 504 }));
    const ours = stopMiddleware(never(), { budget });
    const middleware = list(ours, modelRetryMiddleware({ maxRetries: 9, initialDelayMs: 0 }));
    const outcome = await ours.outcome(
      createAgent({ model: chatModel(provider, { maxTokens: 1000 }), middleware }).invoke(input),
    );
    expect(outcome.stoppedBy).toBe("budget");
    expect(provider.requests.length).toBeLessThanOrEqual(3);
    expect((await budget.status()).spentUsd).toSatisfy((usd) => usd > 0.02 && usd <= 0.03);
  });
});

test("an agent and its sub-agent on one budget are each charged once", async () => {
  const budget = createBudget({ usd: 1 });
  const child = createAgent({
    model: limited(searchesForever),
    tools: chatTools,
    middleware: [stopMiddleware(afterNTurns(2), { budget })],
  });
  const delegate = tool(async () => (await child.invoke(input)).messages.at(-1).text, {
    name: "delegate",
    schema: z.object({}),
  });
  const model = limited(inOrder({ calls: [["delegate"], ["delegate"]] }, { text: "Done." }));
  await createAgent({ model, tools: [delegate], middleware: [stopMiddleware(never(), { budget })] }).invoke(input);
  expect((await budget.status()).spentUsd).toBe(0.021);
});

test("a paused run keeps nothing back, and goes on under the budget", async () => {
  const budget = createBudget({ usd: 1 });
  const ours = stopMiddleware(afterNTurns(1), { budget, wrapUp: true });
  const middleware = [ours, humanInTheLoopMiddleware({ interruptOn: { search: true } })];
  const agent = createAgent({
    model: limited(searchesForever),
    tools: chatTools,
    middleware,
    checkpointer: new MemorySaver(),
  });
  const config = { configurable: { thread_id: "a" } };
  await ours.outcome(agent.invoke(input, config));
  expect(await budget.status()).toMatchObject({ spentUsd: 0.0035, reservedUsd: 0 });
  await agent.invoke(new Command({ resume: { decisions: [{ type: "approve" }] } }), config);
  expect(await budget.status()).toMatchObject({ spentUsd: 0.007, reservedUsd: 0 });
});
