import { accountOf, type Budget } from "../budget/budget.ts";
import type { Conditions } from "../conditions/data.ts";
import { toRule } from "../conditions/parse.ts";
import type { Rule, Tracker } from "../conditions/rule.ts";
import type { Outcome, StoredTotals, TurnState } from "../types.ts";
import { callback, count, isObject, knownKeys, oneOf, refuse, text, type Validator } from "../validate.ts";
import type { BalanceWatcher } from "../watch-balance.ts";
import { readTotals } from "./totals.ts";
import { leaves, trackersOf } from "./tree.ts";

// biome-ignore lint/suspicious/noExplicitAny: `extend` reads back fields of its own, whose types only it knows.
type ExtendedState = TurnState & Record<string, any>;

/** The options that mean the same in every entry. Each entry takes some of them. */
export interface Options {
  /**
   * The turn at which the run is stopped whatever the conditions say. By default it is stopped after 100 turns that
   * brought no limit and no budget nearer. `false` removes it.
   */
  backstop?: number | false | undefined;
  /** Called after every turn. */
  onTurn?: ((state: TurnState) => unknown) | undefined;
  /** Called once, when a condition has stopped the run. */
  onStop?: ((outcome: Outcome) => unknown) | undefined;
  /** Called once for each invocation, however it ends. */
  onOutcome?: ((outcome: Outcome) => unknown) | undefined;
  /** Totals to go on from: `outcome.totals`. Keep them on the server. */
  resume?: StoredTotals | undefined;
  /** Returns JSON fields that join the state before it is judged, and stay for the next turn. */
  extend?: ((state: ExtendedState) => object | undefined | PromiseLike<object | undefined>) | undefined;
  /** The result of `watchBalance`, for `balanceBelow`. */
  balance?: BalanceWatcher | undefined;
  /** `"run"`, the default, counts each invocation from zero. `"thread"` adds up over a checkpointed thread. */
  scope?: "run" | "thread" | undefined;
  /** After a reply without tool calls that meets no condition, tell the model what is missing and go on. */
  keepGoing?: boolean | string | ((state: TurnState) => string) | undefined;
  /** After a limit, make one more call with tools off, so that the user gets an answer. A string is its prompt. */
  wrapUp?: boolean | string | undefined;
  /** A hard cap on spending, from `createBudget`. */
  budget?: Budget | undefined;
}

/** Conditions and options, checked once and shared by any number of runs. */
export interface Policy {
  rule: Rule;
  trackers: readonly Tracker[];
  isDynamic: boolean;
  /** `prices` is the adapters' to read. */
  options: Options & { prices?: object | undefined };
  /** A call of the run's own may go without an output limit under a budget, as those below it always may. */
  allowsUnlimited?: boolean;
  /** Whether a goal on the reply's text turns `keepGoing` on. */
  keepGoingForGoals?: boolean;
}

const prompt: Validator<unknown> = (value, where) =>
  typeof value === "boolean" || (typeof value === "string" ? text(value, where) : refuse(where, "true or text", value));

const VALIDATORS: Record<keyof Options, Validator<unknown>> = {
  backstop: (value, where) => value === false || count(value, `${where}, unless it is false,`),
  onTurn: callback,
  onStop: callback,
  onOutcome: callback,
  resume: readTotals,
  extend: callback,
  balance: (value, where) => (isObject(value) && "latest" in value) || refuse(where, "from watchBalance()", value),
  scope: oneOf("run", "thread"),
  keepGoing: (value, where) => typeof value === "function" || prompt(value, where),
  wrapUp: prompt,
  budget: accountOf,
};

export const COMMON_OPTIONS = ["backstop", "onTurn", "onStop"];

/** `keys` are the options that this entry takes beside those that all take. It checks those that are its own. */
export function createPolicy(entry: string, conditions: Conditions, options: Options, keys: readonly string[]): Policy {
  const rule = toRule(conditions, `${entry}: conditions`);
  knownKeys(options, [...COMMON_OPTIONS, ...keys], `${entry}: options`);
  for (const [key, value] of Object.entries(options)) {
    if (value !== undefined) VALIDATORS[key as keyof Options]?.(value, `${entry}: ${key}`);
  }
  return { rule, trackers: trackersOf(rule), isDynamic: leaves(rule).some((leaf) => leaf.expand), options };
}
