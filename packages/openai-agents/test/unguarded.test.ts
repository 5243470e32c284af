import { agentsModel } from "@loopstop/testing/openai-agents";
import { inOrder, scriptedProvider } from "@loopstop/testing/provider";
import { OpenAIChatCompletionsModel, run } from "@openai/agents";
import { afterNTurns, costExceeds, createBudget, LoopstopError, outside } from "loopstop";
import OpenAI from "openai";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { calls, KINDS, toolOf, world } from "./world.ts";

beforeEach(() => void vi.spyOn(console, "warn").mockImplementation(() => {}));
afterEach(() => void vi.restoreAllMocks());

const REFUSED = /the model of the agent "helper" cannot be reached.*wrapped runner/;

describe.each(KINDS)("on %s", (_name, kind) => {
  function setUp(name = "helper") {
    const here = world(kind, {
      boss: ({ turn, body }) =>
        turn === 1 && body.tools?.length ? calls("work", { input: "Dig." }) : { text: "Done." },
    });
    const other = scriptedProvider(inOrder({ text: "Help." }));
    const helper = here.agent(name, { model: agentsModel(other, kind.api) });
    async function finish(config, stop = costExceeds(1), options = {}) {
      const result = await here.run(
        here.guard(stop, options).wrap(here.runner()),
        here.agent("boss", { tools: [], ...config }),
      );
      await result.completed;
      return result.finalOutput;
    }
    return { here, other, helper, finish };
  }
  const inTool = (work) => ({ tools: [toolOf("work", async () => Boolean(await work()))] });
  const swallowing = (work) => [
    { name: "check", execute: async () => ({ tripwireTriggered: !(await work().catch(() => true)) }) },
  ];

  test.each([
    ["an input guardrail", (helper) => ({ inputGuardrails: swallowing(() => run(helper, "Check.")) })],
    ["an output guardrail", (helper) => ({ outputGuardrails: swallowing(() => run(helper, "Check.")) })],
    ["a tool", (helper) => inTool(() => run(helper, "Help."))],
    ["a tool that streams", (helper) => inTool(async () => (await run(helper, "Help.", { stream: true })).completed)],
    ["asTool", (helper) => ({ tools: [helper.asTool({ toolName: "work" })] })],
  ])("an agent out of reach in %s is refused before its call, under a limit or a budget", async (_place, configOf) => {
    const { here, other, helper, finish } = setUp();
    const budget = createBudget({ usd: 1 });
    await expect(finish(configOf(helper))).rejects.toThrow(REFUSED);
    await expect(finish(configOf(helper), afterNTurns(9), { budget })).rejects.toThrow(REFUSED);
    await expect.poll(() => here.outcomes).toMatchObject([{ stopReason: "error" }, { stopReason: "error" }]);
    expect([other.requests, (await budget.status()).reservedUsd]).toEqual([[], 0]);
  });

  const checking = (work, more = {}) => [
    { name: "check", execute: async () => ({ tripwireTriggered: !(await work()) }), ...more },
  ];

  test.each([
    ["an input guardrail", (work) => ({ inputGuardrails: checking(work) })],
    ["an input guardrail that blocks", (work) => ({ inputGuardrails: checking(work, { runInParallel: false }) })],
    ["an output guardrail", (work) => ({ outputGuardrails: checking(work) })],
    ["a guardrail that trips on an error", (work) => ({ outputGuardrails: checking(() => work().catch(() => false)) })],
    ["instructions", (work) => ({ instructions: async () => `I am boss. ${await work()}` })],
    ["a tool", inTool],
    ["a tool whose errors end the run", (work) => ({ tools: [toolOf("work", work, { errorFunction: null })] })],
  ])("a refusal in %s reaches the caller as a LoopstopError", async (_place, configOf) => {
    const { here, other, helper, finish } = setUp();
    const error = await finish(configOf(() => run(helper, "Check."))).catch((thrown) => thrown);
    expect([LoopstopError.isInstance(error), error.message]).toEqual([
      true,
      expect.stringMatching(/^guard: the model/),
    ]);
    await expect.poll(() => here.outcomes).toMatchObject([{ stopReason: "error" }]);
    expect([other.requests, here.outcomes[0].totals.modelCalls]).toEqual([[], here.provider.requests.length]);
  });

  test("under a turn limit alone it runs, and warns once", async () => {
    const { other, helper, finish } = setUp(`helper on ${_name}`);
    for (const _ of [1, 2])
      expect(
        await finish(
          inTool(() => run(helper, "Help.")),
          afterNTurns(9),
        ),
      ).toBe("Done.");
    expect([other.requests.length, console.warn.mock.calls]).toEqual([
      2,
      [[expect.stringMatching(/cannot be counted/)]],
    ]);
  });

  test("a run outside, and a tool's own use of the client, are left alone", async () => {
    const { other, helper, finish } = setUp();
    const client = new OpenAI({ apiKey: "test", fetch: other.fetch });
    expect(await finish(inTool(() => outside(() => run(helper, "Help."))))).toBe("Done.");
    expect(await finish(inTool(() => client.responses.create({ model: "gpt-4o", input: [] })))).toBe("Done.");
    expect([other.requests.length, console.warn.mock.calls]).toEqual([2, []]);
  });
});

test("a model that sends with a signal of its own counts, in the run and in an agent as a tool", async () => {
  class Impatient extends OpenAIChatCompletionsModel {
    getResponse(request) {
      return super.getResponse({ ...request, signal: AbortSignal.timeout(60_000) });
    }
  }
  const boss = ({ turn }) => (turn === 1 ? calls("work", { input: "Dig." }) : { text: "Done." });
  const here = world({ api: "chat" }, { boss, helper: () => ({ text: "Help." }) });
  const model = new Impatient(new OpenAI({ apiKey: "test", fetch: here.provider.fetch }), "gpt-4o");
  const tools = [here.agent("helper", { model: undefined }).asTool({ toolName: "work" })];
  await here.run(here.guard(costExceeds(1)).wrap(here.runner({ model })), here.agent("boss", { tools }));
  expect(here.outcomes).toMatchObject([{ totals: { modelCalls: 3, costUsd: expect.closeTo(here.bill(), 9) } }]);
});
