import { AIMessage, HumanMessage, RemoveMessage } from "@langchain/core/messages";
import { tool } from "@langchain/core/tools";
import { Command, MemorySaver, REMOVE_ALL_MESSAGES } from "@langchain/langgraph";
import { chatModel, chatTools } from "@loopstop/testing/langchain";
import { survivors } from "@loopstop/testing/memory";
import { inOrder, scriptedProvider, searchesForever } from "@loopstop/testing/provider";
import {
  createAgent,
  createMiddleware,
  humanInTheLoopMiddleware,
  modelFallbackMiddleware,
  modelRetryMiddleware,
  providerStrategy,
  summarizationMiddleware,
  toolStrategy,
} from "langchain";
import {
  afterNFailedTurns,
  afterNToolCalls,
  afterNTurns,
  lastToolWas,
  never,
  responseContains,
  timeExceeds,
  tokensExceed,
} from "loopstop";
import { stopMiddleware } from "loopstop/langchain/middleware";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";

const input = { messages: "Go." };
const config = { configurable: { thread_id: "a" } };
const search = { calls: [["search", { query: "a" }]] };

/** Each request gets a new middleware and agent, so that nothing but the checkpoints is shared. */
function thread(script, stop, { client, options, others = [], first = true, ...settings } = {}) {
  const provider = scriptedProvider(script);
  const checkpointer = new MemorySaver();
  const make = () => {
    const ours = stopMiddleware(stop, options);
    const middleware = first ? [ours, ...others] : [...others, ours];
    return {
      ours,
      agent: createAgent({
        model: chatModel(provider, { client }),
        tools: chatTools,
        middleware,
        checkpointer,
        ...settings,
      }),
    };
  };
  async function send(given = input, more = {}) {
    const { ours, agent } = make();
    const result = await agent.invoke(given, { ...config, ...more });
    return { ...result, ...(await ours.outcome(result)) };
  }
  return { send, make, requests: provider.requests };
}

test("one trip of a limit does not lock the thread", async () => {
  const { send, requests } = thread(searchesForever, afterNTurns(2));
  expect([(await send()).totals.turn, (await send()).totals.turn, requests.length]).toEqual([2, 2, 4]);
});

test("scope thread adds up, though every message is removed, and then makes no call", async () => {
  const { send, requests } = thread(inOrder({ text: "A" }, search), afterNTurns(3), { options: { scope: "thread" } });
  await send();
  const afresh = { messages: [new RemoveMessage({ id: REMOVE_ALL_MESSAGES }), new HumanMessage("Go.")] };
  expect([(await send(afresh)).totals.turn, (await send()).stoppedBy, requests.length]).toEqual([3, "max_turns", 3]);
});

test("adds no graph step per turn, keeps its state out of the result, and takes none from the input", async () => {
  const { send, make } = thread(searchesForever, afterNTurns(5));
  const result = await send({ ...input, _loopstop: { totals: { turn: -9 } } });
  expect((await make().agent.graph.getState(config)).metadata.step).toBe(2 * 5 + 2);
  expect(result).not.toHaveProperty("_loopstop");
  expect(result.messages.filter((message) => message.response_metadata.loopstop)).toEqual(result.messages.slice(-2));
});

test.each(["completions", "responses"])(
  "on %s, malformed arguments are a failed call, alone or beside a good one",
  async (client) => {
    const bad = ["search", "{not json"];
    const { send, requests } = thread(
      inOrder({ calls: [bad, ...search.calls] }, { calls: [bad] }),
      afterNFailedTurns(2),
      { client },
    );
    expect([(await send()).stoppedBy, requests.length]).toEqual(["max_failed_turns", 3]);
    await expect(send()).resolves.toBeDefined();
  },
);

test("a returnDirect tool is judged in the outcome, once", async () => {
  const onStop = vi.fn();
  const submit = tool(() => "Accepted", { name: "submit", schema: z.object({}), returnDirect: true });
  const { ours, agent } = thread(inOrder({ calls: [["submit"]] }), lastToolWas("submit"), {
    tools: [submit],
    options: { onStop, wrapUp: true },
  }).make();
  const result = await agent.invoke(input, config);
  await ours.outcome(result);
  expect(await ours.outcome(result)).toMatchObject({
    stoppedBy: "last_tool_was",
    totals: { turn: 1, costUsd: 0.0035 },
  });
  expect(onStop).toHaveBeenCalledOnce();
});

test("streams each reply once, and the note that ends the run", async () => {
  const { agent } = thread(inOrder({ text: "Hm." }, search), afterNTurns(2), { options: { keepGoing: true } }).make();
  const chunks = await Array.fromAsync(await agent.stream(input, { ...config, streamMode: "messages" }));
  const texts = chunks.flatMap(([message]) => (message.type === "ai" && message.text) || []);
  expect(texts).toEqual(["Hm.", expect.stringMatching(/^Stopped: turn 2/)]);
});

test("works under streamEvents v3", async () => {
  const { ours, agent } = thread(searchesForever, afterNTurns(2), { options: { wrapUp: true } }).make();
  const run = await agent.streamEvents(input, { ...config, version: "v3" });
  expect((await ours.outcome(run.output)).totals).toMatchObject({ turn: 3, costUsd: 0.0105 });
});

describe("with responseFormat", () => {
  const schema = z.object({ answer: z.number() });
  const extract = (answer) => (request) =>
    request.body.tools.length > 1 ? search : { calls: [[request.body.tools[0].function.name, { answer }]] };

  test.each([
    ["by a tool", toolStrategy(schema), extract(42)],
    [
      "by the provider",
      providerStrategy(schema),
      ({ toolsAllowed }) => (toolsAllowed ? search : { text: '{"answer":42}' }),
    ],
  ])("a last answer is structured %s", async (_case, responseFormat, script) => {
    const result = await thread(script, afterNTurns(2), { responseFormat, options: { wrapUp: true } }).send();
    expect(result).toMatchObject({ structuredResponse: { answer: 42 }, stoppedBy: "max_turns", totals: { turn: 3 } });
  });

  test.each([
    [{}, 2],
    [{ wrapUp: true }, 3],
  ])("its retries end at the limit, with %j", async (options, calls) => {
    const script = ({ body }) => ({ calls: [[body.tools.at(-1).function.name, { answer: "never a number" }]] });
    const { send, requests } = thread(script, afterNTurns(2), { responseFormat: toolStrategy(schema), options });
    expect([(await send()).stoppedBy, requests.length]).toEqual(["max_turns", calls]);
    await expect(send()).resolves.toBeDefined();
  });
});

describe.each([
  ["first", true],
  ["last", false],
])("%s in the list", (_place, first) => {
  const review = () => humanInTheLoopMiddleware({ interruptOn: { search: true } });

  async function reviewed(stop, type) {
    const run = thread(searchesForever, stop, { first, others: [review()] });
    let result = await run.send();
    expect(result).toMatchObject({ stopReason: "paused", totals: { turn: 1, costUsd: 0.0035 } });
    for (let n = 0; result.stopReason === "paused" && n < 9; n++)
      result = await run.send(new Command({ resume: { decisions: [{ type }] } }));
    return [result.stoppedBy, result.totals.turn, run.requests.length];
  }

  test("limits hold over a person's reviews, and a rejected call did not run", async () => {
    expect(await reviewed([afterNToolCalls(2), afterNTurns(3)], "approve")).toEqual(["max_tool_calls", 2, 2]);
    expect(await reviewed([afterNToolCalls(2), afterNTurns(3)], "reject")).toEqual(["max_turns", 3, 3]);
  });

  test("the outcome survives middleware that makes the reply anew", async () => {
    const rewrite = ({ messages }) => ({ messages: [new AIMessage({ id: messages.at(-1).id, content: "Redacted" })] });
    const others = [createMiddleware({ name: "rewrite", afterModel: rewrite })];
    const result = await thread(inOrder({ text: "DONE" }), responseContains("DONE"), { first, others }).send();
    expect(result).toMatchObject({ stoppedBy: "response_contains", totals: { turn: 1, costUsd: 0.0035 } });
  });

  test("an approved tool's time counts, and the wait for the approval does not", async () => {
    vi.useFakeTimers({ toFake: ["Date", "performance"] });
    onTestFinished(() => void vi.useRealTimers());
    const slow = tool(() => `${vi.advanceTimersByTime(100) && "Found"}`, { name: "search", schema: z.object({}) });
    const { send } = thread(searchesForever, timeExceeds(250), { first, others: [review()], tools: [slow] });
    let result = await send();
    for (let n = 0; result.stopReason === "paused" && n < 9; n++) {
      vi.advanceTimersByTime(60_000);
      result = await send(new Command({ resume: { decisions: [{ type: "approve" }] } }));
    }
    expect(result).toMatchObject({ stoppedBy: "time_exceeds", totals: { turn: 3, elapsedMs: 300 } });
  });

  test("limits hold when the history is summarised", async () => {
    const model = chatModel(scriptedProvider(inOrder({ text: "A summary." })));
    const others = [summarizationMiddleware({ model, trigger: { messages: 4 }, keep: { messages: 2 } })];
    const result = await thread(searchesForever, tokensExceed(5000), { first, others }).send();
    // Each summary counts too, though all have one text.
    expect(result).toMatchObject({ stoppedBy: "tokens_exceed", totals: { turn: 4, modelCalls: 7 } });
    expect(result.messages.length).toBeLessThan(6);
  });

  test("a goal is seen though the reply is trimmed away", async () => {
    const keepFirst = ({ messages }) => ({ messages: messages.slice(1).map(({ id }) => new RemoveMessage({ id })) });
    const others = [createMiddleware({ name: "trim", beforeModel: keepFirst })];
    const script = inOrder(search, { ...search, text: "DONE" });
    expect(await thread(script, responseContains("DONE"), { first, others }).send()).toMatchObject({
      goalMet: true,
      totals: { turn: 2 },
    });
  });

  test("a retry is no turn, and a fallback is priced as itself", async () => {
    const fallback = chatModel(scriptedProvider(searchesForever), { model: "gpt-4o-mini" });
    const others = [
      modelFallbackMiddleware(fallback),
      modelRetryMiddleware({ maxRetries: 1, initialDelayMs: 1, onFailure: "error" }),
    ];
    const onTurn = vi.fn();
    const result = await thread(inOrder({ status: 500 }, search, { status: 500 }), afterNTurns(2), {
      first,
      others,
      options: { onTurn },
    }).send();
    expect(result.totals).toMatchObject({ turn: 2, costUsd: 0.00371 });
    expect(onTurn).toHaveBeenCalledTimes(2);
  });

  test.each([
    [0, 11],
    [1, 4],
  ])("the recursion limit stops the run cleanly beside %d middleware with nodes", async (count, turn) => {
    const others = count ? [createMiddleware({ name: "nodes", beforeModel: () => {}, afterModel: () => {} })] : [];
    const { send } = thread(searchesForever, never(), { first, others });
    for (const _request of [1, 2])
      expect(await send()).toMatchObject({ stoppedBy: "recursion_limit", totals: { turn } });
  });
});

test("concurrent runs on one middleware keep their own totals, and leave nothing behind", async () => {
  const states = [];
  const ours = stopMiddleware(tokensExceed(300), { onTurn: (state) => states.push(new WeakRef(state)) });
  const model = chatModel(
    scriptedProvider(({ history }) => ({ ...search, usage: { input: Number(history[0].content), output: 1 } })),
  );
  const agent = createAgent({ model, tools: chatTools, middleware: [ours] });
  const totals = await Promise.all(
    Array.from(
      { length: 100 },
      async (_, n) => (await ours.outcome(agent.invoke({ messages: `${101 + n}` }))).totals.tokensUsed,
    ),
  );
  expect(totals).toEqual(totals.map((_, n) => (102 + n) * (102 + n > 150 ? 2 : 3)));
  expect(await survivors(states)).toBe(0);
});

test("middleware before ours may ask the model twice in a step, and both replies count", async () => {
  const twice = async (request, handler) => (await handler(request)) && handler(request);
  const others = [createMiddleware({ name: "twice", wrapModelCall: twice })];
  const { send } = thread(inOrder({ text: "A" }), afterNTurns(9), {
    first: false,
    others,
    options: { scope: "thread" },
  });
  expect([(await send()).totals.turn, (await send()).totals.turn]).toEqual([2, 4]);
});
