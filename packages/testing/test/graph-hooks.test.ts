import { Command } from "@langchain/langgraph";
import { createDeepAgent } from "deepagents";
import { createMiddleware, humanInTheLoopMiddleware, toolRetryMiddleware } from "langchain";
import { afterNTurns, costExceeds, createBudget, never } from "loopstop";
import { StopCallbackHandler, StopError } from "loopstop/langchain";
import { stopMiddleware } from "loopstop/langchain/middleware";
import { recursionLimitFor } from "loopstop/langgraph";
import { describe, expect, test, vi } from "vitest";
import { billedUsd } from "../src/clients.ts";
import { chatTools } from "../src/langchain.ts";
import { ask, endless, expectSilence, fanOut, prices, settle, thread, types, world } from "./graphs.ts";

const printed = expectSilence();
const deepAgent = ({ model }, options?) => createDeepAgent({ model, tools: chatTools, ...options });

describe("the handler", () => {
  /** Gives the error of a run that must stop, once it is sure that nothing goes on behind it. */
  async function stopOf(here, runnable, stop, options?, input = ask()) {
    const onOutcome = vi.fn();
    const callbacks = [new StopCallbackHandler(stop, { prices, onOutcome, ...options })];
    const error = await runnable.invoke(input, { ...thread, callbacks }).catch((thrown) => thrown);
    const calls = here.requests.length;
    await settle();
    expect(StopError.isInstance(error) || error).toBe(true);
    expect([here.requests.length, onOutcome.mock.calls]).toEqual([calls, [[error.outcome]]]);
    expect(error.outcome.totals.costUsd).toEqual(here.bill());
    return error;
  }

  test.each([
    ["cost_exceeds", costExceeds(0.1), 8],
    ["backstop", afterNTurns(6), 16],
  ])("stops deepagents' endless parallel tasks on %s", async (stoppedBy, stop, most) => {
    const here = world();
    const { outcome } = await stopOf(here, deepAgent(here), stop, { backstop: 5 });
    expect(outcome.stoppedBy).toBe(stoppedBy);
    expect(here.requests.length).toBeLessThanOrEqual(most);
  });

  test.each([
    [
      "nodes",
      ({ model }) =>
        async ({ messages }) => ({ messages: [await model.invoke(messages)] }),
    ],
    ["subgraphs", ({ graph }) => graph()],
  ])("lets 6 of 40 parallel %s through, and a retryPolicy tries none again", async (_kind, make) => {
    const here = world();
    const { outcome } = await stopOf(here, fanOut(40, make(here), { retryPolicy: {} }), afterNTurns(6));
    expect([outcome.stoppedBy, outcome.totals.turn, here.requests.length]).toEqual(["max_turns", 6, 6]);
  });

  test("refuses a branch that goes on after the error has reached the caller", async () => {
    const here = world();
    const { promise: gate, resolve: open } = Promise.withResolvers();
    let late: unknown;
    async function work() {
      late = gate.then(() => here.model.invoke("Late.", { signal: new AbortController().signal }));
      for (;;) await here.model.invoke("Go.");
    }
    await stopOf(here, fanOut(1, work), afterNTurns(2));
    open();
    await expect(late).rejects.toSatisfy(StopError.isInstance);
  });

  test("keeps a summary that it refuses from replacing the history", async () => {
    const here = world();
    const agent = here.agent({ middleware: [here.summariser()], checkpointer: here.checkpointer });
    await stopOf(here, agent, afterNTurns(2));
    expect(types((await agent.getState(thread)).values)).toBe("human ai tool ai tool");
  });

  test.each([
    ["a turn limit holds", afterNTurns(6), []],
    ["a cost limit warns once", [afterNTurns(6), costExceeds(9)], [expect.stringMatching(/`resume`.*wrap/)]],
  ])("over approvals that come without totals, %s", async (_case, stop, warnings) => {
    const here = world();
    const middleware = [humanInTheLoopMiddleware({ interruptOn: { search: true } })];
    const agent = here.agent({ middleware, checkpointer: here.checkpointer });
    const config = { ...thread, callbacks: [new StopCallbackHandler(stop)] };
    let result = await agent.invoke(ask(), config);
    const approval = new Command({ resume: { decisions: [{ type: "approve" }] } });
    for (let n = 0; result.__interrupt__ && n < 9; n++)
      result = await agent.invoke(approval, config).catch((error) => error);
    expect([result.outcome?.stoppedBy, here.requests.length, printed()]).toEqual(["max_turns", 6, warnings]);
  });
});

describe("the middleware", () => {
  test.each([
    ["deepagents", (here, ours) => deepAgent(here, { middleware: [ours] })],
    ["a summariser after it", (here, ours) => here.agent({ middleware: [ours, here.summariser()] })],
    ["a summariser before it", (here, ours) => here.agent({ middleware: [here.summariser(), ours] })],
  ])("holds a budget with %s", async (_case, make) => {
    // A summary is as long as it is billed, since that is all that the middleware sees of it.
    const here = world((request) =>
      request.body.tools ? endless(request) : { text: "word ".repeat(100), usage: null },
    );
    const budget = createBudget({ usd: 0.2 });
    const ours = stopMiddleware(never(), { prices, budget });
    const { stoppedBy, totals } = await ours.outcome(make(here, ours).invoke(ask(), { recursionLimit: 200 }));
    await settle();
    expect([stoppedBy, totals.modelCalls]).toEqual(["budget", here.requests.length]);
    expect(await budget.status()).toMatchObject({ spentUsd: expect.closeTo(totals.costUsd, 8), reservedUsd: 0 });
    expect(billedUsd(here.provider)).toBeLessThanOrEqual(Math.min(0.2, totals.costUsd + 1e-9));
  });

  test.each(["first", "last"])("of the request stands %s beside that of the thread, and both hold", async (place) => {
    const here = world();
    const request = stopMiddleware(afterNTurns(2), { name: "request" });
    const whole = stopMiddleware(afterNTurns(5), { name: "thread", scope: "thread" });
    const middleware = place === "first" ? [request, whole] : [whole, request];
    const agent = here.agent({ middleware, checkpointer: here.checkpointer });
    const seen = [];
    for (const _request of [1, 2, 3, 4]) {
      const result = await agent.invoke(ask(), thread);
      const outcomes = [await request.outcome(result), await whole.outcome(result)];
      seen.push(outcomes.map(({ stoppedBy, totals }) => `${totals.turn}${stoppedBy ? " stopped" : ""}`).join(", "));
    }
    expect([seen, here.requests.length]).toEqual([["2 stopped, 2", "2 stopped, 4", "1, 5 stopped", "0, 5 stopped"], 5]);
  });

  test("has steps enough from recursionLimitFor beside six others", async () => {
    const here = world();
    const hooks = { beforeAgent() {}, beforeModel() {}, afterModel() {}, afterAgent() {} };
    const others = [..."abcdef"].map((name) => createMiddleware({ name, ...hooks }));
    const ours = stopMiddleware(afterNTurns(20));
    const result = here
      .agent({ middleware: [ours, ...others] })
      .invoke(ask(), { recursionLimit: recursionLimitFor(afterNTurns(20)) });
    expect(await ours.outcome(result)).toMatchObject({ stoppedBy: "max_turns", totals: { turn: 20 } });
  });
});

describe("a tool's error is what it would be without us", () => {
  const retry = (onFailure) => toolRetryMiddleware({ maxRetries: 1, initialDelayMs: 0, jitter: false, onFailure });
  const OTHERS = {
    retry: () => retry("continue"),
    rethrow: () => retry("error"),
    pass: () => createMiddleware({ name: "pass", wrapToolCall: (request, handler) => handler(request) }),
  };

  test.each([
    "ours",
    "ours ours",
    "ours ours ours",
    ...Object.keys(OTHERS).flatMap((other) => [
      `ours ${other}`,
      `${other} ours`,
      `${other} ours ours`,
      `ours ours ${other}`,
      `ours ${other} ours`,
    ]),
    "deep ours",
    "deep ours ours",
    "wrap",
    "wrap ours",
    "wrap rethrow",
    "wrap deep",
  ])("with %s", async (list) => {
    const names = list.split(" ");
    async function run(withOurs, input) {
      const here = world(({ turn }) => (turn === 1 ? { calls: [["search", input]] } : { text: "Done." }));
      const search = Object.assign(Object.create(chatTools[0]), {
        func: vi.fn(() => Promise.reject(new Error("Down"))),
      });
      const middleware = names.flatMap(
        (name, at) =>
          OTHERS[name]?.() ?? (name === "ours" && withOurs ? stopMiddleware(never(), { name: `${at}` }) : []),
      );
      const settings = { tools: [search], middleware };
      const agent = names.includes("deep") ? deepAgent(here, settings) : here.agent(settings);
      const result = (withOurs && names.includes("wrap") ? here.guard(never()).wrap(agent) : agent).invoke(ask());
      const shown = ({ messages: [, , { status, text }] }) => [status, text.split("\n    at ")[0]];
      return [await result.then(shown, String), search.func.mock.calls.length];
    }
    for (const input of [{ query: "a" }, { query: 1 }]) expect(await run(true, input)).toEqual(await run(false, input));
  });
});
