import type { Sums } from "../run/totals.ts";
import type { Anchor } from "../size/index.ts";
import type { StoredTotals } from "../types.ts";

/** All that a run needs to go on in another process. Plain JSON, and a stored format. */
export interface Snapshot {
  totals: StoredTotals;
  /** The sums when the latest turn was counted, if calls have added to them since. */
  atTurn?: Sums | undefined;
  /** Under a budget: what the provider counted for the latest call, and the id of the spare. */
  purse?: { anchor?: Anchor | undefined; share?: number | undefined; spare?: string | undefined } | undefined;
}
