import { billedUsd } from "@loopstop/testing/clients";
import * as ai from "ai";
import { afterNModelCalls, afterNTurns, createBudget, never } from "loopstop";
import { guard, stopWhen } from "loopstop/ai-sdk";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { delegates, entries, failOnPrint, forTurns, onAi6, searches, team, toolOf } from "./entries.ts";

const printed = failOnPrint();
const registered = () => globalThis.AI_SDK_TELEMETRY_INTEGRATIONS ?? [];
const onImport = [...registered()];

test("nothing is registered on import, and one integration for all entries and copies of the package", async () => {
  vi.resetModules();
  for (const make of [guard, stopWhen, (await import("loopstop/ai-sdk")).guard]) make(never());
  expect([onImport.length, registered().length]).toEqual([0, 1]);
});

/** A lead that delegates twice, to a sub-agent that would make three calls each time. */
async function tree(run, stop, { lead, sub, options, child }: Record<string, object> = {}) {
  const { agent, ...all } = team({ lead: forTurns(2, delegates), sub: forTurns(2, searches) });
  const children = [];
  const delegate = toolOf(async () => {
    const settings = { ...agent("sub"), ...sub };
    if (child) children.push((await child(settings, never())).outcome);
    else await ai.generateText({ ...settings, stopWhen: ai.stepCountIs(9) });
  });
  return { ...all, children, ...(await run({ ...agent("lead", { delegate }), ...lead }, stop, options)) };
}

describe.skipIf(onAi6).each(entries())("%s", (entry, run) => {
  const isLight = /spread|stopWhen/.test(entry);
  const hidden = { telemetry: { recordInputs: false, recordOutputs: false } };

  test.each([
    ["its own", { lead: hidden }],
    ["its sub-agent's", { sub: hidden }],
    ...entries(/wrapped (generate|stream)Text|callModel|spread|stopWhen/).map(([name, child]) => [
      `those of a child in ${name}`,
      { sub: hidden, child },
    ]),
  ])("counts each call once when telemetry hides the messages: %s", async (_case, setup) => {
    const budget = entry.startsWith("stopWhen") ? undefined : createBudget({ usd: 1 });
    const { outcome, billed } = await tree(run, afterNModelCalls(7), { ...setup, options: budget && { budget } });
    expect(outcome).toMatchObject({ stoppedBy: "max_model_calls", totals: { ...billed(), modelCalls: 7, turn: 2 } });
    if (budget) expect(await budget.status()).toMatchObject({ spentUsd: billed().costUsd, reservedUsd: 0 });
  });

  test("leaves the user's registered integration in force", async () => {
    const onLanguageModelCallEnd = vi.fn();
    ai.registerTelemetry({ onLanguageModelCallEnd });
    onTestFinished(() => void registered().splice(1));
    const { outcome, billed } = await tree(run, never());
    expect([outcome.totals, onLanguageModelCallEnd.mock.calls.length]).toMatchObject([billed(), 9]);
  });

  describe.each(["telemetry", "experimental_telemetry"])("with %s", (key) => {
    test.each(["its own integrations", "turned off"])(
      `%s, ${isLight ? "warns once" : "sees the tree"}`,
      async (how) => {
        const onStepEnd = vi.fn();
        const telemetry = { integrations: { onStepEnd }, isEnabled: how !== "turned off" };
        const { outcome, billed } = await tree(run, afterNTurns(9), { lead: { [key]: telemetry } });
        expect(onStepEnd).toHaveBeenCalledTimes(telemetry.isEnabled ? 3 : 0);
        expect(outcome.totals).toMatchObject(isLight ? { modelCalls: 3 } : billed());
        expect(printed()).toEqual(isLight ? [expect.stringMatching(/`telemetry`.*not counted.*wrap/)] : []);
      },
    );
  });
});

describe.skipIf(onAi6).each(entries(/wrapped (generate|stream)Text|callModel/))("a child in %s", (_entry, child) => {
  const [[, run]] = entries(/callModel/);

  test.each([
    ["hides its messages", { recordInputs: false }],
    ["is turned off", { isEnabled: false }],
    ["has its own integrations", { integrations: [] }],
  ])("whose telemetry %s is held by its size, and stops without an error", async (_case, telemetry) => {
    const budget = createBudget({ usd: 0.01 });
    const setup = { sub: { telemetry }, child, options: { budget } };
    const { outcome, children, billed, provider } = await tree(run, afterNModelCalls(5), setup);
    expect(outcome).toMatchObject({ stoppedBy: "max_model_calls", totals: billed() });
    expect(children).toMatchObject([{ stopReason: "model_finished" }, { stoppedBy: "max_model_calls" }]);
    expect((await budget.status()).spentUsd).toBeCloseTo(billedUsd(provider), 9);
  });
});
