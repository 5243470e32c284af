// A hand-written loop under LangSmith's real wrapper of OpenAI's client, which joins a stream's parallel tool calls.
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "langsmith";
import { traceable } from "langsmith/traceable";
import { wrapOpenAI } from "langsmith/wrappers/openai";
import { describe, expect, test } from "vitest";
import { replayed } from "./command.ts";

const TOOLS = ["search", "search_all", "all"].map((name) => ({ type: "function", function: { name } }));

/** Six turns that each ask for these tools, and an answer. */
async function record(names, { tracesTools = false, tools = TOOLS, args = '{"q":"}{\\"{"}' }) {
  const parts = [];
  async function fetchImplementation(_url, { body }) {
    parts.push(JSON.parse(await new Response(body).text()));
    return Response.json({});
  }
  const client = new Client({
    apiKey: "test",
    autoBatchTracing: false,
    fetchImplementation,
    omitTracedRuntimeInfo: true,
  });
  const tracing = { client, tracingEnabled: true };
  let asked = [];
  async function* stream() {
    await sleep(3);
    for (const [index, call] of asked.entries())
      yield { choices: [{ index: 0, delta: { tool_calls: [{ index, ...call }] } }] };
    yield { choices: [{ index: 0, delta: {}, finish_reason: asked.length ? "tool_calls" : "stop" }] };
    yield { model: "gpt-4o", choices: [], usage: { prompt_tokens: 1000, completion_tokens: 100 } };
  }
  const create = async () => stream();
  const openai = wrapOpenAI({ chat: { completions: { create, parse: create } }, completions: { create } }, tracing);

  async function loop() {
    const messages = [];
    for (let turn = 1; turn <= 7; turn++) {
      asked = (turn < 7 ? names : []).map((name, n) => ({ id: `c${turn}_${n}`, function: { name, arguments: args } }));
      const request = { model: "gpt-4o", stream: true, tools, messages: [...messages] };
      await Array.fromAsync(await openai.chat.completions.create(request));
      messages.push({ role: "assistant", tool_calls: asked });
      for (const { id, function: call } of asked) {
        const run = async () => sleep(2, `Nothing from ${call.name}`);
        const content = await (tracesTools ? traceable(run, { name: call.name, run_type: "tool" }) : run)({ q: 1 });
        messages.push({ role: "tool", tool_call_id: id, content });
      }
    }
  }
  await traceable(loop, tracing)();
  await expect.poll(() => parts.length).toBe(2 * (8 + (tracesTools ? 6 * names.length : 0)));
  // The server joins each run's start and end.
  const runs = Object.groupBy(parts, (part) => part.dotted_order);
  return Object.values(runs).map((both) => Object.assign({}, ...both));
}

const onSearches = { type: "max_tool_calls", tool: "search", maxToolCalls: 4 };

describe.each([true, false])("with spans of tools %s", (tracesTools) => {
  test.each([
    [["search", "search"], TOOLS, 2],
    [["search", "search"], [], 2],
    [["search_all", "search", "all"], TOOLS, 4],
  ])("%j are counted one by one", async (names, tools, stoppedAtTurn) => {
    const runs = await record(names, { tracesTools, tools });
    const expected = { runs: [{ turns: 7, toolCalls: 6 * names.length, stoppedAtTurn }], notes: [] };
    expect(await replayed(runs, { policy: onSearches })).toMatchObject(expected);
    expect(await replayed(runs, { policy: { type: "stuck" } })).toMatchObject({
      runs: [{ stoppedBy: "stuck" }],
      notes: [],
    });
  });
});

test("names that the request does not tell come from the tools' spans, or else are missing", async () => {
  const judged = async (tracesTools) =>
    replayed(await record(["all", "search"], { tracesTools, tools: [] }), { policy: onSearches });
  expect(await judged(true)).toMatchObject({ runs: [{ toolCalls: 12, stoppedAtTurn: 4 }], notes: [] });
  const { runs, notes } = await judged(false);
  expect(runs).toMatchObject([{ toolCalls: 12 }]);
  expect(notes).toContainEqual(expect.stringContaining("the names of tools are missing in 1 run"));
});

test("one call for which the model wrote two objects stays one", async () => {
  expect((await replayed(await record(["search"], { args: "{}{}" }))).runs).toMatchObject([{ toolCalls: 6 }]);
});
