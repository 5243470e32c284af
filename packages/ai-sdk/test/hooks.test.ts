import { setTimeout } from "node:timers/promises";
import { aiTools } from "@loopstop/testing/ai-sdk";
import { generateText, Output, stepCountIs, wrapLanguageModel } from "ai";
import { afterNModelCalls, afterNTurns, costExceeds, createBudget, custom, never } from "loopstop";
import { callModel, guard, stopWhen } from "loopstop/ai-sdk";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import {
  answers,
  delegates,
  entries,
  failOnPrint,
  forTurns,
  onAi6,
  prices,
  searches,
  team,
  toolOf,
} from "./entries.ts";

// Model calls that are made beside a run's tools: in its callbacks, in its model's middleware, and after a tool's error.

failOnPrint();
/** The least that makes an entry see a call. */
const visible = (settings) => (onAi6 ? guard(never()).wrap(settings) : settings);

function withHelper(lead = searches) {
  const all = team({ lead, helper: answers, worker: searches });
  return { ...all, help: () => generateText(visible(all.agent("helper", {}))) };
}

describe.each(entries(/wrapped|callModel/))("in %s", (entry, run) => {
  const HOOKS = {
    prepareStep: (help) => ({ prepareStep: async () => void (await help()) }),
    needsApproval: (help) => ({ tools: { search: { ...aiTools.search, needsApproval: async () => !(await help()) } } }),
    onInputAvailable: (help) => ({ tools: { search: { ...aiTools.search, onInputAvailable: help } } }),
    toModelOutput(help) {
      const toModelOutput = async () => ({ type: "text", value: (await help()).text });
      return { tools: { search: { ...aiTools.search, toModelOutput } } };
    },
    experimental_onToolCallStart: (help) => ({ experimental_onToolCallStart: help }),
    ...(!onAi6 && { onToolExecutionEnd: (help) => ({ onToolExecutionEnd: help }) }),
    ...(!onAi6 && { onStepFinish: (help) => ({ onStepFinish: help }) }),
  };

  test.each(Object.entries(HOOKS))("a call in %s counts, and is held on the budget", async (_hook, settings) => {
    const { agent, help, billed, callsOf } = withHelper(forTurns(2, searches));
    const budget = createBudget({ usd: 1 });
    const { outcome } = await run({ ...agent("lead"), ...settings(help) }, never(), { budget });
    expect(callsOf("helper")).toBeGreaterThan(1);
    expect(outcome.totals).toMatchObject({ turn: 3, ...billed() });
    expect(await budget.status()).toMatchObject({ spentUsd: billed().costUsd, reservedUsd: 0 });
  });

  test.skipIf(onAi6)("a summary that a limit refuses is no error, and the last answer follows", async () => {
    const { agent, help, billed } = withHelper();
    const settings = { ...agent("lead"), ...HOOKS.prepareStep(help) };
    const { outcome, text } = await run(settings, afterNModelCalls(4), { wrapUp: true });
    expect([text, outcome.totals]).toMatchObject(["My best answer.", { ...billed(), modelCalls: 5 }]);
  });

  test.skipIf(onAi6)("a result whose summary a limit refuses is shown as the tool gave it", async () => {
    const { agent, help, billed, provider } = withHelper();
    const search = { ...HOOKS.toModelOutput(help).tools.search, execute: () => "The whole result." };
    const { outcome, text } = await run(agent("lead", { search }), afterNModelCalls(1), { wrapUp: true });
    expect([text, outcome.totals]).toMatchObject(["My best answer.", { ...billed(), modelCalls: 2 }]);
    expect(JSON.stringify(provider.requests[1].body)).toContain("The whole result.");
  });

  test("a call that repairs a tool call counts", async () => {
    const { agent, help, billed } = withHelper(() => ({ calls: [["search", { query: 1 }]] }));
    const experimental_repairToolCall = async ({ toolCall }) =>
      (await help()) && { ...toolCall, input: '{"query":"a"}' };
    const { outcome } = await run({ ...agent("lead"), experimental_repairToolCall }, afterNTurns(2));
    expect(outcome.totals).toMatchObject({ ...billed(), modelCalls: 4 });
  });

  test("a judge in extend counts, and is heard on the last turn too", async () => {
    const { agent, help, billed } = withHelper();
    const extend = async ({ turn }) => ({ isGood: (await help()).text === "Done." && turn === 2 });
    const stop = [afterNTurns(2), custom((state) => state.isGood, { kind: "goal" })];
    const { outcome } = await run(agent("lead"), stop, { extend });
    expect(outcome).toMatchObject({ goalMet: true, totals: { ...billed(), modelCalls: 4 } });
  });

  test("a call in the model's middleware counts, and never waits for the call that it is in", async () => {
    const { agent, help, billed } = withHelper();
    const transformParams = async ({ params }) => (await help()) && params;
    const model = wrapLanguageModel({ model: agent("lead").model, middleware: { transformParams } });
    const budget = createBudget({ usd: 0.1 });
    const settings = { ...agent("lead"), model, ...(entry !== "callModel" && { maxOutputTokens: undefined }) };
    const { outcome } = await run(settings, afterNModelCalls(3), { budget });
    expect(outcome).toMatchObject({ stoppedBy: "max_model_calls", totals: { turn: 2, ...billed() } });
    expect(await budget.status()).toMatchObject({ spentUsd: billed().costUsd, reservedUsd: 0 });
  });

  test("what a tool that throws leaves running counts, and ends with the run", async () => {
    const { agent, billed, provider } = withHelper(forTurns(1, delegates));
    const worker = () => generateText(visible({ ...agent("worker"), stopWhen: stepCountIs(40) }));
    const workers = [];
    const delegate = toolOf(() =>
      Promise.all([workers[workers.push(worker()) - 1], Promise.reject(new Error("Down"))]),
    );
    const { outcome } = await run(agent("lead", { delegate }), never());
    await Promise.allSettled(workers);
    expect(outcome).toMatchObject({ stopReason: "model_finished", totals: billed() });
    expect(provider.requests.length).toBeLessThan(10);
  });

  test("a tool may be an instance of a class with private fields", async () => {
    class Search {
      #name = "the index";
      inputSchema = z.object({});
      get description() {
        return this.#name;
      }
      execute() {
        return this.#name;
      }
    }
    const { agent, provider } = withHelper();
    await run(agent("lead", { search: Object.freeze(new Search()) }), afterNTurns(2));
    expect(JSON.stringify(provider.requests[1].body).match(/the index/g)).toHaveLength(2);
  });
});

test.skipIf(onAi6)("each of two stopWhens counts the calls in the tools", async () => {
  const { agent, help, billed } = withHelper(forTurns(3, delegates));
  const both = [stopWhen(never(), { prices }), stopWhen(never(), { prices })];
  const delegate = toolOf(async () => (await help()).text);
  const result = await generateText({ ...agent("lead", { delegate }), stopWhen: both });
  for (const when of both) expect((await when.outcome(result)).totals).toMatchObject({ ...billed(), modelCalls: 7 });
});

test("a call in dynamicParams counts", async () => {
  const { agent, help, billed } = withHelper();
  const dynamicParams = async () => void (await help());
  const { totals } = await callModel({ ...agent("lead"), prices, stopConditions: afterNTurns(2), dynamicParams });
  expect(totals).toMatchObject({ ...billed(), modelCalls: 4 });
});

describe("a setting that is written after wrap", () => {
  test.each([
    [afterNTurns(3), "max_turns"],
    [costExceeds(0.002), "cost_exceeds"],
  ])("stopWhen leaves the limits in force, and the totals right", async (stop, stoppedBy) => {
    const { agent, billed, provider } = withHelper();
    const guarded = guard(stop, { prices });
    const outcome = await guarded.outcome(generateText({ ...guarded.wrap(agent("lead")), stopWhen: stepCountIs(20) }));
    expect(outcome).toMatchObject({ stoppedBy, totals: billed() });
    expect(provider.requests.length).toBeLessThan(5);
  });

  test.skipIf(onAi6)("tools has the calls in them counted", async () => {
    const { agent, help, billed } = withHelper(delegates);
    const guarded = guard(afterNTurns(2), { prices });
    const tools = { delegate: toolOf(async () => (await help()).text) };
    const { totals } = await guarded.outcome(generateText({ ...guarded.wrap(agent("lead")), tools }));
    expect(totals).toMatchObject({ ...billed(), modelCalls: 4 });
  });
});

test("a reply that does not fit the output ends the run as an error, and is parsed once", async () => {
  const [onOutcome, check] = [vi.fn(), vi.fn(() => false)];
  const { agent } = withHelper(() => ({ text: '{"a":1}' }));
  const output = Output.object({ schema: z.object({ a: z.number() }).refine(check) });
  const call = generateText(guard(never(), { onOutcome }).wrap({ ...agent("lead"), output }));
  await expect(call).rejects.toThrow("No object generated");
  expect(onOutcome.mock.calls).toMatchObject([[{ stopReason: "error", totals: { turn: 1 } }]]);
  expect(check).toHaveBeenCalledOnce();
});

test("a call that a tool starts just after an abort is refused", async () => {
  const { agent, help, callsOf } = withHelper(delegates);
  const button = new AbortController();
  const delegate = toolOf(() => button.abort() ?? help());
  const settings = { ...agent("lead", { delegate }), abortSignal: button.signal };
  await expect(generateText(guard(never()).wrap(settings))).rejects.toThrow();
  await setTimeout(50);
  expect(callsOf("helper")).toBe(0);
});

test("a needsApproval that throws leaves nothing kept back", async () => {
  const budget = createBudget({ usd: 1 });
  const tools = { search: { ...aiTools.search, needsApproval: () => Promise.reject(new Error("Down")) } };
  const call = generateText(guard(never(), { budget, wrapUp: true }).wrap(withHelper().agent("lead", tools)));
  await expect(call).rejects.toThrow("Down");
  expect((await budget.status()).reservedUsd).toBe(0);
});
