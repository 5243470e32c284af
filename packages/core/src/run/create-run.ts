import type { Conditions } from "../conditions/data.ts";
import type { Outcome, Turn, TurnState } from "../types.ts";
import { isPromise, refuse } from "../validate.ts";
import type { Next } from "./next.ts";
import { notify } from "./notify.ts";
import { createPolicy, type Options } from "./policy.ts";
import { readTurn } from "./read-turn.ts";
import { Run } from "./run.ts";

export type RunOptions = Pick<Options, "backstop" | "onTurn" | "onStop" | "resume">;

/** One run of a loop of your own. */
export interface LoopRun {
  readonly state: TurnState;
  /** Before the first call: an outcome if resumed totals or a signal already meet a limit. */
  check(): Outcome | undefined;
  /** Counts and judges a turn, and returns an outcome once the run must stop. `extras` join the state. */
  record(turn: Turn, extras?: object): Outcome | undefined;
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
  const policy = createPolicy("createRun", conditions, options, ["resume"]);
  const run: Run = new Run(policy, { onEnd: () => run.stopped && notify(options.onStop, run.outcome) });
  const ending = (next: Next) => (next.action === "stop" ? run.outcome : undefined);
  return {
    get state() {
      return run.state;
    },
    check: () => ending(run.precheck()),
    record(turn, extras) {
      if (isPromise(extras)) refuse("record: extras", "an object of fields", extras);
      run.spend(readTurn(turn, "record: turn"));
      return ending(run.record(turn, { flow: "open", extras }) as Next);
    },
    outcome: () => run.outcome,
  };
}
