import type { Account } from "../budget/account.ts";
import type { Waiting } from "../budget/acquire.ts";
import { claimFrom, type Hold } from "../budget/claim.ts";
import { toUnits } from "../budget/units.ts";
import { LoopstopError } from "../error.ts";
import { dollars } from "../money.ts";
import { warn } from "../run/notify.ts";
import { billableOutput, UNKNOWN_OUTPUT } from "./estimate.ts";
import type { CallFacts } from "./facts.ts";
import type { InputBound } from "./sizer.ts";

/** A reply shorter than this is seldom worth its input. */
const OUTPUT_FLOOR = 256;
/** A limit that every model takes, for a call that had none. */
const SAFE_LIMIT = 8192;
/** What is kept back for a last answer beside the input so far: its length, and room for the latest results. */
const ANSWER_TOKENS = 1024;
const RESULT_TOKENS = 2048;

/** Money that a run keeps back for its last answer. The call that is that answer uses it up. */
export interface Spare {
  id: string;
  account: Account;
  isUsed: boolean;
  /** Whether that answer can be given a lower output limit. */
  canLower?: boolean | undefined;
}

export interface Need extends Waiting {
  facts: CallFacts & { quote: NonNullable<CallFacts["quote"]> };
  input: Pick<InputBound, "tokens" | "likely">;
  spare?: Spare | undefined;
}

/** A call that one ledger would not hold. */
export interface Shortfall {
  account: Account;
  name: "budget" | "budget_unavailable";
  message: string;
  /** The call might have fitted without what was to be kept back. */
  withSpare?: boolean;
}

/** Each ledger once, under the lowest cap that names it, and in an order of its own, so that no two calls deadlock. */
export function ledgersOf(accounts: readonly Account[]): Account[] {
  return accounts
    .toSorted((a, b) => (a.ledger === b.ledger ? Number(a.terms.limit - b.terms.limit) : a.ledger < b.ledger ? -1 : 1))
    .filter((account, index, all) => all.findIndex((other) => other.sharesWith(account)) === index);
}

/** One call's worst case, held on all of its ledgers or on none. */
export class Holds {
  readonly accounts: readonly Account[];
  /** The most that is charged unless the provider reports more. */
  usd = Infinity;
  /** The output limit to send, if the call's own does not fit. */
  loweredTo: number | undefined;
  readonly #holds: Hold[] = [];

  private constructor(accounts: readonly Account[]) {
    this.accounts = accounts;
  }

  /** Rejects only with the signal's reason. */
  static async take(accounts: readonly Account[], need: Need): Promise<Holds | Shortfall> {
    const holds = new Holds(accounts);
    try {
      const shortfall = await holds.#take(need);
      if (shortfall) await holds.settle(0);
      return shortfall ?? holds;
    } catch (error) {
      await holds.settle(0);
      throw error;
    }
  }

  async #take({ facts, input, spare, ...waiting }: Need): Promise<Shortfall | undefined> {
    const { outputLimit, minOutput = 0 } = facts.size ?? {};
    const most = outputLimit ?? UNKNOWN_OUTPUT;
    // A call that has no limit takes all that is free, if that is less than its allowance.
    const atMost = (tokens: number, canLower = facts.canLower) =>
      canLower || !outputLimit ? Math.min(most, Math.max(tokens, minOutput)) : most;
    const cost = (output: number, inputTokens = input.tokens) =>
      facts.quote(inputTokens, billableOutput(facts, output));
    const least = atMost(OUTPUT_FLOOR);
    const leastUsd = cost(least);
    const id = this.accounts[0]?.newHoldId();
    this.usd = cost(most);

    for (const account of this.accounts) {
      const own = spare?.account.sharesWith(account) ? spare : undefined;
      // The last answer reads what this call really sends, which is seldom as much as its bound.
      const spareUsd = own && !own.isUsed ? cost(atMost(ANSWER_TOKENS, own.canLower), input.likely + RESULT_TOKENS) : 0;
      let hold: Hold | undefined;
      try {
        const kept = own && { id: own.id, usd: spareUsd };
        hold = await claimFrom(account, { id, leastUsd, mostUsd: this.usd, spare: kept, ...waiting });
      } catch (error) {
        waiting.signal?.throwIfAborted();
        if (!LoopstopError.isInstance(error)) throw error;
        // A store's error may hold its address and password, so it goes to the log alone.
        warn("no call was made", error);
        return { account, name: "budget_unavailable", message: "no call was made: the budget's store did not answer" };
      }
      if (!hold) {
        const what = spareUsd ? "the next call and a last answer, which" : "the next call, which";
        const message = `too little of the budget is left for ${what} may cost ${dollars(leastUsd + spareUsd)}`;
        return { account, name: "budget", message, withSpare: spareUsd > 0 };
      }
      this.#holds.push(hold);
      this.usd = Math.max(leastUsd, Math.min(this.usd, hold.usd));
    }
    const fits = largest(least, most, (tokens) => cost(tokens) <= this.usd);
    if (fits < most && facts.canLower)
      this.loweredTo = outputLimit ? fits : Math.max(least, Math.min(fits, SAFE_LIMIT));
    return undefined;
  }

  async settle(usd: number): Promise<void> {
    await Promise.all(this.#holds.map((hold) => hold.settle(usd).catch(unsettled)));
  }
}

/** Charges money that was not held. */
export async function charge(accounts: readonly Account[], usd: number): Promise<void> {
  if (usd > 0) await Promise.all(accounts.map((account) => account.charge(toUnits(usd)).catch(unsettled)));
}

/** The largest whole number from `low` to `high` that fits. `low` is known to. */
function largest(low: number, high: number, fits: (value: number) => boolean): number {
  if (low >= high || fits(high)) return high;
  const middle = Math.ceil((low + high) / 2);
  return fits(middle) ? largest(middle, high - 1, fits) : largest(low, middle - 1, fits);
}

/** The reply is paid for, so it must reach the user. */
export function unsettled(error: unknown): void {
  warn("a hold on the budget could not be settled, and will be tried again", error);
}
