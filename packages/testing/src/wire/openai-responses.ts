import { type Body, type Format, type Served, textEvents, topSettings } from "./format.ts";
import { openAiChat } from "./openai-chat.ts";

// OpenAI stores items and knows them by id. Here an id says all that is needed: `msg_r7_after_rs_r7` is a message that
// came with the reasoning item `rs_r7`.
const AFTER = "_after_";

function itemsOf({ id, thinking, text, calls }: Served): Body[] {
  const reasoning = { type: "reasoning", id: `rs_${id}`, summary: [{ type: "summary_text", text: thinking }] };
  const content = [{ type: "output_text", text, annotations: [] }];
  const messageId = `msg_${id}${thinking && AFTER + reasoning.id}`;
  return [
    ...(thinking ? [reasoning] : []),
    ...(text ? [{ type: "message", id: messageId, role: "assistant", status: "completed", content }] : []),
    ...calls.map((call) => ({
      type: "function_call",
      id: `fc_${call.id}`,
      call_id: call.id,
      name: call.name,
      arguments: call.args,
      status: "completed",
    })),
  ];
}

function roleOf({ role, type, id }: Body): string {
  if (type === "reasoning" || id?.startsWith("rs_")) return "reasoning";
  return role ?? (id?.startsWith("msg_") ? "assistant" : type === "function_call_output" ? "tool" : "call");
}

function itemEvents(reply: Served, item: Body, output_index: number): object[] {
  const at = { output_index, item_id: item.id };
  const added = (empty: object) => ({ type: "response.output_item.added", output_index, item: { ...item, ...empty } });
  if (item.type === "message") {
    const delta = (delta: string) => ({ type: "response.output_text.delta", ...at, content_index: 0, delta });
    return [added({ content: [] }), ...textEvents(reply, delta)];
  }
  if (item.type === "function_call") {
    return [added({ arguments: "" }), { type: "response.function_call_arguments.delta", ...at, delta: item.arguments }];
  }
  const summary = { ...at, summary_index: 0 };
  return [
    added({ summary: [] }),
    { type: "response.reasoning_summary_part.added", ...summary, part: { type: "summary_text", text: "" } },
    { type: "response.reasoning_summary_text.delta", ...summary, delta: reply.thinking },
    { type: "response.reasoning_summary_part.done", ...summary, part: item.summary[0] },
  ];
}

export const openAiResponses: Format = {
  billsOn: false,
  settings: topSettings,
  history: (body) =>
    body.input.map((item: Body) => ({
      role: roleOf(item),
      content: item.content ?? item.output,
      calls: item.type === "function_call" ? [item.call_id] : [],
      answers: item.type === "function_call_output" ? [item.call_id] : [],
    })),
  complaint({ input }) {
    for (const [place, item] of input.entries()) {
      const follows = input.slice(place + 1).find((next: Body) => next.id !== item.id);
      if (roleOf(item) === "reasoning" && !["assistant", "call"].includes(follows && roleOf(follows))) {
        return `Item '${item.id}' of type 'reasoning' was provided without its required following item.`;
      }
      const [, reasoning] = item.id?.split(AFTER) ?? [];
      if (reasoning && !input.slice(0, place).some(({ id }: Body) => id === reasoning)) {
        return `Item '${item.id}' of type 'message' was provided without its required 'reasoning' item: '${reasoning}'.`;
      }
    }
    return undefined;
  },
  tooLong: () => "Your input exceeds the context window of this model. Please adjust your input and try again.",
  failure: openAiChat.failure,
  whole: ({ usage, ...reply }) => ({
    id: `resp_${reply.id}`,
    object: "response",
    created_at: 1,
    model: reply.model,
    status: reply.cutShort ? "incomplete" : "completed",
    incomplete_details: reply.cutShort ? { reason: "max_output_tokens" } : null,
    output: itemsOf({ ...reply, usage }),
    usage: usage && {
      input_tokens: usage.input,
      output_tokens: usage.output,
      total_tokens: usage.input + usage.output,
      ...(usage.cacheRead && { input_tokens_details: { cached_tokens: usage.cacheRead } }),
    },
  }),
  events(reply) {
    const response = openAiResponses.whole(reply);
    const begun = { ...response, status: "in_progress", incomplete_details: null, output: [], usage: null };
    return [
      { type: "response.created", response: begun },
      ...itemsOf(reply).flatMap((item, output_index) => [
        ...itemEvents(reply, item, output_index),
        { type: "response.output_item.done", output_index, item },
      ]),
      { type: reply.cutShort ? "response.incomplete" : "response.completed", response },
    ];
  },
  overloaded: { type: "error", sequence_number: 0, ...openAiChat.overloaded },
};
