import { type Anchor, boundInput } from "../size/index.ts";
import type { CallFacts, Describe } from "./facts.ts";

export interface InputBound {
  /** The most input tokens that the call can be billed for. */
  tokens: number;
  /** As many as it will probably have. */
  likely: number;
  /** Takes what the provider counted for this call, to bound the next. */
  learn(reported: number): void;
}

/** Bounds the input of each call in one conversation, from what the provider counted for the call before. */
export class Sizer {
  anchor: Anchor | undefined;
  /** The share of the last bound on new input that turned out to be real. */
  share: number | undefined;
  #unsized: { describe: Describe; reported: number } | undefined;

  /** Keeps a call that nobody had reason to size, in case the next one breaks off. */
  note(describe: Describe, reported: number): void {
    this.#unsized = { describe, reported };
  }

  forget(): void {
    this.#unsized = undefined;
  }

  async bound(facts: CallFacts): Promise<InputBound> {
    const last = this.#unsized;
    this.forget();
    if (last) this.#bound(await last.describe()).learn(last.reported);
    return this.#bound(facts);
  }

  #bound({ size }: CallFacts): InputBound {
    if (!size) return { tokens: 0, likely: 0, learn() {} };
    const { tokens, known, anchorAt } = boundInput(size.prompt, this.anchor);
    return {
      tokens,
      likely: known + Math.ceil((tokens - known) * (this.share ?? 1)),
      learn: (reported) => {
        this.anchor = anchorAt(reported);
        this.share = Math.min(1, Math.max(0, (reported - known) / (tokens - known)));
      },
    };
  }
}
