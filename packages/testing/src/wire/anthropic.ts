import { type Conversation, claudeComplaint, sign, stopReasonOf } from "./claude.ts";
import { type Body, type Format, type Served, textEvents, topSettings } from "./format.ts";

const blocksOf = (content: Body = []): Body[] => (Array.isArray(content) ? content : [{ type: "text", text: content }]);
const ofType = (content: Body, type: string): Body[] => blocksOf(content).filter((block) => block.type === type);

const conversationOf = ({ system, tools = [], messages }: Body): Conversation => ({
  system: blocksOf(system),
  tools,
  messages: messages.map(({ role, content }: Body) => ({
    role,
    blocks: blocksOf(content).map((block) => (block.type === "thinking" ? { signature: block.signature } : block)),
  })),
});

function blockEvents(reply: Served, block: Body, index: number): object[] {
  const start = (empty: object) => ({ type: "content_block_start", index, content_block: { ...block, ...empty } });
  const delta = (delta: object) => ({ type: "content_block_delta", index, delta });
  if (block.type === "text") {
    return [start({ text: "" }), ...textEvents(reply, (text) => delta({ type: "text_delta", text }))];
  }
  if (block.type === "tool_use") {
    return [start({ input: {} }), delta({ type: "input_json_delta", partial_json: JSON.stringify(block.input) })];
  }
  return [
    start({ thinking: "", signature: "" }),
    delta({ type: "thinking_delta", thinking: block.thinking }),
    delta({ type: "signature_delta", signature: block.signature }),
  ];
}

export const anthropic: Format = {
  billsOn: false,
  settings: topSettings,
  history: (body) =>
    body.messages.map(({ role, content }: Body) => {
      const answers = ofType(content, "tool_result").map((block) => block.tool_use_id);
      const calls = ofType(content, "tool_use").map((block) => block.id);
      return { role: answers.length ? "tool" : role, content, calls, answers };
    }),
  complaint: (body, model) => claudeComplaint(conversationOf(body), model),
  tooLong: (tokens, window) => `prompt is too long: ${tokens} tokens > ${window} maximum`,
  failure: (status, message) => ({
    body: { type: "error", error: { type: status < 500 ? "invalid_request_error" : "api_error", message } },
  }),
  whole: ({ id, model, body, thinking, text, usage, ...reply }) => ({
    id: `msg_${id}`,
    type: "message",
    role: "assistant",
    model,
    content: [
      ...(thinking ? [{ type: "thinking", thinking, signature: sign(id, conversationOf(body)) }] : []),
      ...(text ? [{ type: "text", text }] : []),
      ...reply.calls.map(({ id, name, args }) => ({ type: "tool_use", id, name, input: JSON.parse(args) })),
    ],
    stop_reason: stopReasonOf(reply),
    usage: {
      input_tokens: usage && usage.input - (usage.cacheRead ?? 0),
      cache_read_input_tokens: usage?.cacheRead,
      output_tokens: usage?.output,
    },
  }),
  events(reply) {
    const { content, stop_reason, usage, ...message }: Body = anthropic.whole(reply);
    return [
      { type: "message_start", message: { ...message, content: [], usage: { ...usage, output_tokens: 0 } } },
      ...content.flatMap((block: Body, index: number) => [
        ...blockEvents(reply, block, index),
        { type: "content_block_stop", index },
      ]),
      { type: "message_delta", delta: { stop_reason }, usage: { output_tokens: usage.output_tokens } },
      { type: "message_stop" },
    ];
  },
  overloaded: { type: "error", error: { type: "overloaded_error", message: "Overloaded" } },
};
