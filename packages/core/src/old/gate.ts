import { accountOf, type Budget } from "../budget/budget.ts";
import { claimFrom } from "../budget/claim.ts";
import { LoopstopError } from "../error.ts";
import { dollars } from "../money.ts";
import { warn } from "../run/notify.ts";
import { type Anchor, boundInput, type CallSize } from "../size/index.ts";
import type { Usage } from "../types.ts";
import { show } from "../validate.ts";
import { wasRefused } from "./refusal.ts";
import type { Run } from "./run.ts";

/** A model call that is about to be made. */
export interface Call {
  model: string | undefined;
  size: CallSize;
  /** The most that a call of at most that many tokens can cost. Absent if the model has no price. */
  quote: ((inputTokens: number, outputTokens: number) => number) | undefined;
  canLower: boolean;
  /** For a last answer: there is a smaller call to try if this one does not fit, so the run is not to end yet. */
  hasFallback?: boolean;
  signal?: AbortSignal | undefined;
}

/** Leave to make one call. Neither method rejects, and only the first use of either counts. */
export interface Ticket {
  /** The output limit to send, if the call's own does not fit. */
  loweredTo: number | undefined;
  settle(usage: Usage): Promise<void>;
  fail(error: unknown): Promise<void>;
}

/** What a gate carries from call to call. Plain JSON, for adapters that keep it in a checkpoint. */
export interface Purse {
  anchor?: Anchor;
  /** The share of the last bound on new input that turned out to be real. */
  share?: number;
  /** The id of the money that is kept back for a last answer. */
  spare?: string | undefined;
}

/** A reply shorter than this is seldom worth its input. */
const OUTPUT_FLOOR = 256;
/** What is kept back for a last answer beside the input so far: its length, and room for the latest results. */
const ANSWER_TOKENS = 1024;
const RESULT_TOKENS = 2048;

/** Stands between one run and a budget: it reserves each call's worst case, and stops the run when that cannot fit. */
export class Gate {
  readonly purse: Purse;
  readonly #run: Run;
  readonly #budget: Budget;
  #released: Promise<void> | undefined;
  #stopListening: (() => void) | undefined;

  constructor(run: Run, budget: Budget, purse: Purse = {}) {
    this.purse = { ...purse };
    this.#run = run;
    this.#budget = budget;
    run.onFinish = () => void this.release();
  }

  /** Without a ticket the call must not be made, and the run's `next` says what to do instead. */
  async admit(call: Call): Promise<Ticket | undefined> {
    const run = this.#run;
    const input = boundInput(call.size.prompt, this.purse.anchor);
    const { most, least, needs, spareUsd } = this.#plan(call, input);
    const spare = run.policy.options.wrapUp && { id: this.purse.spare ?? crypto.randomUUID(), usd: spareUsd };
    const request = { leastUsd: needs(least), mostUsd: needs(most), spare: spare || undefined, signal: call.signal };

    // Even a claim that fails may have reached the store.
    if (spare) this.purse.spare = spare.id;
    let hold: Awaited<ReturnType<typeof claimFrom>>;
    try {
      hold = await claimFrom(accountOf(this.#budget), request);
    } catch (error) {
      void this.release();
      call.signal?.throwIfAborted();
      if (!LoopstopError.isInstance(error)) throw error;
      run.halt("budget", `no call was made: ${error.message}`);
      run.finish();
      return undefined;
    }
    if (!hold) {
      const cost = dollars(request.leastUsd + spareUsd);
      const what = spareUsd ? "the next call and a last answer, which" : "the next call, which";
      if (run.stopped && !call.hasFallback) run.finish();
      else run.halt("budget", `too little of the budget is left for ${what} may cost ${cost}`);
      return undefined;
    }

    const { usd } = hold;
    const limit = largest(least, most, (tokens) => needs(tokens) <= usd);
    if (!spareUsd) this.purse.spare = undefined;
    run.lowered = limit < most;

    let charged: Promise<void> | undefined;
    const charge = (cost: number): Promise<void> => {
      if (!this.purse.spare) stopListening();
      charged ??= hold.settle(cost).catch(unsettled);
      return charged;
    };
    const fail = async (error: unknown): Promise<void> => {
      await Promise.all([charge(wasRefused(error) ? 0 : usd), this.release()]);
    };
    // After an abort, in a stream or in a tool, the framework may never come back to us.
    const onAbort = () => void fail(undefined);
    const stopListening = () => call.signal?.removeEventListener("abort", onAbort);
    call.signal?.addEventListener("abort", onAbort);
    this.#stopListening?.();
    this.#stopListening = () => charged && stopListening();
    return {
      loweredTo: run.lowered ? limit : undefined,
      fail,
      settle: ({ costUsd, inputTokens }) => {
        if (inputTokens) {
          const share = (inputTokens - input.known) / (input.tokens - input.known);
          Object.assign(this.purse, { anchor: input.anchorAt(inputTokens), share: Math.min(1, Math.max(0, share)) });
        }
        return charge(costUsd ?? usd);
      },
    };
  }

  /** Gives back what was kept for a last answer. */
  async release(): Promise<void> {
    const { spare } = this.purse;
    this.purse.spare = undefined;
    this.#stopListening?.();
    if (spare) this.#released = accountOf(this.#budget).release(spare).catch(unsettled);
    await this.#released;
  }

  /** The range of output limits, what a call with each must reserve, and what to keep back beside that. */
  #plan({ model, size, quote, canLower }: Call, { tokens, known }: ReturnType<typeof boundInput>) {
    const { outputLimit: most, minOutput } = size;
    if (!quote) {
      throw new LoopstopError(`a budget needs the model's price, and ${show(model)} has none; give it in \`prices\``);
    }
    if (most === undefined) {
      const fix = "set maxOutputTokens (AI SDK) or the model's maxTokens (LangChain)";
      throw new LoopstopError(`a budget needs an output limit on the call, or its cost has no bound; ${fix}`);
    }
    const atMost = (tokens: number) => Math.min(most, Math.max(tokens, minOutput));
    const least = canLower ? atMost(OUTPUT_FLOOR) : most;
    const cost = (inputTokens: number, output: number) =>
      quote(inputTokens, (output + size.extraOutput) * size.replies);

    // The last answer reads what this call really sends, which is seldom as much as its bound.
    const likely = known + Math.ceil((tokens - known) * (this.purse.share ?? 1));
    const wrapsUp = this.#run.policy.options.wrapUp && !this.#run.stopped;
    const spareUsd = wrapsUp ? cost(likely + RESULT_TOKENS, canLower ? atMost(ANSWER_TOKENS) : most) : 0;
    return { most, least, spareUsd, needs: (output: number) => cost(tokens, output) };
  }
}

/** The largest whole number from `low` to `high` that fits. `low` is known to. */
function largest(low: number, high: number, fits: (value: number) => boolean): number {
  if (low >= high || fits(high)) return high;
  const middle = Math.ceil((low + high) / 2);
  return fits(middle) ? largest(middle, high - 1, fits) : largest(low, middle - 1, fits);
}

/** The reply is paid for, so it must reach the user. The store closes the hold by itself once that expires. */
function unsettled(error: unknown): void {
  warn("a hold on the budget could not be settled", error);
}
