import {
  aborted,
  afterNFailedTurns,
  afterNToolCalls,
  afterNTurns,
  allOf,
  anyOf,
  balanceBelow,
  costExceeds,
  custom,
  dynamic,
  finishReasonIs,
  lastToolWas,
  never,
  noToolCalls,
  outputMatches,
  responseContains,
  stuck,
  timeExceeds,
  tokensExceed,
} from "loopstop";
import { describe, expect, test, vi } from "vitest";
import { inOrder, scriptedProvider, searchesForever } from "../src/provider.ts";
import { drivers, onAi6 } from "./drivers.ts";
import { captureConsole } from "./printed.ts";

const printed = captureConsole();

const search = (query = "the same") => ({ calls: [["search", { query }]] });
const withUsage = (usage) => async (request) => ({ ...(await searchesForever(request)), usage });

// `onResults`: the condition reads tool results, so on the edge out of the model it fires one reply later.
const SCENARIOS = [
  {
    name: "a turn limit, named with its count",
    stop: afterNTurns(3),
    calls: 3,
    by: ["max_turns"],
    message: /turn limit of 3/,
  },
  { name: "a turn limit above the frameworks' defaults", stop: afterNTurns(30), calls: 30, by: ["max_turns"] },
  {
    name: "a cost limit, with no set-up",
    stop: costExceeds(0.01),
    calls: 3,
    by: ["cost_exceeds"],
    message: /^cost \$0.0105 exceeds \$0.01$/,
  },
  {
    name: "a cost that equals the limit does not exceed it",
    stop: costExceeds(0.0105),
    calls: 4,
    by: ["cost_exceeds"],
  },
  { name: "a token limit", stop: tokensExceed(2200), calls: 3, by: ["tokens_exceed"] },
  { name: "an output token limit", stop: tokensExceed(150, { of: "output" }), calls: 2, by: ["tokens_exceed"] },
  {
    name: "two limits at once, in the order written",
    stop: { spend: costExceeds(0.005), turns: afterNTurns(2) },
    calls: 2,
    by: ["spend", "turns"],
  },
  { name: "the data form", stop: [{ type: "max_turns", maxTurns: "2", name: "two" }], calls: 2, by: ["two"] },
  {
    name: "a model that finishes by itself",
    script: inOrder(search(), { text: "Done." }),
    stop: afterNTurns(9),
    calls: 2,
    by: [],
  },
  {
    name: "a limit on the last turn",
    script: inOrder(search(), { text: "Done." }),
    stop: afterNTurns(2),
    calls: 2,
    by: ["max_turns"],
  },
  {
    name: "a phrase in the last reply",
    script: inOrder(search(), { text: "Final answer: 42" }),
    stop: anyOf(afterNTurns(9), responseContains("FINAL ANSWER")),
    calls: 2,
    by: ["response_contains"],
    goal: true,
  },
  {
    name: "a phrase beside a tool call",
    script: inOrder(search(), { ...search("b"), text: "FINAL ANSWER" }),
    stop: responseContains("FINAL ANSWER"),
    calls: 2,
    by: ["response_contains"],
    goal: true,
  },
  {
    name: "fenced JSON that fits a schema",
    script: inOrder(search(), { text: 'Here:\r\n```json\r\n{"a":1}\r\n```' }),
    stop: outputMatches({ required: ["a"] }),
    calls: 2,
    by: ["output_schema"],
    goal: true,
  },
  {
    name: "a reply without tool calls",
    script: inOrder(search(), { text: "Done." }),
    stop: noToolCalls(),
    calls: 2,
    by: ["no_tool_calls"],
    goal: true,
  },
  {
    name: "the finishing tool, with bad input and then with good",
    script: inOrder({ calls: [["submit", { answer: "x" }]] }, { calls: [["submit", { answer: 1 }]] }),
    stop: lastToolWas("submit"),
    calls: 2,
    by: ["last_tool_was"],
    goal: true,
    onResults: true,
  },
  {
    name: "parallel calls in the reply that meets the limit",
    script: inOrder({ calls: ["a", "b", "c"].map((query) => ["search", { query }]) }),
    stop: afterNTurns(1),
    calls: 1,
    by: ["max_turns"],
  },
  {
    name: "a tool call limit",
    script: ({ n }) => ({
      calls: [
        ["search", { query: `${n}` }],
        ["submit", { answer: n }],
      ],
    }),
    stop: afterNToolCalls(4),
    calls: 2,
    by: ["max_tool_calls"],
    onResults: true,
  },
  {
    name: "a limit on one tool",
    script: ({ n }) => ({
      calls: [
        ["search", { query: `${n}` }],
        ["submit", { answer: n }],
      ],
    }),
    stop: afterNToolCalls(3, { tool: "submit" }),
    calls: 3,
    by: ["max_tool_calls"],
    onResults: true,
  },
  {
    name: "turns that fail in a row",
    script: inOrder({ calls: [["broken"]] }, search(), { calls: [["broken"]] }),
    stop: afterNFailedTurns(2),
    calls: 4,
    by: ["max_failed_turns"],
    onResults: true,
  },
  {
    name: "one call with one result, repeated",
    script: inOrder(search()),
    stop: stuck(),
    calls: 4,
    by: ["stuck"],
    message: /"search"/,
    onResults: true,
  },
  {
    name: "a poll in ignoreTools",
    script: inOrder(search()),
    stop: [stuck({ ignoreTools: ["search"] }), afterNTurns(8)],
    calls: 8,
    by: ["max_turns"],
  },
  {
    name: "a reply that hit the output limit",
    script: inOrder(search(), { text: "Half a", cutShort: true }),
    stop: finishReasonIs("length"),
    // Under `streamMode: "messages"`, LangChain leaves the finish reason out of the message, which is all an edge gets.
    except: "router after the tools, streamed",
    calls: 2,
    by: ["finish_reason_is"],
  },
  {
    name: "a balance that runs low",
    script: ({ n }) => ({ ...search(`${n}`), headers: { "X-Balance-Available": `${2n ** 60n - BigInt(n)}` } }),
    stop: balanceBelow(2n ** 60n - 2n),
    calls: 3,
    by: ["balance_below"],
  },
  {
    name: "conditions that depend on the state",
    stop: dynamic((state) => state.turn >= 3 && afterNToolCalls(2, { tool: "search" })),
    calls: 3,
    by: ["max_tool_calls"],
  },
  {
    name: "fields from extend",
    stop: custom((state) => state.score > 25).named("judge"),
    options: { extend: async (state) => ({ ...state, score: (state.score ?? 0) + 10 }) },
    calls: 3,
    by: ["judge"],
    totals: { score: 30 },
  },
  {
    name: "a check that an empty reply would meet",
    script: inOrder({ ...search(), text: "Looking" }, search("b")),
    stop: custom((state) => !state.response),
    calls: 2,
    by: ["custom"],
  },
  { name: "a backstop by number", stop: afterNTurns(50), options: { backstop: 4 }, calls: 4, by: ["backstop"] },
  { name: "the default backstop", stop: never(), calls: 100, by: ["backstop"] },
  {
    name: "prices of one's own",
    stop: costExceeds(2),
    options: { model: "in-house", prices: { "in-house": { input: 1000, output: 1000 } } },
    calls: 2,
    by: ["cost_exceeds"],
    totals: { costUsd: 2.2 },
  },
  {
    name: "no usage under a token limit",
    script: withUsage(null),
    stop: tokensExceed(5000),
    calls: 1,
    by: ["unmeasurable"],
    totals: { tokensUsed: null, inputTokens: null, outputTokens: null, costUsd: null },
  },
  {
    name: "no price under a cost limit",
    stop: [costExceeds(1), afterNTurns(9)],
    options: { model: "in-house" },
    calls: 1,
    by: ["unmeasurable"],
    message: /in-house.*prices/,
    totals: { costUsd: null },
  },
  {
    name: "no price, where the verdict does not depend on it",
    stop: [allOf(costExceeds(1), never()), afterNTurns(2)],
    options: { model: "in-house" },
    calls: 2,
    by: ["max_turns"],
    totals: { costUsd: null },
  },
  {
    name: "no price on a run that ends by itself",
    script: inOrder({ text: "Done." }),
    stop: costExceeds(1),
    options: { model: "in-house" },
    calls: 1,
    by: [],
    totals: { costUsd: null },
  },
  {
    name: "a balance header that never comes",
    stop: balanceBelow(5),
    calls: 1,
    by: ["unmeasurable"],
    message: /X-Balance-Available/,
  },
];

const scenariosFor = (driver) => SCENARIOS.filter(({ except }) => except !== driver);
const callsOf = (driver, { calls, onResults }) => calls + (onResults && driver.endsWith("after the model") ? 1 : 0);
const turnsSeen = (onTurn) => onTurn.mock.calls.map(([state]) => state.turn);
const upTo = (last) => Array.from({ length: last }, (_, n) => n + 1);
const sumsOf = (calls) => ({
  inputTokens: 1000 * calls,
  outputTokens: 100 * calls,
  tokensUsed: 1100 * calls,
  costUsd: (35 * calls) / 10_000,
});

/** The script, with request `at` failing in that way. The script does not see that one. */
const failing = (script, at, failure) => (request) =>
  request.n === at ? failure() : script({ ...request, n: request.n - (request.n > at ? 1 : 0) });

/** Runs a scenario, in which the last call first has a `failure` if one is given. `sums` are what that changes. */
async function check(driver, drive, scenario, { failure, sums, ...setup }: Record<string, unknown> = {}) {
  const { script = searchesForever, stop, options, by, goal = false, message = /./, totals } = scenario;
  const calls = callsOf(driver, scenario);
  const provider = scriptedProvider(failure ? failing(script, calls, () => failure) : script);
  const [onTurn, onStop] = [vi.fn(), vi.fn()];
  const { outcome } = await drive(provider, stop, { ...setup, ...options, onTurn, onStop });

  expect(provider.requests).toHaveLength(calls + (failure ? 1 : 0));
  expect(outcome).toMatchObject({
    stopReason: by.length ? "stop_condition_met" : "model_finished",
    triggered: by,
    goalMet: goal,
    message: expect.stringMatching(message),
    totals: { turn: calls, ...(sums?.(calls) ?? { ...sumsOf(calls), modelCalls: calls }), ...totals },
  });
  expect(outcome.stoppedBy).toBe(by[0]);
  expect(JSON.parse(JSON.stringify(outcome))).toStrictEqual(outcome);
  expect(JSON.stringify(outcome.totals)).not.toMatch(/topic|Results|the same/);
  expect(turnsSeen(onTurn)).toEqual(upTo(calls));
  expect(onStop.mock.calls).toEqual(by.length ? [[outcome]] : []);
  expect(printed.warnings()).toEqual(by[0] === "unmeasurable" ? [`loopstop: ${outcome.message}`] : []);
}

// One driver for each way in which an entry meets its framework, and the scenarios that are short.
const MAIN =
  /stopWhen in streamText|guard in \w+Text|callModel|after the (tools|model)$|handler|middleware|wrapped (\w+Text|graph$|agent$)/;

describe.each(drivers(MAIN).filter(([name]) => !name.includes("around")))("%s", (driver, drive) => {
  const short = scenariosFor(driver).filter(({ calls }) => calls < 10);

  test.each(short)("after an earlier conversation: $name", async (scenario) => {
    const before = inOrder({ calls: [["broken"], ["submit", { answer: 1 }]] }, search(), search(), {
      text: "FINAL ANSWER",
    });
    const { messages: earlier } = await drive(scriptedProvider(before), never());
    await check(driver, drive, scenario, { earlier });
  });

  test.each(short)("with callbacks attached: $name", (scenario) => check(driver, drive, scenario, { watched: true }));

  test.each(short)("with a refused call that is retried: $name", (scenario) =>
    check(driver, drive, scenario, { retries: true, failure: { status: 429 } }),
  );

  // ai 6 retries no stream once it has begun. What the attempt cost would move a limit on cost or tokens.
  if (/guard in streamText|streamed/.test(driver) && !onAi6) {
    const unpriced = short.filter(({ name }) => !/cost|token|price|two limits/.test(name));
    test.each(unpriced)("with a stream that breaks off and is retried: $name", (scenario) =>
      check(driver, drive, scenario, {
        retries: true,
        maxTokens: 1000,
        failure: { text: "I will now", fault: "overloaded", afterWords: 2, headers: { "retry-after-ms": "1" } },
        sums: (calls) => ({
          modelCalls: calls + 1,
          estimated: true,
          costUsd: expect.toSatisfy((usd) => usd > sumsOf(calls).costUsd),
        }),
      }),
    );
  }

  describe.each(["error", "aborted"])("with an ending of %s in place of the last call", (stopReason) => {
    test.each(short.filter(({ calls }) => calls > 1))("$name", async (scenario) => {
      const { script = searchesForever, stop, options } = scenario;
      const turn = callsOf(driver, scenario) - 1;
      const button = new AbortController();
      const failure = () => (stopReason === "error" ? { status: 400 } : (button.abort() ?? { fault: "hang" }));
      const provider = scriptedProvider(failing(script, turn + 1, failure));
      const [onTurn, onStop] = [vi.fn(), vi.fn()];
      const given = { maxTokens: 1000, signal: button.signal, ...options, onTurn, onStop };
      const { error, outcome } = await drive.attempt(provider, stop, given);

      expect(String(error)).toMatch(stopReason === "error" ? /scripted failure/ : /abort/i);
      expect([provider.requests.length, turnsSeen(onTurn), onStop.mock.calls]).toEqual([turn + 1, upTo(turn), []]);
      if (!/streamText|handler/.test(driver)) return;
      expect(outcome).toMatchObject({ stopReason, triggered: [], goalMet: false, totals: { turn } });
      if (stopReason === "error" && !options?.model) expect(outcome.totals).toMatchObject(sumsOf(turn));
    });
  });
});

describe.each(drivers())("%s", (driver, drive) => {
  test.each(scenariosFor(driver))("$name", (scenario) => check(driver, drive, scenario));

  test("a stop button lets the turn finish", async () => {
    const button = new AbortController();
    const provider = scriptedProvider((request) => {
      if (request.n === 2) button.abort();
      return searchesForever(request);
    });
    const { outcome } = await drive(provider, aborted(button.signal));
    expect(outcome).toMatchObject({ stoppedBy: "aborted", totals: { turn: 2 } });
  });

  test("a time limit counts the time of the calls", async () => {
    const real = performance.now.bind(performance);
    const provider = scriptedProvider(searchesForever);
    vi.spyOn(performance, "now").mockImplementation(
      () => real() + 3_600_000 * Math.max(0, provider.requests.length - 1),
    );
    const { outcome } = await drive(provider, timeExceeds(1.5 * 3_600_000));
    expect(outcome).toMatchObject({ stoppedBy: "time_exceeds", totals: { turn: 3 } });
  });
});

describe.each(drivers(/guard|callModel|handler|middleware|wrapped/))(
  "%s acts before the first call",
  (_driver, drive) => {
    test("a signal that has fired costs no call", async () => {
      const provider = scriptedProvider(searchesForever);
      const { outcome } = await drive(provider, aborted(AbortSignal.abort()));
      expect(provider.requests).toHaveLength(0);
      expect(outcome).toMatchObject({ stoppedBy: "aborted", totals: { turn: 0, costUsd: 0 } });
    });
  },
);

describe.each(drivers(/stopWhen|guard|callModel|handler|wrapped \w+Text/))("%s resumes", (driver, drive) => {
  test("from the totals of an outcome", async () => {
    const { outcome } = await drive(scriptedProvider(searchesForever), afterNToolCalls(2));
    const resume = JSON.parse(JSON.stringify(outcome.totals));

    const more = scriptedProvider(searchesForever);
    expect((await drive(more, afterNToolCalls(5), { resume })).outcome.totals).toMatchObject({
      turn: 5,
      costUsd: 0.0175,
    });
    expect(more.requests).toHaveLength(3);

    const spent = scriptedProvider(searchesForever);
    expect((await drive(spent, afterNToolCalls(2), { resume })).outcome.stoppedBy).toBe("max_tool_calls");
    expect(spent.requests).toHaveLength(driver.startsWith("stopWhen") ? 1 : 0);
  });
});
