import { billedUsd } from "@loopstop/testing/clients";
import { generateText, stepCountIs, streamText } from "ai";
import { afterNTurns, costExceeds, createBudget } from "loopstop";
import { callModel, guard, stopWhen } from "loopstop/ai-sdk";
import { describe, expect, test } from "vitest";
import {
  approving,
  delegates,
  entries,
  failOnPrint,
  forTurns,
  goOnFrom,
  nextTask,
  onAi6,
  SEE_TOOLS,
  searches,
  team,
  toolOf,
} from "./entries.ts";

failOnPrint();

const own = afterNTurns(9);
const unguarded = (settings) => ({ ...settings, stopWhen: stepCountIs(9) });
const guarded = (settings) => guard(own).wrap(settings);

/** Each makes the tool `delegate`, from the settings of its sub-agent and a way to guard them or not. */
const SHAPES = {
  one: (sub, how) => toolOf(async () => (await generateText(how(sub))).text),
  streamed: (sub, how) => toolOf(() => streamText(how(sub)).text),
  parallel: (sub, how) =>
    toolOf(
      async () =>
        (
          await Promise.allSettled(
            [generateText, streamText, generateText].map(async (call) => (await call(how(sub))).text),
          )
        ).length,
    ),
  recursive: function recursive(sub, how, depth = 2) {
    const deeper = depth && { tools: { search: recursive(sub, how, depth - 1) } };
    return toolOf(async () => (await generateText(how({ ...sub, ...deeper }))).text);
  },
  "in a generator": (sub, how) =>
    toolOf(async function* () {
      yield "Working.";
      for await (const text of streamText(how(sub)).textStream) yield text;
    }),
  "after an approval": (sub, how) => ({ ...SHAPES.one(sub, how), needsApproval: ({ turn }) => turn % 2 === 1 }),
};

const SUB_AGENTS = [
  ...Object.entries(SHAPES).map(([name, make]) => [`guarded, ${name}`, (sub) => make(sub, guarded)]),
  ...Object.entries(onAi6 ? {} : SHAPES).map(([name, make]) => [`unguarded, ${name}`, (sub) => make(sub, unguarded)]),
  ["with a spread guard", (sub) => SHAPES.parallel(sub, (settings) => ({ ...settings, ...guard(own) }))],
  ["with stopWhen", (sub) => SHAPES.one(sub, (settings) => ({ ...settings, stopWhen: stopWhen(own) }))],
  ["in callModel", (sub) => toolOf(async () => (await callModel({ ...sub, stopConditions: own })).text)],
];

const LIMIT_USD = 0.02;

describe.each(entries(SEE_TOOLS))("%s", (entry, run) => {
  describe.each(SUB_AGENTS)("with a sub-agent %s", (shape, delegateTo) => {
    // An approved tool runs before the SDK calls any hook, so a light one learns only afterwards what it spent.
    const isLate = shape.includes("approval") && /spread|stopWhen/.test(entry);
    // On ai 6 nothing stands before the calls of a sub-agent that has only a `stopWhen`.
    const canRefuse = !isLate && !(onAi6 && shape.includes("stopWhen"));

    /** Runs to a stop, approving what is asked, and checks what holds under any limit. */
    async function stopped(stop, options?) {
      const { provider, agent, billed, billedBefore, callsOf } = team({ lead: delegates, sub: forTurns(2, searches) });
      const lead = agent("lead", { delegate: delegateTo(agent("sub")) });
      let { outcome, messages } = await run(lead, stop, options);
      while (outcome.stopReason === "paused") {
        const resumed = { ...options, resume: outcome.totals };
        ({ outcome, messages } = await run({ ...lead, messages: approving(messages) }, stop, resumed));
      }
      await goOnFrom(messages);
      await nextTask();
      expect(outcome.totals).toMatchObject({ ...billed(), turn: callsOf("lead") });
      expect([provider.refusals, callsOf("sub") > 0]).toEqual([[], true]);
      return { ...outcome, provider, billedBefore, callsOf };
    }

    test("stops at a turn limit, and the last turn's sub-agent finishes", async () => {
      const { stoppedBy, callsOf } = await stopped(afterNTurns(2));
      expect([stoppedBy, callsOf("lead"), callsOf("sub") % 6]).toEqual(["max_turns", 2, 0]);
    });

    test("starts no call past a cost limit", async () => {
      const { stoppedBy, billedBefore } = await stopped(costExceeds(LIMIT_USD));
      expect(stoppedBy).toBe("cost_exceeds");
      const atOnce = /parallel|spread/.test(shape) ? 3 : 1;
      if (canRefuse) expect(billedBefore.at(-atOnce)).toBeLessThanOrEqual(LIMIT_USD);
    });

    test.skipIf(entry.startsWith("stopWhen"))("keeps to a budget", async () => {
      const budget = createBudget({ usd: LIMIT_USD });
      const { stoppedBy, provider } = await stopped(afterNTurns(99), { budget });
      expect(stoppedBy).toBe("budget");
      expect(await budget.status()).toMatchObject({ spentUsd: expect.closeTo(billedUsd(provider), 9), reservedUsd: 0 });
      if (canRefuse) expect(billedUsd(provider)).toBeLessThanOrEqual(LIMIT_USD);
    });
  });
});
