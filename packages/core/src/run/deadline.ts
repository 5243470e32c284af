import type { inBackground } from "../timers.ts";
import { ruleOnTotals } from "./between-turns.ts";
import { deadlinesOf } from "./policy.ts";
import type { Run } from "./run.ts";

const LAST_ANSWER_MS = 30_000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** A signal that fires at a time. Its timer runs only while something waits on it, so none outlives a run. */
export class Alarm {
  readonly #controller = new AbortController();
  readonly signal: AbortSignal = this.#controller.signal;
  /** The milliseconds until it is to be asked again, or why the time is up. */
  readonly #ask: () => number | string;
  readonly #setTimer: typeof inBackground;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #waiting = 0;

  constructor(ask: () => number | string, setTimer: typeof inBackground = (task, ms) => setTimeout(task, ms)) {
    this.#ask = ask;
    this.#setTimer = setTimer;
  }

  get dueInMs(): number {
    const due = this.#ask();
    return typeof due === "string" ? 0 : due;
  }

  /** Each `wait` needs one `leave`. */
  wait(): void {
    this.set();
    this.#waiting++;
  }

  leave(): void {
    if (--this.#waiting === 0) this.clear();
  }

  clear(): void {
    clearTimeout(this.#timer);
  }

  set(): void {
    this.clear();
    const due = this.signal.aborted ? Infinity : this.#ask();
    if (typeof due === "string") this.#controller.abort(new DOMException(due, "TimeoutError"));
    else if (due < Infinity) this.#timer = this.#setTimer(() => this.#ring(), Math.min(due + 1, LONGEST_TIMER_MS));
  }

  #ring(): void {
    try {
      this.set();
    } catch (error) {
      // A check of the user's has thrown, and a timer has no caller to tell.
      this.#controller.abort(error);
    }
  }
}

function untilDeadlines(run: Run): number[] {
  const { elapsedMs } = run;
  return deadlinesOf(ruleOnTotals(run.policy, run.state)).map((ms) => ms - elapsedMs);
}

/** Interrupts the run when a deadline is met. One that needs other conditions too may pass without that. */
export function deadlineOf(run: Run, setTimer?: typeof inBackground): Alarm {
  return new Alarm(() => {
    const until = untilDeadlines(run);
    const met = until.some((ms) => ms < 0) ? run.limitsWith(0, 0).filter(({ isUrgent }) => isUrgent) : [];
    if (!met[0]) return Math.min(...until.filter((ms) => ms >= 0));
    run.interrupt(met);
    return met[0].message;
  }, setTimer);
}

/** A last answer has its time from the deadline, or from its start if that is later. */
export function lastAnswerDeadlineOf(run: Run): Alarm {
  const end = performance.now() + Math.max(0, Math.min(...untilDeadlines(run))) + LAST_ANSWER_MS;
  return new Alarm(() => {
    const ms = end - performance.now();
    return ms > 0 ? ms : `the last answer took over ${LAST_ANSWER_MS / 1000} seconds past the deadline`;
  });
}
