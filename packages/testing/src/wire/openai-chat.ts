import { type Body, type Format, type Served, textEvents, topSettings } from "./format.ts";

export const usageOf = ({ usage }: Served) =>
  usage && {
    prompt_tokens: usage.input,
    completion_tokens: usage.output,
    total_tokens: usage.input + usage.output,
    ...(usage.cacheRead && { prompt_tokens_details: { cached_tokens: usage.cacheRead } }),
  };

export const finishOf = (reply: Served) => (reply.cutShort ? "length" : reply.calls.length ? "tool_calls" : "stop");

const messageOf = ({ text, calls }: Served) => ({
  role: "assistant",
  content: text,
  tool_calls: calls.length
    ? calls.map(({ id, name, args }, index) => ({ index, id, type: "function", function: { name, arguments: args } }))
    : undefined,
});

export function chunkOf({ id, model }: Served, delta: object, finish_reason: string | null = null) {
  return { id, object: "chat.completion.chunk", created: 1, model, choices: [{ index: 0, delta, finish_reason }] };
}

export function contentChunks(reply: Served): object[] {
  if (reply.afterWords === undefined) return [chunkOf(reply, messageOf(reply))];
  const words = (content: string) => chunkOf(reply, { role: "assistant", content });
  return [
    ...(reply.afterWords ? [] : [words("")]),
    ...textEvents(reply, words),
    chunkOf(reply, messageOf({ ...reply, text: "" })),
  ];
}

/** Chat Completions. A model's thinking is billed here, and never shown. */
export const openAiChat: Format = {
  billsOn: false,
  settings: topSettings,
  history: (body) =>
    body.messages.map(({ role, content, tool_calls, tool_call_id }: Body) => ({
      role,
      content,
      calls: (tool_calls ?? []).map((call: Body) => call.id),
      answers: role === "tool" ? [tool_call_id] : [],
    })),
  tooLong: (tokens, window) =>
    `This model's maximum context length is ${window} tokens. However, your messages resulted in ${tokens} tokens.`,
  failure: (status, message) => ({
    body: { error: { type: status < 500 ? "invalid_request_error" : "server_error", message } },
  }),
  whole: (reply) => ({
    id: reply.id,
    object: "chat.completion",
    created: 1,
    model: reply.model,
    choices: [{ index: 0, message: messageOf(reply), finish_reason: finishOf(reply) }],
    usage: usageOf(reply),
  }),
  events: (reply) => [
    ...contentChunks(reply),
    chunkOf(reply, {}, finishOf(reply)),
    ...(reply.usage ? [{ ...chunkOf(reply, {}), choices: [], usage: usageOf(reply) }] : []),
  ],
  overloaded: { error: { type: "server_error", code: "server_is_overloaded", message: "Overloaded" } },
};
