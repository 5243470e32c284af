import { type BaseMessage, RemoveMessage, ToolMessage } from "@langchain/core/messages";
import { textOf } from "#core";
import { asNote, type Exchange, exchangeAt, isReply } from "./turn.ts";

// Results for tool calls that no tool has answered.

function answer({ id, name }: { id?: string | undefined; name?: string | undefined }, content: string): ToolMessage {
  return new ToolMessage({ id: crypto.randomUUID(), tool_call_id: id ?? "", name, content, status: "error" });
}

/** No tools' node answers a call whose arguments were not JSON, and a provider rejects a call without a result. */
export function answersForMalformed({ reply, results }: Exchange): ToolMessage[] {
  const { output, model_provider: provider }: Record<string, unknown> = reply.response_metadata;
  const isChatCompletion = !output && (provider === "openai" || reply.additional_kwargs.tool_calls);
  // Beside a good call, a Chat Completions client leaves a malformed one out, so its result would answer nothing.
  if (isChatCompletion && reply.tool_calls?.length) return [];
  const open = (reply.invalid_tool_calls ?? []).filter(({ id }) => id && !results.has(id));
  return open.map((call) => answer(call, "Not run: the arguments were not valid JSON."));
}

/** Results for the calls that a stop keeps from running, or what is `known` of those whose node it has ended. */
export function answersForCutOff(
  { reply, results }: Exchange,
  reason: string,
  known?: Exchange["results"],
): ToolMessage[] {
  const open = (reply.tool_calls ?? []).filter(({ id }) => !results.has(id));
  return open.map((call) => {
    const { status, output } = known?.get(call.id) ?? {};
    if (!status) return asNote(answer(call, `Not run: the run was stopped (${reason}).`));
    const text = textOf(output instanceof Error ? String(output) : output);
    return Object.assign(answer(call, text), status === "ok" && { status: "success" });
  });
}

/**
 * An update that gives each call in a thread a result, since a provider refuses a history with an open one. It is
 * empty if all have one. `coming` are the ids that the next messages answer.
 */
export function answersForOpen(messages: readonly BaseMessage[], coming: readonly unknown[] = []): BaseMessage[] {
  const mended: BaseMessage[] = [];
  let answers: ToolMessage[] = [];
  for (const [at, message] of messages.entries()) {
    if (message.type !== "tool") mended.push(...answers.splice(0));
    mended.push(message);
    if (!isReply(message)) continue;
    const exchange = exchangeAt(messages, at);
    answers = [...answersForMalformed(exchange), ...answersForCutOff(exchange, "it broke off or was left")];
    answers = answers.filter(({ tool_call_id: id }) => !coming.includes(id));
  }
  if (mended.length === messages.length) return answers;
  return [new RemoveMessage({ id: "__remove_all__" }), ...mended, ...answers];
}
