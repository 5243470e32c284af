import { isObject } from "#core";
import { type Fields, fieldsOf, itemsOf, nameOf } from "#pricing";
import type { ToolFacts } from "./span.ts";
import { decoded, recorded } from "./values.ts";

// A tool call has no span if its arguments were invalid, if its tool is unknown, or if only the model's client is
// instrumented. Its result is then found at the end of the next prompt.

const RESULT_ID = /"(?:tool_call_id|tool_use_id|toolCallId|call_id|tool_call_response", ?"id)": ?"([^"]{1,200})"/g;
const ASSISTANT = '"assistant"';
const MENTIONS_TOOLS = /"(?:tool|function|\w+_call_(?:output|result)")/;

function mayLackSpan(tail: string, hasSpan: (id: string) => boolean): boolean {
  if (!MENTIONS_TOOLS.test(tail)) return false;
  RESULT_ID.lastIndex = 0;
  let found = RESULT_ID.exec(tail);
  if (!found) return true;
  while (found && hasSpan(found[1] as string)) found = RESULT_ID.exec(tail);
  return found !== null;
}

const LIST_OF_MESSAGES = /^(?:\{"(?:messages|input)": ?)?\[/;
const ROLE = /^\{"role": ?$/;

/**
 * Prompts are most of a trace, so one is parsed only if a look at its end leaves a doubt, and then from the model's last
 * message on. If that message lies inside another, the brackets do not match, and all is parsed.
 */
function parsedEnd(prompt: string, hasSpan: (id: string) => boolean): unknown {
  const at = Math.max(0, prompt.lastIndexOf(ASSISTANT));
  if (!mayLackSpan(prompt.slice(at), hasSpan)) return undefined;
  const start = prompt.lastIndexOf("{", at);
  const opening = ROLE.test(prompt.slice(start, at)) && LIST_OF_MESSAGES.exec(prompt)?.[0];
  const end = opening && decoded(opening + prompt.slice(start));
  return isObject(end) ? end : decoded(prompt);
}

function messagesOf(prompt: unknown): unknown[] {
  const { messages, input, contents } = fieldsOf(prompt);
  const list = Array.isArray(prompt) ? prompt : (messages ?? input ?? contents);
  // LangChain has a list for each prompt of a batch.
  return !Array.isArray(list) ? [] : Array.isArray(list[0]) ? list.flat() : list;
}

/** The words in which the AI SDK, LangChain and OpenAI's Agents report a failure, where a trace drops its flag. */
const FAILURE =
  /^(?:AI_\w+Error: |Error invoking tool |Error: \S+ is not a valid tool|An error occurred while (?:running the tool|parsing tool))/;
const ASKS_TO_FIX = "Please fix your mistakes.";

function resultOf(node: Fields, id: unknown, name: unknown, content: unknown): ToolFacts {
  // The AI SDK wraps a result in its type.
  const { type, value } = fieldsOf(content);
  const isWrapped = node.type === "tool-result" && value !== undefined;
  const output = recorded(isWrapped ? value : content);
  const isFlagged = node.is_error === true || node.isError === true || node.status === "error";
  const isSaid = typeof output === "string" && (FAILURE.test(output) || output.endsWith(ASKS_TO_FIX));
  const hasFailed = isFlagged || isSaid || (isWrapped && nameOf(type)?.startsWith("error-"));
  const status = type === "execution-denied" ? "denied" : hasFailed ? "error" : undefined;
  return { callId: nameOf(id), name: nameOf(name), output, status };
}

const RESULT = /^(?:tool[_-]result|tool_call_response|\w+_call_(?:output|result))$/;

function readPart(part: Fields): ToolFacts | undefined {
  const inner = part.functionResponse ?? part.function_response;
  if (isObject(inner)) return resultOf(inner, inner.id, inner.name, inner.response);
  if (!RESULT.test(nameOf(part.type) ?? "")) return undefined;
  const id = part.tool_use_id ?? part.toolCallId ?? part.call_id ?? part.callId ?? part.id;
  return resultOf(part, id, part.toolName ?? part.name, part.response ?? part.output ?? part.result ?? part.content);
}

const MODEL_ROLE = /^(?:assistant|model|ai|AIMessage(?:Chunk)?|function_call)$/;
const PERSON_ROLE = /^(?:user|human|system|developer)$/;

/** OpenLLMetry wraps a result's text in a part. */
function textIn(content: unknown): unknown {
  const [part, ...others] = itemsOf(content);
  return part?.type === "text" && !others.length ? part.content : undefined;
}

const unwrapped = (item: Fields) => fieldsOf(item.kwargs ?? item.data ?? item);

function isReply(item: Fields): boolean {
  const type = Array.isArray(item.id) ? item.id.at(-1) : item.type;
  return MODEL_ROLE.test(nameOf(unwrapped(item).role) ?? nameOf(type) ?? "");
}

function resultsIn(item: Fields): ToolFacts[] {
  const message = unwrapped(item);
  const role = nameOf(message.role);
  const content = message.content ?? message.parts;
  const parts = [message, ...itemsOf(content)].map(readPart).filter((result) => result !== undefined);
  if (parts.length || (message.tool_call_id === undefined && (!role || PERSON_ROLE.test(role)))) return parts;
  // Langfuse drops the id of LangChain's message, and gives the tool's name as its role.
  const name = message.name ?? (role === "tool" || role === "function" ? undefined : role);
  return [resultOf(message, message.tool_call_id, name, textIn(content) ?? content)];
}

/** The results that follow the model's last message in a prompt, but for those of calls that are known to have a span. */
export function readResults(prompt: unknown, hasSpan: (id: string) => boolean): ToolFacts[] {
  const messages = messagesOf(typeof prompt === "string" ? parsedEnd(prompt, hasSpan) : prompt);
  const lastReply = messages.findLastIndex((item) => isReply(fieldsOf(item)));
  const results: ToolFacts[] = [];
  for (const item of messages.slice(lastReply + 1)) {
    for (const result of resultsIn(fieldsOf(item))) {
      // With `previous_response_id`, a prompt has the results alone, and then each has an id.
      if (result.callId ? !hasSpan(result.callId as string) : lastReply >= 0) results.push(result);
    }
  }
  return results;
}
