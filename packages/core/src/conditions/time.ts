import { amount } from "../validate.ts";
import { define, type StopCondition } from "./condition.ts";
import { type Form, numeric } from "./form.ts";
import { type Leaf, measured, type Reason, SOME_TURN } from "./rule.ts";

type Timed = { elapsedMs: number };

function timeLimit(type: string, ms: number, reason: (elapsed: number) => Partial<Reason>): Leaf<Timed> {
  return {
    type,
    kind: "limit",
    data: { ms },
    bound: () => SOME_TURN,
    allowance: { of: "ms", limit: ms, used: (state) => state.elapsedMs },
    test: (state) => measured("elapsedMs", state.elapsedMs, (elapsed) => elapsed > ms && reason(elapsed)),
  };
}

/**
 * A limit: met when the run has taken more than `ms` milliseconds, not counting time spent paused. It lets the call or
 * tool under way finish; `deadline` does not.
 *
 * @example
 * ```ts
 * import { timeExceeds } from "loopstop";
 *
 * timeExceeds(60_000).check({ elapsedMs: 61_000 }); // true
 * ```
 */
export function timeExceeds(ms: number): StopCondition<Timed> {
  amount(ms, "timeExceeds: ms");
  const reason = (elapsed: number) => ({ message: `${Math.ceil(elapsed)} ms exceed the time limit of ${ms} ms` });
  return define(timeLimit("time_exceeds", ms, reason));
}

export const timeExceedsForm: Form = (field) => timeExceeds(field("ms", numeric(amount)));

/**
 * A limit: as `timeExceeds`, but at that moment. The call or tool under way is aborted, and given up if it ignores its
 * signal. A last answer then has 30 seconds.
 *
 * @example
 * ```ts
 * import { afterNTurns, deadline } from "loopstop";
 *
 * const stop = afterNTurns(20).or(deadline(60_000));
 * ```
 */
export function deadline(ms: number): StopCondition<Timed> {
  amount(ms, "deadline: ms");
  return define(timeLimit("deadline", ms, () => ({ message: `the deadline of ${ms} ms has passed`, isUrgent: true })));
}

export const deadlineForm: Form = (field) => deadline(field("ms", numeric(amount)));
