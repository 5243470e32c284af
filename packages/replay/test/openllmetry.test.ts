// The spans are those of OpenLLMetry 0.27 for JavaScript, which all have one parent.
import { describe, expect, test } from "vitest";
import { replayed } from "./command.ts";
import { chat, request, span, traceId } from "./spans.ts";

const judged = (spans, policy = undefined) =>
  replayed([request(traceId(1), span("POST /chat", [0, 99_999], {}, ...spans))], { policy });

const ofLangChain = (operation, kind, output) => ({
  "gen_ai.operation.name": operation,
  "gen_ai.provider.name": "langchain",
  "traceloop.span.kind": kind,
  "traceloop.entity.output": output,
});

let calls = 0;

const flatTool = (times, name, id = `call_${++calls}`) =>
  span("execute_tool DynamicStructuredTool", times, {
    ...ofLangChain("execute_tool", "task", name && { kwargs: { name, content: "Done", tool_call_id: id } }),
    "traceloop.entity.name": "DynamicStructuredTool",
  });

const said = (role, content) => ({ role, parts: [{ type: "text", content }] });

/** 2,000 tokens in, of which it does not say that 800 were cached. Its prompt ends with `results`. */
const call = (at, finish, results = [], more = {}) =>
  chat([at + 1, at + 80], {
    "gen_ai.usage.input_tokens": 2000,
    "gen_ai.usage.total_tokens": 2100,
    "gen_ai.response.finish_reasons": [finish],
    "gen_ai.input.messages": [said("assistant", ""), ...results.map((result) => said("tool", result))],
    "gen_ai.output.messages": [said("assistant", "")],
    ...more,
  });

const inAgent = (update) => ({ output: [{ lg_name: "Command", update, goto: [] }] });
const inGraph = (update) => update;

/** The node around a call. With its cache, the call costs $0.005. */
function node(at, names, outputOf = inAgent) {
  const kwargs = {
    id: `reply_${at}`,
    content: "",
    tool_calls: names.map((name, n) => ({ name, args: {}, type: "tool_call", id: `call_${at}_${n}` })),
    usage_metadata: { input_tokens: 2000, output_tokens: 100, input_token_details: { cache_read: 800 } },
  };
  return span("workflow", [at, at + 81], ofLangChain("workflow", "workflow", outputOf({ messages: [{ kwargs }] })));
}

const UNKNOWN_TOOL = "Error: find is not a valid tool, try one of [search].";
const failed = (one) => ({ ...one, status: { code: 2, message: "The tool is down" } });

/** A tool that works, one that throws beside an unknown one, and the answer. */
const SPANS = [
  call(0, "tool_call"),
  flatTool([85, 90], "search", "call_0_0"),
  call(100, "tool_call", ["Done"]),
  failed(flatTool([185, 190])),
  call(200, "stop", ["Error: The tool is down", UNKNOWN_TOOL]),
];
const nodes = (outputOf) => [
  node(0, ["search"], outputOf),
  node(100, ["broken", "find"], outputOf),
  node(200, [], outputOf),
];
const TRUE_TOTALS = { turns: 3, toolCalls: 3, modelCalls: 3, inputTokens: 6000, costUsd: 0.015 };

describe.each([
  ["createAgent", inAgent],
  ["a graph", inGraph],
])("the replies that the nodes of %s return", (_name, outputOf) => {
  const whole = { ...node(200, [], inGraph), start: 0 };
  const spans = [whole, ...SPANS, ...nodes(outputOf)];

  test("give the cache and the tool calls", async () => {
    expect(await judged(spans)).toMatchObject({ runs: [TRUE_TOTALS], notes: [] });
  });

  test.each([
    { type: "max_failed_turns", maxFailedTurns: 1 },
    { type: "max_tool_calls", tool: "broken", maxToolCalls: 1 },
  ])("give the tools' names and failures to $type", async (policy) => {
    expect((await judged(spans, policy)).runs).toMatchObject([{ stoppedAtTurn: 2 }]);
  });
});

test("a call that no node returned is a middleware's in an agent, and a turn in a graph", async () => {
  const spans = [...SPANS, call(300, "stop")];
  expect((await judged([...spans, ...nodes(inAgent)])).runs).toMatchObject([{ turns: 3, modelCalls: 4 }]);
  expect((await judged([...spans, ...nodes(inGraph)])).runs).toMatchObject([{ turns: 4, modelCalls: 4 }]);
});

describe("the client's span of the same name is the same call", () => {
  const withId = (at) => ({ "gen_ai.response.id": `reply_${at}` });
  const uncached = { "gen_ai.provider.name": "anthropic", "gen_ai.usage.input_tokens": 1200 };

  test("with OpenAI, where only the client's has the id", async () => {
    const clients = [0, 100, 200].map((at) => call(at, "stop", [], withId(at)));
    expect((await judged([...SPANS, ...clients])).runs).toMatchObject([{ modelCalls: 3, inputTokens: 6000 }]);
    expect((await judged([...SPANS, ...clients, ...nodes()])).runs).toMatchObject([TRUE_TOTALS]);
  });

  test.each([0, 1])("with Anthropic, where both leave the cache out of the input (order %i)", async (order) => {
    const client = call(0, "stop", [], { ...uncached, "gen_ai.usage.cache_read.input_tokens": 800 });
    const both = [client, call(0, "stop", [], { ...uncached, ...withId(0) })];
    const { runs, notes } = await judged([...(order ? both : both.reverse()), node(0, [])]);
    expect({ runs, notes }).toMatchObject({ runs: [{ modelCalls: 1, inputTokens: 2000, costUsd: 0.005 }], notes: [] });
  });
});

test("no note doubts a cache that the client's span gives as zero", async () => {
  const client = { ...call(0, "stop", [], { "gen_ai.usage.cache_read_input_tokens": 0 }), name: "openai.chat" };
  const framework = call(0, "stop", [], {
    "gen_ai.usage.total_tokens": undefined,
    "gen_ai.output.messages": {
      usage_metadata: { prompt_token_count: 2000, candidates_token_count: 100, total_token_count: 2100 },
    },
  });
  expect(await judged([framework, client])).toMatchObject({ runs: [{ modelCalls: 1 }], notes: [] });
});

describe("the notes say what is missing", () => {
  const note = (words) => expect.stringContaining(`${words} in 1 run, such as ${traceId(1)}, so `);

  test("without the nodes' replies", async () => {
    const causes = ["no cached tokens are recorded", "replies lack their tool calls", "the names of tools are missing"];
    expect((await judged(SPANS)).notes).toEqual(expect.arrayContaining(causes.map(note)));
  });

  test("where Anthropic's input may lack the cache, and not where it plainly does", async () => {
    const cached = (tokens) => {
      const more = { "gen_ai.provider.name": "anthropic", "gen_ai.usage.cache_read.input_tokens": tokens };
      return judged([{ ...call(0, "stop", [], more), name: "chat claude" }]);
    };
    expect((await cached(800)).notes).toEqual([note("the input tokens may lack the cached ones")]);
    expect(await cached(3000)).toMatchObject({ runs: [{ inputTokens: 5000 }], notes: [] });
  });
});

test("what runs within a tool is a sub-agent's, but for a parallel tool", async () => {
  const inner = [chat([120, 200]), flatTool([210, 220], "look"), chat([230, 300])];
  const own = [chat([0, 90]), flatTool([100, 310], "delegate"), flatTool([121, 130], "note"), chat([320, 400])];
  const spans = [...own, ...inner, flatTool([410, 420], "look"), chat([430, 500])];
  const { runs } = await judged(spans, { type: "last_tool_was", tools: ["look"] });
  expect(runs).toMatchObject([{ turns: 3, toolCalls: 3, modelCalls: 5, stoppedAtTurn: 2 }]);
});
