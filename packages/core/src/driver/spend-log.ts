import type { Account } from "../budget/account.ts";
import type { Usage } from "../types.ts";

export interface Spent {
  usage: Usage;
  calls: number;
  /** The ledgers that have been charged for it. */
  accounts: readonly Account[];
}

/** What a placeholder run has counted. It is kept until the real run is known, and from then on goes straight to that. */
export class SpendLog {
  readonly #kept: Spent[] = [];
  #take: ((spent: Spent) => void) | undefined;

  add(spent: Spent): void {
    if (this.#take) this.#take(spent);
    else this.#kept.push(spent);
  }

  sendTo(take: (spent: Spent) => void): void {
    this.#take = take;
    for (const spent of this.#kept.splice(0)) take(spent);
  }
}
