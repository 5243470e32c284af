import { isObject } from "#core";
import { type Fields, fieldsOf, itemsOf, nameOf } from "#pricing";
import type { ToolFacts } from "./span.ts";
import { decoded, recorded } from "./values.ts";

function messageIn(value: unknown): Fields | undefined {
  const node = fieldsOf(value);
  const message = fieldsOf(node.kwargs ?? (node.type === "tool" ? node.data : undefined) ?? node);
  return "tool_call_id" in message && "content" in message ? message : undefined;
}

/** LangChain's `ToolMessage`: by itself, under `output`, or in the update of a `Command`. */
export function toolMessageIn(output: unknown): Fields | undefined {
  const value = typeof output === "string" && output.includes("tool_call_id") ? decoded(output) : output;
  if (!isObject(value)) return undefined;
  const inner = fieldsOf(value.output ?? value);
  return messageIn(inner) ?? messageIn(itemsOf(fieldsOf(inner.update).messages).at(-1));
}

/** How Python prints a `ToolMessage`. */
const PRINTED = /^content=(.*) name='[^']*'(?: id='[^']*')? tool_call_id='([^']*)'/s;

/** A tool's result without the message around it, whose ids are new each time. */
function readResult(output: unknown): ToolFacts {
  const message = toolMessageIn(output);
  if (message) {
    const { content, tool_call_id: id, status } = message;
    return { callId: nameOf(id), output: recorded(content), status: status === "error" ? status : undefined };
  }
  if (typeof output !== "string") return { output: recorded(output) };
  const [, content, callId] = (output.includes(" tool_call_id='") && PRINTED.exec(output)) || [];
  return { callId, output: recorded(content ?? (output.startsWith('"') ? decoded(output) : output)) };
}

export function readTool(name: unknown, callId: unknown, input: unknown, output: unknown): ToolFacts {
  const result = readResult(output);
  return {
    name: nameOf(name),
    callId: nameOf(callId) ?? result.callId,
    input: recorded(input),
    output: result.output,
    status: result.status,
  };
}
