import { LoopstopError } from "loopstop";
import { type Fields, fieldsOf, itemsOf } from "./values.ts";

// A framework's usage can pass for a provider's and mean something else: the AI SDK's `inputTokens` includes the cache,
// and Bedrock's leaves it out. These test for keys before they read any, since a getter may consume a stream.

const has = (value: unknown, ...keys: string[]) => keys.some((key) => key in fieldsOf(value));

const isAiSdkUsage = (usage: unknown) =>
  has(usage, "inputTokenDetails", "outputTokenDetails") || has(fieldsOf(usage).inputTokens, "total");

const isOfAiSdk = (value: Fields) =>
  has(value, "totalUsage", "fullStream") || [value, value.usage, itemsOf(value.steps)[0]?.usage].some(isAiSdkUsage);

/** OpenAI's Realtime API has `input_token_details` too, with other keys. */
const isLangChainUsage = (usage: unknown) => has(fieldsOf(usage).input_token_details, "cache_read", "cache_creation");

const isLangChainMessage = (value: unknown) =>
  has(value, "response_metadata", "lc") || has(fieldsOf(value).data, "response_metadata");

const isOfLangChain = (value: Fields) =>
  has(value, "llmOutput", "tokenUsage", "model_provider") ||
  [value, itemsOf(value.messages).at(-1)].some(isLangChainMessage) ||
  [value, value.usage].some(isLangChainUsage);

/** Keys that Bedrock does not have, beside the one that it is known by. */
const isOfOtherFramework = ({ usage }: Fields) =>
  has(usage, "inputTokens") &&
  has(usage, "inputTokensDetails", "cachedInputTokens", "reasoningTokens", "cachedContentTokens", "thoughtsTokens");

const FOREIGN: [is: (value: Fields) => boolean, problem: string][] = [
  [
    isOfAiSdk,
    "a result, a step or usage of the AI SDK, which counts tokens in its own way; " +
      'use stopWhen from "loopstop/ai-sdk", and read `totals` of `await when.outcome(result)`',
  ],
  [
    isOfLangChain,
    "a message, a result or usage of LangChain, which counts tokens in its own way; " +
      'price the messages with `turnsOf(messages)` from "loopstop/langchain"',
  ],
  [
    isOfOtherFramework,
    "a framework's usage, which counts tokens in its own way; " +
      "pass the body that the provider sent, or give `inputTokens`, `outputTokens` and `costUsd` to the run yourself",
  ],
  [(value) => Symbol.asyncIterator in value, "a stream; collect its events in a list, and pass that"],
];

/** Throws if a body, or an item in a list of events, is not what a provider sent. */
export function refuseForeign(body: unknown, where: string): void {
  const values = Array.isArray(body) ? itemsOf(body) : [fieldsOf(body)];
  const problem = FOREIGN.find(([is]) => values.some(is))?.[1];
  if (problem) throw new LoopstopError(`${where} must be a provider's own response, but got ${problem}`);
}
