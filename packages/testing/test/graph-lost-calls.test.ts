import { HumanMessage } from "@langchain/core/messages";
import { OpenAI } from "@langchain/openai";
import { createMiddleware } from "langchain";
import { costExceeds, createBudget, never } from "loopstop";
import { stopMiddleware } from "loopstop/langchain/middleware";
import { describe, expect, test } from "vitest";
import { billedUsd, RATES } from "../src/clients.ts";
import { ask, fanOut, prices, settle, thread, toolOf, world } from "./graphs.ts";

// Calls that are paid for, in requests that do not end well.

/** A call that broke off is charged its worst case, whose bound on the input is a little high. */
const about = (usd) => expect.toSatisfy((charged) => charged >= usd - 1e-9 && charged < usd * 1.1, `about ${usd}`);
const usesTool = ({ toolsAllowed, history }) =>
  toolsAllowed && history.at(-1).role !== "tool" ? { calls: [["work"]] } : { text: "Done." };

describe.each(["wrap", "middleware"])("under %s", (entry) => {
  /** Each request has a new entry, so that nothing but the checkpointer is shared. */
  function sender(here, stop, scope, { tools = [], middleware = [] } = {}) {
    return async (input, config?) => {
      const ours = entry === "wrap" ? here.guard(stop, { scope }) : stopMiddleware(stop, { scope, prices });
      const all = ours.wrap ? middleware : [ours, ...middleware];
      const agent = here.agent({ tools, checkpointer: here.checkpointer, middleware: all });
      return ours.outcome((ours.wrap?.(agent) ?? agent).invoke(input, { ...thread, ...config }));
    };
  }

  function expectBill(here, { totals }, costUsd = about(billedUsd(here.provider))) {
    expect(totals).toMatchObject({ modelCalls: here.requests.length, costUsd });
  }

  /** Has the provider take the request, and the user abort before the reply. */
  const abortedBy = (button) => setImmediate(() => button.abort()) && { fault: "hang" };

  test("aborting each request on a thread buys no calls past its limit", async () => {
    let button: AbortController;
    const here = world(() => abortedBy(button));
    const send = sender(here, costExceeds(0.02), "thread");
    for (let n = 0; n < 10; n++) {
      button = new AbortController();
      await send(ask(), { signal: button.signal }).catch(() => {});
    }
    const outcome = await send(ask());
    expect([outcome.stoppedBy, here.requests.length]).toEqual(["cost_exceeds", 2]);
    expectBill(here, outcome);
  });

  describe.each([
    ["thread", ask("More.")],
    ["thread", null],
    ["run", null],
  ])("with scope %s, the input %j goes on with", (scope, next) => {
    test.each([
      ["the agent's first call", 1],
      ["a tool's second call", 3],
      ["the agent's call after a tool", 4],
    ])("%s, which was aborted", async (_call, at) => {
      const button = new AbortController();
      const here = world((request) => (request.n === at ? abortedBy(button) : usesTool(request)));
      const tools = [
        toolOf("work", () =>
          here.model
            .invoke("One.")
            .then(() => here.model.invoke("Two."))
            .then(() => "Done."),
        ),
      ];
      const send = sender(here, never(), scope, { tools });
      await expect(send(ask(), { signal: button.signal })).rejects.toThrow();
      expectBill(here, await send(next));
    });

    test("a reply that later middleware held at the abort", async () => {
      const [here, button] = [world(usesTool), new AbortController()];
      async function wrapModelCall(request, handler) {
        const reply = await handler(request);
        if (!button.signal.aborted) await settle(button.abort());
        return reply;
      }
      const send = sender(here, never(), scope, { middleware: [createMiddleware({ name: "slow", wrapModelCall })] });
      await expect(send(ask(), { signal: button.signal })).rejects.toThrow();
      await settle().then(settle);
      expectBill(here, await send(next), here.bill());
    });

    test("a tool's call that outlasts the abort, and no call after it", async () => {
      const button = new AbortController();
      const here = world(async (request) => (request.n === 2 && (await settle(button.abort()))) || usesTool(request));
      async function work() {
        if (button.signal.aborted) return "Done.";
        for (const text of ["One.", "Two."]) await here.model.invoke(text, { signal: new AbortController().signal });
      }
      const send = sender(here, never(), scope, { tools: [toolOf("work", work)] });
      await expect(send(ask(), { signal: button.signal })).rejects.toThrow();
      const outcome = await send(next);
      await settle();
      expectBill(here, outcome, here.bill());
      expect(here.requests.filter(({ toolsAllowed }) => !toolsAllowed)).toHaveLength(1);
    });
  });

  test.each([
    ["put", 1],
    ["getTuple", 1],
    ["put", Infinity],
    ["getTuple", Infinity],
  ])("a thread loses no call wherever in a request %s fails, %d times", async (method, times) => {
    for (let [from, uses] = [1, 1]; from <= uses; from++) {
      const here = world(usesTool);
      const tools = [toolOf("work", async () => (await here.model.invoke("Help.")).text)];
      const send = sender(here, never(), "thread", { tools });
      await send(ask());
      const own = here.checkpointer[method].bind(here.checkpointer);
      uses = 0;
      here.checkpointer[method] = async (...args) => {
        if (++uses >= from && uses < from + times) throw new Error("The store is down.");
        return own(...args);
      };
      await send(ask()).catch(() => {});
      await settle();
      here.checkpointer[method] = own;
      expectBill(here, await send(ask()), here.bill());
    }
  });
});

describe("a wrapped graph's generate, whose third request is refused,", () => {
  async function expectCharged(here, generate, modelCalls, usd) {
    const budget = createBudget({ usd: 5 });
    const guarded = here.guard(never(), { budget, prices: { ...prices, "gpt-3.5-turbo-instruct": RATES } });
    await expect(guarded.wrap(fanOut(1, generate)).invoke(ask())).rejects.toMatchObject({ status: 400 });
    const billed = expect.closeTo(usd(), 9);
    await expect.poll(() => here.outcomes).toMatchObject([{ totals: { modelCalls, costUsd: billed } }]);
    expect(await budget.status()).toMatchObject({ spentUsd: billed, reservedUsd: 0 });
  }

  test("is charged for a chat model's other prompts", async () => {
    const here = world(({ n }) => (n === 3 ? { status: 400 } : { text: "Done." }));
    const prompts = Array.from({ length: 5 }, () => [new HumanMessage("Go.")]);
    const generate = (_state, config) => here.model.generate(prompts, config);
    await expectCharged(here, generate, 4, () => billedUsd(here.provider));
  });

  test("is charged for a text LLM's first two", async () => {
    let [requests, usd] = [0, 0];
    async function fetch(_url, { body }) {
      if (++requests === 3) return Response.json({ error: { message: "No." } }, { status: 400 });
      usd += (200 * RATES.input + 400 * RATES.output) / 1e6;
      const choices = JSON.parse(body).prompt.map((_, index) => ({ index, text: "Done." }));
      return Response.json({ choices, usage: { prompt_tokens: 200, completion_tokens: 400 } });
    }
    const llm = new OpenAI({
      apiKey: "test",
      model: "gpt-3.5-turbo-instruct",
      maxTokens: 20,
      configuration: { fetch },
    });
    await expectCharged(
      world(),
      () => llm.generate(Array(45).fill("Go.")),
      40,
      () => usd,
    );
  });
});
