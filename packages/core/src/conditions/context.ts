import { textOf } from "../size/prompt.ts";
import { amount, isAmount } from "../validate.ts";
import { define, type StopCondition } from "./condition.ts";
import { type Form, numeric } from "./form.ts";
import type { Reply } from "./reply.ts";
import { measured, type Tracker } from "./rule.ts";
import type { Remembered } from "./tools.ts";

/** Between English prose, at about 5, and JSON, at about 2.3. */
const CHARACTERS_A_TOKEN = 3.5;
/** Providers scale an image down, so its bytes say nothing of its tokens. */
const FILE_TOKENS = 1500;
const BASE64 = /[\w+/]+/g;
const FILE_LENGTH = 10_000;
const WIDE = /[\u0800-\uffff]+/g;

function tokensOf(output: unknown): number {
  const text = textOf(output);
  const narrow = text.replace(WIDE, "").length;
  // Where a result is one text, the model reads it as text, whatever it holds.
  const mayHoldFiles = typeof output !== "string" && /"(image|media|file|audio)[\w-]*"/.test(text);
  const files = mayHoldFiles ? (text.match(BASE64) ?? []).filter(({ length }) => length >= FILE_LENGTH) : [];
  const letters = files.reduce((rest, { length }) => rest - length, narrow);
  // A character of Chinese, Japanese or Korean is about a token.
  return files.length * FILE_TOKENS + text.length - narrow + Math.ceil(letters / CHARACTERS_A_TOKEN);
}

/** `null` if the latest call's usage is not known. */
const contextTokens: Tracker = {
  key: "context",
  fold(before = 0, { calls, reply }) {
    const known = reply ? reply.tokens : before;
    if (!isAmount(known)) return null;
    return calls.reduce((sum, { output, providerRun }) => sum + (providerRun ? 0 : tokensOf(output)), known);
  },
};

/**
 * A limit: met when the next prompt would be larger than `tokens`. That is the latest call's input and output, and an
 * estimate of the tool results since.
 *
 * @example
 * ```ts
 * import { contextExceeds } from "loopstop";
 *
 * const stop = contextExceeds(150_000);
 * ```
 */
export function contextExceeds(tokens: number): StopCondition<Remembered> {
  amount(tokens, "contextExceeds: tokens");
  const test = (next: number) =>
    next > tokens && `the next prompt, of about ${next} tokens, exceeds the limit of ${tokens}`;
  return define<Remembered & Reply>({
    type: "context_exceeds",
    kind: "limit",
    data: { tokens },
    trackers: [contextTokens],
    // Reading the reply keeps this from being judged on resumed totals alone, whose history may have been shortened.
    test: ({ memory, response: _read }) =>
      measured(memory?.context === null ? "context" : "memory", memory?.context, test),
  });
}

export const contextExceedsForm: Form = (field) => contextExceeds(field("tokens", numeric(amount)));
