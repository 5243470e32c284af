import { ChatAnthropic } from "@langchain/anthropic";
import { ChatGoogle } from "@langchain/google";
import { ChatOpenAI } from "@langchain/openai";
import { OpenAIChatCompletionsModel, OpenAIResponsesModel } from "@openai/agents";
import { afterNModelCalls, costExceeds, createBudget, deadline, never } from "loopstop";
import { StopCallbackHandler } from "loopstop/langchain";
import { guard } from "loopstop/openai-agents";
import OpenAI from "openai";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { billedUsd, RATES } from "../src/clients.ts";
import { researcher, runnerOn } from "../src/openai-agents.ts";
import { inOrder, scriptedProvider } from "../src/provider.ts";
import { drivers } from "./drivers.ts";
import { captureConsole } from "./printed.ts";

// The retries that a client makes by itself, at its default settings.

const printed = captureConsole();
const [apiKey, maxTokens, prices] = ["test", 1000, { "*": RATES, "gpt-4o": RATES, "claude-haiku-4-5": RATES }];
const usage = { input: 20, output: 100 };
const [answer, dropped, busy] = [{ text: "Done.", usage }, { fault: "dropped", usage }, { status: 503 }];
const ANSWER_USD = (20 * RATES.input + 100 * RATES.output) / 1e6;

// Neither client has a setting for its waits, which begin at half a second or more.
beforeEach(() => {
  const { setTimeout } = globalThis;
  const isBackOff = () => /onAttemptFailure|utils\/sleep/.test(new Error().stack);
  vi.spyOn(globalThis, "setTimeout").mockImplementation((run, ms, ...args) =>
    setTimeout(run, isBackOff() ? 20 : ms, ...args),
  );
});

const chatOpenAi = ({ fetch }, fields?) =>
  new ChatOpenAI({ apiKey, model: "gpt-4o", maxTokens, configuration: { fetch }, ...fields });
const CHAT_MODELS = {
  ChatOpenAI: chatOpenAi,
  ChatAnthropic: ({ fetch }) =>
    new ChatAnthropic({ apiKey, model: "claude-haiku-4-5", maxTokens, clientOptions: { fetch } }),
};

const inLangChain = drivers(/^(handler|middleware|wrapped (graph|agent))/).flatMap(([name, drive]) =>
  Object.entries(CHAT_MODELS)
    .slice(0, /^middleware/.test(name) ? 2 : 1)
    .map(([client, make]) => [
      `${name} on ${client}`,
      (provider, stop, options) =>
        drive.attempt(provider, stop, { client: { chatModel: (via) => make(via) }, prices, ...options }),
      7,
    ]),
);

const inAgents = [OpenAIChatCompletionsModel, OpenAIResponsesModel].flatMap((Model) =>
  [false, true].map((stream) => [
    `OpenAI Agents on ${Model.name}${stream ? ", streamed" : ""}`,
    async (provider, stop, { signal, ...options } = {}) => {
      const ended = {};
      const guarded = guard(stop, { prices, ...options, onOutcome: (outcome) => Object.assign(ended, { outcome }) });
      const model = new Model(new OpenAI({ apiKey, fetch: provider.fetch }), "gpt-4o");
      await guarded
        .wrap(runnerOn(provider))
        .run(researcher({ model, modelSettings: { maxTokens } }), "Go.", { stream, signal })
        .then((result) => result.completed)
        .catch((error) => Object.assign(ended, { error }));
      await vi.waitFor(() => expect(ended.outcome).toBeDefined(), { interval: 2 });
      return ended;
    },
    3,
  ]),
);

describe.each([...inLangChain, ...inAgents])("a client's own retries in %s", (name, run, attempts) => {
  async function onBudget(usd, replies, stop = never(), options = {}) {
    const [provider, budget] = [scriptedProvider(inOrder(...replies)), createBudget({ usd })];
    const ended = await run(provider, stop, { budget, ...options });
    await vi.waitFor(async () => expect((await budget.status()).reservedUsd).toBe(0), { interval: 2 });
    return { ...ended, ...(await budget.status()), requests: provider.requests.length, billed: billedUsd(provider) };
  }

  test("are each counted and charged", async () => {
    const { outcome, spentUsd, billed, requests } = await onBudget(1, [dropped, dropped, answer]);
    expect(requests).toBe(3);
    expect(spentUsd).toBeGreaterThan(billed);
    expect(outcome).toMatchObject({
      stopReason: "model_finished",
      totals: { turn: 1, modelCalls: 3, estimated: true },
    });
    expect(outcome.totals.costUsd).toBeCloseTo(spentUsd, 8);
  });

  test("cost nothing after a refusal of the provider's", async () => {
    const { outcome, spentUsd } = await onBudget(1, [busy, busy, answer]);
    expect(spentUsd).toBeCloseTo(ANSWER_USD, 8);
    expect(outcome.totals).toMatchObject({ turn: 1, modelCalls: 1, costUsd: spentUsd });
  });

  test("are as many as without a guard, and end on the client's error", async () => {
    const { error, requests, spentUsd } = await onBudget(1, [busy]);
    expect([requests, spentUsd]).toEqual([attempts, 0]);
    expect(error.message).toContain("scripted failure");
  });

  test.each([
    ["cost_exceeds", 1, costExceeds(0.01), 1],
    ["max_model_calls", 1, afterNModelCalls(2), 2],
    ["budget", 0.025, never(), 1],
  ])("do not start after %s", async (stoppedBy, usd, stop, made) => {
    const { outcome, error, requests, spentUsd } = await onBudget(usd, [dropped], stop);
    expect([error, outcome.stoppedBy, requests]).toEqual([undefined, stoppedBy, made]);
    expect(spentUsd).toBeLessThanOrEqual(usd);
    expect(printed.all()).toBe("");
  });

  test("name a cost as an estimate, where it is one", async () => {
    const { outcome } = await onBudget(1, [dropped], costExceeds(0.01));
    expect(outcome.message).toMatch(/^estimated cost \$0\.\d+ exceeds \$0\.01$/);
  });

  test("cost nothing if the caller leaves between two of them", async () => {
    const [button, budget] = [new AbortController(), createBudget({ usd: 1 })];
    const provider = scriptedProvider(() => setTimeout(() => button.abort(), 10) && busy);
    await run(provider, never(), { budget, signal: button.signal });
    await vi.waitFor(async () => expect(await budget.status()).toMatchObject({ reservedUsd: 0, spentUsd: 0 }));
  });

  if (!name.startsWith("handler")) {
    test("are ended by a deadline", async () => {
      const { outcome, requests } = await onBudget(1, [dropped, { fault: "hang" }], deadline(400));
      expect([outcome.stoppedBy, outcome.totals.modelCalls, requests]).toEqual(["deadline", 2, 2]);
    });
  }
});

describe("LangChain's retries", () => {
  async function totalsOf(provider, call, stop = never()) {
    const handler = new StopCallbackHandler(stop, { prices });
    await call({ callbacks: [handler] }, provider);
    return (await handler.outcome()).totals;
  }

  test("are counted in a model's own stream", async () => {
    const provider = scriptedProvider(inOrder(dropped, answer));
    const read = async (config) => {
      for await (const _ of await chatOpenAi(provider).stream("Go.", config));
    };
    expect(await totalsOf(provider, read)).toMatchObject({ turn: 1, modelCalls: 2 });
  });

  test("are counted for Google's client", async () => {
    const provider = scriptedProvider(inOrder(dropped, answer));
    const apiClient = { fetch: provider.fetch, hasApiKey: () => true, getProjectId: async () => "test" };
    const model = new ChatGoogle({ model: "gemini-2.5-flash", apiClient });
    expect(await totalsOf(provider, (config) => model.invoke("Go.", config))).toMatchObject({ modelCalls: 2 });
  });

  test("are counted for each prompt of a `generate`", async () => {
    const provider = scriptedProvider(inOrder(answer, dropped, dropped, answer));
    const call = (config) => chatOpenAi(provider).generate([["One."], ["Two."], ["Three."]], config);
    expect(await totalsOf(provider, call)).toMatchObject({ modelCalls: 5 });
  });

  test("of one prompt do not wait for the others, which end only with it", async () => {
    const provider = scriptedProvider(inOrder(dropped, answer));
    const call = (config) => chatOpenAi(provider).generate([["One."], ["Two."]], config);
    await expect(totalsOf(provider, call, afterNModelCalls(2))).rejects.toMatchObject({ name: "StopError" });
    expect(provider.requests).toHaveLength(2);
  });

  test("count for their own run, when runs share a model and its queue", async () => {
    const provider = scriptedProvider(({ n }) => (n === 2 ? dropped : answer));
    const model = chatOpenAi(provider, { maxConcurrency: 1 });
    const all = await Promise.all([1, 2, 3].map(() => totalsOf(provider, (config) => model.invoke("Go.", config))));
    expect(all.map(({ modelCalls }) => modelCalls)).toEqual([1, 2, 1]);
  });

  test("show `onFailedAttempt` the provider's errors, and no refusal", async () => {
    const [provider, onFailedAttempt] = [scriptedProvider(inOrder(dropped)), vi.fn()];
    const call = (config) => chatOpenAi(provider, { onFailedAttempt }).invoke("Go.", config);
    await expect(totalsOf(provider, call, afterNModelCalls(2))).rejects.toMatchObject({ name: "StopError" });
    expect(onFailedAttempt).toHaveBeenCalledTimes(2);
  });

  test("are refused without blaming the user for an output limit that the budget has set", async () => {
    const [[, drive]] = drivers(/^wrapped agent$/);
    const provider = scriptedProvider(inOrder(dropped));
    const client = { chatModel: (via) => chatOpenAi(via, { maxTokens: undefined }) };
    const budget = createBudget({ usd: (12_000 * RATES.output) / 1e6 });
    const { outcome } = await drive.attempt(provider, never(), { client, prices, budget });
    expect(provider.requests.map(({ outputLimit }) => outputLimit)).toEqual([8192]);
    expect(outcome).toMatchObject({ stoppedBy: "budget", message: expect.not.stringContaining("lower") });
  });

  test("of a call in no run go on as they were", async () => {
    const provider = scriptedProvider(inOrder(dropped, dropped, answer));
    new StopCallbackHandler(afterNModelCalls(1));
    expect((await chatOpenAi(provider).invoke("Go.")).text).toBe("Done.");
  });
});
