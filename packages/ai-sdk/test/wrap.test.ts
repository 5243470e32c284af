import { aiModel, aiTools } from "@loopstop/testing/ai-sdk";
import { inOrder, scriptedProvider } from "@loopstop/testing/provider";
import { generateText, Output, stepCountIs, streamText, ToolLoopAgent } from "ai";
import { afterNTurns, costExceeds, createBudget, never } from "loopstop";
import { guard } from "loopstop/ai-sdk";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import {
  answers,
  approving,
  CALLS,
  delegates,
  entries,
  failOnPrint,
  forTurns,
  goOnFrom,
  onAi6,
  prices,
  read,
  searches,
  team,
  toolOf,
  user,
} from "./entries.ts";

failOnPrint();

describe.each(entries(/wrapped/))("%s", (_entry, run) => {
  test("lifts the SDK's step limit", async () => {
    const { outcome } = await run(team({ lead: searches }).agent("lead"), afterNTurns(22));
    expect(outcome).toMatchObject({ stoppedBy: "max_turns", totals: { turn: 22 } });
  });

  test.each([
    ["a step limit", stepCountIs(2), 2],
    ["a list of predicates", [() => false, async ({ steps }) => steps.length > 2], 3],
  ])("keeps %s of the user's", async (_case, stopWhen, turn) => {
    const { agent, billed } = team({ lead: searches });
    const { outcome } = await run({ ...agent("lead"), stopWhen }, afterNTurns(9));
    expect(outcome).toMatchObject({ triggered: [], totals: { ...billed(), turn } });
  });

  test.each(["prepareStep", ...(onAi6 ? ["experimental_prepareStep"] : [])])(
    "keeps the user's %s, with its model and messages",
    async (key) => {
      const { agent, provider, billed } = team({ lead: delegates, sub: answers });
      const shared = [user("lead")];
      const prepareStep = ({ stepNumber }) => stepNumber && { model: aiModel(provider, "gpt-5"), messages: shared };
      const delegate = toolOf(async () => (await generateText(guard(never()).wrap(agent("sub")))).text);
      const lead = { ...agent("lead", { delegate }), maxOutputTokens: undefined, [key]: prepareStep };
      expect((await run(lead, afterNTurns(3))).outcome.totals).toMatchObject({ ...billed(), modelCalls: 6 });
      expect(provider.requests.filter(({ model, turn }) => model === "gpt-5" && turn === 1)).toHaveLength(2);
    },
  );

  test.each([["onStepFinish", "onFinish"], ...(onAi6 ? [] : [["onStepEnd", "onEnd"]])])(
    "calls the user's %s and %s",
    async (ofStep, ofRun) => {
      const callbacks = { [ofStep]: vi.fn(), [ofRun]: vi.fn() };
      await run({ ...team({ lead: searches }).agent("lead"), ...callbacks }, afterNTurns(2));
      expect(callbacks[ofStep].mock.calls).toMatchObject([[{ stepNumber: 0 }], [{ stepNumber: 1 }]]);
      expect(callbacks[ofRun].mock.calls).toMatchObject([[{ steps: [{}, {}] }]]);
    },
  );

  test("answers a call whose arguments are not JSON, so that the history takes a new request", async () => {
    const { agent } = team({ lead: () => ({ calls: [["search", '{"query": "a']] }) });
    const { outcome, messages } = await run(agent("lead"), afterNTurns(2));
    expect(outcome.stoppedBy).toBe("max_turns");
    await goOnFrom(messages);
  });
});

describe.each(Object.entries(CALLS))("in %s", (_name, call) => {
  test("wrap changes nothing that it is given, and a tool keeps its `this`", async () => {
    class Counter {
      inputSchema = z.object({});
      #count = 0;
      execute() {
        return ++this.#count;
      }
    }
    const { messages, ...rest } = team({ lead: delegates }).agent("lead");
    const tools = Object.freeze({ delegate: Object.freeze(new Counter()) });
    const settings = {
      ...rest,
      tools,
      stopWhen: Object.freeze([]),
      messages: Object.freeze(messages.map(Object.freeze)),
    };
    const { result } = await read(call((given) => guard(afterNTurns(2)).wrap(Object.freeze(given)), settings));
    expect((await result.steps).map(({ toolResults }) => toolResults[0].output)).toEqual([1, 2]);
  });

  test.each([
    ["fits", '{"answer":42}', { answer: 42 }],
    ["does not fit", "No idea.", undefined],
  ])("a stop is no error when its last answer %s the output", async (_case, text, expected) => {
    const model = aiModel(scriptedProvider((request) => (request.toolsAllowed ? searches(request) : { text })));
    const output = Output.object({ schema: z.object({ answer: z.number() }) });
    const guarded = guard(afterNTurns(1), { wrapUp: true });
    const { result } = await read(call(guarded.wrap, { model, tools: aiTools, messages: [user("Go.")], output }));
    expect((await guarded.outcome(result)).stoppedBy).toBe("max_turns");
    if (expected) expect(await result.output).toEqual(expected);
  });

  test("a reply that does not fit the output is an error where nothing has stopped the run", async () => {
    const output = Output.object({ schema: z.object({ answer: z.number() }) });
    const settings = { ...team({ lead: answers }).agent("lead"), output };
    const parsing = read(call(guard(never()).wrap, settings)).then(({ result }) => result.output);
    await expect(parsing).rejects.toThrow(/No object generated/);
  });
});

describe.each([
  ["generateText", (settings) => () => generateText(settings)],
  ["streamText", (settings) => () => streamText(settings)],
  [
    "an agent",
    ({ messages, ...settings }, agent = new ToolLoopAgent(settings)) =>
      () =>
        agent.stream({ messages }),
  ],
])("concurrent runs of %s on one wrapped thing, with the same messages and call ids,", (_name, starter) => {
  const sameIds = ({ fetch }) => ({
    async fetch(url, init) {
      const reply = await fetch(url, init);
      return new Response((await reply.text()).replace(/call_r\d+/g, "call"), reply);
    },
  });

  test.each(["from the start", "after an approval"])("keep their own totals %s", async (when) => {
    const { provider, agent } = team({ lead: forTurns(1, delegates), sub: answers });
    let started = 0;
    const ask = () => generateText(guard(never()).wrap(agent("sub")));
    const needsApproval = when === "after an approval";
    const delegate = toolOf(async () => (await Promise.all(Array.from({ length: ++started }, ask))).length, {
      needsApproval,
    });
    const settings = { ...agent("lead", { delegate }), model: aiModel(sameIds(provider)) };
    if (needsApproval) settings.messages = approving([user("lead"), ...(await read(generateText(settings))).added]);
    const onOutcome = vi.fn();
    const guarded = guard(never(), { prices, onOutcome });
    const start = starter(guarded.wrap(settings));

    const ended = await Promise.all(Array.from({ length: 4 }, () => read(start())));
    for (const { result, added } of ended) {
      const asked = added.find(({ role }) => role === "tool").content[0].output.value;
      expect((await guarded.outcome(result)).totals).toMatchObject({ turn: 2, modelCalls: 2 + asked });
    }
    expect(onOutcome).toHaveBeenCalledTimes(4);
  });
});

describe.each(["generate", "stream"])("an agent's prepareCall, in %s,", (method) => {
  test("sees the user's own settings, and cannot drop the guard by making new ones", async () => {
    const { agent, billed } = team({ lead: forTurns(2, delegates), sub: answers });
    const delegate = toolOf(async () => (await generateText(guard(never()).wrap(agent("sub")))).text);
    const { model, messages, tools } = agent("lead", { delegate });
    const prepareCall = vi.fn((call) => ({ model, messages: call.messages, tools: call.tools }));
    const onOutcome = vi.fn();
    const settings = guard(never(), { prices, onOutcome }).wrap({ model, tools, prepareCall });
    await read(new ToolLoopAgent(settings)[method]({ messages }));
    expect(prepareCall.mock.calls[0][0].tools).toBe(tools);
    expect(onOutcome.mock.calls).toMatchObject([[{ totals: { ...billed(), turn: 3 } }]]);
  });
});

test("a budget needs no output limit", async () => {
  const { agent, billed } = team({ lead: searches });
  const [[, run]] = entries(/wrapped generateText/);
  const budget = createBudget({ usd: 0.01 });
  const { outcome } = await run({ ...agent("lead"), maxOutputTokens: undefined }, costExceeds(1), { budget });
  expect(outcome).toMatchObject({ stoppedBy: "budget", totals: billed() });
});

const model = aiModel(scriptedProvider(inOrder({ text: "Done." })));

test.each([
  ["an agent", () => guard(never()).wrap(new ToolLoopAgent({ model })), /new ToolLoopAgent/],
  ["a model", () => guard(never()).wrap(model), /settings of generateText/],
  ["two guards", () => generateText(guard(never()).wrap({ model, prompt: "Go.", ...guard(never()) })), /two guards/],
  [
    "onOutcome in a spread",
    () => generateText({ model, prompt: "Go.", ...guard(never(), { onOutcome() {} }) }),
    /wrap/,
  ],
])("refuses %s", async (_case, work, message) => {
  await expect(async () => work()).rejects.toThrow(message);
});
