import { asReported, fingerprint, isObject, resultPrint } from "#core";
import { readResults } from "../formats/prompt.ts";
import type { Span, ToolFacts } from "../formats/span.ts";
import { decoded } from "../formats/values.ts";

// Spans are held without their content. Of inputs and results, `stuck()` needs only to know what is equal.

/** The content that the policy reads word for word. */
export interface Needs {
  replies: boolean;
  inputs: boolean;
  results: boolean;
}

/** Up to this length, `stuck()` also compares an input's words. */
const SHORT = 300;

const isShort = (value: unknown) => !isObject(value) && (typeof value !== "string" || value.length <= SHORT);

const shortOrPrint = (value: unknown) => (isShort(value) ? value : [fingerprint(value)]);

function shrinkInput(input: unknown): unknown {
  if (isShort(input) && (typeof input !== "string" || input.length < SHORT / 2)) return input;
  const value = decoded(input);
  if (!isObject(value) || Array.isArray(value)) return shortOrPrint(value);
  if (Object.values(value).every(isShort)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, shortOrPrint(field)]));
}

/** An error's message, without the stack, which tells how the tool was called. */
const messageOf = (error: string) => error.split(/\n +at |Traceback \(most recent/, 1)[0];

function shrinkTool(tool: ToolFacts, error: string | undefined, needs: Needs): ToolFacts {
  const output = tool.output ?? (error === undefined ? undefined : messageOf(error));
  // The core reads some statuses in the result, such as an MCP tool's failure, and will see only its print.
  const { status } = asReported({
    name: "",
    input: "",
    output,
    status: error === undefined ? (tool.status ?? "ok") : "error",
  });
  if (status === "error" || status === "denied") tool.status = status;
  if (!needs.inputs) tool.input = shrinkInput(tool.input);
  tool.output = needs.results || output === undefined ? output : resultPrint(output);
  return tool;
}

/** How many tool calls are remembered to have a span. To forget one costs only the reading of a prompt. */
const REMEMBERED = 4096;

/** Returns the function that takes from a span the content that the policy does not need. */
export function createShrinker(needs: Needs): (traceId: string, span: Span) => void {
  const traceOfCall = new Map<unknown, string>();
  let hasPrompts = false;
  return (traceId, span) => {
    const { call, tool, error } = span;
    if (tool) shrinkTool(tool, error, needs);
    if (hasPrompts && tool?.callId) {
      if (traceOfCall.size === REMEMBERED) traceOfCall.clear();
      traceOfCall.set(tool.callId, traceId);
    }
    if (!call) return;
    if (!needs.replies) {
      call.text &&= "";
      call.reasoning = undefined;
    }
    if (call.asked && !needs.inputs) for (const asked of call.asked) asked.input = shrinkInput(asked.input);
    if (!call.prompt) return;
    hasPrompts = true;
    const results = readResults(call.prompt, (id) => traceOfCall.get(id) === traceId);
    if (results.length) call.results = results.map((result) => shrinkTool(result, undefined, needs));
  };
}
