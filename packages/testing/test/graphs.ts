import { setImmediate } from "node:timers/promises";
import { tool } from "@langchain/core/tools";
import { MemorySaver, MessagesAnnotation, Send, START, StateGraph } from "@langchain/langgraph";
import { createAgent, summarizationMiddleware } from "langchain";
import { guard } from "loopstop/langgraph";
import { afterEach, beforeEach, expect, vi } from "vitest";
import { z } from "zod";
import { billedUsd, SAME_PRICES } from "../src/clients.ts";
import { agentGraph, chatModel, chatTools } from "../src/langchain.ts";
import { scriptedProvider } from "../src/provider.ts";

// What the tests of LangGraph's trees share.

export const prices = SAME_PRICES;
export const ask = (content = "Research the topic.") => ({ messages: [{ role: "user", content }] });
export const thread = { configurable: { thread_id: "a" } };
export const toolOf = (name, run) => tool(run, { name, description: name, schema: z.object({}) });
export const types = ({ messages }) => messages.map(({ type }) => type).join(" ");

/** Lets all happen that needs no timer. */
export async function settle() {
  for (let round = 0; round < 20; round++) await setImmediate();
}

/** Never ends by itself. It delegates three tasks or hands off where it can, and else calls its first tool. */
export function endless({ n, body, toolsAllowed }) {
  if (body.response_format) return { text: '{"isGood":false}' };
  if (!toolsAllowed) return { text: `Text ${n}.` };
  const names = body.tools.map((one) => one.function.name);
  const task = ["task", { description: "Research a part.", subagent_type: "general-purpose" }];
  if (names.includes("task")) return { calls: [task, task, task] };
  const name = names.find((one) => /^transfer|^search$/.test(one)) ?? names[0];
  return { calls: [[name, name === "search" ? { query: `topic ${n}` } : {}]] };
}

/** A provider, its model and a checkpointer. A call writes its whole limit, $0.015, and pays for its real input. */
export function world(script = endless) {
  const provider = scriptedProvider(async (request) => {
    if (request.n > 400) return { status: 400 };
    // Lets parallel calls overlap.
    await setImmediate();
    const output = request.outputLimit ?? 1000;
    return { usage: { input: request.inputTokens, output }, cutShort: output < 1000, ...(await script(request)) };
  });
  const model = chatModel(provider, { maxTokens: 1000 });
  const checkpointer = new MemorySaver();
  const outcomes = [];
  return {
    provider,
    requests: provider.requests,
    model,
    checkpointer,
    /** What `onOutcome` has got. */
    outcomes,
    bill: () => expect.closeTo(billedUsd(provider), 8),
    guard: (stop, options?) => guard(stop, { prices, onOutcome: (outcome) => outcomes.push(outcome), ...options }),
    graph: (options?) => agentGraph(model, options),
    agent: ({ tools = chatTools, ...options } = {}) => createAgent({ model, tools, ...options }),
    summariser: () => summarizationMiddleware({ model, trigger: { messages: 5 }, keep: { messages: 2 } }),
  };
}

/** A graph that runs `work` in as many parallel nodes. */
export function fanOut(width, work, { retryPolicy, ...options } = {}) {
  return new StateGraph(MessagesAnnotation)
    .addNode("work", work, { retryPolicy })
    .addConditionalEdges(START, () => Array.from({ length: width }, (_, n) => new Send("work", ask(`Part ${n}.`))))
    .compile(options);
}

/** Fails a test that prints anything, unless it has taken the lines. */
export function expectSilence() {
  const lines = [];
  beforeEach(() => {
    for (const level of ["log", "warn", "error"])
      vi.spyOn(console, level).mockImplementation((line) => lines.push(line));
  });
  afterEach(() => expect(lines.splice(0)).toEqual([]));
  return () => lines.splice(0);
}

/** The ids of the tool calls that have no result. */
export function unanswered({ messages = [] } = {}) {
  const calls = messages.flatMap((message) => message.tool_calls ?? []).map(({ id }) => id);
  return calls.filter((id) => !messages.some((message) => message.tool_call_id === id));
}
