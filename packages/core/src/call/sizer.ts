import type { Account } from "../budget/account.ts";
import { readNotes, writeNote } from "../budget/notes.ts";
import { type Anchor, type Bound, boundInput, HistoryReader, linkedTokens, type Prompt } from "../size/index.ts";
import { type Count, fromNote, noteNames, reachOf, toNote } from "../size/note.ts";
import type { CallFacts, Describe } from "./facts.ts";

/** The bound on a smaller prompt is too little money to be worth a note. */
const NOTED_TOKENS = 1000;
/** A run's first count is noted, and then each that has grown by this much, so noting takes linear time. */
const GROWTH = 1.1;
/** How many notes are checked. More than one fits only after an edit. */
const MAX_TRIES = 3;

export interface InputBound {
  /** The most input tokens that the call can be billed for. */
  tokens: number;
  /** As many as it will probably have. */
  likely: number;
  /** Takes what the provider counted for this call, to bound the next. It never rejects. */
  learn(reported: number): Promise<void> | undefined;
}

const NO_INPUT: InputBound = { tokens: 0, likely: 0, learn: () => undefined };

/** Bounds the input of each call in one conversation, from what the provider counted for the call before. */
export class Sizer {
  #reader: HistoryReader | undefined;
  #last: Count | undefined;
  #noted: Anchor | undefined;
  #unsized: { describe: Describe; reported: number } | undefined;

  /** Keeps a call that nobody had reason to size, in case the next one breaks off. */
  keepUnsized(describe: Describe, reported: number): void {
    this.#unsized = { describe, reported };
  }

  describe(describe: Describe): ReturnType<Describe> {
    this.#reader ??= new HistoryReader();
    return describe(this.#reader);
  }

  /** Lets go of the conversation's content. */
  forget(): void {
    this.#unsized = undefined;
    this.#reader = undefined;
  }

  /** Counts go on to later requests in the notes of `account`. */
  async bound({ size }: CallFacts, account?: Account, signal?: AbortSignal): Promise<InputBound> {
    const unsized = this.#unsized;
    this.#unsized = undefined;
    if (unsized) await (await this.bound(await this.describe(unsized.describe))).learn(unsized.reported);
    if (!size) return NO_INPUT;
    const { prompt } = size;
    const own = boundInput(prompt, this.#last?.anchor);
    const isNew = !own.known;
    const earlier =
      account && isNew && own.tokens > NOTED_TOKENS ? await boundFromNotes(account, prompt, own, signal) : undefined;
    const { tokens, known, anchorAt, share = this.#last?.share ?? 1 } = { ...own, ...earlier };
    return {
      tokens,
      likely: known + Math.ceil((tokens - known) * share),
      learn: (reported) => {
        const anchor = anchorAt(reported);
        const count = { anchor, share: Math.min(1, Math.max(0, (reported - known) / (tokens - known))) };
        this.#last = count;
        if (!account || !this.#isDue(anchor, isNew)) return undefined;
        this.#noted = anchor;
        return toNote(prompt, count)
          .then(({ name, text }) => writeNote(account, name, text))
          .catch(() => {});
      },
    };
  }

  #isDue({ tokens, length }: Anchor, isNew: boolean): boolean {
    const noted = isNew ? undefined : this.#noted;
    if (tokens < NOTED_TOKENS || !length) return false;
    return !noted || tokens > noted.tokens * GROWTH || length >= noted.length + reachOf(noted.length) / 2;
  }
}

/** The bound from what an earlier request has noted of this history. */
async function boundFromNotes(account: Account, prompt: Prompt, fresh: Bound, signal: AbortSignal | undefined) {
  const now = fresh.anchorAt(0);
  const notes = now.length ? await readNotes(account, noteNames(now, fresh.digests), signal) : [];
  for (const note of notes.slice(0, MAX_TRIES)) {
    const count = await fromNote(note, prompt, now, fresh.digests);
    if (!count) continue;
    const bound = boundInput(prompt, count.anchor);
    const tokens = bound.tokens + linkedTokens(prompt.messages.slice(0, count.anchor.length), prompt.model);
    if (tokens < fresh.tokens) return { ...bound, tokens, share: count.share };
  }
  return undefined;
}
