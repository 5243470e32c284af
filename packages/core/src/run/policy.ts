import { type Budgets, type NamedAccount, readBudgets } from "../budget/budgets.ts";
import type { Conditions } from "../conditions/data.ts";
import { toRule } from "../conditions/parse.ts";
import type { Allowance, Rule, Tracker } from "../conditions/rule.ts";
import { LoopstopError } from "../error.ts";
import type { Left, Outcome, StoredTotals, TurnState } from "../types.ts";
import { callback, count, isObject, knownKeys, oneOf, refuse, text, type Validator } from "../validate.ts";
import type { BalanceWatcher } from "../watch-balance.ts";
import { cappedTools, capTrackers, type PerTool, readPerTool, type ToolTerms } from "./per-tool.ts";
import { allowancesOf, leaves, trackersOf } from "./rules.ts";
import { readTotals } from "./totals.ts";

// biome-ignore lint/suspicious/noExplicitAny: `extend` reads back fields of its own, whose types only it knows.
type ExtendedState = TurnState & Record<string, any>;

/** The options that mean the same in every entry. Each entry takes some of them. */
export interface Options {
  /**
   * The turn at which the run is stopped whatever the conditions say. By default it is stopped after 100 turns that
   * brought no limit and no budget nearer. `false` removes it.
   */
  backstop?: number | false | undefined;
  /** Caps and prices for single tools, by name. */
  perTool?: PerTool | undefined;
  /** Called after every turn, with what is left of the limits. */
  onTurn?: ((state: TurnState, left: Left) => unknown) | undefined;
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
  /** A hard cap on spending, from `createBudget`; or a list or a record of them, which must all have room. */
  budget?: Budgets | undefined;
}

/** What an entry can do inside a turn: end what is under way, and keep a tool call from running. */
export interface Powers {
  aborts?: boolean;
  denies?: boolean;
  /** Its framework shows no response headers. */
  lacksHeaders?: boolean;
}

export const ALL_POWERS: Powers = { aborts: true, denies: true };

/** Conditions and options, checked once and shared by any number of runs. */
export interface Policy {
  entry: string;
  powers: Powers;
  rule: Rule;
  trackers: readonly Tracker[];
  allowances: readonly Allowance[];
  tools: ToolTerms;
  budgets: readonly NamedAccount[];
  isDynamic: boolean;
  /** Whether it has a deadline, or `dynamic` may return one. */
  mayHaveDeadline: boolean;
  /** `prices` is the adapters' to read. */
  options: Options & { prices?: object | undefined };
  /** A call of the run's own may go without an output limit under a budget, as those below it always may. */
  allowsUnlimited?: boolean;
  /** Whether a goal on the reply's text turns `keepGoing` on. */
  keepGoingForGoals?: boolean;
}

const prompt: Validator<unknown> = (value, where) =>
  typeof value === "boolean" || (typeof value === "string" ? text(value, where) : refuse(where, "true or text", value));

const VALIDATORS: Record<Exclude<keyof Options, "perTool" | "budget">, Validator<unknown>> = {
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
};

/** Where to turn for an option that an entry cannot honour. */
const TAKEN_BY = new Map([
  ["budget", "guard, callModel, stopMiddleware or StopCallbackHandler"],
  ["wrapUp", "guard, callModel or stopMiddleware"],
  ["keepGoing", "callModel, stopMiddleware, or guard from loopstop/langgraph"],
  ["onOutcome", "guard(…).wrap, callModel or StopCallbackHandler"],
]);

export const COMMON_OPTIONS = ["backstop", "perTool", "onTurn", "onStop"];

/** `keys` are the options that this entry takes beside those that all take. It checks those that are its own. */
export function createPolicy(
  entry: string,
  conditions: Conditions,
  options: Options,
  keys: readonly string[],
  powers: Powers = {},
): Policy {
  const rule = toRule(conditions, `${entry}: conditions`);
  knownKeys(options, [...COMMON_OPTIONS, ...keys], `${entry}: options`, TAKEN_BY);
  for (const [key, value] of Object.entries(options)) {
    if (value !== undefined) VALIDATORS[key as keyof typeof VALIDATORS]?.(value, `${entry}: ${key}`);
  }
  const tools = readPerTool(options.perTool === undefined ? {} : options.perTool, `${entry}: perTool`);
  const budgets = readBudgets(options.budget, `${entry}: budget`);
  const own = trackersOf(rule);
  const trackers = [...own, ...capTrackers(tools).filter(({ key }) => !own.some((one) => one.key === key))];
  const isDynamic = leaves(rule).some((leaf) => leaf.expand);
  const mayHaveDeadline = isDynamic || deadlinesOf(rule).length > 0;
  const allowances = allowancesOf(rule);
  return honoured({ entry, powers, rule, trackers, allowances, tools, budgets, isDynamic, mayHaveDeadline, options });
}

export function deadlinesOf(rule: Rule): number[] {
  return leaves(rule).flatMap(({ type, allowance }) => (type === "deadline" && allowance ? allowance.limit : []));
}

/** Refuses what the entry has no power to do. */
export function honoured(policy: Policy, rule = policy.rule): Policy {
  const { entry, powers, tools } = policy;
  const use = "use guard(…).wrap, callModel or stopMiddleware";
  if (!powers.aborts && policy.mayHaveDeadline && deadlinesOf(rule).length) {
    throw new LoopstopError(`${entry} cannot end what is under way, which deadline needs; ${use}, or else timeExceeds`);
  }
  if (powers.lacksHeaders && !policy.options.balance && leaves(rule).some(({ type }) => type === "balance_below")) {
    const fix = "pass `balance: watchBalance()`, and give its `fetch` to the model's client";
    throw new LoopstopError(`${entry} sees no response headers, which balanceBelow needs; ${fix}`);
  }
  const [tool] = powers.denies ? [] : cappedTools(tools);
  if (tool === undefined) return policy;
  const need = `which perTool.${tool}.maxCalls needs`;
  throw new LoopstopError(`${entry} does not stand before the tools, ${need}; ${use}, or else afterNToolCalls`);
}
