import type { ModelMessage, ToolResultPart } from "ai";
import type { ToolCall, Turn } from "loopstop";
import { BALANCE_HEADER } from "#core";

/** The fields of a content part that we read, in ai 6 and 7 and in a model's raw reply alike. */
export interface Part {
  readonly type: string;
  readonly text?: string;
  readonly toolCallId?: string;
  readonly toolName?: string;
  readonly input?: unknown;
  readonly output?: unknown;
  readonly error?: unknown;
  readonly providerExecuted?: boolean | undefined;
  readonly approved?: boolean;
  readonly invalid?: boolean | undefined;
  readonly toolCall?: { readonly toolCallId: string };
}

export type Result = Pick<ToolCall, "status" | "output">;

/** Reads `content` alone: `text` and `toolCalls` are getters that a copy loses, and errors are nowhere else. */
export function turnOf(
  content: readonly Part[],
  { unified: finishReason, raw }: { unified: string | undefined; raw: string | undefined },
  headers: Record<string, string | undefined> | undefined,
): Turn {
  let [text, reasoning] = ["", ""];
  const invalid: string[] = [];
  const results = new Map<string | undefined, Result>();
  const reviewed = new Set<string | undefined>();
  for (const part of content) {
    if (part.type === "text") text += part.text;
    else if (part.type === "reasoning") reasoning += part.text;
    else if (part.invalid) invalid.push(part.toolName ?? "");
    else if (part.type === "tool-result") results.set(part.toolCallId, { status: "ok", output: part.output });
    else if (part.type === "tool-error") results.set(part.toolCallId, { status: "error", output: part.error });
    else if (part.type === "tool-approval-request") reviewed.add(part.toolCall?.toolCallId);
    else if (part.approved === false) results.set(part.toolCall?.toolCallId, { status: "denied" });
  }
  const toolCalls = callsOf(content, results, runsTools(finishReason) ? "pending" : "denied", reviewed);
  const balance = headers?.[BALANCE_HEADER];
  return { text, reasoning, toolCalls, invalid, finishReason, paused: raw === "pause_turn", balance };
}

/** The SDK runs no tool of a reply that was cut off, so nothing awaits those calls. */
export const runsTools = (finishReason: string | undefined): boolean =>
  finishReason === "tool-calls" || finishReason === "stop";

const isCall = (part: Part): boolean => part.type === "tool-call";

export const isClientCall = (part: Part): boolean => isCall(part) && !part.providerExecuted;

/** A provider-run call that is `reviewed` needs the client for its approval, like one of the client's own. */
export function callsOf(
  content: readonly Part[],
  results: Map<unknown, Result>,
  status: ToolCall["status"],
  reviewed?: Set<unknown>,
): ToolCall[] {
  return content.filter(isCall).map((part) => ({
    name: part.toolName ?? "",
    input: part.input,
    status,
    ...results.get(part.toolCallId),
    ...(part.providerExecuted && !reviewed?.has(part.toolCallId) && { providerRun: true }),
  }));
}

/** The SDK runs no tool of a reply that hit the output limit, and a provider rejects a call without a result. */
export function resultsForUnrun(step: { content?: readonly Part[] } | undefined): ModelMessage[] {
  const { content: parts = [] } = step ?? {};
  const answered = new Set(
    parts.map((part) => (isCall(part) ? undefined : (part.toolCallId ?? part.toolCall?.toolCallId))),
  );
  const content = parts
    .filter((part) => isClientCall(part) && !answered.has(part.toolCallId))
    .map(({ toolCallId = "", toolName = "" }): ToolResultPart => {
      return {
        type: "tool-result",
        toolCallId,
        toolName,
        output: { type: "error-text", value: "Not run: the reply was cut off." },
      };
    });
  return content.length ? [{ role: "tool", content }] : [];
}
