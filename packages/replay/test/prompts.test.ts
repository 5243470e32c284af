import { describe, expect, test } from "vitest";
import { replayed } from "./command.ts";
import { chat, request, span, spansIn, traceId } from "./spans.ts";

const ASSISTANT = { role: "assistant", content: "" };

/** How each API hands a result back. */
const PROMPTS = {
  "OpenAI's chat": (id, content) => ({ messages: [ASSISTANT, { role: "tool", tool_call_id: id, content }] }),
  "OpenAI's Responses": (id, output) => ({
    input: [
      { type: "function_call", call_id: id },
      { type: "function_call_output", call_id: id, output },
    ],
  }),
  "Responses that go on from an id": (id, output) => ({
    input: [{ type: "function_call_output", call_id: id, output }],
  }),
  Anthropic: (id, content, more) => ({
    messages: [ASSISTANT, { role: "user", content: [{ type: "tool_result", tool_use_id: id, content, ...more }] }],
  }),
  Gemini: (_id, result) => ({
    contents: [
      { role: "model" },
      { role: "user", parts: [{ functionResponse: { name: "poll", response: { result } } }] },
    ],
  }),
};

/** Seven turns of a hand-written loop, with only the client instrumented. */
function loopOf(attributesAfter) {
  const turns = [0, 1, 2, 3, 4, 5, 6].map((n) =>
    chat([100 * n, 100 * n + 90], {
      "gen_ai.output.messages": [
        { role: "assistant", parts: [{ type: "tool_call", id: `c${n}`, name: "poll", arguments: { job: 1 } }] },
      ],
      ...(n && attributesAfter(`c${n - 1}`, n)),
    }),
  );
  return { spans: spansIn([request(traceId(1), span("job", [0, 999], {}, ...turns))]).reverse() };
}

const withPrompts = (promptOf) => loopOf((id, n) => ({ "gen_ai.input.messages": promptOf(id, n) }));
const stopOf = async (trace, policy = { type: "stuck" }) => (await replayed([trace], { policy })).runs[0].stoppedAtTurn;

describe.each(Object.entries(PROMPTS))("a result that only the next prompt has, as in %s", (_name, promptOf) => {
  test("shows a loop", async () => {
    expect(await stopOf(withPrompts((id) => promptOf(id, "Waiting")))).toBe(4);
  });

  test("shows progress", async () => {
    const { runs, notes } = await replayed([withPrompts((id, n) => promptOf(id, `Part ${n}`))], {
      policy: { type: "stuck" },
    });
    expect([runs[0].stoppedBy, notes]).toEqual([undefined, []]);
  });
});

test("a prompt may have an attribute for each field", async () => {
  const flat = (id) => ({
    "gen_ai.prompt.0.role": "assistant",
    "gen_ai.prompt.1.role": "tool",
    "gen_ai.prompt.1.tool_call_id": id,
    "gen_ai.prompt.1.content": "Waiting",
  });
  expect(await stopOf(loopOf(flat))).toBe(4);
});

test("a result is a failure if it is marked as one, and not for its words alone", async () => {
  const trace = withPrompts((id, n) => PROMPTS.Anthropic(id, "Error: none found", { is_error: n > 2 }));
  expect(await stopOf(trace, { type: "max_failed_turns", maxFailedTurns: 2 })).toBe(4);
});

test("the result of another call is not taken", async () => {
  expect(await stopOf(withPrompts(() => PROMPTS.Anthropic("other", "Waiting")))).toBeUndefined();
});

test("a result that holds a chat of its own is not taken for the prompt's end", async () => {
  const chatIn = (n) => [ASSISTANT, { role: "tool", tool_call_id: "inner", content: `Part ${n}` }];
  const stopWith = (resultOf) => stopOf(withPrompts((id, n) => PROMPTS["OpenAI's chat"](id, resultOf(n))));
  expect([await stopWith(() => chatIn(0)), await stopWith(chatIn)]).toEqual([4, undefined]);
});
