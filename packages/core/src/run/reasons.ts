import { NOT_MET, type Reason, type Rule, type Unknown } from "../conditions/rule.ts";
import type { Outcome, Totals } from "../types.ts";
import { show } from "../validate.ts";
import type { Options } from "./policy.ts";
import { turnLimitOf } from "./rules.ts";
import { ZERO } from "./totals.ts";

// The stops that the library makes by itself, and reasons as an outcome.

export const DEFAULT_BACKSTOP = 100;
const MAX_REMINDERS = 5;

export type OwnStop = "unmeasurable" | "backstop" | "recursion_limit" | "budget" | "budget_unavailable";

export function ownReason(name: OwnStop, message: string): Reason {
  return { name, kind: "limit", message, final: name === "budget_unavailable" };
}

/** A run's reasons, as those of a run below it. */
export function inherited(reasons: readonly Reason[]): Reason[] {
  return reasons.map(({ name, message, budget }) => ({ name, message, budget, kind: "limit", final: true }));
}

/** Whether adding `step` to the totals, again and again, is sure to end the run by a limit or its budget. */
export function isBounded(rule: Rule, step: Totals, options: Options): boolean {
  return (rule.bound?.(step) ?? Infinity) < Infinity || Boolean(options.budget && step.costUsd !== 0);
}

/** A turn that adds to every total. */
export const PAID_TURN: Totals = { ...ZERO, turn: 1, costUsd: 1, tokensUsed: 2, inputTokens: 1, outputTokens: 1 };

/** `memory.freeTurns` counts the turns that brought a run no nearer to the limits that it has. */
export function backstop(rule: Rule, totals: Totals, options: Options): readonly Reason[] {
  const { backstop: turns = DEFAULT_BACKSTOP } = options;
  if (turns === false || totals.turn < turns) return NOT_MET;
  const reached = `turn ${totals.turn} reached the backstop of ${turns} turns`;
  if (options.backstop) return [ownReason("backstop", reached)];
  const hasLimit = isBounded(rule, PAID_TURN, options);
  if (hasLimit && Number(totals.memory?.freeTurns ?? 0) < turns) return NOT_MET;
  const cause = hasLimit ? "they brought no limit nearer" : "nothing else bounds the run";
  return [ownReason("backstop", `${reached}, since ${cause}; add a turn limit or set \`backstop\``)];
}

/** Ends a run that has been told `reminders` times in a row to keep going, unless a turn limit will. */
export function remindersSpent(rule: Rule, reminders: number): readonly Reason[] {
  if (reminders < MAX_REMINDERS || turnLimitOf(rule) !== undefined) return NOT_MET;
  const cause = `the model met no goal after being asked to keep going ${reminders} times in a row`;
  return [ownReason("backstop", `${cause}; add a turn limit to allow more`)];
}

const NO_USAGE = "a reply came without token usage; have the client report it, also when it streams";
const CAUSES: Record<string, string> = {
  costUsd: "a reply came without usage, or its model has no price; have the client report usage, or set `prices`",
  tokensUsed: NO_USAGE,
  inputTokens: NO_USAGE,
  outputTokens: NO_USAGE,
  context: NO_USAGE,
  balance:
    "no response had a whole number in its X-Balance-Available header; with LangChain or LangGraph, pass `balance: watchBalance()` and give its `fetch` to the model's client",
  memory: "the run does not count for a condition that is hidden inside a custom check; combine it with anyOf or allOf",
};

/** Also prints the message, since no program expects this stop. `missing` is what the pricing said of the call that lacked a number. */
export function unmeasurable({ field }: Unknown, totals: Totals, missing: string | undefined): Reason[] {
  const cause = (totals[field] === null && field !== "balance" && missing) || (CAUSES[field] ?? "it is not a number");
  const message = `stopped because ${field} cannot be measured: ${cause}`;
  console.warn(`loopstop: ${message}`);
  return [ownReason("unmeasurable", message)];
}

/** How a run stands while no condition is met. No error's own text belongs here: an outcome goes to browsers. */
const STANDINGS = {
  finished: ["model_finished", "the model finished"],
  cutOff: ["model_finished", "no condition was met, but the loop ended before the model had answered"],
  paused: ["paused", "the run awaits an approval, a result or the rest of a paused reply"],
  error: ["error", "an error ended the run"],
  aborted: ["aborted", "the run was aborted"],
} as const;

export type Standing = keyof typeof STANDINGS;

/** How a run ends when that is not by its model or its conditions. */
export type Ending = "paused" | "error" | "aborted";

export function toOutcome(reasons: readonly Reason[], standing: Standing, totals: Totals): Outcome {
  const [first] = reasons;
  if (!first) {
    const [stopReason, message] = STANDINGS[standing];
    return { stopReason, triggered: [], goalMet: false, message, totals };
  }
  return {
    stopReason: "stop_condition_met",
    stoppedBy: first.name,
    ...(first.budget && { budget: first.budget }),
    triggered: reasons.map((reason) => reason.name),
    goalMet: reasons.some((reason) => reason.kind === "goal"),
    message: reasons.map((reason) => reason.message || `${show(reason.name)} is met`).join("; "),
    totals,
  };
}
