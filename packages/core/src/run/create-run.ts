import type { Conditions } from "../conditions/data.ts";
import { inBackground } from "../timers.ts";
import type { Left, Outcome, Turn, TurnState, Usage } from "../types.ts";
import { isPromise, refuse } from "../validate.ts";
import { type Alarm, deadlineOf } from "./deadline.ts";
import type { Next } from "./next.ts";
import { notify } from "./notify.ts";
import { createPolicy, type Options } from "./policy.ts";
import { readTurn } from "./read-turn.ts";
import { Run } from "./run.ts";

export type RunOptions = Pick<Options, "backstop" | "perTool" | "onTurn" | "onStop" | "resume">;

/** One run of a loop of your own. */
export interface LoopRun {
  readonly state: TurnState;
  readonly left: Left;
  /** Fires at the `deadline`. Pass it to your calls and tools; `check` then has the outcome. */
  readonly signal: AbortSignal;
  /** Before a call that follows no turn: an outcome if the totals or a signal already meet a limit. */
  check(): Outcome | undefined;
  /** Counts and judges a turn, and returns an outcome once the run must stop. `extras` join the state. */
  record(turn: Turn, extras?: object): Outcome | undefined;
  /** Counts a model call that is no turn, such as a summary. The next `check` or `record` judges it. */
  spend(usage: Usage): void;
  /** The outcome as it stands: `model_finished` if your loop ended with no condition met. */
  outcome(): Outcome;
}

/**
 * Starts a run for a loop of your own. The loop decides what a reply without tool calls means; add `noToolCalls()` to
 * stop on one.
 *
 * @example
 * ```ts
 * import { afterNTurns, createRun } from "loopstop";
 *
 * const run = createRun(afterNTurns(2));
 * run.record({ text: "Thinking" }); // undefined
 * run.record({ text: "Still thinking" })?.stoppedBy; // "max_turns"
 * ```
 */
export function createRun(conditions: Conditions, options: RunOptions = {}): LoopRun {
  const policy = createPolicy("createRun", conditions, options, ["resume"], { aborts: true });
  const run: Run = new Run(policy, { onEnd: () => run.stopped && notify(options.onStop, run.outcome) });
  let deadline: Alarm | undefined;

  function ending(next: Next): Outcome | undefined {
    // A turn may have moved the deadline. Or it has paused or stopped the run, whose signal must then stay quiet.
    if (next.action === "stop" && !run.refusal.some(({ isUrgent }) => isUrgent)) deadline?.clear();
    else deadline?.set();
    return next.action === "stop" ? run.outcome : undefined;
  }

  return {
    get state() {
      return run.state;
    },
    get left() {
      return run.left;
    },
    get signal() {
      // Nothing says when a loop is over, so its timer must keep no process alive.
      deadline ??= deadlineOf(run, inBackground);
      ending(run.next);
      return deadline.signal;
    },
    check: () => ending(run.precheck()),
    record(turn, extras) {
      if (isPromise(extras)) refuse("record: extras", "an object of fields", extras);
      run.spendOnTurn(readTurn(turn, "record: turn"));
      return ending(run.record(turn, { flow: "open", extras }) as Next);
    },
    spend: (usage) => run.spend(readTurn(usage, "spend: usage")),
    outcome: () => (run.refusal.length && ending(run.precheck())) || run.outcome,
  };
}
