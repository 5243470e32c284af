import { define, type StopCondition } from "./condition.ts";
import type { Reply } from "./reply.ts";
import type { Tracker } from "./rule.ts";

/** A stretch of up to `PERIOD` characters must fill `WINDOW`, which is looked at after every `STEP`. */
const WINDOW = 2400;
const PERIOD = 400;
const STEP = 250;

function isRepetition(window: string): boolean {
  const period = window.length < WINDOW ? -1 : window.indexOf(window.slice(0, -PERIOD), 1);
  if (period < 0 || !window.startsWith(window.slice(period))) return false;
  return !isData(window.slice(0, period));
}

const LITERALS = /\b(\d\w*|true|false|null|none|nil|nan)\b/gi;

/** Equal numbers in a list, or the empty rows of a table or a map. The stretch may begin in the middle of a word. */
function isData(stretch: string): boolean {
  const twice = stretch + stretch;
  const start = Math.max(0, stretch.search(/\W/));
  const whole = twice.slice(start, start + stretch.length);
  const rest = whole.replace(LITERALS, "");
  if (/\p{L}/u.test(rest)) return false;
  return rest !== whole || (rest.includes("\n") && /[!-~]/.test(rest));
}

/** Watches a text as it grows, at a fixed cost for each `STEP` of it. */
export class Repetition {
  #tail = "";
  #unread = 0;

  /** Whether the text has now become one short stretch, repeated. */
  add(more: string): boolean {
    this.#tail += more;
    this.#unread += more.length;
    if (this.#unread < STEP) return false;
    const found = repeats(this.#tail, this.#tail.length - this.#unread);
    this.#tail = this.#tail.slice(-WINDOW);
    this.#unread = 0;
    return found;
  }
}

/** Looks at the windows that end after `from`. */
function repeats(text: string, from = 0): boolean {
  for (let end = text.length; end >= WINDOW && end > from; end -= STEP) {
    if (isRepetition(text.slice(end - WINDOW, end))) return true;
  }
  return false;
}

/** A state has no reasoning, which would be a second copy of much text. */
const reasoningRepeats: Tracker = {
  key: "reasoningRepeats",
  fold: (before, { reply }) => (reply ? Number(repeats(reply.reasoning ?? "")) : (before ?? 0)),
};

/**
 * A limit: met when the latest reply's text or reasoning has become one short stretch, repeated over thousands of
 * characters. The AI SDK's guard cuts a stream there.
 *
 * @example
 * ```ts
 * import { replyRepeats } from "loopstop";
 *
 * replyRepeats().check({ response: "Let me check that. ".repeat(200) }); // true
 * ```
 */
export function replyRepeats(): StopCondition<Reply> {
  return define<Reply & { memory?: Record<string, unknown> }>({
    type: "reply_repeats",
    kind: "limit",
    data: {},
    trackers: [reasoningRepeats],
    test({ response, memory }) {
      const part = memory?.[reasoningRepeats.key] ? "reasoning" : repeats(response ?? "") && "text";
      return part && `the reply's ${part} repeats itself`;
    },
  });
}
