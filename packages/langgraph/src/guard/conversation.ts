import { BaseMessage, HumanMessage } from "@langchain/core/messages";
import { Command, isCommand } from "@langchain/langgraph";
import { isObject } from "#core";
import { answersForOpen, fieldsOf, itemsOf } from "#langchain";
import type { Config } from "../invocation.ts";
import { messagesIn } from "../state.ts";
import type { Graph } from "./graph.ts";

/** The messages in a graph's state, and their key. */
export interface Conversation {
  key: string;
  messages: readonly BaseMessage[];
  /** The last of them that are results which a new request would drop, since their step has not ended. */
  unsaved?: readonly BaseMessage[] | undefined;
}

/** Whether a write to the key adds to its list. To any other, our results would take the place of the history. */
function isJoined({ channels }: Graph, key: string): boolean {
  const { operator } = fieldsOf(channels?.[key]);
  const [one, other] = ["a", "b"].map((id) => [new HumanMessage({ id, content: "" })]);
  return typeof operator === "function" && operator(one, other)?.length === 2;
}

/** Under `messages`, or else under the first key that has any. */
export function conversationIn(graph: Graph, state: unknown): Conversation {
  const keys = isObject(state) && !("messages" in state) && !Array.isArray(state) ? Object.keys(state) : [];
  const isTheirs = (key: string) => BaseMessage.isInstance(messagesIn(state, key).at(-1)) && isJoined(graph, key);
  const key = keys.find(isTheirs) ?? "messages";
  return { key, messages: messagesIn(state, key) };
}

/** Whether the last message asks for tools, or is a tool's result. */
export function endsInTools(messages: readonly BaseMessage[]): boolean {
  const { type, tool_calls: calls } = fieldsOf(messages.at(-1));
  return type === "tool" || itemsOf(calls).length > 0;
}

/**
 * A thread's state shows the writes of a step that has paused, failed or lost its checkpoint. A new request drops them,
 * so only the results are kept whose calls the checkpoint has.
 */
export async function withUnsaved(graph: Graph, checkpoint: Config, shown: Conversation): Promise<Conversation> {
  const saved = messagesIn((await graph.getState(checkpoint)).values, shown.key);
  const asked = saved.flatMap((message) => itemsOf(fieldsOf(message).tool_calls)).map(({ id }) => id);
  const isResult = (message: BaseMessage) => message.type === "tool" && asked.includes(fieldsOf(message).tool_call_id);
  const unsaved = shown.messages.slice(saved.length).filter(isResult);
  return { key: shown.key, messages: [...saved, ...unsaved], unsaved };
}

export function hasUserMessage(update: unknown): boolean {
  const written = Object.values(Object(update)).flat(2).map(fieldsOf);
  return written.some(({ type, role }) => /^(human|user)$/.test(String(role ?? type)));
}

/** The same request, which first gives results to the calls that the thread has left open. */
export function withAnswers(input: unknown, conversation: Conversation): unknown {
  if (isCommand(input)) {
    const { goto, graph, resume } = input;
    const given = Array.isArray(input.update) ? Object.fromEntries(input.update) : (input.update ?? {});
    const update = withAnswers(given, conversation) as Record<string, unknown>;
    return update === given ? input : new Command({ update, goto, graph, resume });
  }
  if (!isObject(input) || Array.isArray(input)) return input;
  const { key, messages, unsaved = [] } = conversation;
  const coming: unknown[] = [input[key] ?? []].flat();
  const answered = coming.map((message) => fieldsOf(message).tool_call_id);
  const kept = unsaved.filter((message) => !answered.includes(fieldsOf(message).tool_call_id));
  const answers = [...kept, ...answersForOpen(messages, answered)];
  return answers.length ? { ...input, [key]: [...answers, ...coming] } : input;
}
