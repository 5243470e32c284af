import { InMemoryCache } from "@langchain/core/caches";
import { AIMessage, HumanMessage, ToolMessage } from "@langchain/core/messages";
import { RunnableLambda } from "@langchain/core/runnables";
import { tool } from "@langchain/core/tools";
import { MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { agentGraph, chatModel, chatTools } from "@loopstop/testing/langchain";
import { survivors } from "@loopstop/testing/memory";
import { inOrder, scriptedProvider, searchesForever } from "@loopstop/testing/provider";
import { createAgent, summarizationMiddleware } from "langchain";
import { afterNTurns, costExceeds, lastToolWas, never, responseContains, tokensExceed } from "loopstop";
import { StopCallbackHandler, StopError, turnsOf } from "loopstop/langchain";
import { beforeEach, expect, test, vi } from "vitest";
import { z } from "zod";

const input = { messages: "Go." };
const stopped = (promise) =>
  promise.then(
    () => expect.unreachable(),
    (error) => (StopError.isInstance(error) ? error : Promise.reject(error)),
  );
const chatting = (model) =>
  RunnableLambda.from(async (text) => {
    for (;;) await model.invoke(text);
  });

beforeEach(() => void vi.spyOn(console, "error").mockImplementation(() => {}));

test("the error has the conversation so far, which logging it does not show", async () => {
  const graph = agentGraph(chatModel(scriptedProvider(searchesForever)));
  const error = await stopped(graph.invoke(input, { callbacks: [new StopCallbackHandler(afterNTurns(2))] }));
  expect(error.messages.map(({ type }) => type)).toEqual(["human", "ai", "tool", "ai", "tool"]);
  expect(JSON.stringify(error)).not.toContain("Results");
});

test("each invocation starts from zero, and two handlers keep out of each other's way", async () => {
  const provider = scriptedProvider(searchesForever);
  const callbacks = [new StopCallbackHandler(never()), new StopCallbackHandler(afterNTurns(2))];
  for (const _request of [1, 2]) await stopped(agentGraph(chatModel(provider)).invoke(input, { callbacks }));
  expect([provider.requests.length, (await callbacks[0].outcome()).totals.turn]).toEqual([4, 2]);
});

test("retries and fallbacks pay for nothing after a stop, and a failed call is no turn", async () => {
  const [first, second] = [
    scriptedProvider(inOrder({ status: 500 }, { text: "A" })),
    scriptedProvider(inOrder({ text: "B" })),
  ];
  const model = chatModel(first)
    .withFallbacks([chatModel(second, { model: "gpt-4o-mini" })])
    .withRetry({ stopAfterAttempt: 2 });
  const { outcome } = await stopped(
    chatting(model).invoke("Go.", { callbacks: [new StopCallbackHandler(afterNTurns(2))] }),
  );
  expect([first.requests.length, second.requests.length]).toEqual([2, 1]);
  expect(outcome.totals).toMatchObject({ turn: 2, costUsd: 0.00371 });
});

function withHelper(run, stop) {
  const helper = scriptedProvider(inOrder({ text: "FINAL ANSWER" }));
  const ask = tool(() => run(chatModel(helper)), { name: "ask", schema: z.object({}) });
  const graph = agentGraph(chatModel(scriptedProvider(inOrder({ calls: [["ask"]] }))), { tools: [ask] });
  return stopped(graph.invoke(input, { callbacks: [new StopCallbackHandler(stop)] }));
}

test("a model inside a tool adds to the tokens and the cost, never to the turns or goals", async () => {
  const { outcome } = await withHelper(
    async (model) => (await model.invoke("Help.")).text,
    [afterNTurns(2), responseContains("FINAL ANSWER")],
  );
  expect(outcome).toMatchObject({ triggered: ["max_turns"], totals: { turn: 2, tokensUsed: 4400, costUsd: 0.014 } });
});

test("an agent inside a tool cannot spend without end", async () => {
  const { outcome } = await withHelper((model) => chatting(model).invoke("Help."), costExceeds(0.01));
  expect(outcome).toMatchObject({ stoppedBy: "cost_exceeds", totals: { turn: 1, costUsd: 0.0105 } });
});

test("a summariser's calls are spend, and no turns", async () => {
  const summaries = scriptedProvider(inOrder({ text: "A summary." }));
  const middleware = [
    summarizationMiddleware({ model: chatModel(summaries), trigger: { messages: 5 }, keep: { messages: 2 } }),
  ];
  const agent = createAgent({ model: chatModel(scriptedProvider(searchesForever)), tools: chatTools, middleware });
  const { outcome } = await stopped(agent.invoke(input, { callbacks: [new StopCallbackHandler(afterNTurns(4))] }));
  expect(summaries.requests.length).toBeGreaterThan(0);
  expect(outcome.totals).toMatchObject({ turn: 4, tokensUsed: 1100 * (4 + summaries.requests.length) });
});

test("a run that ends on a tool is judged on its result", async () => {
  const submit = tool(() => "Accepted", { name: "submit", schema: z.object({}), returnDirect: true });
  const handler = new StopCallbackHandler(lastToolWas("submit"));
  await createAgent({ model: chatModel(scriptedProvider(inOrder({ calls: [["submit"]] }))), tools: [submit] }).invoke(
    input,
    { callbacks: [handler] },
  );
  expect((await handler.outcome()).stoppedBy).toBe("last_tool_was");
});

test("a loop of one's own shares one tally until reset, streamed or not", async () => {
  const handler = new StopCallbackHandler([afterNTurns(3), lastToolWas("search")]);
  const model = chatModel(scriptedProvider(inOrder({ text: "A" }, { calls: [["search", { query: "a" }]] })));
  model.callbacks = [handler];
  await Array.fromAsync(await model.stream("Go."));
  const reply = await model.invoke("Go.");
  expect((await handler.outcome()).stopReason).toBe("paused");
  const messages = [new HumanMessage("Go."), reply, new ToolMessage("Found", reply.tool_calls[0].id)];
  expect((await stopped(model.invoke(messages))).outcome).toMatchObject({
    triggered: ["last_tool_was"],
    totals: { turn: 2, tokensUsed: 2200 },
  });

  handler.reset();
  await model.invoke("Go.");
  expect((await handler.outcome()).totals.turn).toBe(1);
});

test("a cache hit is a turn that costs nothing, and leaves the first call's cost alone", async () => {
  const model = chatModel(scriptedProvider(inOrder({ text: "A" })));
  model.cache = new InMemoryCache();
  const { outcome } = await stopped(
    chatting(model).invoke("Go.", { callbacks: [new StopCallbackHandler([afterNTurns(3), costExceeds(1)])] }),
  );
  expect(outcome).toMatchObject({ stoppedBy: "max_turns", totals: { costUsd: 0.0035 } });
});

test("a stream that is left half read does not read as free", async () => {
  const model = chatModel(scriptedProvider(inOrder({ text: "A" })));
  const handler = new StopCallbackHandler(costExceeds(1));
  const firstChunk = RunnableLambda.from(async (text) => {
    for await (const chunk of await model.stream(text)) return chunk;
  });
  await firstChunk.invoke("Go.", { callbacks: [handler] });
  expect((await handler.outcome()).totals).toMatchObject({
    costUsd: expect.toSatisfy((usd) => usd > 0),
    modelCalls: 1,
    estimated: true,
  });
});

test("1,000 concurrent runs on one handler keep their own totals, and leave nothing behind", async () => {
  const states = [];
  const callbacks = [
    new StopCallbackHandler(tokensExceed(3000), { onTurn: (state) => states.push(new WeakRef(state.toolCalls)) }),
  ];
  const model = chatModel(
    scriptedProvider(({ history }) => ({ text: "A", usage: { input: Number(history[0].content), output: 1 } })),
  );
  const totals = await Promise.all(
    Array.from(
      { length: 1000 },
      async (_, n) => (await stopped(chatting(model).invoke(`${1001 + n}`, { callbacks }))).outcome.totals.tokensUsed,
    ),
  );
  expect(totals).toEqual(totals.map((_, n) => (1002 + n) * (1002 + n > 1500 ? 2 : 3)));
  expect(await survivors(states)).toBe(0);
});

test("turnsOf reads replies with their results, without reasoning", () => {
  const content = [
    { type: "thinking", thinking: "FINAL ANSWER" },
    { type: "text", text: "Looking." },
  ];
  const tool_calls = ["a", "b", "c"].map((id) => ({ id, name: id, args: {} }));
  const usage_metadata = { input_tokens: 1000, output_tokens: 100, total_tokens: 1100 };
  const messages = [
    new AIMessage({ content, tool_calls, usage_metadata, response_metadata: { stop_reason: "tool_use" } }),
    new ToolMessage({ tool_call_id: "b", content: "No", status: "error" }),
    new ToolMessage("Yes", "a"),
  ];
  expect(turnsOf(messages, { model: "gpt-4o" })).toMatchObject([
    {
      text: "Looking.",
      finishReason: "tool-calls",
      costUsd: 0.0035,
      toolCalls: [{ status: "ok", output: "Yes" }, { status: "error" }, { status: "pending" }],
    },
  ]);
});

test("a loop of one's own around a model with retries and fallbacks shares one tally too", async () => {
  const provider = scriptedProvider(inOrder({ text: "A" }));
  const model = chatModel(provider)
    .withFallbacks([chatModel(provider)])
    .withRetry({ stopAfterAttempt: 1 });
  const callbacks = [new StopCallbackHandler(afterNTurns(2))];
  for (const _turn of [1, 2]) await model.invoke("Go.", { callbacks });
  expect((await stopped(model.invoke("Go.", { callbacks }))).outcome.totals.turn).toBe(2);
});

test("parallel branches that are both refused give one StopError", async () => {
  const model = chatModel(scriptedProvider(inOrder({ text: "A" })));
  const call = async () => ({ messages: [await model.invoke("Go.")] });
  const graph = new StateGraph(MessagesAnnotation)
    .addNode({ plan: call, a: call, b: call })
    .addEdge(START, "plan")
    .addEdge("plan", "a")
    .addEdge("plan", "b");
  const { outcome } = await stopped(
    graph.compile().invoke(input, { callbacks: [new StopCallbackHandler(afterNTurns(1))] }),
  );
  expect(outcome.stoppedBy).toBe("max_turns");
});

test("runs whose streams are abandoned are forgotten too", async () => {
  const replies = [];
  const model = chatModel(scriptedProvider(inOrder({ text: "A" })));
  const chain = RunnableLambda.from(async function* (text) {
    replies.push(new WeakRef(await model.invoke(text)));
    yield* ["a", "b", "c", "d"];
  });
  const callbacks = [new StopCallbackHandler(never())];
  for (let n = 0; n < 20; n++) await (await chain.stream("Go.", { callbacks })).next();
  await model.invoke("Go.", { callbacks });
  expect(await survivors(replies)).toBe(0);
  expect(replies).toHaveLength(20);
});
