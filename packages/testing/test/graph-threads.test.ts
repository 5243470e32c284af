import { RemoveMessage } from "@langchain/core/messages";
import { Command, entrypoint, interrupt, MessagesAnnotation, START, StateGraph, task } from "@langchain/langgraph";
import { createHandoffTool } from "@langchain/langgraph-swarm";
import { createAgent } from "langchain";
import { afterNToolCalls, afterNTurns, costExceeds, createBudget, never } from "loopstop";
import { stopMiddleware } from "loopstop/langchain/middleware";
import { describe, expect, test } from "vitest";
import { ask, endless, expectSilence, fanOut, prices, settle, thread, toolOf, types, world } from "./graphs.ts";

const printed = expectSilence();

const answersEachSecond = (request) => (request.history.at(-1).role === "tool" ? { text: "Done." } : endless(request));

/** Each request has a new guard and runnable, so that nothing but the checkpoints is shared. */
function sender(here, entry, stop, options = {}, settings = {}) {
  const { checkpointer } = here;
  return async (input, config = {}) => {
    const ours = entry === "middleware" ? stopMiddleware(stop, { prices, ...options }) : here.guard(stop, options);
    const runnable = ours.wrap
      ? ours.wrap(here[entry]({ checkpointer, ...settings }))
      : here.agent({ checkpointer, ...settings, middleware: [ours, ...(settings.middleware ?? [])] });
    const result = await runnable.invoke(input, { ...thread, ...config });
    return { ...result, ...(await ours.outcome(result)) };
  };
}

describe("invoke(null) after a stop", () => {
  test.each([
    ["graph", {}, "human ai tool ai tool ai tool ai tool"],
    ["agent", {}, "human ai tool ai tool ai tool ai tool ai"],
    ["agent", { wrapUp: true }, "human ai tool ai tool ai human ai tool ai tool ai"],
  ])("goes on from zero with the %s, %j", async (entry, options, history) => {
    const here = world();
    const send = sender(here, entry, afterNTurns(2), options);
    const [first, second] = [await send(ask()), await send(null)];
    expect([second.stoppedBy, second.totals.turn, types(second)]).toEqual(["max_turns", first.totals.turn, history]);
    expect(first.totals.costUsd + second.totals.costUsd).toEqual(here.bill());
  });

  test.each([
    [
      "parallel nodes",
      ({ model, checkpointer }) =>
        fanOut(10, async ({ messages }) => ({ messages: [await model.invoke(messages)] }), { checkpointer }),
    ],
    [
      "parallel nodes that catch errors",
      ({ model, checkpointer }) =>
        fanOut(10, async ({ messages }) => ({ messages: [await model.invoke(messages).catch(String)] }), {
          checkpointer,
        }),
    ],
    ["parallel subgraphs", ({ graph, checkpointer }) => fanOut(5, graph(), { checkpointer })],
    [
      "wrapped subgraphs",
      ({ graph, guard, checkpointer }) => fanOut(5, guard(never(), { onOutcome() {} }).wrap(graph()), { checkpointer }),
    ],
    [
      "subgraphs whose errors are caught",
      ({ graph, checkpointer }) =>
        fanOut(
          5,
          (state) =>
            graph()
              .invoke(state)
              .catch(() => ({})),
          { checkpointer },
        ),
    ],
    [
      "tasks",
      ({ model, checkpointer }) => {
        const write = task("write", (n) => model.invoke(`Part ${n}.`));
        return entrypoint({ name: "parts", checkpointer }, async () => ({
          messages: await Promise.all([...Array(10).keys()].map((n) => write(n))),
        }));
      },
    ],
  ])("pays for no reply twice, and loses none, in %s", async (_shape, make) => {
    const here = world(answersEachSecond);
    const wrapped = here.guard(afterNTurns(4)).wrap(make(here));
    let result: unknown;
    for (const input of [ask(), null, null]) result = await wrapped.invoke(input, thread);
    expect(here.outcomes.map(({ totals }) => totals.turn)).toEqual([4, 4, 2]);
    expect([here.outcomes[2].stopReason, types(result).match(/ai/g).length]).toEqual(["model_finished", 10]);
  });

  test.each([
    ["an agent", (agent) => agent],
    ["an agent's graph", (agent) => agent.graph],
  ])("finds the history of %s as it was before a summary was refused", async (_case, pick) => {
    const here = world();
    const agent = pick(here.agent({ middleware: [here.summariser()], checkpointer: here.checkpointer }));
    // Two turns fit, and leave too little for the summary, whose limit cannot be lowered.
    const result = await here
      .guard(never(), { budget: createBudget({ usd: 0.04 }) })
      .wrap(agent)
      .invoke(ask(), thread);
    for (const state of [result, (await agent.getState(thread)).values])
      expect(types(state)).toMatch(/^human ai tool ai tool( ai)?$/);
    const { messages } = await here.guard(afterNTurns(1)).wrap(agent).invoke(null, thread);
    expect([messages[0].text, here.requests.length]).toEqual([expect.stringContaining("Text 3."), 4]);
  });
});

describe.each(["graph", "agent", "middleware"])("on a thread, the %s", (entry) => {
  /** A tool that makes a call of its own, and in its second run then does `what`. */
  function spoiled({ model }, what) {
    let runs = 0;
    const run = async () => (await model.invoke("Help.")) && (++runs === 2 ? what() : "Helped.");
    return { tools: [toolOf("help", run)] };
  }

  test("keeps what a tool spent before it paused, and counts its call once", async () => {
    const here = world();
    const send = sender(
      here,
      entry,
      afterNToolCalls(3),
      {},
      spoiled(here, () => interrupt("Go on?")),
    );
    expect(await send(ask())).toMatchObject({ stopReason: "paused", totals: { turn: 2, costUsd: here.bill() } });
    const { stoppedBy, totals } = await send(new Command({ resume: true }));
    expect([stoppedBy, totals]).toMatchObject(["max_tool_calls", { turn: 3, modelCalls: 7, costUsd: here.bill() }]);
  });

  test.each([
    ["an abort", (controller) => controller.abort()],
    ["a crash", () => {}],
  ])("keeps its totals over %s in a tool", async (_case, end) => {
    const [here, controller, { promise: reached, resolve }] = [world(), new AbortController(), Promise.withResolvers()];
    let runs = 0;
    const tools = [toolOf("wait", () => (++runs === 2 ? new Promise(() => resolve(end(controller))) : "Done."))];
    const send = sender(here, entry, afterNTurns(3), {}, { tools });
    send(ask(), { signal: controller.signal }).catch(() => {});
    await reached.then(settle);
    expect([(await send(null)).totals, here.requests.length]).toMatchObject([{ turn: 3, costUsd: here.bill() }, 3]);
  });

  test.each(["async", "exit"])("keeps its totals over a provider's error, with durability %s", async (durability) => {
    const here = world((request) => (request.n === 3 ? { status: 500 } : endless(request)));
    const send = sender(here, entry, afterNToolCalls(3));
    await expect(send(ask(), { durability })).rejects.toThrow("scripted failure");
    expect((await send(null, { durability })).totals).toMatchObject({ turn: 3, modelCalls: 3, costUsd: here.bill() });
  });

  test.each([
    ["an abort in a tool", (controller) => new Promise(() => controller.abort())],
    ["a pause that is never answered", () => interrupt("Go on?")],
  ])("takes a new request after %s, and counts it from zero", async (_case, what) => {
    const [here, controller] = [world(), new AbortController()];
    const send = sender(
      here,
      entry,
      afterNTurns(2),
      {},
      spoiled(here, () => what(controller)),
    );
    await send(ask(), { signal: controller.signal }).catch(() => {});
    const next = await send(ask("More."));
    expect([next.totals.turn, here.provider.refusals]).toEqual([2, []]);
    expect(types(next)).toMatch(/^human ai tool ai tool human ai tool/);
  });

  test.each([
    ["a list", ask("More.")],
    ["a text", { messages: "More." }],
  ])("takes %s as a new request after arguments that were not JSON", async (_case, input) => {
    const here = world(({ n }) => (n === 1 ? { calls: [["search", "{not json"]] } : { text: "Done." }));
    const send = sender(here, entry, afterNTurns(1));
    await send(ask());
    expect([(await send(input)).messages.at(-1).text, here.provider.refusals]).toEqual(["Done.", []]);
    // LangChain says this whenever it reads such a reply from a checkpoint.
    expect(printed().filter((line) => !line.startsWith("New LangChain packages"))).toEqual([]);
  });

  test("with scope thread, counts over requests, a fork and an edited history, until the thread is deleted", async () => {
    const here = world(answersEachSecond);
    const { checkpointer } = here;
    const send = sender(here, entry, afterNTurns(8), { scope: "thread" });
    const bare = here[entry === "graph" ? entry : "agent"]({
      checkpointer,
      middleware: entry === "middleware" ? [stopMiddleware(never())] : [],
    });
    await send(ask());
    const history = await Array.fromAsync(bare.getStateHistory(thread));
    const fork = history.find(({ values }) => values.messages.length === 3).config;
    await send(ask("More."));
    expect((await send(null, fork)).totals).toMatchObject({ turn: 5, costUsd: here.bill() });
    await bare.updateState(thread, { messages: [new RemoveMessage({ id: "__remove_all__" }), ...ask().messages] });
    expect((await send(ask("More."))).totals).toMatchObject({ turn: 7, costUsd: here.bill() });
    for (const _request of [1, 2])
      expect(await send(ask("More."))).toMatchObject({ stoppedBy: "max_turns", totals: { turn: 8 } });
    expect(here.requests).toHaveLength(8);
    await checkpointer.deleteThread("a");
    expect((await send(ask())).totals.turn).toBe(2);
  });
});

test.each(["wrap", "the middleware"])("with scope thread, %s counts over a swarm's hand-offs", async (entry) => {
  const here = world(answersEachSecond);
  const options = { scope: "thread", prices };
  const agentOf = (name, agentName) => {
    const middleware = entry === "wrap" ? [] : [stopMiddleware(afterNTurns(5), options)];
    return createAgent({ model: here.model, name, tools: [createHandoffTool({ agentName })], middleware }).graph;
  };
  const agents = [agentOf("ann", "bob"), agentOf("bob", "ann")];
  const swarm = new StateGraph(MessagesAnnotation)
    .addNode("ann", agents[0], { ends: ["bob"] })
    .addNode("bob", agents[1], { ends: ["ann"] })
    .addEdge(START, "ann")
    .compile({ checkpointer: here.checkpointer });
  const graph = entry === "wrap" ? here.guard(afterNTurns(5), options).wrap(swarm) : swarm;
  for (const _request of [1, 2, 3, 4]) await graph.invoke(ask(), thread);
  expect([here.requests.length, here.provider.refusals]).toEqual([5, []]);
});

test("guards of two names keep their own totals in one thread", async () => {
  const here = world(() => ({ text: "Done." }));
  const turnOf = async (name) => (await sender(here, "graph", never(), { name, scope: "thread" })(ask())).totals.turn;
  expect([await turnOf("a"), await turnOf("b"), await turnOf("a")]).toEqual([1, 1, 2]);
});

test("wrap goes on with the totals of a run that the middleware had paused", async () => {
  const here = world();
  const settings = { tools: [toolOf("ask", () => interrupt("Go on?"))] };
  await sender(here, "middleware", costExceeds(1), {}, settings)(ask());
  const { totals } = await sender(here, "agent", costExceeds(1), {}, settings)(new Command({ resume: "Yes." }));
  expect(totals).toMatchObject({ turn: 2, costUsd: here.bill() });
});

test("a child that pauses goes on with its own totals, and its parent with the tree's", async () => {
  const here = world();
  const tools = [toolOf("ask", () => interrupt("Go on?"))];
  const child = here.guard(afterNTurns(3), { name: "child" }).wrap(here.agent({ tools }));
  const delegate = toolOf("delegate", async () => types(await child.invoke(ask())));
  const send = sender(here, "agent", afterNTurns(1), {}, { tools: [delegate] });
  let result = await send(ask());
  for (let n = 0; result.stopReason === "paused" && n < 9; n++) result = await send(new Command({ resume: "Yes." }));
  expect(here.outcomes.slice(-2)).toMatchObject([
    { stoppedBy: "max_turns", totals: { turn: 3, modelCalls: 3 } },
    { stoppedBy: "max_turns", totals: { turn: 1, modelCalls: 4, costUsd: here.bill() } },
  ]);
});
