import { inspect } from "node:util";
import { afterNTurns, createBudget, memoryStore } from "loopstop";
import { describe, expect, test, vi } from "vitest";
import { billedUsd, SAME_PRICES } from "../src/clients.ts";
import { scriptedProvider, searchesForever } from "../src/provider.ts";
import { withSearch } from "../src/tools.ts";
import { drivers } from "./drivers.ts";
import { captureConsole } from "./printed.ts";

const printed = captureConsole();
const setup = { prices: SAME_PRICES, maxTokens: 1000 };
const TURN_USD = 0.0045;
const onStep = (step, reply) => (request) => (request.n === step ? reply() : searchesForever(request));

describe.each(drivers(/streamText|guard in ToolLoopAgent|handler|wrapped (ToolLoopAgent|\w+, streamed)/))(
  "the outcome in %s",
  (driver, drive) => {
    const wrapsCalls = !driver.startsWith("stopWhen");

    async function ending(script, stopReason, more?) {
      const [provider, onStop] = [scriptedProvider(script), vi.fn()];
      const { error, outcome } = await drive.attempt(provider, afterNTurns(9), { ...setup, ...more, onStop });
      expect(error).toBeDefined();
      expect(outcome).toMatchObject({ stopReason, triggered: [], goalMet: false });
      expect([outcome.stoppedBy, onStop.mock.calls]).toEqual([undefined, []]);
      expect(outcome.message).not.toMatch(/scripted failure|Overloaded|secret/);
      expect(JSON.parse(JSON.stringify(outcome))).toStrictEqual(outcome);
      return { error, totals: outcome.totals, billed: billedUsd(provider) };
    }

    test.each([1, 3])("of a 400 on step %d is an error, with the totals so far", async (step) => {
      const { error, totals, billed } = await ending(
        onStep(step, () => ({ status: 400 })),
        "error",
      );
      expect(error.message).toMatch(/scripted failure/);
      expect(totals).toMatchObject({
        turn: step - 1,
        modelCalls: step - 1,
        tokensUsed: 1100 * (step - 1),
        costUsd: billed,
      });
      expect(totals.estimated ?? false).toBe(false);
    });

    test.each([
      ["an abort", "aborted", "hang", 1],
      ["an abort", "aborted", "hang", 3],
      ["a lost connection", "error", "dropped", 3],
      ...(driver === "handler" ? [] : [["an error event", "error", "overloaded", 3]]),
    ])("of %s is %s, when the fault %s comes in call %d", async (_case, stopReason, fault, step) => {
      const button = new AbortController();
      const presses = () => fault === "hang" && button.abort(new DOMException("A secret reason", "AbortError"));
      // A call that is not streamed shows no words to press the button on.
      const reply = () => (driver === "handler" && presses()) || { text: "One two", fault, afterWords: 1 };
      const { totals } = await ending(onStep(step, reply), stopReason, { signal: button.signal, onText: presses });
      // A stream that has itself failed keeps none of its steps, so only an entry that wraps the call can find its run.
      if (wrapsCalls || fault !== "dropped") expect(totals.turn).toBe(step - 1);
      if (!wrapsCalls) return;
      expect(totals).toMatchObject({ modelCalls: step, estimated: true });
      expect(totals.costUsd).toBeGreaterThan((step - 1) * TURN_USD);
    });

    test("of an abort during a tool is aborted, with the cost of the reply that called it", async () => {
      const button = new AbortController();
      const tools = withSearch(async ({ query }) => (query === "topic 3" && button.abort()) || "Results");
      const { totals, billed } = await ending(searchesForever, "aborted", { signal: button.signal, tools });
      expect(totals.costUsd).toBeGreaterThanOrEqual(2 * TURN_USD);
      if (wrapsCalls) expect(totals).toMatchObject({ costUsd: billed, modelCalls: 3 });
      expect(totals.estimated ?? false).toBe(false);
    });
  },
);

describe.each(drivers(/guard|callModel|handler|middleware|wrapped (?!graph)/))(
  "a store that fails under %s",
  (driver, drive) => {
    test.each([
      ["the first call", 0, {}],
      ["a later call", 2, {}],
      ...(driver.startsWith("handler") ? [] : [["a later call, with wrapUp", 2, { wrapUp: true }]]),
    ])("before %s stops the run, and its error is only in the log", async (_case, turn, options) => {
      const [provider, inner] = [scriptedProvider(searchesForever), memoryStore()];
      const reserve = async (...request) => {
        if (provider.requests.length < turn) return inner.reserve(...request);
        throw new Error("cannot reach redis://default:hunter2@cache");
      };
      const budget = createBudget({ usd: 1, store: { ...inner, reserve } });
      const { outcome, messages } = await drive(provider, afterNTurns(9), { ...setup, ...options, budget });
      expect(inspect([outcome, messages], { depth: null })).not.toContain("hunter2");
      expect(printed.all()).toContain("hunter2");
      expect(outcome).toMatchObject({
        stopReason: "stop_condition_met",
        stoppedBy: "budget_unavailable",
        totals: { turn, modelCalls: turn, costUsd: billedUsd(provider) },
      });
      expect(provider.requests).toHaveLength(turn);
      expect(await budget.status()).toMatchObject({ spentUsd: billedUsd(provider), reservedUsd: 0 });
    });
  },
);
