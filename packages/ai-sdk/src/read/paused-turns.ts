import type { ModelMessage, ToolResultPart } from "ai";
import type { Turn } from "loopstop";
import { callsOf, type Result } from "./turn.ts";

// After a pause the SDK's steps start from zero, and what came before is only in the messages.

function resultOf({ output }: ToolResultPart): Result {
  if (output.type === "execution-denied") return { status: "denied" };
  return { status: output.type.startsWith("error") ? "error" : "ok", output: output.value };
}

function turnAt(messages: readonly ModelMessage[], start: number): Turn {
  const reply = messages[start];
  if (reply?.role !== "assistant") return {};
  if (typeof reply.content === "string") return { text: reply.content };
  const results = new Map<string, Result>();
  for (let at = start; at === start || messages[at]?.role === "tool"; at++) {
    for (const part of messages[at]?.content ?? []) {
      if (typeof part !== "string" && part.type === "tool-result") results.set(part.toolCallId, resultOf(part));
    }
  }
  const text = reply.content.map((part) => (part.type === "text" ? part.text : "")).join("");
  return { text, toolCalls: callsOf(reply.content, results, "pending") };
}

const lastNotTool = (messages: readonly ModelMessage[]) => messages.findLastIndex(({ role }) => role !== "tool");

/** The turn that the messages end on, if they end on tool results. */
export function turnAtEndOf(messages: readonly ModelMessage[]): Turn {
  return turnAt(messages, lastNotTool(messages));
}

/**
 * The turns since the user last wrote, if the messages answer a pause: they end on an approval's response, or on the
 * result of a tool that the client runs.
 */
export function turnsBeforePause(
  messages: readonly ModelMessage[],
  isClientTool: (name: string) => boolean,
): Turn[] | undefined {
  const answers = messages.slice(lastNotTool(messages) + 1).flatMap((one) => (one.role === "tool" ? one.content : []));
  if (!answers.some((part) => part.type !== "tool-result" || isClientTool(part.toolName))) return undefined;
  const asked = messages.findLastIndex(({ role }) => role === "user");
  return messages.flatMap(({ role }, at) => (at > asked && role === "assistant" ? turnAt(messages, at) : []));
}
