import type { BudgetLedger } from "./store.ts";
import { greater, lesser } from "./units.ts";

/** The shortest time between two looks at a store, for what other processes have settled. */
const POLL_MS = 50;
/** Those behind the first look only in case it is gone, as when its request was cancelled on an edge runtime. */
const BACKUP_POLL_MS = 1000;
/** A waiter that is still here this long after its deadline is gone. */
const GONE_MS = 10_000;
/** Smaller claims that fit may pass the oldest waiter this often. Then freed money is saved up for it. */
const MAX_PASSES = 8;
/** After this long the oldest waiter asks the store for its promise, which other processes heed, and renews it as often. */
const ASK_MS = 250;

/** The share of its wait that a claim may spend on waiting for spares. */
const SPARES_SHARE = 0.4;

/** A claim, as the line sees it. Amounts are in units. */
export interface Waiter {
  readonly limit: bigint;
  readonly least: bigint;
  readonly most: bigint;
  /** The spare that it asks for. */
  readonly spare: bigint;
  readonly since: number;
  readonly deadline: number;
  /** The spare that it has, once the store has said so. */
  ownSpare?: bigint;
  /** What it is to do now. While this is undefined, it waits. */
  next?: { least: bigint; takes: bigint; asks?: boolean } | { error: unknown } | "give up" | undefined;
  passes: number;
  /** When it last asked for the promise, and whether it has it. */
  askedAt?: number;
  isPromised?: boolean;
  wake?: () => void;
}

/**
 * The claims in this process that wait for one account. Every answer from the store is shown to all of them, and only
 * those that it has money for go back to the store, oldest first.
 *
 * The line is only data: each waiter has its own timer and makes its own calls, since on workerd neither outlives
 * the request that began it.
 */
export class Line {
  readonly waiters = new Set<Waiter>();
  #lookedAt = -Infinity;
  #yieldedAt = -Infinity;

  /** Tells each waiter that now fits to try, and each that never will to give up. */
  see({ spent, held, spared, promised = 0n }: BudgetLedger): void {
    const now = performance.now();
    this.#lookedAt = now;
    let taken = spent + held + spared;
    for (const waiter of this.waiters) {
      if (now > waiter.deadline + GONE_MS) this.leave(waiter);
      else if (typeof waiter.next === "object" && "takes" in waiter.next) taken += waiter.next.takes;
    }
    // Those who have just given up are about to make their last calls.
    const idle = taken === spent + spared && now - this.#yieldedAt >= POLL_MS;
    let blocked = 0;
    let oldest: Waiter | undefined;
    for (const waiter of this.waiters) {
      const { ownSpare, next } = waiter;
      if (next || ownSpare === undefined) continue;
      const room = waiter.limit + ownSpare - waiter.spare;
      const afterHolds = room - spent - spared;
      // A last answer has a smaller call to fall back on, and others may be waiting for its spare.
      const atBest = ownSpare && !waiter.spare ? afterHolds : room - spent;
      const least = afterHolds >= waiter.most ? waiter.most : waiter.least;
      const free = room - taken - (waiter.isPromised ? 0n : lesser(greater(waiter.limit - taken, 0n), promised));
      const takes = lesser(free, waiter.most) + waiter.spare - ownSpare;
      // Spares belong to runs that are waiting too, or to this run's parent. With no call under way, they come free only
      // if some give up; when half do, what their last answers leave may let the others go on.
      const yields = idle && atBest >= least && afterHolds < least && blocked++ % 2 === 0;
      if (yields) this.#yieldedAt = now;
      // Under steady use, one run's spare is followed by another's, and no promise can hold those back.
      const isHopeless =
        afterHolds < least &&
        waiter.deadline > waiter.since &&
        now - waiter.since > SPARES_SHARE * (waiter.deadline - waiter.since);
      if (atBest < least || yields || isHopeless) {
        tell(waiter, "give up");
      } else if (free < least) {
        // One that waits for spares must not hold up their owners.
        if (afterHolds >= least) oldest ??= waiter;
      } else if (takes <= 0n) {
        tell(waiter, { least, takes: 0n });
      } else if (!oldest || oldest.passes++ < MAX_PASSES) {
        taken += takes;
        tell(waiter, { least, takes, asks: waiter.askedAt !== undefined });
      }
      if (waiter === oldest && isDue(waiter, now)) {
        waiter.askedAt = now;
        tell(waiter, { least, takes: 0n, asks: true });
      }
    }
  }

  /** The store is down for all of them, and they need not find that out one by one. */
  fail(error: unknown): void {
    for (const waiter of this.waiters) if (!waiter.next) tell(waiter, { error });
  }

  /** Whether the store is due for a look. If so, the caller is to take it. */
  claimLook(): boolean {
    const now = performance.now();
    if (now - this.#lookedAt < POLL_MS) return false;
    this.#lookedAt = now;
    return true;
  }

  /** Until the waiter is woken, its deadline, or the time for a look. Jitter keeps processes out of step. */
  async sleep(waiter: Waiter, leaveAt: number): Promise<void> {
    const pause = (waiter === this.#first ? POLL_MS : BACKUP_POLL_MS) * (1 + Math.random());
    let timer: ReturnType<typeof setTimeout> | undefined;
    await new Promise<void>((resolve) => {
      waiter.wake = resolve;
      timer = setTimeout(
        resolve,
        Math.ceil(Math.min(pause, Math.max(0, Math.min(waiter.deadline, leaveAt) - performance.now()))),
      );
    });
    clearTimeout(timer);
  }

  leave(waiter: Waiter): void {
    const wasFirst = waiter === this.#first;
    this.waiters.delete(waiter);
    if (wasFirst) this.#first?.wake?.();
  }

  get #first(): Waiter | undefined {
    return this.waiters.values().next().value;
  }
}

function isDue({ since, deadline, askedAt = since }: Waiter, now: number): boolean {
  return now - askedAt >= Math.min(ASK_MS, (deadline - since) / 8);
}

function tell(waiter: Waiter, next: Waiter["next"]): void {
  waiter.next = next;
  waiter.wake?.();
}
