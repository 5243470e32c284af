import type { BaseMessage } from "@langchain/core/messages";
import type { Usage } from "loopstop";
import { fingerprint, textOf } from "#core";
import { hintOfModel, type Pricer, quoteForHint } from "#langchain";

// A summariser that runs in a node of its own is out of any middleware's sight. Its summary is not.

const CHARACTERS_A_TOKEN = 3;
/** The instructions around the messages. */
const PROMPT_TOKENS = 400;
/** What LangChain's summariser reads at most, unless it is told otherwise. */
const DEFAULT_INPUT = 4000;

/** The summary that a history begins with. Its text and its id may be an earlier one's, but not the message after it. */
export function summaryIn(
  messages: readonly BaseMessage[],
): { message: BaseMessage; fingerprint?: number } | undefined {
  const at = messages.slice(0, 2).findIndex(({ additional_kwargs: extra }) => extra?.lc_source === "summarization");
  const message = messages[at];
  return message && { message, fingerprint: fingerprint([message.text, messages[at + 1]?.id]) };
}

const tokensOf = (message: BaseMessage): number =>
  Math.ceil(textOf([message.content, Reflect.get(message, "tool_calls")]).length / CHARACTERS_A_TOKEN);

/** What it cost to put `summary` in place of those messages, at the price of the agent's own model. */
export function estimateSummary(
  summary: BaseMessage,
  replaced: readonly BaseMessage[],
  model: object | string,
  pricer: Pricer,
): Usage {
  const inputTokens = PROMPT_TOKENS + (replaced.reduce((sum, one) => sum + tokensOf(one), 0) || DEFAULT_INPUT);
  const outputTokens = tokensOf(summary);
  const costUsd = quoteForHint(pricer, hintOfModel(model)).quote?.(inputTokens, outputTokens);
  return { inputTokens, outputTokens, costUsd, estimated: true };
}
