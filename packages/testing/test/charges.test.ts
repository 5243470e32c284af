import { createAnthropic } from "@ai-sdk/anthropic";
import { createGateway, streamText } from "ai";
import { createMiddleware, modelRetryMiddleware } from "langchain";
import { aborted, createBudget, memoryStore, never } from "loopstop";
import { guard } from "loopstop/ai-sdk";
import { StopCallbackHandler } from "loopstop/langchain";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { billedUsd, CLIENTS, RATES, SAME_PRICES } from "../src/clients.ts";
import { chatModel } from "../src/langchain.ts";
import { bySize, inOrder, scriptedProvider, searchesForever } from "../src/provider.ts";
import { withSearch } from "../src/tools.ts";
import { drivers, onAi6, usable } from "./drivers.ts";
import { captureConsole } from "./printed.ts";

// What a call is charged. At these rates and this output limit, a hold is about $0.127.

const printed = captureConsole();
const prices = { ...SAME_PRICES, "claude-sonnet-4-5": RATES, "anthropic/claude-sonnet-4.5": RATES };
const maxTokens = 8192;

/** These models do no thinking that a stream hides. */
const PLAIN = {
  ...CLIENTS,
  Anthropic: { ...CLIENTS.Anthropic, model: "claude-sonnet-4-5" },
  "OpenAI Responses": { ...CLIENTS["OpenAI Responses"], model: "gpt-4o" },
};
const STOP_BILLING = /Anthropic|OpenAI/;
const BILL_ON = /Bedrock|Google|Mistral/;

const ENTRIES = /guard in \w+Text|callModel|handler|middleware|wrapped (\w+Text|graph$|agent$)/;
const STREAMED = /(guard in|wrapped) streamText|(handler|middleware|graph|agent), streamed/;
const WHOLE = /(guard in|wrapped) generateText|callModel|(handler|middleware|graph|agent)$/;
/** Those that have an outcome for a run that broke off. */
const TELLS = /streamText|handler|wrapped/;

const words = { text: "One two three four five six." };
const THREE = "One two three";

/** What is spent, once nothing is held. */
async function spentOf(budget) {
  await vi.waitFor(async () => expect((await budget.status()).reservedUsd, "held").toBe(0), { interval: 2 });
  return (await budget.status()).spentUsd;
}

/** Runs an entry on a budget. `held` is the largest sum that was reserved while a request was at the provider. */
async function charge(drive, script, { budget = createBudget({ usd: 1 }), via, ...setup }: Record<string, never> = {}) {
  let held = 0;
  const provider = scriptedProvider(bySize(script));
  async function fetch(...request) {
    held = Math.max(held, (await budget.status()).reservedUsd);
    return (via ?? provider.fetch)(...request);
  }
  const given = { client: PLAIN.Anthropic, prices, maxTokens, budget, ...setup };
  const ended = await drive.attempt({ fetch }, never(), given);
  return { ...ended, held, spent: await spentOf(budget), billed: billedUsd(provider), requests: provider.requests };
}

/** The user presses stop once the stream has shown three words. */
function stopButton(first = () => {}) {
  const button = new AbortController();
  return { signal: button.signal, onText: (text) => text === THREE && (first() ?? button.abort()) };
}
const hangs = (more?) => inOrder({ ...words, fault: "hang", afterWords: 3, ...more });

/** Checks the outcome of a run whose only call broke off, in an entry that has one. */
function expectTotals(driver, { outcome, spent }, stopReason) {
  if (!TELLS.test(driver)) return;
  const totals = { turn: 0, costUsd: spent, modelCalls: spent ? 1 : 0 };
  expect(outcome).toMatchObject({ stopReason, totals });
  expect(outcome.totals.estimated ?? false).toBe(spent > 0);
}

const networkError = (code, message) =>
  new TypeError("fetch failed", { cause: Object.assign(new Error(message), { code }) });

describe.each(drivers(STREAMED))("a stream that breaks off in %s", (driver, drive) => {
  describe.each(usable(PLAIN, STOP_BILLING))("at %s, which stops billing", (_name, client) => {
    test.each([
      ["the stop button", "hang", "aborted"],
      ["an error event", "overloaded", "error"],
      ["a lost connection", "dropped", "error"],
    ])("by %s costs no less than was streamed, and under a tenth of its hold", async (_case, fault, stopReason) => {
      const ended = await charge(drive, hangs({ fault }), { client, ...(fault === "hang" && stopButton()) });
      expect(ended.error).toBeDefined();
      expect(ended.spent).toBeGreaterThanOrEqual(ended.billed);
      expect(ended.spent).toBeLessThan(ended.held / 10);
      expectTotals(driver, ended, stopReason);
    });
  });

  test("eight times leaves most of a dollar", async () => {
    const budget = createBudget({ usd: 1 });
    for (let press = 0; press < 8; press++) await charge(drive, hangs(), { budget, ...stopButton() });
    expect(await spentOf(budget)).toBeLessThan(0.1);
  });

  if (!onAi6) {
    test.each(usable(PLAIN, BILL_ON))("at %s, which goes on billing, costs its hold", async (_name, client) => {
      const ended = await charge(drive, hangs(), { client, ...stopButton() });
      expect(ended.spent).toBe(ended.held);
      expectTotals(driver, ended, "aborted");
    });
  }

  // LangChain's client passes the input on only at a stream's end, or under streamEvents v3.
  test.skipIf(/handler|middleware|graph|agent/.test(driver))(
    "costs the input that Anthropic reported, with what it read from its cache",
    async () => {
      const usage = { input: 20_000, cacheRead: 19_000, output: 100 };
      const ended = await charge(drive, hangs({ usage }), { prompt: "A long page. ".repeat(6000), ...stopButton() });
      expect(ended.spent).toBeGreaterThanOrEqual(ended.billed);
      expect(ended.spent).toBeLessThan(ended.billed + (20 * RATES.output) / 1e6);
      expectTotals(driver, ended, "aborted");
    },
  );

  test.each([
    ["gpt-5", "200 tokens more for each second", 10, () => (2000 * RATES.output) / 1e6],
    ["gpt-5", "no more than its hold", 500, ({ held, spent }) => held - spent],
    ["gpt-4o", "no more for its time", 10, () => 0],
  ])("of %s costs %s", async (model, _case, seconds, more) => {
    let now = 0;
    vi.spyOn(performance, "now").mockImplementation(() => now);
    const after = (ms) =>
      charge(drive, hangs(), {
        client: PLAIN["OpenAI Responses"],
        model,
        ...stopButton(() => {
          now += ms;
        }),
      });
    const [atOnce, later] = [await after(0), await after(seconds * 1000)];
    expect(atOnce.spent).toBeLessThan(atOnce.held / 10);
    expect(later.spent - atOnce.spent).toBeCloseTo(more(atOnce), 6);
  });

  if (TELLS.test(driver)) {
    test("joins the run's cost without a budget too", async () => {
      const provider = scriptedProvider(bySize(hangs()));
      const { outcome } = await drive.attempt(provider, never(), {
        client: PLAIN.Anthropic,
        prices,
        maxTokens,
        ...stopButton(),
      });
      expect(outcome).toMatchObject({ stopReason: "aborted", totals: { turn: 0, modelCalls: 1, estimated: true } });
      expect(outcome.totals.costUsd).toSatisfy((usd) => usd >= billedUsd(provider) && usd < 0.0127);
    });
  }

  test.each(usable(PLAIN, /Anthropic|Bedrock|OpenAI/))(
    'is free when "overloaded" is the first event from %s',
    async (_name, client) => {
      const ended = await charge(drive, inOrder({ fault: "overloaded" }), { client });
      expect([ended.error, ended.requests.length, ended.spent]).toEqual([expect.anything(), 1, 0]);
      expectTotals(driver, ended, "error");
    },
  );
});

describe.each(drivers(WHOLE))("a call that is not streamed, in %s", (driver, drive) => {
  describe.each(usable(PLAIN, /Anthropic|OpenAI Chat/))("at %s", (_name, client) => {
    test.each([
      ["is aborted", "hang", "aborted"],
      ["loses its connection", "dropped", "error"],
    ])("costs its hold when it %s", async (_case, fault, stopReason) => {
      const button = new AbortController();
      const script = () => (fault === "hang" && button.abort()) || { ...words, fault };
      const ended = await charge(drive, script, { client, signal: button.signal });
      expect(ended.requests).toMatchObject([{ streamed: false }]);
      expect(ended.spent).toBe(ended.held);
      expectTotals(driver, ended, stopReason);
    });
  });
});

describe.each(drivers(ENTRIES))("in %s", (driver, drive) => {
  const inLangChain = /handler|middleware|graph|agent/.test(driver);

  describe.each(usable(PLAIN))("a call to %s is free", (name, client) => {
    const throws = (code, message) => ({ via: () => Promise.reject(networkError(code, message)) });
    const rows = [
      ["when the certificate is not trusted", throws("DEPTH_ZERO_SELF_SIGNED_CERT", "self-signed certificate")],
      ["when it is refused with a 429", {}],
    ];
    // The SDKs of Anthropic and OpenAI, which LangChain uses, drop the cause of a timeout.
    if (!inLangChain || BILL_ON.test(name)) {
      rows.push(["when it cannot connect in time", throws("UND_ERR_CONNECT_TIMEOUT", "Connect Timeout Error")]);
    }

    test.each(rows)("%s", async (_case, setup) => {
      const ended = await charge(drive, inOrder({ status: 429 }), { client, ...setup });
      expect([ended.error, ended.held > 0.1, ended.spent]).toEqual([expect.anything(), true, 0]);
      expectTotals(driver, ended, "error");
    });
  });

  test('a key with a pasted "…" is free', async () => {
    const apiKey = "sk-ant-…";
    const client = {
      ...PLAIN.Anthropic,
      aiModel: ({ fetch }, model) => createAnthropic({ apiKey, fetch })(model),
      chatModel: (via, fields) => chatModel(via, { ...fields, client: "anthropic", apiKey }),
    };
    // This is where `fetch` would throw, if the client has not.
    const ended = await charge(drive, searchesForever, { client, via: async (url, init) => new Request(url, init) });
    expect(String(ended.error)).toMatch(/ByteString|header/);
    expect(ended.spent).toBe(0);
    expectTotals(driver, ended, "error");
  });

  test("a call whose signal fires before it is sent is free", async () => {
    const [button, inner] = [new AbortController(), memoryStore()];
    const store = { ...inner, reserve: (...request) => inner.reserve(...request).finally(() => button.abort()) };
    const budget = createBudget({ usd: 1, store });
    const ended = await charge(drive, searchesForever, { budget, signal: button.signal });
    expect([ended.error, ended.requests, ended.spent]).toEqual([expect.anything(), [], 0]);
    expectTotals(driver, ended, "aborted");
  });

  if (inLangChain) {
    const foreign = () => ({
      name: "foreign",
      raiseError: true,
      awaitHandlers: true,
      handleChatModelStart: () => Promise.reject(new Error("Not allowed")),
    });
    const ofOurs = () => new StopCallbackHandler(aborted(AbortSignal.abort()));

    test.each([
      ["a second handler of ours", (ours) => [...ours, ofOurs()]],
      ["a second handler of ours, ahead in the list", (ours) => [ofOurs(), ...ours]],
      ["a foreign handler", (ours) => [...ours, foreign()]],
      ["a foreign handler, ahead in the list", (ours) => [foreign(), ...ours]],
    ])("a call that is refused by %s is free", async (_case, callbacks) => {
      const ended = await charge(drive, searchesForever, { callbacks });
      expect([ended.requests, ended.spent]).toEqual([[], 0]);
      if (ended.outcome) expect(ended.outcome.totals).toMatchObject({ costUsd: 0, modelCalls: 0 });
    });
  } else {
    test("a call that the Vercel gateway drops costs its hold", async () => {
      const client = {
        model: "anthropic/claude-sonnet-4.5",
        aiModel: ({ fetch }, model) => createGateway({ apiKey: "test", fetch })(model),
      };
      const via = () => Promise.reject(networkError("UND_ERR_SOCKET", "other side closed"));
      const ended = await charge(drive, searchesForever, { client, via });
      expect([ended.error.statusCode, ended.held > 0.1, ended.spent]).toEqual([500, true, ended.held]);
      expectTotals(driver, ended, "error");
    });
  }

  const retry = () => modelRetryMiddleware({ maxRetries: 1, initialDelayMs: 0, onFailure: "error" });
  const retriers = [["the framework", { retries: true }]];
  if (driver.startsWith("middleware"))
    retriers.push(["earlier middleware", { middleware: (ours) => [retry(), ...ours] }]);

  test.each(retriers)(
    "a timeout that %s retries joins the run's cost, with or without a budget",
    async (_by, setup) => {
      const script = inOrder({ status: 504 }, words);
      const { outcome, spent, held, billed } = await charge(drive, script, setup);
      expect(spent).toBeCloseTo(held + billed, 9);
      expect(outcome.totals).toMatchObject({ turn: 1, costUsd: spent, modelCalls: 2, estimated: true });

      const unbudgeted = { client: PLAIN.Anthropic, prices, maxTokens, ...setup };
      const { totals } = (await drive(scriptedProvider(bySize(script)), never(), unbudgeted)).outcome;
      expect(totals).toMatchObject({ turn: 1, costUsd: expect.closeTo(spent, 2), modelCalls: 2, estimated: true });
    },
  );

  test("13 replies without usage cost an estimate, with one warning", async () => {
    const script = ({ n }) => ({ text: "Word", calls: n < 13 ? [["search", { query: `${n}` }]] : [], usage: null });
    const { outcome, spent, billed, held } = await charge(drive, script, { client: PLAIN["OpenAI Chat"] });
    expect(spent).toBeLessThan((13 * held) / 10);
    expect(spent).toBeGreaterThan(billed / 2);
    expect(outcome).toMatchObject({
      stopReason: "model_finished",
      totals: { turn: 13, modelCalls: 13, costUsd: null },
    });
    expect(printed.warnings()).toEqual([expect.stringMatching(/usage/)]);
  });

  test("a call that ends while the store is read-only costs its real cost, after a retry", async () => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"], shouldAdvanceTime: true, advanceTimeDelta: 5 });
    onTestFinished(() => void vi.useRealTimers());
    let readOnly = true;
    const inner = memoryStore();
    const settle = (...request) => (readOnly ? Promise.reject(new Error("READONLY")) : inner.settle(...request));
    const budget = createBudget({ usd: 1, store: { ...inner, settle } });
    const provider = scriptedProvider(inOrder(words));
    const { text, outcome } = await drive(provider, never(), { client: PLAIN.Anthropic, prices, maxTokens, budget });
    await vi.advanceTimersByTimeAsync(200);
    readOnly = false;
    await vi.advanceTimersByTimeAsync(60_000);
    expect(await budget.status()).toMatchObject({ spentUsd: billedUsd(provider), reservedUsd: 0 });
    expect([text, outcome.totals.costUsd, outcome.totals.estimated ?? false]).toEqual([
      words.text,
      billedUsd(provider),
      false,
    ]);
  });
});

describe.skipIf(onAi6)("in LangChain, a call is free when its signal has fired", () => {
  test.each(drivers(/middleware/))("in later middleware, under %s", async (_driver, drive) => {
    const button = new AbortController();
    const wrapModelCall = (request, handler) => button.abort() ?? handler(request);
    const middleware = (ours) => [...ours, createMiddleware({ name: "slow", wrapModelCall })];
    const { requests, spent } = await charge(drive, searchesForever, { middleware, signal: button.signal });
    expect([requests, spent]).toEqual([[], 0]);
  });

  test.each(["invoke", "stream"])("before a model's %s, under the handler", async (method) => {
    const [provider, budget] = [scriptedProvider(inOrder(words)), createBudget({ usd: 1 })];
    const model = chatModel(provider, { maxTokens });
    const config = { signal: AbortSignal.abort(), callbacks: [new StopCallbackHandler(never(), { budget })] };
    await expect(model[method]("Go.", config)).rejects.toThrow(/abort/i);
    expect([provider.requests, await spentOf(budget)]).toEqual([[], 0]);
  });
});

describe.each(drivers(/guard|callModel|middleware|wrapped (?!graph)/))(
  "what %s keeps back for a last answer",
  (_driver, drive) => {
    const abortsInTool = (button = new AbortController()) => ({
      signal: button.signal,
      tools: withSearch(async () => button.abort() ?? "Too late"),
    });
    const throws = () => Promise.reject(new Error("The grader is down"));

    test.each([
      ["an abort during a tool", searchesForever, abortsInTool, /abort/i],
      ["an error in extend", searchesForever, () => ({ extend: throws }), /grader/],
      ["a 400", (request) => (request.n === 3 ? { status: 400 } : searchesForever(request)), () => ({}), /scripted/],
    ])("is given back after %s", async (_case, script, setup, message) => {
      const { error, spent, billed } = await charge(drive, script, { wrapUp: true, ...setup() });
      expect([String(error), spent]).toEqual([expect.stringMatching(message), billed]);
    });
  },
);

describe.each(usable(PLAIN))("when the browser leaves a stream from %s that has no signal", (_name, client) => {
  test.each([
    ["a UI stream", (result) => result.toUIMessageStream(), (part) => part.delta],
    ["a text stream", (result) => result.textStream, (text) => text],
  ])("%s costs what the provider then reports", async (_case, streamOf, textOf) => {
    const [budget, left] = [createBudget({ usd: 1 }), Promise.withResolvers()];
    // Too long to fit in the buffers of a stream that nobody reads.
    const text = words.text + " And more.".repeat(45);
    const provider = scriptedProvider(inOrder({ text, fault: left.promise, afterWords: 3 }));
    const model = client.aiModel(provider, client.model);
    const guarded = guard(never(), { budget, prices, wrapUp: true });
    const reader = streamOf(streamText({ model, prompt: "Go.", maxOutputTokens: maxTokens, ...guarded })).getReader();
    for (let shown = ""; shown !== THREE; ) shown += textOf((await reader.read()).value) ?? "";
    void reader.cancel();
    await new Promise((resolve) => setImmediate(resolve));
    left.resolve(undefined);
    expect(await spentOf(budget)).toBe(billedUsd(provider));
    expect(provider.bill[client.model].output).toBe(100);
  });
});
