// Reads request settings in the providers' own words, which the frameworks pass through.

import { isObject } from "../validate.ts";
import { textOf } from "./prompt.ts";

/** The first of these values that is a count of tokens. Clients use -1 and null for "none". */
export function tokensIn(...values: unknown[]): number | undefined {
  return values.find((value): value is number => typeof value === "number" && value > 0 && value < Infinity);
}

function largest(settings: unknown, keys: string[]): number | undefined {
  return isObject(settings) ? tokensIn(Math.max(...keys.map((key) => tokensIn(settings[key]) ?? 0))) : undefined;
}

/** The output limit. Of two, the provider may heed either. */
export function limitIn(settings: unknown): number | undefined {
  return largest(settings, [
    "max_tokens",
    "max_completion_tokens",
    "max_output_tokens",
    "maxTokens",
    "maxCompletionTokens",
    "maxOutputTokens",
    "num_predict",
  ]);
}

export function repliesIn(settings: unknown): number {
  return largest(settings, ["n", "best_of", "candidateCount"]) ?? 1;
}

/** Anthropic and OpenRouter refuse a limit that is not above the thinking budget inside it. */
export function minOutputOf(settings: unknown): number {
  if (!isObject(settings)) return 0;
  const budget = largest(settings.thinking, ["budget_tokens"]) ?? limitIn(settings.reasoning);
  return budget === undefined ? 0 : budget + 1;
}

/** The settings by which a provider drops parts of a history, or reads its images in more detail. */
export function inputSettings(settings: object): string {
  const matters = /thinking|reasoning|resolution|context_?management|truncation|systemMessageMode/i;
  return Object.entries(settings)
    .flatMap(([key, value]) => (value != null && matters.test(key) ? key + textOf(value) : []))
    .join();
}

/** xAI applies the limit to the visible reply alone. Nothing caps its reasoning, so this is an allowance, not a bound. */
export function unlimitedThinking(model: string): number {
  return /grok-(?!2)(?!.*non-reasoning)/.test(model) ? 32_000 : 0;
}

/** These scale an image down, and drop their reasoning once the user speaks again. */
export const BEFORE_GPT_5_6 = /\b(o\d|gpt-4|gpt-5(?![.-]([6-9]|\d\d)\b))/;
/** What one reply's reasoning counts as if the call has no output limit to go by. An allowance, not a bound. */
const UNLIMITED_REASONING = 8000;

/**
 * The tokens of reasoning that OpenAI may put back for the message at an index. That is all earlier reasoning, or that
 * since the user last spoke, by the model and the request's `context`. The latest reply's counts in any case.
 * `lastOf` gives the index of a role's last message.
 */
export function reasoningSentBack(
  model: string,
  context: unknown,
  lastOf: (role: "user" | "assistant") => number,
  outputLimit: number | undefined,
): (index: number) => number {
  const keepsAll = context === "all_turns" || !(context === "current_turn" || BEFORE_GPT_5_6.test(model));
  let from = keepsAll ? 0 : undefined;
  return (index) => {
    from ??= Math.min(lastOf("user"), lastOf("assistant"));
    return index >= from ? (outputLimit || UNLIMITED_REASONING) + unlimitedThinking(model) : 0;
  };
}
