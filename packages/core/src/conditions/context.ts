import { textOf } from "../size/prompt.ts";
import { amount, isAmount, isObject } from "../validate.ts";
import { define, type StopCondition } from "./condition.ts";
import { type Form, numeric } from "./form.ts";
import type { Reply } from "./reply.ts";
import { measured, type Tracker } from "./rule.ts";
import type { Remembered } from "./tools.ts";

/** Between English prose, at about 5, and JSON, at about 2.3. */
const CHARACTERS_A_TOKEN = 3.5;
/** Providers scale an image down, so its bytes say nothing of its tokens. */
const FILE_TOKENS = 1500;
const FILE_LENGTH = 10_000;
const BASE64 = /^(data:[^,]*,)?[\w+/=]*$/;
const WIDE = /[\u0800-\uffff]+/g;

function tokensOfText(text: string): number {
  // A character of Chinese, Japanese or Korean is about a token.
  const narrow = text.replace(WIDE, "").length;
  return text.length - narrow + Math.ceil(narrow / CHARACTERS_A_TOKEN);
}

/** A block of content with its data inline, in any framework's shape. */
function isFile(block: unknown): boolean {
  if (!isObject(block) || !/^(image|media|file|audio|video|document)/.test(String(block.type))) return false;
  const fields = Object.values(block).flatMap((one) =>
    isObject(one) && !ArrayBuffer.isView(one) ? Object.values(one) : [one],
  );
  const isInline = (one: unknown) =>
    typeof one === "string" && one.length >= FILE_LENGTH && BASE64.test(one.slice(0, FILE_LENGTH));
  return fields.some((one) => ArrayBuffer.isView(one) || isInline(one));
}

function tokensOf(result: unknown): number {
  const blocks = isObject(result) && Array.isArray(result.content) ? result.content : result;
  if (!Array.isArray(blocks) || !blocks.some(isFile)) return tokensOfText(textOf(result));
  return blocks.reduce((sum, block) => sum + (isFile(block) ? FILE_TOKENS : tokensOfText(textOf(block))), 0);
}

/** `null` if the latest call's usage is not known. */
const contextTokens: Tracker = {
  key: "context",
  fold(before = 0, { calls, reply }) {
    const known = reply ? reply.tokens : before;
    if (!isAmount(known)) return null;
    const results = reply?.shown ?? calls.flatMap(({ output, providerRun }) => (providerRun ? [] : [output]));
    return results.reduce((sum: number, result) => sum + tokensOf(result), known);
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
