import type { Alarm } from "../run/deadline.ts";
import { ABORT_GRACE_MS, onAbort } from "../timers.ts";
import { type Branch, noteUnchecked } from "./place.ts";

/** Stands over one piece of work, for the deadlines of all the runs above it. */
export class Watch {
  /** For the work: it fires with the caller's own signal, or when we end the work. */
  readonly signal: AbortSignal;
  /** Fires only when we end the work. */
  readonly ours: AbortSignal;
  readonly #controller = new AbortController();
  readonly #givenUp = new AbortController();
  readonly #stops: ((() => void) | undefined)[];
  readonly #theirs: AbortSignal | undefined;
  readonly #branches: readonly Branch[];
  #grace: ReturnType<typeof setTimeout> | undefined;

  constructor(branches: readonly Branch[], alarms: readonly Alarm[], signal: AbortSignal | undefined) {
    this.#branches = branches;
    this.#theirs = signal;
    this.ours = this.#controller.signal;
    this.signal = signal ? AbortSignal.any([signal, this.ours]) : this.ours;
    this.#stops = alarms.flatMap((alarm) => {
      alarm.wait();
      return [() => alarm.leave(), onAbort(alarm.signal, () => this.end(alarm.signal.reason))];
    });
    this.#stops.push(onAbort(this.signal, () => this.release()));
  }

  /** Nothing if no deadline can concern these branches. */
  static over(branches: readonly Branch[], signal: AbortSignal | undefined, isNeeded = false): Watch | undefined {
    const alarms = branches.flatMap((branch) => branch.member.deadlineFor(branch) ?? []);
    return alarms.length || isNeeded ? new Watch(branches, alarms, signal) : undefined;
  }

  /** If a deadline comes within that time, waits for it, and gives the watch that it has ended. */
  static async waitOut(
    branches: readonly Branch[],
    signal: AbortSignal | undefined,
    ms: number,
  ): Promise<Watch | undefined> {
    const isDue = branches.some((branch) => (branch.member.deadlineFor(branch)?.dueInMs ?? Infinity) < ms);
    const watch = isDue ? Watch.over(branches, signal) : undefined;
    await watch?.sleep(ms);
    return watch;
  }

  /** Whether we have ended the work, and its caller has not. */
  get endedByUs(): boolean {
    return this.ours.aborted && !this.#theirs?.aborted;
  }

  /** Makes a wait the watch's work. Returns false if it was cut short. */
  async sleep(ms: number): Promise<boolean> {
    await new Promise<void>((resolve) => {
      const timer = setTimeout(resolve, ms);
      onAbort(this.signal, () => resolve(clearTimeout(timer)));
    });
    this.release();
    return !this.signal.aborted;
  }

  end(reason: unknown): void {
    noteUnchecked(this.#branches);
    this.#controller.abort(reason);
  }

  /** The work's result, unless it ignores its signal. Then it is given up, and this rejects. */
  race<T>(work: T | PromiseLike<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      const stopWatching = onAbort(this.#givenUp.signal, () => reject(this.signal.reason));
      Promise.resolve(work).then(resolve, reject).finally(stopWatching);
    });
  }

  /** The work is over, or has been aborted. */
  release(): void {
    const isAborted = this.ours.aborted || this.#theirs?.aborted;
    if (isAborted) this.#grace ??= setTimeout(() => this.#givenUp.abort(), ABORT_GRACE_MS);
    for (const stop of this.#stops.splice(0)) stop?.();
  }
}
