import { Repetition } from "../conditions/repeats.ts";
import { ruleOnTotals } from "../run/between-turns.ts";
import { sufficient } from "../run/rules.ts";
import type { Run } from "../run/run.ts";
import type { Turn } from "../types.ts";

/** Reads a reply as it is streamed, for `replyRepeats`. */
export class ReplyCutter {
  /** The reply as far as it got, once it has been found to repeat itself. */
  reply: Turn | undefined;
  readonly #seen = { text: "", reasoning: "" };
  readonly #watching = { text: new Repetition(), reasoning: new Repetition() };

  /** Nothing unless repetition alone would end the run. */
  static of({ policy, state }: Run): ReplyCutter | undefined {
    const cuts = sufficient(ruleOnTotals(policy, state)).some(({ type }) => type === "reply_repeats");
    return cuts ? new ReplyCutter() : undefined;
  }

  get reason(): unknown {
    return new DOMException("the reply repeats itself", "AbortError");
  }

  /** Whether the reply is to be cut here. */
  add(part: "text" | "reasoning", more: string): boolean {
    this.#seen[part] += more;
    if (this.#watching[part].add(more)) this.reply ??= { ...this.#seen, finishReason: "other" };
    return this.reply !== undefined;
  }
}
