import { AsyncLocalStorage } from "node:async_hooks";
import { aiTools } from "@loopstop/testing/ai-sdk";
import { billedUsd } from "@loopstop/testing/clients";
import { survivors } from "@loopstop/testing/memory";
import * as ai from "ai";
import { afterNTurns, createBudget, never } from "loopstop";
import { callModel, guard } from "loopstop/ai-sdk";
import { describe, expect, test, vi } from "vitest";
import {
  answers,
  CALLS,
  delegates,
  failOnPrint,
  forTurns,
  goOnFrom,
  nextTask,
  onAi6,
  prices,
  read,
  searches,
  team,
  toolOf,
  user,
} from "./entries.ts";

const printed = failOnPrint();
const request = new AsyncLocalStorage();
const forever = () => new Promise(() => {});
const fails = () => Promise.reject(new Error("A secret fault"));
const collect = () => survivors([new WeakRef({})]);
const second = (script) => (request) => (request.turn === 1 ? searches(request) : script(request));

/** Options that keep money back, and `ended()`, which checks the one outcome that they are given and returns it. */
function watched(provider) {
  const budget = createBudget({ usd: 1 });
  const seen = [];
  const onOutcome = (outcome) => {
    seen.push({ outcome, context: request.getStore(), status: budget.status(), calls: provider.requests.length });
  };
  async function ended() {
    await vi.waitFor(() => expect(seen).not.toEqual([]), { interval: 2, timeout: 1500 });
    await nextTask();
    expect(seen).toMatchObject([{ context: "mine", calls: provider.requests.length }]);
    const [{ outcome, status }] = seen;
    expect(await status).toMatchObject({ reservedUsd: 0, spentUsd: expect.closeTo(outcome.totals.costUsd, 9) });
    if (outcome.totals.estimated) expect(outcome.totals.costUsd).toBeGreaterThanOrEqual(billedUsd(provider));
    else expect(outcome.totals.costUsd).toBeCloseTo(billedUsd(provider), 9);
    expect(outcome.message).not.toMatch(/secret|scripted/);
    return outcome;
  }
  return { options: { prices, budget, wrapUp: true, onOutcome }, ended };
}

const STARTS = {
  ...Object.fromEntries(
    Object.entries(CALLS).map(([name, call]) => [
      name,
      (settings, options) => read(call(guard(afterNTurns(3), options).wrap, settings)),
    ]),
  ),
  callModel: (settings, options) => callModel({ ...settings, ...options, stopConditions: afterNTurns(3) }),
};

/** The stop button is pressed from another async context, as a server's would be. */
const withTool = (work, more?) => (press, agent) => ({
  tools: { ...aiTools, delegate: toolOf((_input, { abortSignal }) => work(press, agent, abortSignal), more) },
});
const subAgent = (how) => (_press, agent, abortSignal) => ai.generateText(how({ ...agent("sub"), abortSignal }));
const retried = () => ({ maxRetries: 2 });

/** The ending, the lead's script, its settings, and then the outcome's reason and turns. */
const ENDINGS = [
  ["an answer", second(answers), undefined, "model_finished", 2],
  ["a limit", searches, undefined, "stop_condition_met", 4],
  ["an approval", second(delegates), withTool(fails, { needsApproval: true }), "paused", 2],
  ["a client's tool", second(delegates), withTool(fails, { execute: undefined }), "paused", 2],
  ["a 400 at once", () => ({ status: 400 }), retried, "error", 0],
  ["an error after retries", second(() => ({ status: 500 })), retried, "error", 1],
  [
    "an answer after retries",
    (request) => (request.n % 3 ? { status: 500 } : second(answers)(request)),
    retried,
    "model_finished",
    2,
  ],
  ["a lost connection", second(() => ({ text: "One two", fault: "dropped", afterWords: 1 })), undefined, "error", 1],
  ["a prepareStep that throws at once", searches, () => ({ prepareStep: fails }), "error", 0],
  [
    "a prepareStep that throws later",
    searches,
    () => ({ prepareStep: ({ stepNumber }) => stepNumber && fails() }),
    "error",
    1,
  ],
  ["a stopWhen that throws", searches, () => ({ stopWhen: fails }), "error", 1],
  ["a needsApproval that throws", second(delegates), withTool(fails, { needsApproval: fails }), "error", 1],
  [
    "a call without a result in the history",
    searches,
    () => ({ messages: [user("lead"), UNANSWERED, user("lead")] }),
    "error",
    0,
  ],
  ["an abort before the start", searches, (press) => press() ?? {}, "aborted", 0],
  ["an abort between steps", searches, (press) => ({ onStepFinish: press }), "aborted", undefined],
  ["an abort in a tool", second(delegates), withTool((press) => press() ?? fails()), "aborted", undefined],
  ["an abort in a tool that hangs", second(delegates), withTool((press) => press() ?? forever()), "aborted", undefined],
  ["an abort in a guarded sub-agent", second(delegates), withTool(subAgent(guard(never()).wrap)), "aborted", undefined],
  ...(onAi6
    ? []
    : [["an abort in an unguarded one", second(delegates), withTool(subAgent(Object)), "aborted", undefined]]),
];
const UNANSWERED = {
  role: "assistant",
  content: [{ type: "tool-call", toolCallId: "a", toolName: "search", input: {} }],
};

describe.each(Object.entries(STARTS))("onOutcome is called once in %s", (name, start) => {
  test.each(ENDINGS)("after %s", async (ending, lead, settingsOf, stopReason, turn) => {
    const button = new AbortController();
    const press = () => request.exit(() => button.abort());
    const { provider, agent } = team({ lead, sub: () => press() ?? { fault: "hang" } });
    const { options, ended } = watched(provider);
    const settings = { ...agent("lead"), maxRetries: 0, abortSignal: button.signal, ...settingsOf?.(press, agent) };
    const failure = request.run("mine", async () => start(settings, options)).then(() => false, Boolean);
    // ai 6 has no hook for an error of its own making. It shows once the call is collected.
    if (onAi6 && /needsApproval|history/.test(ending)) await failure.then(collect);
    const seemsLeft = onAi6 && ending.includes("needsApproval") && /stream|prepareCall/.test(name);
    expect(await ended()).toMatchObject({
      stopReason: seemsLeft ? "aborted" : stopReason,
      totals: turn === undefined ? {} : { turn },
    });
    if (!ending.includes("hangs")) expect(await failure).toBe(/error|aborted/.test(stopReason));
    await ended();
    // The SDK prints a stream's error.
    expect(printed().filter((line) => line.startsWith("loopstop"))).toEqual([]);
  });
});

describe.each(Object.entries(CALLS).filter(([name]) => /stream|prepareCall/.test(name)))(
  "a stream of %s",
  (_name, call) => {
    const start = (settings, options) => request.run("mine", () => call(guard(afterNTurns(3), options).wrap, settings));

    test.each([
      ["an answer", answers],
      ["a call for a tool", searches],
    ])("whose reader leaves during %s is charged, and ends", async (_case, script) => {
      const left = Promise.withResolvers();
      const text = "word ".repeat(40);
      const { provider, agent } = team({
        lead: (request) => ({ ...script(request), text, afterWords: 1, fault: left.promise }),
      });
      const { options, ended } = watched(provider);
      async function leave() {
        const result = await start(agent("lead"), options);
        for await (const _ of result.textStream) break;
        left.resolve();
        return new WeakRef(result);
      }
      expect(await survivors([await leave()])).toBe(0);
      expect((await ended()).totals).toMatchObject({ modelCalls: 1 });
    });

    test("that is kept and never read to its end is given up", async () => {
      const { provider, agent } = team({
        lead: (request) => ({ ...searches(request), text: "word ".repeat(40), afterWords: 1 }),
      });
      const { options, ended } = watched(provider);
      vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
      const result = await start(agent("lead"), options);
      for await (const _ of result.textStream) break;
      await vi.runAllTimersAsync();
      vi.useRealTimers();
      expect([await ended(), result]).toMatchObject([{ stopReason: "aborted", totals: { modelCalls: 1 } }, {}]);
    });

    test("that is aborted in a tool leaves steps that take a new request", async () => {
      const button = new AbortController();
      const { provider, agent } = team({ lead: second(delegates) });
      const { options, ended } = watched(provider);
      const settings = { ...agent("lead"), ...withTool(() => button.abort() ?? fails())(), abortSignal: button.signal };
      const stream = (await start(settings, options)).toUIMessageStream();
      const message = (await Array.fromAsync(ai.readUIMessageStream({ stream }))).at(-1);
      expect((await ended()).stopReason).toBe("aborted");
      await goOnFrom([
        user("lead"),
        ...(await ai.convertToModelMessages([message], { ignoreIncompleteToolCalls: true })),
      ]);
    });
  },
);

describe.skipIf(onAi6).each(Object.entries(STARTS).slice(0, -1))("steering in %s", (name, start) => {
  test.each([
    ["interrupts a call", { interrupt: true }, { fault: "hang" }, 1],
    // An agent hides its steering from its settings, so its stream has an outcome at each answer.
    ...(name.includes("prepareCall") ? [] : [["follows an answer", {}, answers(), 2]]),
  ])("that %s does not end the run", async (_case, how, reply, turn) => {
    const steering = ai.experimental_createSteering();
    const steered = Promise.withResolvers();
    const { provider, agent } = team({
      lead: () => steered.resolve(steering.steer("more", how)) ?? reply,
      more: answers,
    });
    const { options, ended } = watched(provider);
    // The step starts again with this, which may take a while.
    const prepareStep = ({ messages }) => new Promise((resolve) => setTimeout(resolve, 60, { messages }));
    await request.run("mine", () => start({ ...agent("lead"), experimental_steering: steering, prepareStep }, options));
    expect(await ended()).toMatchObject({ stopReason: "model_finished", totals: { turn, modelCalls: 2 } });
    expect(await steered.promise).toMatchObject({ type: "delivered" });
  });
});

describe("createAgentUIStreamResponse", () => {
  /** Gives the outcome that went with the `finish` part, and the reply as the page has it. */
  async function post({ messages: _, ...settings }, uiMessages, stop, options) {
    let outcome: unknown;
    const guarded = guard(stop, { ...options, prices, onOutcome: (ended) => (outcome = ended) });
    const response = await ai.createAgentUIStreamResponse({
      agent: new ai.ToolLoopAgent(guarded.wrap(settings)),
      uiMessages,
      messageMetadata: ({ part }) => (part.type === "finish" ? outcome : undefined),
    });
    const parts = (await response.text()).match(/(?<=^data: )\{.*/gm).map((part) => JSON.parse(part));
    const message = uiMessages.slice(1).at(-1);
    const reply = (await Array.fromAsync(ai.readUIMessageStream({ message, stream: ReadableStream.from(parts) }))).at(
      -1,
    );
    return { outcome: parts.at(-1).messageMetadata, reply: { ...reply, id: "a" } };
  }
  const question = { id: "q", role: "user", parts: [{ type: "text", text: "lead" }] };

  test.each([
    ["an answer", second(answers), {}, { stopReason: "model_finished" }, 2],
    ["a limit", searches, {}, { stoppedBy: "max_turns" }, 3],
    ["a last answer", searches, { wrapUp: true }, { stoppedBy: "max_turns" }, 4],
    ["a refused first call", searches, { budget: createBudget({ usd: 0 }) }, { stoppedBy: "budget" }, 0],
    ["a reply that is cut off", (request) => ({ ...searches(request), cutShort: request.turn > 1 }), {}, {}, undefined],
  ])("has the outcome of %s in its finish part, with the last turn", async (_case, lead, options, expected, turn) => {
    const { agent, billed, callsOf } = team({ lead });
    const { outcome } = await post(agent("lead"), [question], afterNTurns(3), options);
    expect(outcome).toMatchObject({ ...expected, totals: { ...billed(), turn: turn ?? callsOf("lead") } });
  });

  test("keeps nothing held over four pauses, and adds up their totals", async () => {
    const { agent, billed } = team({ lead: forTurns(4, delegates) });
    const lead = agent("lead", { delegate: toolOf(async () => "Sent.", { needsApproval: true }) });
    const options = { budget: createBudget({ usd: 0.5 }), wrapUp: true };
    let { outcome, reply } = await post(lead, [question], never(), options);
    for (let turn = 1; turn <= 4; turn++) {
      expect(outcome).toMatchObject({ stopReason: "paused", totals: { ...billed(), turn } });
      expect(await options.budget.status()).toMatchObject({ spentUsd: billed().costUsd, reservedUsd: 0 });
      const asking = reply.parts.at(-1);
      Object.assign(asking, { state: "approval-responded", approval: { ...asking.approval, approved: true } });
      ({ outcome, reply } = await post(lead, [question, reply], never(), { ...options, resume: outcome.totals }));
    }
    expect(outcome).toMatchObject({ stopReason: "model_finished", totals: { ...billed(), turn: 5 } });
  });
});
