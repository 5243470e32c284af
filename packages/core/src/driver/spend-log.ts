import type { Account } from "../budget/account.ts";
import type { Usage } from "../types.ts";

export interface Spent {
  usage: Usage;
  calls: number;
  /** The ledgers that have been charged for it. */
  accounts: readonly Account[];
}

/** What a placeholder has counted, for the runs that it turns out to belong to. A call may have several `stopWhen`s. */
export class SpendLog {
  readonly #kept: Spent[] = [];
  readonly #takers: ((spent: Spent) => void)[] = [];

  add(spent: Spent): void {
    this.#kept.push(spent);
    for (const take of this.#takers) take(spent);
  }

  /** Gives it all that has been counted, and all that will be. */
  sendTo(take: (spent: Spent) => void): void {
    this.#takers.push(take);
    for (const spent of this.#kept) take(spent);
  }
}
