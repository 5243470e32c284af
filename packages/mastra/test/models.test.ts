import { createOpenAI } from "@ai-sdk/openai";
import { inOrder, searchesForever } from "@loopstop/testing/provider";
import { ModelRouterLanguageModel } from "@mastra/core/llm";
import { generateText } from "ai";
import { afterNTurns, costExceeds, createBudget, never } from "loopstop";
import { guard as guardSdk } from "loopstop/ai-sdk";
import { afterEach, describe, expect, test, vi } from "vitest";
import { createAnthropic as anthropic3 } from "../../testing/node_modules/ai-6-anthropic/dist/index.mjs";
import { METHODS, says, world } from "./world.ts";

const cached = (request) => ({ ...searchesForever(request), usage: { input: 1000, cacheRead: 800, output: 100 } });

afterEach(() => void vi.unstubAllGlobals().unstubAllEnvs());

/** A model of AI SDK 5, which always says the same. */
function v2(provider, modelId, usage, providerMetadata?) {
  const end = { finishReason: "stop", usage, providerMetadata };
  const text = [{ type: "text-start" }, { type: "text-delta", delta: "Hi." }, { type: "text-end" }];
  return {
    specificationVersion: "v2",
    provider,
    modelId,
    supportedUrls: {},
    doGenerate: async () => ({ ...end, content: [{ type: "text", text: "Hi." }], warnings: [] }),
    doStream: async () => ({
      stream: ReadableStream.from([...text.map((part) => ({ ...part, id: "a" })), { type: "finish", ...end }]),
    }),
  };
}

describe.each(METHODS)("under %s", (method) => {
  test.each([
    ["openai/gpt-4o", "OPENAI_API_KEY"],
    ["anthropic/claude-sonnet-5-5", "ANTHROPIC_API_KEY"],
    ["google/gemini-2.5-flash", "GOOGLE_GENERATIVE_AI_API_KEY"],
    ["mistral/mistral-large-latest", "MISTRAL_API_KEY"],
  ])("the router's %s is billed with its cache, on a budget, and gives a last answer", async (model, key) => {
    const here = world();
    const script = model.startsWith("mistral") ? searchesForever : cached;
    vi.stubGlobal("fetch", here.provider(script).fetch).stubEnv(key, "test");
    const budget = createBudget({ usd: 5 });
    const { outcome, text } = await here.run(method, here.agent(undefined, { model }), afterNTurns(2), {
      budget,
      wrapUp: true,
    });
    here.expectBill(outcome, 3);
    expect(text).toBe("My best answer.");
    expect(await budget.status()).toMatchObject({ spentUsd: outcome.totals.costUsd, reservedUsd: 0 });
  });

  test("a name has its price from the table", async () => {
    const here = world();
    vi.stubGlobal("fetch", here.provider(says("Hi.")).fetch).stubEnv("OPENAI_API_KEY", "test");
    const { outcome } = await here.run(method, here.agent(undefined, { model: "openai/gpt-4o" }), never(), {
      prices: undefined,
    });
    expect(outcome.totals.costUsd).toBe(0.0035);
  });

  test("a client's host decides its price, as in the AI SDK", async () => {
    const here = world();
    const { fetch } = here.provider(says("Hi."));
    const costs = [];
    for (const baseURL of ["https://api.openai.com/v1", "https://eu.api.openai.com/v1"]) {
      const [model, sdk] = [createOpenAI({ apiKey: "test", baseURL, fetch }).chat("gpt-5.4"), guardSdk(never())];
      const { outcome } = await here.run(method, here.agent(undefined, { model: () => model }), never());
      const { totals } = await sdk.outcome(generateText(sdk.wrap({ model, prompt: "Go." })));
      expect(outcome.totals.costUsd).toBe(totals.costUsd);
      costs.push(totals.costUsd);
    }
    expect(costs[1]).toBeGreaterThan(costs[0]);
  });

  test("a name without its key fails as it does unguarded, at no cost", async () => {
    const here = world();
    vi.stubGlobal("fetch", here.provider(says("Hi.")).fetch).stubEnv("OPENAI_API_KEY", undefined);
    const budget = createBudget({ usd: 1 });
    await expect(
      here.run(method, here.agent(undefined, { model: "openai/gpt-4o" }), never(), { budget }),
    ).rejects.toThrow(/OPENAI_API_KEY/);
    await vi.waitFor(() => expect(here.outcomes).toMatchObject([{ stopReason: "error", totals: { modelCalls: 0 } }]));
    expect(await budget.status()).toMatchObject({ spentUsd: 0, reservedUsd: 0 });
  });

  test.each([
    ["a function", (model) => [{ model: async () => model }]],
    ["a call's option", (model) => [{}, { model }]],
    ["prepareStep's choice", (model) => [{}, { prepareStep: () => ({ model }) }]],
    ["a processor's choice", (model) => [{ inputProcessors: [{ id: "pick", processInputStep: () => ({ model }) }] }]],
  ])("a model of the third specification counts as %s", async (_case, place) => {
    const here = world();
    const { fetch, requests } = here.provider(cached);
    const [config, settings] = place(anthropic3({ apiKey: "test", fetch })("claude-sonnet-5-5"));
    here.expectBill((await here.run(method, here.agent(undefined, config), afterNTurns(2), {}, settings)).outcome, 2);
    expect(requests).toHaveLength(2);
  });

  test("a fallback is charged for what it serves, and a refused request for nothing", async () => {
    const here = world();
    const model = [inOrder({ status: 400 }), cached].map((script) => ({ model: here.model(script) }));
    const { outcome } = await here.run(method, here.agent(undefined, { model }), afterNTurns(2));
    expect(outcome.totals).toMatchObject({ turn: 2, modelCalls: 2, costUsd: expect.closeTo(here.billed(), 9) });
  });

  test("a model without a price is an error under a budget, and its fallback is not called", async () => {
    const here = world();
    const model = [{ model: Object.assign(here.model(cached), { modelId: "my-own" }) }, { model: here.model(cached) }];
    const running = here.run(method, here.agent(undefined, { model }), never(), { budget: createBudget({ usd: 5 }) });
    await expect(running).rejects.toThrow(/a budget needs the model's price.*my-own/);
    await expect.poll(() => here.outcomes).toMatchObject([{ stopReason: "error" }]);
    expect(here.requests()).toEqual([]);
  });

  test("maxRetries tries a timeout again, and both tries are charged", async () => {
    const here = world();
    const agent = here.agent(inOrder({ status: 504 }, { text: "Hi." }), { maxRetries: 1 });
    const budget = createBudget({ usd: 1 });
    const { outcome } = await here.run(method, agent, never(), { budget });
    expect(outcome.totals).toMatchObject({
      turn: 1,
      modelCalls: 2,
      estimated: true,
      costUsd: (await budget.status()).spentUsd,
    });
  });

  test.each([
    ["openai.chat", "gpt-4o", { inputTokens: 1000, outputTokens: 100, reasoningTokens: 40, totalTokens: 1100 }],
    [
      "google.generative-ai",
      "gemini-2.5-flash",
      { inputTokens: 1000, outputTokens: 60, reasoningTokens: 40, totalTokens: 1100 },
    ],
    ["amazon-bedrock", "us.anthropic.claude-sonnet-5-5", { inputTokens: 200, outputTokens: 100, totalTokens: 300 }],
    [
      "anthropic.messages",
      "claude-sonnet-5-5",
      { inputTokens: 200, outputTokens: 100, totalTokens: 300 },
      { anthropic: { usage: { input_tokens: 200, cache_read_input_tokens: 800, output_tokens: 100 } } },
    ],
  ])(
    "a model of the second specification from %s has its cache and thoughts counted once",
    async (provider, id, usage, metadata?) => {
      const here = world();
      const model = v2(provider, id, { ...usage, cachedInputTokens: 800 }, metadata);
      const { outcome, text } = await here.run(method, here.agent(undefined, { model }), never());
      expect([text, outcome.totals]).toMatchObject(["Hi.", { inputTokens: 1000, outputTokens: 100, costUsd: 0.00234 }]);
    },
  );
});

describe("a stream from an OpenAI-compatible host", () => {
  const hosted = { id: "mine/gpt-4o", url: "https://llm.test/v1", apiKey: "test" };
  const usageIfAsked = (request) => ({
    text: "Hi.",
    ...(!request.body.stream_options?.include_usage && { usage: null }),
  });

  test.each([
    ["a url", () => hosted],
    ["a name", () => "fireworks-ai/gpt-4o"],
    ["the user's router", () => new ModelRouterLanguageModel(hosted)],
  ])("is asked for its usage, by %s and only under the guard", async (_case, modelOf) => {
    const here = world();
    const { fetch, requests } = here.provider(usageIfAsked);
    vi.stubGlobal("fetch", fetch).stubEnv("FIREWORKS_API_KEY", "test");
    const agent = here.agent(undefined, { model: modelOf() });
    here.expectBill((await here.run("stream", agent, costExceeds(1))).outcome, 1);
    await (await agent.stream("Go.")).text;
    expect(requests.map(({ body }) => body.stream_options)).toEqual([{ include_usage: true }, undefined]);
  });

  test("that refuses to be asked still answers", async () => {
    const here = world();
    const { fetch } = here.provider(usageIfAsked);
    const refusal = () => Response.json({ error: { message: "Unknown field: stream_options" } }, { status: 422 });
    vi.stubGlobal("fetch", async (url, init) => (init.body.includes("stream_options") ? refusal() : fetch(url, init)));
    const { text, outcome } = await here.run("stream", here.agent(undefined, { model: hosted }), never());
    expect([text, outcome.totals]).toMatchObject(["Hi.", { modelCalls: 1, costUsd: null }]);
  });
});
