import { LLM } from "@langchain/core/language_models/llms";
import { RunnableLambda } from "@langchain/core/runnables";
import { OpenAI } from "@langchain/openai";
import { afterNModelCalls, costExceeds, createBudget, never } from "loopstop";
import { StopCallbackHandler } from "loopstop/langchain";
import { beforeEach, expect, test, vi } from "vitest";

// Text LLMs, on OpenAI's client for the Completions API, with its default retries.

const MODEL = "gpt-3.5-turbo-instruct";
const prices = { [MODEL]: { input: 1, output: 10 } };
const PROMPT_USD = (10 * 1 + 1000 * 10) / 1e6;

// The client has no setting for its waits, which begin at a second.
beforeEach(() => {
  const { setTimeout } = globalThis;
  vi.spyOn(globalThis, "setTimeout").mockImplementation((run, ms, ...args) =>
    setTimeout(run, /onAttemptFailure/.test(new Error().stack) ? 1 : ms, ...args),
  );
});

/** Takes each request as the script says, and from then on as it says last. One that is dropped is billed. */
function world(script, { stop = never(), usd = 1, ...fields } = {}) {
  const provider = { requests: 0, billedUsd: 0 };
  async function fetch(_url, { body }) {
    const { prompt, stream } = JSON.parse(body);
    const step = script[provider.requests++] ?? script.at(-1);
    if (step === "busy") return Response.json({ error: { message: "Busy." } }, { status: 503 });
    if (typeof step === "number") return Response.json({ error: { message: "No." } }, { status: step });
    const choices = [prompt].flat().map((_, index) => ({ index, text: "Done.", finish_reason: "length" }));
    provider.billedUsd += choices.length * PROMPT_USD;
    if (step === "dropped") throw new TypeError("fetch failed");
    if (typeof step === "function") await step();
    if (stream) return new Response(`data: ${JSON.stringify({ choices })}\n\ndata: [DONE]\n\n`);
    const usage = { prompt_tokens: 10 * choices.length, completion_tokens: 1000 * choices.length };
    return Response.json({ model: MODEL, choices, usage });
  }
  const llm = new OpenAI({ apiKey: "test", model: MODEL, maxTokens: 1000, configuration: { fetch }, ...fields });
  const budget = createBudget({ usd });
  const handler = new StopCallbackHandler(stop, { prices, budget });
  const ended = async () => ({ ...(await handler.outcome()), ...(await budget.status()), ...provider });
  return { llm, fetch, config: { callbacks: [handler] }, budget, ended };
}

/** A request that was lost is charged its hold, whose bound on the input is a little high. */
const about = (billedUsd) => expect.toSatisfy((usd) => usd >= billedUsd - 1e-9 && usd < billedUsd * 1.01);

test.each([
  ["invoke", (llm, config) => llm.invoke("Go.", config), 3],
  ["generate", (llm, config) => llm.generate(["One.", "Two."], config), 6],
])("each retry of %s is counted and charged", async (_method, call, modelCalls) => {
  const { llm, config, ended } = world(["dropped", "dropped", "answer"]);
  await call(llm, config);
  const { totals, spentUsd, reservedUsd, billedUsd, requests } = await ended();
  expect([requests, spentUsd, reservedUsd]).toEqual([3, about(billedUsd), 0]);
  expect(totals).toMatchObject({ modelCalls, costUsd: about(billedUsd), estimated: true });
});

test("each retry of a stream is counted", async () => {
  vi.spyOn(console, "warn").mockImplementation(() => {});
  const { llm, config, ended } = world(["dropped", "answer"]);
  await Array.fromAsync(await llm.stream("Go.", config));
  expect(await ended()).toMatchObject({ requests: 2, reservedUsd: 0, totals: { turn: 1, modelCalls: 2 } });
});

test("a retry is charged for the prompts of its own request alone", async () => {
  const { llm, config, ended } = world(["answer", "dropped", "answer"], { batchSize: 2 });
  await llm.generate(["One.", "Two.", "Three."], config);
  const { totals, spentUsd, billedUsd } = await ended();
  expect([totals.modelCalls, totals.costUsd, spentUsd]).toEqual([4, about(billedUsd), about(billedUsd)]);
});

test("an attempt that the provider refused costs nothing", async () => {
  const { llm, config, ended } = world(["busy", "busy", "answer"]);
  await llm.invoke("Go.", config);
  expect(await ended()).toMatchObject({ spentUsd: PROMPT_USD, totals: { modelCalls: 1, costUsd: PROMPT_USD } });
});

test.each([
  ["cost_exceeds", { stop: costExceeds(0.005) }, 1],
  ["max_model_calls", { stop: afterNModelCalls(2) }, 2],
  ["budget", { usd: 0.025 }, 2],
])("no retry starts after %s", async (stoppedBy, settings, made) => {
  const { llm, config, ended } = world(["dropped"], settings);
  await expect(llm.invoke("Go.", config)).rejects.toMatchObject({ name: "StopError", outcome: { stoppedBy } });
  const { requests, spentUsd, reservedUsd, billedUsd } = await ended();
  expect([requests, spentUsd, reservedUsd]).toEqual([made, about(billedUsd), 0]);
});

test("a retry of several prompts is refused without waiting for any of them", async () => {
  const { llm, config, ended } = world(["dropped"], { stop: costExceeds(0.015) });
  await expect(llm.generate(["One.", "Two."], config)).rejects.toMatchObject({
    outcome: { stoppedBy: "cost_exceeds" },
  });
  const { requests, spentUsd, reservedUsd, billedUsd } = await ended();
  expect([requests, spentUsd, reservedUsd]).toEqual([1, about(billedUsd), 0]);
});

test("a retry of several prompts that the budget cannot hold is charged for none of them", async () => {
  const { llm, config, ended } = world(["dropped"], { usd: 0.035 });
  await expect(llm.generate(["One.", "Two."], config)).rejects.toMatchObject({ outcome: { stoppedBy: "budget" } });
  const { requests, spentUsd, reservedUsd, billedUsd } = await ended();
  expect([requests, spentUsd, reservedUsd]).toEqual([1, about(billedUsd), 0]);
});

test("a call that nobody awaits stays held until its reply", async () => {
  const [sent, answered] = [Promise.withResolvers(), Promise.withResolvers()];
  const { llm, config, budget, ended } = world([() => sent.resolve() ?? answered.promise]);
  let reply: unknown;
  await RunnableLambda.from(async (_input, inner) => {
    reply = llm.invoke("Go.", inner);
    await sent.promise;
  }).invoke("", config);
  expect((await budget.status()).reservedUsd).toEqual(about(PROMPT_USD));
  answered.resolve();
  await reply;
  expect(await ended()).toMatchObject({ reservedUsd: 0, spentUsd: PROMPT_USD });
});

const prompts = (length) => Array.from({ length }, (_, n) => `Prompt ${n}.`);

test.each([400, 429, 500])("the requests of a generate that were answered before a %i are charged", async (status) => {
  const { llm, config, ended } = world(["answer", "answer", status], { maxRetries: 0 });
  await expect(llm.generate(prompts(65), config)).rejects.toMatchObject({ status });
  const { totals, spentUsd, reservedUsd, billedUsd, requests } = await ended();
  const billed = expect.closeTo(billedUsd, 9);
  expect([requests, spentUsd, reservedUsd]).toEqual([3, billed, 0]);
  expect(totals).toMatchObject({ turn: 0, modelCalls: 40, tokensUsed: 40 * 1010, costUsd: billed });
  expect(totals.estimated).toBeUndefined();
});

test.each([
  ["is lost", ["answer", "dropped"], { maxRetries: 0 }, 4],
  ["is refused its retry", ["answer", "dropped"], { stop: costExceeds(0.015) }, 4],
  ["fails after a stream, which has no usage", ["answer", 400], { streaming: true }, 2],
])("when a request of a generate %s, only those that were sent are charged", async (_case, script, fields, made) => {
  const { llm, config, ended } = world(script, { batchSize: 2, ...fields });
  await expect(llm.generate(prompts(6), config)).rejects.toThrow();
  const { totals, spentUsd, reservedUsd, billedUsd } = await ended();
  expect([totals.modelCalls, totals.costUsd, spentUsd, reservedUsd]).toEqual([
    made,
    about(billedUsd),
    about(billedUsd),
    0,
  ]);
});

test.each([
  ["through its caller", (llm, send) => llm.caller.call(send)],
  ["by itself", (_llm, send) => send()],
])("an LLM that sends each prompt %s is charged for all but the one that is refused", async (_how, through) => {
  const { fetch, config, ended } = world(["answer", 400, "answer"]);
  class Own extends LLM {
    _llmType() {
      return "own";
    }
    invocationParams = () => ({ model: MODEL, max_tokens: 1000 });
    async _call(prompt) {
      const response = await through(this, () => fetch("", { body: JSON.stringify({ prompt }) }));
      if (!response.ok) throw Object.assign(new Error("No."), { status: response.status });
      return "Done.";
    }
  }
  await expect(new Own({}).generate(prompts(3), config)).rejects.toThrow("No.");
  const { totals, spentUsd, billedUsd } = await ended();
  expect([totals.modelCalls, totals.costUsd, spentUsd]).toEqual([2, about(billedUsd), about(billedUsd)]);
});
