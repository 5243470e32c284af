import type { AgentInputItem, AgentOutputItem } from "@openai/agents";
import type { ToolCall, Turn } from "loopstop";
import { textOf } from "#core";
import { type Fields, fieldsOf, itemsOf, nameOf } from "#pricing";

/** A model's reply, as far as a turn needs it. */
export interface ReplyItems {
  output: readonly AgentOutputItem[];
  finishReason?: string | undefined;
}

/** What has come of a function call that reached its tool. */
export interface ToolRun {
  name: string;
  output?: unknown;
  hasReturned: boolean;
  hasThrown: boolean;
  /** Its arguments have passed the tool's schema. */
  isValid: boolean;
  /** A limit has kept it from its result. */
  isCutOff: boolean;
}

/** The outputs of MCP calls that failed. */
export const failedResults = new WeakSet<object>();

export const hasBadInput = ({ hasThrown, isValid }: ToolRun): boolean => hasThrown && !isValid;

const hasFailed = ({ hasReturned, hasThrown, output }: ToolRun) =>
  !hasReturned || hasThrown || fieldsOf(output).isError || failedResults.has(Object(output));

interface Results {
  items: readonly AgentInputItem[];
  toolRuns: ReadonlyMap<string, ToolRun>;
  isPaused: boolean;
}

const CLIENT_CALLS = ["function_call", "computer_call", "shell_call", "apply_patch_call"];
/** How the runner answers a call whose arguments are no JSON, or whose tool it does not know. */
const INVALID = /^An error occurred while parsing|^Tool '.*' not found/;
/** How it answers a handoff. Any other answer to a call that reached no tool is a rejection. */
const HANDED_OFF = /^\{"assistant":/;
const REASONS: Record<string, string> = {
  tool_calls: "tool-calls",
  max_output_tokens: "length",
  content_filter: "content-filter",
  failed: "error",
};

export const isResult = ({ type }: AgentInputItem): boolean => /_(result|output)$/.test(type ?? "");

export const isClientCall = ({ type, providerData }: AgentOutputItem): boolean =>
  CLIENT_CALLS.includes(type ?? "") || providerData?.type === "mcp_approval_request";

const textsIn = (output: ReplyItems["output"], type: string) =>
  itemsOf(output)
    .filter((item) => item.type === type)
    .flatMap(({ rawContent, content }) => itemsOf(itemsOf(rawContent).length ? rawContent : content))
    .map(({ text }) => textOf(text));

export const textIn = (output: ReplyItems["output"]): string => textsIn(output, "message").join("");

/** From the body of either of OpenAI's APIs, if it says more than the reply's items do. */
export function finishReasonOf({ choices, incomplete_details: cut, status }: Fields): string | undefined {
  const reason = nameOf(itemsOf(choices)[0]?.finish_reason ?? fieldsOf(cut).reason ?? (status === "failed" && status));
  return reason && (REASONS[reason] ?? reason);
}

function parsed(json: unknown): unknown {
  try {
    return JSON.parse(json as string);
  } catch {
    return json;
  }
}

function resultOf({ type, callId }: Fields, results: Results | undefined): Pick<ToolCall, "status" | "output"> {
  const toolRun = results?.toolRuns.get(String(callId));
  const isAnswer = (one: AgentInputItem) => isResult(one) && fieldsOf(one).callId === callId;
  // An agent in a tool returns when it pauses, and then its call has no result.
  const item = !toolRun || results?.isPaused ? results?.items.findLast(isAnswer) : undefined;
  if (!item && (!results || results.isPaused)) return { status: "pending" };
  if (toolRun) return { status: hasFailed(toolRun) ? "error" : "ok", output: toolRun.output };
  const { output, status } = fieldsOf(item);
  const text = textOf(fieldsOf(output).text ?? output);
  if (INVALID.test(text) || status === "failed") return { status: "error", output: text };
  // A handoff's filter may have removed its result.
  return { status: type !== "function_call" || !item || HANDED_OFF.test(text) ? "ok" : "denied", output: text };
}

export function turnOf({ output, finishReason }: ReplyItems, results?: Results): Turn {
  const invalid: string[] = [];
  const toolCalls = output.flatMap((item): ToolCall[] => {
    const { name: own, type, arguments: json, action, operation, callId, output: result } = fieldsOf(item);
    // Any call but a function's is named after its kind of item.
    const name = type === "function_call" ? String(own) : (nameOf(own) ?? String(type)).replace(/_call$/, "");
    const input = action ?? operation ?? parsed(json);
    if (!isClientCall(item))
      return type === "hosted_tool_call" ? [{ name, input, output: result, status: "ok", providerRun: true }] : [];
    const call = { name, input, ...resultOf(fieldsOf(item), results) };
    const toolRun = results?.toolRuns.get(String(callId));
    if (toolRun ? hasBadInput(toolRun) : call.status === "error") invalid.push(name);
    return [call];
  });
  return { text: textIn(output), reasoning: textsIn(output, "reasoning").join(""), toolCalls, invalid, finishReason };
}
