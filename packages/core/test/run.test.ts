import {
  afterNFailedTurns,
  afterNToolCalls,
  afterNTurns,
  allOf,
  anyOf,
  balanceBelow,
  costExceeds,
  createRun,
  custom,
  dynamic,
  never,
  responseContains,
  stuck,
  timeExceeds,
  tokensExceed,
} from "loopstop";
import { afterEach, describe, expect, test, vi } from "vitest";

const call = (status, name = "a") => ({ name, input: {}, status });
const paid = { inputTokens: 10, outputTokens: 5, costUsd: 0.1 };

function runUntilStopped(conditions, turn, options?) {
  const run = createRun(conditions, options);
  for (let n = 1; n <= 300; n++) {
    const outcome = run.record(turn);
    if (outcome) return [outcome.stoppedBy, n];
  }
  return undefined;
}

afterEach(() => void vi.useRealTimers());

test("adds up turns, and says why it stopped", () => {
  const run = createRun(costExceeds(0.3));
  expect([1, 2, 3].map(() => run.record(paid))).toEqual([undefined, undefined, undefined]);
  expect(run.state).toMatchObject({ turn: 3, costUsd: 0.3, response: "", toolCalls: [] });
  expect(run.record({ ...paid, text: "Secret", toolCalls: [call("ok")] })).toEqual({
    stopReason: "stop_condition_met",
    stoppedBy: "cost_exceeds",
    triggered: ["cost_exceeds"],
    goalMet: false,
    message: "cost $0.40 exceeds $0.30",
    totals: {
      version: 1,
      turn: 4,
      modelCalls: 4,
      costUsd: 0.4,
      tokensUsed: 60,
      inputTokens: 40,
      outputTokens: 20,
      elapsedMs: expect.any(Number),
    },
  });
});

test.each([
  [2, 2.0413, "cost $2.04 exceeds $2.00"],
  [2, 2.0004, "cost $2.0004 exceeds $2.00"],
  [0.005, 0.007, "cost $0.007 exceeds $0.005"],
])("a message tells $%d from $%d", (limit, costUsd, message) => {
  expect(createRun(costExceeds(limit)).record({ costUsd }).message).toBe(message);
});

test("a turn after the stop is counted, and the reason stands", () => {
  const onStop = vi.fn();
  const run = createRun([responseContains("done"), afterNTurns(2)], { onStop });
  run.record({ ...paid, text: "done" });
  expect(run.record(paid)).toMatchObject({ triggered: ["response_contains"], totals: { turn: 2, costUsd: 0.2 } });
  expect(onStop).toHaveBeenCalledOnce();
});

test("a loop that ends by itself has an outcome too", () => {
  const run = createRun(afterNTurns(5));
  run.record({ ...paid, text: "Hello", toolCalls: [] });
  expect(run.outcome()).toMatchObject({ stopReason: "model_finished", triggered: [], totals: { turn: 1 } });
});

test("the states that onTurn was given stay as they were", () => {
  const states = [];
  runUntilStopped(afterNToolCalls(2), { toolCalls: [call("ok")] }, { onTurn: (state) => states.push(state) });
  expect(states.map(({ turn, memory }) => [turn, memory.calls])).toEqual([
    [1, 1],
    [2, 2],
  ]);
});

test("a listener that throws or rejects does not lose the run", async () => {
  const error = vi.spyOn(console, "error").mockImplementation(() => {});
  const listeners = { onTurn: () => JSON.parse("{"), onStop: () => Promise.reject(new Error("down")) };
  expect(runUntilStopped(afterNTurns(1), paid, listeners)).toEqual(["max_turns", 1]);
  await vi.waitFor(() => expect(error).toHaveBeenCalledTimes(2));
});

test("only calls that ran count, and only turns in which all of them failed", () => {
  expect(runUntilStopped(afterNToolCalls(4), { toolCalls: [call("ok"), call("error"), call("denied")] })).toEqual([
    "max_tool_calls",
    2,
  ]);
  expect(runUntilStopped(afterNFailedTurns(2), { toolCalls: [call("error"), call("error")] })).toEqual([
    "max_failed_turns",
    2,
  ]);
  expect(runUntilStopped(afterNFailedTurns(2), { toolCalls: [call("error"), call("ok")] })).toEqual(["backstop", 100]);
});

test.each([
  ["nothing", never(), paid, {}, ["backstop", 100]],
  ["a turn limit", afterNTurns(150), paid, {}, ["max_turns", 150]],
  ["a turn limit that dynamic returns", dynamic(() => afterNTurns(150)), paid, {}, ["max_turns", 150]],
  ["a turn limit that needs a goal too", allOf(afterNTurns(5), responseContains("x")), paid, {}, ["backstop", 100]],
  ["a cost limit", costExceeds(15), paid, {}, ["cost_exceeds", 151]],
  ["a cost limit on a free model", costExceeds(15), { costUsd: 0 }, {}, ["backstop", 100]],
  ["a token limit", tokensExceed(2250), paid, {}, ["tokens_exceed", 151]],
  ["a time limit", timeExceeds(1e9), paid, {}, undefined],
  ["a number", afterNTurns(150), paid, { backstop: 120 }, ["backstop", 120]],
  ["false", never(), paid, { backstop: false }, undefined],
])("the backstop, with %s", (_case, conditions, turn, options, stop) => {
  expect(runUntilStopped(conditions, turn, options)).toEqual(stop);
});

test.each([
  [costExceeds(1), { costUsd: Number.NaN }, /costUsd cannot be measured.*prices/],
  [tokensExceed(99), { inputTokens: 5 }, /tokensUsed cannot be measured.*usage/],
  [balanceBelow(1), paid, /balance cannot be measured.*X-Balance-Available/],
  [custom((state) => afterNToolCalls(3).check(state)), paid, /inside a custom check/],
])("$0.type stops as unmeasurable on $1", (condition, turn, message) => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  expect(createRun(condition).record(turn)).toMatchObject({
    stoppedBy: "unmeasurable",
    message: expect.stringMatching(message),
  });
  expect(warn).toHaveBeenCalledOnce();
});

test("a sum that once lacked a number stays unknown, and a balance stays the latest", () => {
  const run = createRun(never());
  run.record({ outputTokens: 1, balance: "7" });
  run.record(paid);
  expect(run.state).toMatchObject({ costUsd: null, tokensUsed: null, inputTokens: null, outputTokens: 6, balance: 7n });
});

describe("a pause", () => {
  test("wins over a limit, which stops the run when it resumes", () => {
    const onStop = vi.fn();
    const paused = createRun(afterNTurns(1), { onStop }).record({ toolCalls: [call("pending")] });
    expect(paused).toMatchObject({ stopReason: "paused", triggered: [] });
    expect(onStop).not.toHaveBeenCalled();
    expect(createRun(afterNTurns(1), { resume: paused.totals }).check().stoppedBy).toBe("max_turns");
  });

  test("takes no time", () => {
    vi.useFakeTimers();
    const first = createRun(timeExceeds(1000));
    vi.advanceTimersByTime(600);
    const { totals } = first.record({ toolCalls: [call("pending")] });
    vi.advanceTimersByTime(60_000);
    const second = createRun(timeExceeds(1000), { resume: totals });
    vi.advanceTimersByTime(400);
    expect(second.record({})).toBeUndefined();
    vi.advanceTimersByTime(1);
    expect(second.record({}).totals.elapsedMs).toBe(1001);
  });
});

test("a check between turns may read whether the totals are an estimate", () => {
  const run = createRun(custom(({ estimated, costUsd }) => costUsd > (estimated ? 5 : 1)));
  run.spend({ inputTokens: 1, outputTokens: 1, costUsd: 2 });
  expect(run.check()?.stoppedBy).toBe("custom");
});

test("extras join the state and stay", () => {
  const run = createRun(custom((state) => state.retries > 1 && state.user === "a"));
  run.record({}, { user: "a", retries: 1 });
  expect(run.record({}, { retries: 2 }).totals).toMatchObject({ user: "a", retries: 2, turn: 2 });
});

test("totals stay small however long the run, whatever tools the model invents", () => {
  const run = createRun(
    anyOf(
      stuck(),
      afterNToolCalls(1e9),
      dynamic(() => undefined),
    ),
    { backstop: false },
  );
  for (let n = 0; n < 3000; n++)
    run.record({ ...paid, toolCalls: [{ name: `tool_${n}`, input: { n }, output: `page ${n}`, status: "ok" }] });
  expect(run.outcome().totals.turn).toBe(3000);
  expect(JSON.stringify(run.outcome().totals).length).toBeLessThan(2500);
});

test("results that JSON cannot hold do not throw", () => {
  const output = { big: 1n, bytes: new Uint8Array(1e7) };
  output.self = output;
  const turn = { text: "x".repeat(1e7), toolCalls: [{ name: "a", input: output, output, status: "ok" }] };
  expect(runUntilStopped([responseContains("done"), stuck()], turn)).toEqual(["stuck", 4]);
});

const totals = createRun(never()).outcome().totals;

test.each([
  [() => createRun(), /createRun: conditions must be a condition/],
  [() => createRun(never(), { backstop: 0 }), /backstop, unless it is false, must be a whole number/],
  [() => createRun(never(), { wrapUp: true }), /unknown key "wrapUp"/],
  [() => createRun(never(), { onStop: "log" }), /onStop must be a function/],
  [() => createRun(never(), { resume: createRun(never()).outcome() }), /`totals`, not the outcome/],
  [() => createRun(never(), { resume: { ...totals, costUsd: -5 } }), /resume\.costUsd/],
  [() => createRun(never(), { resume: { ...totals, turn: "3" } }), /resume\.turn/],
  [() => createRun(never(), { resume: { ...totals, version: 2 } }), /later loopstop/],
  [() => createRun(never()).record({ costUsd: "0.1" }), /turn\.costUsd/],
  [() => createRun(never()).record({ toolCalls: [{ name: "a" }] }), /toolCalls\[0\]\.status/],
  [() => createRun(never()).record({}, { turn: 0 }), /may not set "turn"/],
  [() => createRun(never()).record({}, { big: 1n }), /"big".*must be JSON/],
])("mistake %# is refused: $1", (mistake, message) => {
  expect(mistake).toThrow(message);
});

test("an extra that is not finite does not compare as zero, and is null in the totals", () => {
  const run = createRun(custom((state) => state.loss < 0.5));
  expect([run.record({}, { loss: Infinity }), run.outcome().totals.loss]).toEqual([undefined, null]);
});
