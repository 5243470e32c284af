import { createAnthropic } from "@ai-sdk/anthropic";
import { aiModel, aiTools as tools } from "@loopstop/testing/ai-sdk";
import { inOrder, scriptedProvider, searchesForever } from "@loopstop/testing/provider";
import { generateText, Output, tool } from "ai";
import { afterNTurns, createBudget, never } from "loopstop";
import { callModel, guard } from "loopstop/ai-sdk";
import { expect, test, vi } from "vitest";
import { z } from "zod";

const settings = { tools, prompt: "Go.", maxOutputTokens: 1000 };

test("a call waits for another's hold, and an abort ends the wait", async () => {
  const budget = createBudget({ usd: 1, maxWaitMs: 3_600_000 });
  const hold = await budget.reserve(0.999);
  const [provider, button] = [scriptedProvider(inOrder({ text: "Done." })), new AbortController()];
  const call = (abortSignal?) => callModel({ ...settings, model: aiModel(provider), budget, abortSignal });
  const [aborted, patient] = [call(button.signal), call()];
  setTimeout(() => button.abort(new Error("Enough")), 20);
  await expect(aborted).rejects.toThrow("Enough");
  expect(provider.requests).toEqual([]);
  await hold.settle(0.5);
  expect([(await patient).text, provider.requests[0].outputLimit]).toEqual(["Done.", 1000]);
});

test("a parent and two children on one budget all count", async () => {
  const budget = createBudget({ usd: 1 });
  const child = () =>
    callModel({
      ...settings,
      model: aiModel(scriptedProvider(searchesForever)),
      stopConditions: afterNTurns(2),
      budget,
    });
  const delegate = tool({ inputSchema: z.object({}), execute: async () => (await child()).message });
  const model = aiModel(scriptedProvider(inOrder({ calls: [["delegate"], ["delegate"]] }, { text: "Done." })));
  await callModel({ ...settings, model, tools: { delegate }, budget });
  expect((await budget.status()).spentUsd).toBe(0.021);
});

test("a retry is held and charged by itself, and a run that finishes keeps nothing back", async () => {
  const budget = createBudget({ usd: 1 });
  const provider = scriptedProvider(
    inOrder({ status: 429 }, { calls: [["search", { query: "a" }]] }, { text: "Done." }),
  );
  await generateText({ ...settings, model: aiModel(provider), ...guard(never(), { budget, wrapUp: true }) });
  expect(await budget.status()).toMatchObject({ spentUsd: 0.007, reservedUsd: 0 });
});

test("the thinking allowance that Anthropic's client adds is inside the cap", async () => {
  const provider = scriptedProvider(({ outputLimit }) => ({
    text: "Hm.",
    cutShort: true,
    usage: { input: 10, output: outputLimit },
  }));
  const model = createAnthropic({ apiKey: "test", fetch: provider.fetch })("claude-haiku-4-5");
  const providerOptions = { anthropic: { thinking: { type: "enabled", budgetTokens: 10_000 } } };
  const reply = await callModel({
    model,
    prompt: "Go.",
    maxOutputTokens: 20_000,
    providerOptions,
    budget: createBudget({ usd: 0.1 }),
  });
  expect(reply).toMatchObject({
    stoppedBy: "budget",
    totals: { costUsd: expect.toSatisfy((usd) => usd > 0.09 && usd <= 0.1) },
  });
});

test("a sub-agent does not wait for what its parent keeps back", async () => {
  const budget = createBudget({ usd: 0.1, maxWaitMs: 3_600_000 });
  const child = () => callModel({ ...settings, model: aiModel(scriptedProvider(searchesForever)), budget });
  const delegate = tool({ inputSchema: z.object({}), execute: async () => (await child()).message });
  const model = aiModel(
    scriptedProvider(({ toolsAllowed }) => (toolsAllowed ? { calls: [["delegate"]] } : { text: "Done." })),
  );
  expect(await callModel({ ...settings, model, tools: { delegate }, budget, wrapUp: true })).toMatchObject({
    stoppedBy: "budget",
    text: "Done.",
  });
});

test("an abort during a tool gives back what was kept for the last answer", async () => {
  const [budget, button] = [createBudget({ usd: 1 }), new AbortController()];
  const stop = tool({ inputSchema: z.object({}), execute: async () => button.abort() });
  const model = aiModel(scriptedProvider(inOrder({ calls: [["stop"]] })));
  const guarded = guard(never(), { budget, wrapUp: true });
  await expect(
    generateText({ ...settings, model, tools: { stop }, abortSignal: button.signal, ...guarded }),
  ).rejects.toThrow(/abort/i);
  await vi.waitFor(async () => expect(await budget.status()).toMatchObject({ spentUsd: 0.0035, reservedUsd: 0 }));
});

test("half of a structured reply, which the budget cut short, does not make the run throw", async () => {
  const model = aiModel(scriptedProvider(inOrder({ text: '{"a":', cutShort: true })));
  const guarded = guard(never(), { budget: createBudget({ usd: 0.008 }) });
  const output = Output.object({ schema: z.object({ a: z.number() }) });
  expect(
    (await guarded.outcome(generateText({ model, prompt: "Go.", maxOutputTokens: 1000, output, ...guarded })))
      .stoppedBy,
  ).toBe("budget");
});
