import { RunnableLambda } from "@langchain/core/runnables";
import { MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { ToolNode } from "@langchain/langgraph/prebuilt";
import { afterNModelCalls, afterNTurns, costExceeds, createBudget, never, outside } from "loopstop";
import { StopCallbackHandler, StopError } from "loopstop/langchain";
import { stopMiddleware } from "loopstop/langchain/middleware";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { billedUsd } from "../src/clients.ts";
import { ask, endless, expectSilence, fanOut, prices, settle, toolOf, types, world } from "./graphs.ts";

const printed = expectSilence();
const config = { recursionLimit: 1000 };

/** Runs an agent with these tools under one entry, and gives its outcome. */
const ENTRIES = {
  "a wrapped graph": (here, stop, options, tools) => wrapped(here.guard(stop, options), here.graph({ tools })),
  "a wrapped agent": (here, stop, options, tools) => wrapped(here.guard(stop, options), here.agent({ tools })),
  "the middleware": (here, stop, options, tools) => {
    const ours = stopMiddleware(stop, { prices, ...options });
    return ours.outcome(here.agent({ tools, middleware: [ours] }).invoke(ask(), config));
  },
  "the handler": (here, stop, options, tools) =>
    new Promise((onOutcome, reject) => {
      const callbacks = [new StopCallbackHandler(stop, { prices, onOutcome, ...options })];
      const result = here.graph({ tools }).invoke(ask(), { ...config, callbacks });
      result.catch((error) => StopError.isInstance(error) || reject(error));
    }),
};
const wrapped = (guarded, runnable) => guarded.outcome(guarded.wrap(runnable).invoke(ask(), config));
const delegateTo = (run) => [toolOf("delegate", async () => JSON.stringify(await run()).slice(0, 20))];

/** Runs the timers that would otherwise take seconds. */
async function hurried(work) {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  let isOver = false;
  const result = work().finally(() => (isOver = true));
  for (let round = 0; round < 30 && !isOver; round++) await settle().then(() => vi.advanceTimersByTime(1000));
  expect(isOver).toBe(true);
  return result;
}

describe.each(Object.entries(ENTRIES))("under %s", (entry, run) => {
  const isHandler = entry === "the handler";

  test.each([
    ["cost_exceeds", () => [costExceeds(0.1)]],
    ["max_model_calls", () => [afterNModelCalls(7)]],
    ["budget", () => [never(), { budget: createBudget({ usd: 0.115 }) }]],
  ])("endless sub-agents in parallel stop on %s", async (stoppedBy, limits) => {
    const here = world();
    const [stop, options] = limits();
    const three = () => Promise.all([1, 2, 3].map(() => here.agent().invoke(ask())));
    const outcome = await run(here, stop, options, delegateTo(three));
    await settle();
    expect(outcome).toMatchObject({
      stoppedBy,
      totals: { turn: 1, modelCalls: here.requests.length, costUsd: here.bill() },
    });
    expect(here.requests.length).toBeLessThanOrEqual(stoppedBy === "cost_exceeds" ? 9 : 7);
    if (options) expect(await options.budget.status()).toMatchObject({ spentUsd: here.bill(), reservedUsd: 0 });
  });

  test.skipIf(isHandler).each([
    ["call", ({ model }, own) => model.invoke("Help.", own)],
    ["stream", async ({ model }, own) => Array.fromAsync(await model.stream("Help.", own))],
    ["graph", ({ model }, own) => fanOut(1, async () => void (await model.invoke("Help."))).invoke(ask(), own)],
  ])("a %s in a tool counts, as no turn, though it passes callbacks of its own", async (_kind, call) => {
    const here = world();
    const { totals } = await run(
      here,
      afterNTurns(2),
      {},
      delegateTo(() => call(here, { callbacks: [{}] })),
    );
    expect(totals).toMatchObject({ turn: 2, modelCalls: 4, costUsd: here.bill() });
  });

  // To pass a handler is to replace the callbacks, which is where another handler's sight ends.
  describe.each(Object.entries(ENTRIES))("a child in %s", (childEntry, runChild) => {
    const wrapUp = /agent|middleware/.test(childEntry) ? { wrapUp: true } : {};

    test("stops alone on its own limit, and is charged at its own prices, once on a ledger that both name", async () => {
      const [here, key, children] = [world(), crypto.randomUUID(), []];
      const budget = () => createBudget({ usd: 9, key });
      const free = { "gpt-4o": { input: 0, output: 1 } };
      const child = async () => children.push(await runChild(here, afterNTurns(3), { prices: free, budget: budget() }));
      const { stoppedBy, totals } = await run(here, afterNTurns(2), { budget: budget() }, delegateTo(child));
      expect(children).toMatchObject(Array(2).fill({ stoppedBy: "max_turns", totals: { turn: 3, costUsd: 0.003 } }));
      const own = [0, 4].reduce((sum, n) => sum + here.requests[n].inputTokens * 3e-6 + 0.015, 0);
      expect([stoppedBy, totals]).toMatchObject([
        "max_turns",
        { turn: 2, modelCalls: 8, costUsd: expect.closeTo(own + 0.006, 8) },
      ]);
      expect(await budget().status()).toMatchObject({ spentUsd: expect.closeTo(totals.costUsd, 8), reservedUsd: 0 });
    });

    test("ends on its parent's limit, with that reason and no last answer", async () => {
      const [here, children] = [world(), []];
      const child = async () => children.push(await runChild(here, afterNTurns(9), wrapUp));
      const outcome = await run(here, costExceeds(0.05), {}, delegateTo(child));
      expect([...children, outcome]).toMatchObject([
        { stoppedBy: "cost_exceeds", totals: { turn: 3 } },
        { stoppedBy: "cost_exceeds", totals: { turn: 1, modelCalls: 4, costUsd: here.bill() } },
      ]);
    });
  });

  test("outside keeps calls and runs out of the tree", async () => {
    const here = world();
    const job = async () => [await here.model.invoke("Title."), await ENTRIES["a wrapped agent"](here, afterNTurns(3))];
    const { totals } = await run(
      here,
      afterNModelCalls(2),
      {},
      delegateTo(() => outside(job)),
    );
    expect([totals.modelCalls, here.requests.length]).toEqual([2, 10]);
  });

  test("a sub-agent stays in the tree when its sibling's error ends their tool", async () => {
    const here = world();
    const tools = delegateTo(() => Promise.all([here.agent().invoke(ask()), Promise.reject(new Error("Down"))]));
    const { totals } = await run(here, afterNModelCalls(8), {}, tools);
    await settle();
    expect([totals.costUsd, here.requests.length]).toEqual([here.bill(), 8]);
  });

  test("a call that a tool did not await counts, and one that starts after the tool has returned does not", async () => {
    const [slow, later] = [Promise.withResolvers(), Promise.withResolvers()];
    const here = world(async (request) => {
      if (request.turn === 2) later.resolve();
      if (request.turn === 2) void settle().then(slow.resolve);
      if (request.history[0].content === "Now.") await slow.promise;
      return request.turn === 2 ? { text: "Done." } : endless(request);
    });
    const start = () => [here.model.invoke("Now."), later.promise.then(() => here.model.invoke("Later."))];
    const { totals } = await run(here, afterNTurns(5), {}, delegateTo(start));
    await settle();
    expect([totals.modelCalls, here.requests.length]).toEqual([3, 4]);
  });

  test("the backstop ends an endless sub-agent, and spares a batch of plain calls", async () => {
    const here = world();
    const endlessly = await run(
      here,
      afterNTurns(6),
      { backstop: 20 },
      delegateTo(() => here.agent().invoke(ask())),
    );
    expect([endlessly.stoppedBy, here.requests.length]).toEqual(["backstop", 21]);
    const batch = await run(
      here,
      afterNTurns(1),
      { backstop: 20 },
      delegateTo(() => here.model.batch(Array(30).fill("Hi."))),
    );
    expect([batch.stoppedBy, batch.totals.modelCalls]).toEqual(["max_turns", 31]);
  });

  test("an agent that only delegates to itself meets the backstop at depth 10", async () => {
    const here = world();
    const tools = delegateTo(() =>
      isHandler ? here.graph({ tools }).invoke(ask()) : run(here, afterNTurns(5), {}, tools),
    );
    const { stoppedBy, totals } = await run(here, afterNTurns(5), {}, tools);
    expect([stoppedBy, totals.costUsd, here.requests.length]).toEqual(["backstop", here.bill(), 11]);
  });

  test.each([
    [
      "a call that another handler has refused",
      (model) => {
        const refuse = () => Promise.reject(new Error("Not allowed"));
        const callbacks = [{ raiseError: true, awaitHandlers: true, handleChatModelStart: refuse }];
        return model.withConfig({ callbacks }).invoke("Help.").catch(String);
      },
      0,
    ],
    [
      "a stream that was left",
      async (model) => {
        for await (const chunk of await model.stream("Help.")) return chunk.text;
      },
      1,
    ],
    ["a stream that was never read", async (model) => (await model.stream("Help.")) && "Done.", 1],
  ])("the run does not hang on %s", async (_case, call, calls) => {
    const here = world();
    const budget = createBudget({ usd: 9 });
    const outcome = await hurried(() =>
      run(
        here,
        afterNTurns(1),
        { budget },
        delegateTo(() => call(here.model)),
      ),
    );
    expect([outcome.stoppedBy, outcome.totals.modelCalls]).toEqual(["max_turns", 1 + calls]);
    expect(await budget.status()).toMatchObject({
      spentUsd: expect.closeTo(outcome.totals.costUsd, 8),
      reservedUsd: 0,
    });
    expect(printed().filter((line) => !/Not allowed/.test(line))).toEqual([]);
  });
});

test("a handler, a middleware and wrap around one agent each count a call once, and charge a ledger once", async () => {
  const [here, key] = [world(), crypto.randomUUID()];
  const options = () => ({ prices, budget: createBudget({ usd: 9, key }) });
  const [handler, middleware] = [new StopCallbackHandler(never(), options()), stopMiddleware(never(), options())];
  const guarded = here.guard(afterNTurns(4), options());
  const tools = delegateTo(() => here.model.invoke("Help."));
  const agent = guarded.wrap(here.agent({ tools, middleware: [middleware, here.summariser()] }));
  const result = await agent.invoke(ask(), { callbacks: [handler] });
  const totals = { turn: 4, modelCalls: here.requests.length, costUsd: here.bill() };
  expect([await guarded.outcome(result), await handler.outcome()]).toMatchObject([{ totals }, { totals }]);
  expect((await middleware.outcome(result)).totals).toMatchObject({ turn: 4, modelCalls: here.requests.length });
  expect(await options().budget.status()).toMatchObject({ spentUsd: here.bill(), reservedUsd: 0 });
});

describe.each(["graph", "agent"])("a wrapped %s as a node of a wrapped graph", (kind) => {
  function nested(parentStop, childStop) {
    const here = world();
    const child = here.guard(childStop, { name: "child" }).wrap(here[kind]());
    const graph = new StateGraph(MessagesAnnotation)
      .addNode("child", child.graph ?? child)
      .addNode("report", async () => ({ messages: [await here.model.invoke("Report.")] }))
      .addEdge(START, "child")
      .addEdge("child", "report");
    const result = here.guard(parentStop).wrap(graph.compile()).invoke(ask());
    return result.then(() =>
      here.outcomes.map(({ stoppedBy, stopReason, totals }) => [stoppedBy ?? stopReason, totals.turn]),
    );
  }

  test("stops alone, and its replies are turns of both", async () => {
    expect(await nested(afterNTurns(9), afterNTurns(2))).toEqual([
      ["max_turns", 2],
      ["model_finished", 3],
    ]);
  });

  test("ends on the outer limit", async () => {
    expect(await nested(afterNTurns(2), never())).toEqual([
      ["max_turns", 2],
      ["max_turns", 2],
    ]);
  });
});

test("a refusal in a tool whose errors would end the graph is a stop, and its call has a result", async () => {
  const here = world();
  const tools = delegateTo(() => here.agent().invoke(ask()));
  const graph = new StateGraph(MessagesAnnotation)
    .addNode("agent", async ({ messages }) => ({ messages: [await here.model.bindTools(tools).invoke(messages)] }))
    .addNode("tools", new ToolNode(tools, { handleToolErrors: false }), { retryPolicy: {} })
    .addEdge(START, "agent")
    .addEdge("agent", "tools")
    .addEdge("tools", "agent");
  const result = await here.guard(afterNModelCalls(3)).wrap(graph.compile()).invoke(ask());
  expect([types(result), here.outcomes[0].stoppedBy]).toEqual(["human ai tool", "max_model_calls"]);
});

test("when one branch fails, the others start nothing more, and what they were making is charged", async () => {
  const here = world((request) => (request.n === 5 ? { status: 500 } : endless(request)));
  const budget = createBudget({ usd: 9 });
  const graph = here.guard(never(), { budget }).wrap(fanOut(3, here.graph()));
  await expect(graph.invoke(ask())).rejects.toThrow("scripted failure");
  await vi.waitFor(() => expect(here.outcomes).toMatchObject([{ stopReason: "error" }]), { interval: 2 });
  const calls = here.requests.length;
  await settle();
  expect([here.requests.length, (await budget.status()).reservedUsd]).toEqual([calls, 0]);
  expect(here.outcomes[0].totals.costUsd).toBeGreaterThan(billedUsd(here.provider) - 1e-9);
});

test("a background job that is given the handler itself is a run of its own", async () => {
  const here = world();
  const onOutcome = ({ totals }) => here.outcomes.push(totals.modelCalls);
  const callbacks = [new StopCallbackHandler(afterNTurns(1), { onOutcome })];
  const job = RunnableLambda.from(() => here.model.batch(["One.", "Two."], {}, { returnExceptions: true }));
  const tools = delegateTo(() => outside(() => job.invoke("Go.", { callbacks })));
  await expect(here.graph({ tools }).invoke(ask(), { callbacks })).rejects.toSatisfy(StopError.isInstance);
  expect([here.outcomes, here.requests.length]).toEqual([[1, 1], 2]);
});

test("a node that leaves a stream and calls again does not wait for it without end", async () => {
  const here = world();
  const budget = createBudget({ usd: 9 });
  async function work() {
    for await (const _chunk of await here.model.stream("Go.")) break;
    for (;;) await here.model.invoke("Go.");
  }
  const outcome = await hurried(() => wrapped(here.guard(afterNTurns(1), { budget }), fanOut(1, work)));
  expect(outcome).toMatchObject({ stoppedBy: "max_turns", totals: { modelCalls: 2, estimated: true } });
  expect((await budget.status()).reservedUsd).toBe(0);
});
