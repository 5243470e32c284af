import { AIMessage, type BaseMessage, ToolMessage } from "@langchain/core/messages";
import type { FinishReason, ToolCall, Turn } from "loopstop";
import { isObject } from "#core";
import { fieldsOf, itemsOf } from "#pricing";

/** A model's reply, and the results that follow it, by call id. */
export interface Exchange {
  reply: AIMessage;
  results: Map<string | undefined, Result>;
  /** The `generationInfo` that a callback gets. A streamed message may have its finish reason only there. */
  info?: object | undefined;
}

export type Result = Pick<ToolCall, "status" | "output">;

/** In `response_metadata`, marks a message that no model or tool wrote. */
const OURS = "loopstop_note";

/** An AI message that says why the run ended. It is no reply, and costs nothing. */
export function asNote<Message extends BaseMessage>(message: Message): Message {
  Object.assign(message.response_metadata, { [OURS]: true });
  return message;
}

export const stopNote = (reason: string): AIMessage => asNote(new AIMessage(`Stopped: ${reason}.`));

export const isNote = (message: BaseMessage): boolean => OURS in message.response_metadata;

export function isReply(message: unknown): message is AIMessage {
  return AIMessage.isInstance(message) && !isNote(message);
}

export function resultOf(message: ToolMessage): Result {
  const { lc_data: review } = message.additional_kwargs;
  if (isNote(message) || (isObject(review) && review.decision === "reject")) return { status: "denied" };
  return { status: message.status === "error" ? "error" : "ok", output: message.content };
}

/** The reply at `index`, with the results between it and the next AI message. */
export function exchangeAt(messages: readonly BaseMessage[], index: number): Exchange {
  const results: Exchange["results"] = new Map();
  for (let next = index + 1; next < messages.length && !isReply(messages[next]); next++) {
    const message = messages[next];
    if (ToolMessage.isInstance(message)) results.set(message.tool_call_id, resultOf(message));
  }
  return { reply: messages[index] as AIMessage, results };
}

export function lastExchange(messages: readonly BaseMessage[]): Exchange | undefined {
  const index = messages.findLastIndex(isReply);
  return index < 0 ? undefined : exchangeAt(messages, index);
}

// By the start of the word, since a stream's chunks may each add it again.
const FINISH_REASONS: [RegExp, FinishReason][] = [
  [/^(tool_|function_call)/i, "tool-calls"],
  [/^(stop|end_turn|complete|pause_turn)/i, "stop"],
  [/^(length|max_|model_(context|length))/i, "length"],
  [/^(content_filter|refusal|guardrail|safety|image_safety|recitation|blocklist|prohibited|spii)/i, "content-filter"],
  [/^(error|failed|malformed)/i, "error"],
];

function rawFinishReason({ reply, info }: Exchange): unknown {
  const said: Record<string, unknown> = { ...reply.additional_kwargs, ...info, ...reply.response_metadata };
  const cut = isObject(said.incomplete_details) ? said.incomplete_details.reason : undefined;
  return (
    cut ??
    said.finish_reason ??
    said.stop_reason ??
    said.finishReason ??
    said.stopReason ??
    (isObject(said.messageStop) ? said.messageStop.stopReason : undefined) ??
    said.done_reason ??
    said.status
  );
}

function finishReasonOf(raw: unknown, calledTools: boolean): FinishReason | undefined {
  if (typeof raw !== "string") return calledTools ? "tool-calls" : undefined;
  const reason = FINISH_REASONS.find(([words]) => words.test(raw))?.[1] ?? "other";
  return reason === "stop" && calledTools ? "tool-calls" : reason;
}

function providerCalls(reply: AIMessage): ToolCall[] {
  if (typeof reply.content === "string" && !reply.additional_kwargs.tool_outputs) return [];
  const blocks = reply.contentBlocks;
  return blocks.flatMap((block): ToolCall[] => {
    if (block.type !== "server_tool_call") return [];
    const result = blocks.find((other) => other.type === "server_tool_call_result" && other.toolCallId === block.id);
    const { status, output } = { status: "success", output: undefined, ...result };
    return [
      {
        name: String(block.name),
        input: block.args,
        output,
        status: status === "error" ? "error" : "ok",
        providerRun: true,
      },
    ];
  });
}

/** Where each client keeps it. `contentBlocks` would convert the whole message for every turn. */
function reasoningOf({ content, additional_kwargs: extra }: AIMessage): string {
  const blocks = itemsOf(content).map(
    (block) => block.thinking ?? block.reasoning ?? fieldsOf(block.reasoningText).text,
  );
  const summaries = itemsOf(fieldsOf(extra.reasoning).summary).map(({ text }) => text);
  const isText = (part: unknown) => typeof part === "string";
  const inContent = blocks.filter(isText).join("");
  return inContent || [extra.reasoning_content ?? extra.reasoning, ...summaries].filter(isText).join("");
}

function hasBadArguments({ status, output }: ToolCall): boolean {
  const text = status === "error" && (isObject(output) ? output.message : output);
  return typeof text === "string" && text.includes("Received tool input did not match expected schema");
}

/** All of a turn but its usage. */
export function turnOf(exchange: Exchange): Turn {
  const { reply, results } = exchange;
  const calls: ToolCall[] = [
    ...(reply.tool_calls ?? []).map(
      ({ id, name, args }): ToolCall => ({ name, input: args, status: "pending", ...results.get(id) }),
    ),
    ...(reply.invalid_tool_calls ?? []).map(
      ({ name = "", args, error }): ToolCall => ({ name, input: args, output: error, status: "error" }),
    ),
  ];
  const raw = rawFinishReason(exchange);
  const reasoning = reasoningOf(reply);
  const invalid = calls.filter((call, at) => at >= (reply.tool_calls?.length ?? 0) || hasBadArguments(call));
  return {
    text: reply.text,
    ...(reasoning && { reasoning }),
    toolCalls: [...providerCalls(reply), ...calls],
    ...(invalid.length && { invalid: invalid.map(({ name }) => name) }),
    finishReason: finishReasonOf(raw, calls.length > 0),
    paused: typeof raw === "string" && raw.startsWith("pause_turn"),
  };
}
