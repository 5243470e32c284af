import { HumanMessage } from "@langchain/core/messages";
import {
  Annotation,
  Command,
  END,
  interrupt,
  MessagesAnnotation,
  messagesStateReducer,
  START,
  StateGraph,
} from "@langchain/langgraph";
import { createReactAgent, ToolNode } from "@langchain/langgraph/prebuilt";
import { createSupervisor } from "@langchain/langgraph-supervisor";
import { aborted, afterNModelCalls, afterNTurns, createBudget, never } from "loopstop";
import { StopCallbackHandler } from "loopstop/langchain";
import { describe, expect, test, vi } from "vitest";
import { chatTools } from "../src/langchain.ts";
import { ask, expectSilence, fanOut, prices, thread, toolOf, types, world } from "./graphs.ts";

// Stops in graphs that are not the usual loop on `messages`.

expectSilence();

test("a guarded worker that stops leaves its supervisor a history that goes on", async () => {
  const here = world();
  const worker = here
    .guard(afterNTurns(2))
    .wrap(createReactAgent({ llm: here.model, tools: chatTools, name: "worker" }));
  const team = createSupervisor({ llm: here.model, agents: [worker] }).compile({ checkpointer: here.checkpointer });
  const guarded = here.guard(afterNTurns(5), { name: "team" });
  for (const _ of [1, 2]) {
    const { messages } = await guarded.wrap(team).invoke(ask(), thread);
    expect(messages.map(({ text }) => text)).toContain("Stopped: turn 2 reached the turn limit of 2.");
  }
  expect([here.requests.length, here.provider.refusals]).toEqual([10, []]);
});

describe("generate, with several prompts,", () => {
  const prompts = [1, 2, 3, 4].map((n) => [new HumanMessage(`Part ${n}.`)]);
  const graphOf = ({ model }) => fanOut(1, async () => void (await model.generate(prompts)));

  test.each([
    ["max_turns", afterNTurns(3), 1],
    ["max_model_calls", afterNModelCalls(3), 1],
    ["budget", never(), 0.04],
  ])("sends none if %s leaves no room for all", async (stoppedBy, stop, usd) => {
    const [here, budget] = [world(), createBudget({ usd })];
    await here.guard(stop, { budget }).wrap(graphOf(here)).invoke(ask());
    expect([here.outcomes, here.requests]).toMatchObject([[{ stoppedBy, totals: { costUsd: 0 } }], []]);
    expect(await budget.status()).toMatchObject({ spentUsd: 0, reservedUsd: 0 });
    const callbacks = [new StopCallbackHandler(stop, { budget, prices })];
    await expect(graphOf(here).invoke(ask(), { callbacks })).rejects.toMatchObject({ outcome: { stoppedBy } });
  });

  test("sends all that fit", async () => {
    const here = world();
    await here
      .guard(afterNTurns(4), { budget: createBudget({ usd: 1 }) })
      .wrap(graphOf(here))
      .invoke(ask());
    expect(here.outcomes[0].totals).toMatchObject({ turn: 4, costUsd: here.bill() });
  });
});

describe("a call that was left open gets its result", () => {
  function graphOn(here, key, work) {
    const list = Annotation({ reducer: messagesStateReducer, default: () => [] });
    const tools = [toolOf("work", work)];
    return new StateGraph(Annotation.Root({ [key]: list, question: Annotation() }))
      .addNode("ask", ({ question }) => ({ [key]: question ? [new HumanMessage(question)] : [] }))
      .addNode("agent", async (state) => ({ [key]: [await here.model.bindTools(tools).invoke(state[key])] }))
      .addNode("tools", async (state) => ({ [key]: await new ToolNode(tools).invoke(state[key]) }))
      .addEdge(START, "ask")
      .addEdge("ask", "agent")
      .addEdge("agent", "tools")
      .addEdge("tools", "agent")
      .compile({ checkpointer: here.checkpointer });
  }

  test.each([
    ["whose input has no messages", "messages", { question: "More." }],
    ["under another key", "history", { history: ask().messages }],
    ["that is a command", "messages", new Command({ update: ask(), goto: "agent" })],
  ])("from a new request %s", async (_case, key, input) => {
    const [here, button] = [world(), new AbortController()];
    const work = vi.fn(() => "Done.").mockImplementationOnce(() => new Promise(() => button.abort()));
    const graph = here.guard(afterNTurns(2)).wrap(graphOn(here, key, work));
    await expect(graph.invoke({ question: "Go." }, { ...thread, signal: button.signal })).rejects.toThrow();
    await graph.invoke(input, thread);
    expect([here.outcomes[1].stoppedBy, here.provider.refusals]).toEqual(["max_turns", []]);
  });

  test("beside the result of a tool that had returned when another paused", async () => {
    const here = world(({ n }) => (n > 1 ? { text: "Done." } : { calls: [["quick"], ["ask"]] }));
    const tools = [toolOf("quick", () => "A quick result"), toolOf("ask", () => interrupt("May I?"))];
    const agent = here.guard(never()).wrap(here.agent({ tools, checkpointer: here.checkpointer }));
    await agent.invoke(ask(), thread);
    const result = await agent.invoke(ask(), thread);
    expect([types(result), result.messages[2].text]).toEqual(["human ai tool tool human ai", "A quick result"]);
  });

  test("from a stop, under another key", async () => {
    const here = world();
    const graph = here.guard(never()).wrap(graphOn(here, "history", () => "Done."));
    const { history } = await graph.invoke({ question: "Go." }, { ...thread, recursionLimit: 2 });
    expect(types({ messages: history })).toBe("human ai tool");
    expect((await graph.getState(thread)).values.history).toHaveLength(3);
  });
});

test("a loop of nodes that calls no model ends on a limit", async () => {
  const [here, button] = [world(), new AbortController()];
  let laps = 0;
  const graph = new StateGraph(MessagesAnnotation)
    .addNode("start", async ({ messages }) => ({ messages: [await here.model.invoke(messages)] }))
    .addNode("poll", () => void (++laps === 5 && button.abort()))
    .addEdge(START, "start")
    .addEdge("start", "poll")
    .addConditionalEdges("poll", () => (laps < 50 ? "poll" : END))
    .compile();
  const result = await here.guard(aborted(button.signal)).wrap(graph).invoke(ask());
  expect([laps, types(result), here.outcomes[0].stoppedBy]).toEqual([5, "human ai", "aborted"]);
});

describe("a refusal is a stop, and is made once,", () => {
  const loopOf = (call) =>
    new StateGraph(MessagesAnnotation)
      .addNode("agent", async () => ({ messages: [await call()] }))
      .addEdge(START, "agent")
      .addEdge("agent", "agent")
      .compile();

  test("in a node that wraps its errors", async () => {
    const here = world();
    const call = () =>
      here.model.invoke("Go.").catch((cause) => Promise.reject(new Error("The model failed", { cause })));
    expect(types(await here.guard(afterNTurns(2)).wrap(loopOf(call)).invoke(ask()))).toBe("human ai ai");
    expect(here.outcomes).toMatchObject([{ stoppedBy: "max_turns" }]);
  });

  test("under withRetry", async () => {
    const here = world();
    const invoke = vi.spyOn(here.model, "invoke");
    const model = here.model.withRetry({ stopAfterAttempt: 3 });
    await here
      .guard(afterNTurns(2))
      .wrap(loopOf(() => model.invoke("Go.")))
      .invoke(ask());
    expect(invoke).toHaveBeenCalledTimes(3);
  });
});
