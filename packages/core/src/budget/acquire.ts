import type { Account } from "./account.ts";
import type { Line, Waiter } from "./line.ts";
import type { BudgetReservation } from "./store.ts";

export type Wanted = Pick<BudgetReservation, "id" | "least" | "most" | "spare">;

export interface Grant {
  amount: bigint;
  /** The spare that it has replaced. */
  oldSpare: bigint;
}

export interface Waiting {
  signal?: AbortSignal | undefined;
  cannotWait?: boolean | undefined;
  /** The reading of `performance.now()` at which the wait began, if that was for another ledger. */
  since?: number | undefined;
  /** The reading at which it leaves the line without a last try, to come back later. */
  leaveAt?: number | undefined;
  /** Called when the request has to wait for other holds. */
  onWait?: (() => void) | undefined;
}

/** Gets a hold from the store, waiting for it while that may help. An abort rejects at once and leaves no hold. */
export function acquire(account: Account, need: Wanted, waiting: Waiting): Promise<Grant | undefined> {
  const { signal, cannotWait, since = performance.now() } = waiting;
  const waiter: Waiter = {
    limit: account.terms.limit,
    least: need.least,
    most: need.most,
    spare: need.spare?.amount ?? 0n,
    since,
    deadline: since + (cannotWait ? 0 : account.terms.maxWaitMs),
    passes: 0,
  };
  if (!signal) return pursue(account, need, waiter, waiting);
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const onAbort = () => {
      waiter.wake?.();
      reject(signal.reason);
    };
    signal.addEventListener("abort", onAbort, { once: true });
    pursue(account, need, waiter, waiting)
      .finally(() => signal.removeEventListener("abort", onAbort))
      .then((grant) => {
        if (!signal.aborted) return resolve(grant);
        if (grant) undo(account, need, grant.oldSpare > 0n);
        reject(signal.reason);
      }, reject);
  });
}

async function pursue(
  account: Account,
  need: Wanted,
  waiter: Waiter,
  { signal, onWait, leaveAt = Infinity }: Waiting,
): Promise<Grant | undefined> {
  // With nobody ahead, the first try needs no place in a line, and any number of them run at once.
  let line: Line | undefined = account.line && account.join(waiter);
  if (!line) waiter.next = { least: need.most, takes: 0n };
  try {
    while (!signal?.aborted) {
      const { next } = waiter;
      if (next === "give up") break;
      if (next && "error" in next) throw next.error;
      const isLastTry = performance.now() >= waiter.deadline;
      const least = isLastTry ? need.least : next?.least;
      if (least !== undefined) {
        waiter.next ??= { least, takes: 0n };
        const waitedMs = isLastTry || !next?.asks ? undefined : Math.floor(performance.now() - waiter.since);
        const answer = await reserve(account, { ...need, least, waitedMs });
        const isGranted = answer.granted !== undefined;
        if (isGranted || waitedMs !== undefined) waiter.isPromised = !isGranted && answer.promised === 0n;
        if (isGranted || isLastTry) {
          if (line) account.leave(waiter);
          account.line?.see(answer);
          return answer.granted === undefined ? undefined : { amount: answer.granted, oldSpare: answer.ownSpare ?? 0n };
        }
        waiter.ownSpare = answer.ownSpare ?? 0n;
        waiter.next = undefined;
        line = account.join(waiter);
        line.see(answer);
      } else if (waiter.ownSpare === undefined || line?.claimLook()) {
        const ledger = await account.ask(() => account.store.read(account.name, need.spare?.id));
        waiter.ownSpare = ledger.ownSpare ?? 0n;
        line?.see(ledger);
      } else if (performance.now() >= leaveAt) {
        break;
      } else {
        const woken = line?.sleep(waiter, leaveAt);
        onWait?.();
        await woken;
      }
    }
    return undefined;
  } catch (error) {
    line?.fail(error);
    throw error;
  } finally {
    if (line) account.leave(waiter);
    if (waiter.isPromised) account.settle(need.id, 0n).catch(() => {});
  }
}

function reserve(account: Account, need: Wanted & Pick<BudgetReservation, "waitedMs">) {
  const { limit, holdTtlMs } = account.terms;
  return account.ask(
    () => account.store.reserve(account.name, { ...need, limit, ttlMs: holdTtlMs }),
    (answer) => {
      // A call that failed may have reached the store all the same.
      if (!answer || answer.granted !== undefined) undo(account, need, !answer || !!answer.ownSpare);
    },
  );
}

/** Gives back a hold that nobody got. A run that had a spare before still releases that itself. */
function undo(account: Account, { id, spare }: Wanted, hadSpare: boolean): void {
  account.settle(id, 0n).catch(() => {});
  if (spare && !hadSpare) account.release(spare.id).catch(() => {});
}
