import { AsyncLocalStorage } from "node:async_hooks";
import { RunnableLambda } from "@langchain/core/runnables";
import { entrypoint, MessagesAnnotation, ReducedValue, START, StateGraph, StateSchema } from "@langchain/langgraph";
import { ToolNode } from "@langchain/langgraph/prebuilt";
import { createMiddleware } from "langchain";
import { afterNToolCalls, afterNTurns, costExceeds, createBudget, never } from "loopstop";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { chatTools } from "../src/langchain.ts";
import { survivors } from "../src/memory.ts";
import { ask, endless, expectSilence, fanOut, settle, thread, toolOf, types, unanswered, world } from "./graphs.ts";

expectSilence();

const answersThird = (request) => (request.turn < 3 ? endless(request) : { text: "Done." });
const asNode = (node, options?) =>
  new StateGraph(MessagesAnnotation).addNode({ node }).addEdge(START, "node").compile(options);
const drained = async (stream) => (await Array.fromAsync(await stream)) && stream;

describe.each(["graph", "agent"])("a wrapped %s", (kind) => {
  const nodeOf = (runnable) => runnable.graph ?? runnable;

  // Each gives what `outcome` takes, or nothing if the call is not the guard's.
  test.each([
    ["invoke", (runnable) => runnable.invoke(ask())],
    ["invoke for updates", (runnable) => runnable.invoke(ask(), { streamMode: "updates" })],
    ["batch", async (runnable) => (await nodeOf(runnable).batch([ask()]))[0]],
    ["stream", (runnable) => drained(runnable.stream(ask()))],
    ["a stream that is not read", (runnable) => runnable.stream(ask())],
    [
      "a stream's last state",
      async (r) => (await Array.fromAsync(await r.stream(ask(), { streamMode: "values" }))).at(-1),
    ],
    ["streamEvents v2", (runnable) => drained(runnable.streamEvents(ask(), { version: "v2" }))],
    ["streamEvents v3", (runnable) => drained(runnable.streamEvents(ask(), { version: "v3" }))],
    ["the output of streamEvents v3", async (r) => (await r.streamEvents(ask(), { version: "v3" })).output],
    [
      "withConfig",
      (runnable) =>
        runnable
          .withConfig({ tags: ["a"] })
          .withConfig({ tags: ["b"] })
          .invoke(ask()),
    ],
    ["a node", async (runnable) => void (await asNode(nodeOf(runnable)).invoke(ask()))],
    ["a call in a node", async (runnable) => void (await asNode((state) => runnable.invoke(state)).invoke(ask()))],
    ["a chain", async (r) => void (await drained(RunnableLambda.from(ask).pipe(nodeOf(r)).stream("Go.")))],
  ])("is guarded, beyond the default recursion limit, in %s", async (_way, run) => {
    const here = world();
    const guarded = here.guard(afterNTurns(14));
    const result = await run(guarded.wrap(here[kind]()));
    const outcome = result ? await guarded.outcome(result) : here.outcomes[0];
    expect(outcome).toMatchObject({ stoppedBy: "max_turns", totals: { turn: 14, costUsd: here.bill() } });
    expect([here.outcomes, here.requests.length]).toEqual([[outcome], 14]);
  });

  const MODES = ["values", "updates", "messages", "custom", "tools", "tasks", "checkpoints", "debug"];
  const VOLATILE = /[\da-f]{8}-[\da-f-]{27}|\br\d+\b|call_r\d+|\d{4}-\d\d-\d\dT[\d:.]+Z|"timestamp":\d+/g;
  // A checkpoint's chunk shows the config, and our meter is among its callbacks.
  const withoutCallbacks = (key, value) => (key === "callbacks" ? undefined : value);
  const scrubbed = (chunk) =>
    (chunk instanceof Uint8Array ? new TextDecoder().decode(chunk) : JSON.stringify(chunk, withoutCallbacks)).replace(
      VOLATILE,
      "_",
    );

  test.each([
    {},
    ...MODES.map((streamMode) => ({ streamMode })),
    { streamMode: ["updates"] },
    { streamMode: MODES, subgraphs: true },
    { streamMode: "updates", subgraphs: true },
    { streamMode: "updates", encoding: "text/event-stream" },
    { version: "v2" },
    { version: "v2", streamMode: ["updates", "custom"], subgraphs: true },
    { version: "v3" },
  ])("streams what the bare one does, with %j", async (options) => {
    async function chunks(wrap) {
      const here = world(answersThird);
      const sub = asNode((_state, { writer }) => writer("Working."));
      const tools = [toolOf("delegate", async () => (await sub.invoke(ask())) && "Done.")];
      const runnable = wrap(here, here[kind]({ tools, checkpointer: here.checkpointer }));
      const stream = runnable[options.version ? "streamEvents" : "stream"](ask(), {
        ...thread,
        recursionLimit: 30,
        ...options,
      });
      return (await Array.fromAsync(await stream)).map(scrubbed);
    }
    const [bare, wrapped] = [await chunks((_, one) => one), await chunks((here, one) => here.guard(never()).wrap(one))];
    // Events of the graph and of its nodes reach `streamEvents` by two ways, which race.
    expect(options.version === "v2" ? wrapped.sort() : wrapped).toEqual(options.version === "v2" ? bare.sort() : bare);
  });

  test("shows no interrupt and no error of a stop in any stream", async () => {
    const here = world();
    const wrapped = here.guard(afterNTurns(2)).wrap(here[kind]({ checkpointer: here.checkpointer }));
    const chunks = await Array.fromAsync(
      await wrapped.stream(ask(), { ...thread, streamMode: MODES, subgraphs: true }),
    );
    const run = await wrapped.streamEvents(ask(), { ...thread, version: "v3" });
    const [events, replies] = await Promise.all([
      Array.fromAsync(run),
      Array.fromAsync(run.messages, (one) => one.text),
    ]);
    expect(JSON.stringify([chunks, events])).not.toMatch(/__interrupt__|interrupted|"failed"|GraphInterrupt/);
    expect([run.interrupted, replies.length]).toEqual([false, 2]);
  });

  test("leaves its argument as it was, and passes other members on", async () => {
    const here = world(answersThird);
    const bare = here[kind]({ checkpointer: here.checkpointer });
    const before = Object.getOwnPropertyDescriptors(bare);
    const wrapped = here.guard(afterNTurns(1)).wrap(bare);
    expect(Object.getOwnPropertyDescriptors(bare)).toEqual(before);
    expect(wrapped).toBeInstanceOf(bare.constructor);
    expect([wrapped.checkpointer, wrapped.options]).toEqual([bare.checkpointer, bare.options]);
    expect((await wrapped.getGraphAsync()).drawMermaid()).toBe((await bare.getGraphAsync()).drawMermaid());

    await wrapped.invoke(ask(), thread);
    expect(await wrapped.getState(thread)).toEqual(await bare.getState(thread));
    const history = await Array.fromAsync(wrapped.getStateHistory(thread));
    expect(JSON.stringify(history)).not.toContain("costUsd");
    expect([
      (await bare.invoke(ask(), { configurable: { thread_id: "b" } })).messages.length,
      here.outcomes.length,
    ]).toEqual([6, 1]);
  });

  test("keeps the callbacks, context and signal that the user set", async () => {
    const here = world();
    const [ends, seen, controller] = [[vi.fn(), vi.fn()], [], new AbortController()];
    const look = (_input, { context }) => `${seen.push(context) === 2 && controller.abort()}`;
    const bare = here[kind]({ tools: [toolOf("look", look)] }).withConfig({
      callbacks: [{ handleLLMEnd: ends[0] }],
      context: { user: 7 },
    });
    const result = here
      .guard(afterNTurns(9))
      .wrap(bare)
      .invoke(ask(), { callbacks: [{ handleLLMEnd: ends[1] }], signal: controller.signal });
    await expect(result).rejects.toThrow(/abort/i);
    await settle();
    expect([seen[0], ...ends.map(({ mock }) => mock.calls.length)]).toEqual([{ user: 7 }, 2, 2]);
    expect(here.outcomes).toMatchObject([{ stopReason: "aborted" }]);
  });

  test.each([
    ["on the call", (wrap, bare, recursionLimit) => wrap(bare).invoke(ask(), { ...thread, recursionLimit })],
    ["before wrap", (wrap, bare, recursionLimit) => wrap(bare.withConfig({ recursionLimit })).invoke(ask(), thread)],
    ["after wrap", (wrap, bare, recursionLimit) => wrap(bare).withConfig({ recursionLimit }).invoke(ask(), thread)],
  ])("stops at a recursion limit that is set %s, before or after its tools", async (_where, run) => {
    for (const [limit, turn] of [
      [4, 2],
      [5, 3],
      [25, 13],
    ]) {
      const here = world();
      const guarded = here.guard(afterNTurns(20));
      const bare = here[kind]({ checkpointer: here.checkpointer });
      const result = await run(guarded.wrap, bare, limit);
      expect(await guarded.outcome(result)).toMatchObject({ stoppedBy: "recursion_limit", totals: { turn } });
      expect([unanswered(result), unanswered((await bare.getState(thread)).values)]).toEqual([[], []]);
    }
  });

  test("has its own recursion limit inside another that is wrapped", async () => {
    const here = world();
    const child = here.guard(afterNTurns(60)).wrap(here[kind]());
    const delegate = toolOf("delegate", async (_input, config) => types(await child.invoke(ask(), config)));
    await here
      .guard(afterNTurns(1))
      .wrap(here.graph({ tools: [delegate] }))
      .invoke(ask());
    expect(here.outcomes.map(({ stoppedBy, totals }) => [stoppedBy, totals.turn])).toEqual([
      ["max_turns", 60],
      ["max_turns", 1],
    ]);
  });

  test("cannot be wrapped again, however it is copied", () => {
    const here = world();
    const wrapped = here.guard(never()).wrap(here[kind]());
    for (const again of [wrapped, wrapped.withConfig({}), nodeOf(wrapped)]) {
      expect(() => here.guard(never()).wrap(again)).toThrow("guarded already");
    }
  });

  test("calls onOutcome in its caller's context, keeps concurrent runs apart, and leaves nothing in memory", async () => {
    const [user, seen, held] = [new AsyncLocalStorage(), [], []];
    const here = world((request) => ({
      ...endless(request),
      usage: { input: 0, output: +request.history[0].content },
    }));
    const onOutcome = ({ totals }) => seen.push([user.getStore(), totals.outputTokens / 2]);
    const onTurn = (state) => held.push(new WeakRef(state));
    const budget = createBudget({ usd: 9 });
    const wrapped = here.guard(afterNTurns(2), { onOutcome, onTurn, budget }).wrap(here[kind]());
    const users = Array.from({ length: 30 }, (_, n) => n + 1);
    const run = async (n) => void held.push(new WeakRef((await wrapped.invoke(ask(`${n}`))).messages[0]));
    await Promise.all(users.map((n) => user.run(n, run, n)));
    expect(seen.sort(([a], [b]) => a - b)).toEqual(users.map((n) => [n, n]));
    expect(await survivors(held)).toBe(0);
  });

  test.each([
    ["a signal that has fired", "aborted", () => ({ signal: AbortSignal.abort() })],
    ["a thread that is missing", "error", () => ({ configurable: {} })],
    [
      "a checkpointer that fails",
      "error",
      ({ checkpointer }) => void vi.spyOn(checkpointer, "getTuple").mockRejectedValue(new Error("Down")),
    ],
  ])("has an outcome after %s", async (_case, stopReason, spoil) => {
    const here = world(answersThird);
    const wrapped = here.guard(never()).wrap(here[kind]({ checkpointer: here.checkpointer }));
    await expect(wrapped.invoke(ask(), { ...thread, ...spoil(here) })).rejects.toThrow();
    await settle();
    expect(here.outcomes).toMatchObject([{ stopReason, totals: { costUsd: here.bill() } }]);
  });

  test("is aborted when the reader of its stream leaves", async () => {
    const here = world();
    const budget = createBudget({ usd: 9 });
    const guarded = here.guard(never(), { budget });
    const stream = await guarded.wrap(here[kind]()).stream(ask());
    for await (const _chunk of stream) if (here.requests.length > 1) break;
    const { stopReason, totals } = await guarded.outcome(stream);
    const calls = here.requests.length;
    await settle();
    expect([stopReason, totals.modelCalls, here.requests.length]).toEqual(["aborted", calls, calls]);
    expect(await budget.status()).toMatchObject({ spentUsd: expect.closeTo(totals.costUsd, 8), reservedUsd: 0 });
  });
});

test.each(["wrapUp", "keepGoing"])("a graph refuses %s, which an agent takes", async (option) => {
  const here = world(() => ({ text: "Hm." }));
  const guarded = here.guard(afterNTurns(2), { [option]: true });
  expect(() => guarded.wrap(here.graph())).toThrow(new RegExp(`${option} needs an agent.*createAgent`));
  await guarded.wrap(here.agent()).invoke(ask());
  expect(here.requests).toHaveLength(option === "keepGoing" ? 2 : 1);
});

test("what is no graph, and a result that is not the guard's, are refused", async () => {
  const here = world(answersThird);
  const guarded = here.guard(never());
  expect(() => guarded.wrap(here.model)).toThrow("StopCallbackHandler");
  await expect(guarded.outcome(here.graph().invoke(ask()))).rejects.toThrow("this guard wrapped");
  await expect(guarded.outcome(undefined)).rejects.toThrow("onOutcome");
});

test("an entrypoint's result is its own, and a stop inside its subgraph gives none", async () => {
  const here = world();
  const guarded = here.guard(afterNTurns(1));
  const write = entrypoint("write", async () => (await here.model.invoke("Go.")).text);
  expect(await guarded.wrap(write).invoke({})).toBe("Text 1.");
  const loop = entrypoint({ name: "loop", checkpointer: here.checkpointer }, () => here.graph().invoke(ask()));
  const stream = await guarded.wrap(loop).stream({}, { ...thread, subgraphs: true, streamMode: "values" });
  expect((await Array.fromAsync(stream)).filter(([namespace]) => !namespace.length)).toEqual([]);
  expect(here.outcomes.map(({ stoppedBy }) => stoppedBy)).toEqual(["max_turns", "max_turns"]);
});

test("an agent's own state is reduced as it is without wrap", async () => {
  const here = world(() => ({ text: "Hm." }));
  const stateSchema = new StateSchema({
    notes: new ReducedValue(z.array(z.string()).default([]), { reducer: (a, b) => a.concat(b) }),
  });
  const agent = here.guard(never()).wrap(here.agent({ stateSchema, checkpointer: here.checkpointer }));
  await agent.invoke({ ...ask(), notes: ["a"] }, thread);
  expect((await agent.invoke(ask(), thread)).notes).toEqual(["a"]);
});

describe("a call that is refused between a reply and its tools", () => {
  const review = (model) => async () => void (await model.invoke("Is that safe?"));
  const graphOf = ({ model, checkpointer }) =>
    new StateGraph(MessagesAnnotation)
      .addNode("agent", async ({ messages }) => ({ messages: [await model.bindTools(chatTools).invoke(messages)] }))
      .addNode({ review: review(model), tools: new ToolNode(chatTools) })
      .addEdge(START, "agent")
      .addEdge("agent", "review")
      .addEdge("review", "tools")
      .addEdge("tools", "agent")
      .compile({ checkpointer });
  const agentOf = ({ agent, model, checkpointer }) =>
    agent({ middleware: [createMiddleware({ name: "review", afterModel: review(model) })], checkpointer });

  test.each([
    ["graph", graphOf],
    ["agent", agentOf],
  ])("stops the %s, and the reply's calls get results", async (_kind, make) => {
    const here = world();
    const guarded = here.guard(costExceeds(0.04));
    const wrapped = guarded.wrap(make(here));
    const result = await wrapped.invoke(ask(), thread);
    expect(await guarded.outcome(result)).toMatchObject({ stoppedBy: "cost_exceeds", totals: { modelCalls: 3 } });
    expect([types(result), types((await wrapped.getState(thread)).values)]).toEqual(
      Array(2).fill("human ai tool ai tool"),
    );
    await wrapped.invoke(null, thread);
    expect([here.requests.length, here.provider.refusals]).toEqual([6, []]);
  });
});

test("of parallel nodes that catch their refusal, the thread keeps no write, and no paid reply is lost", async () => {
  const here = world();
  const work = async ({ messages }) => ({ messages: [await here.model.invoke(messages).catch(() => "Failed.")] });
  const graph = here.guard(afterNTurns(3)).wrap(fanOut(5, work, { checkpointer: here.checkpointer }));
  expect(types(await graph.invoke(ask(), thread)).match(/ai/g)).toHaveLength(3);
  expect(types((await graph.getState(thread)).values)).toBe("human ai ai ai");
});

test("the tool calls of agents in parallel nodes all count", async () => {
  const here = world();
  let ran = 0;
  // Each tool takes longer than the one before, so that the branches are out of step.
  const tools = [
    toolOf("look", async () => {
      for (let n = ++ran; n > 0; n--) await settle();
      return "Seen.";
    }),
  ];
  const graph = fanOut(3, (state) => here.graph({ tools }).invoke(state));
  await here
    .guard([afterNToolCalls(6), afterNTurns(30)])
    .wrap(graph)
    .invoke(ask());
  expect(here.outcomes).toMatchObject([{ stoppedBy: "max_tool_calls", totals: { memory: { calls: ran } } }]);
  expect(ran).toBeLessThan(6 + 3);
});
