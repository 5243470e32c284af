import { type Allowance, isUnknown, type Rule, SOME_TURN, type Tracker } from "../conditions/rule.ts";
import type { Totals } from "../types.ts";
import { withinDepth } from "../validate.ts";
import { ZERO } from "./totals.ts";

// What a run asks of a whole tree of rules.

export function leaves(rule: Rule): Rule[] {
  return rule.parts ? rule.parts.flatMap(leaves) : [rule];
}

/** The leaves that end the run when they are met, whatever the others say. */
export function sufficient(rule: Rule): Rule[] {
  if (!rule.parts) return [rule];
  const isEnough = rule.type === "any_of" || (rule.type === "all_of" && rule.parts.length === 1);
  return isEnough ? rule.parts.flatMap(sufficient) : [];
}

export function allowancesOf(rule: Rule): Allowance[] {
  return sufficient(rule).flatMap(({ allowance }) => allowance ?? []);
}

export function trackersOf(rule: Rule): Tracker[] {
  const trackers = leaves(rule).flatMap((leaf) => leaf.trackers ?? []);
  return [...new Map(trackers.map((tracker) => [tracker.key, tracker])).values()];
}

/** The turn at which turn limits alone end the run, if they do. */
export function turnLimitOf(rule: Rule): number | undefined {
  const turn = rule.bound?.({ ...ZERO, turn: 1 }) ?? Infinity;
  return turn < SOME_TURN ? turn : undefined;
}

/** The tree with each `dynamic` replaced by what it returns, so that its function runs once a turn. */
export function expand(rule: Rule, state: Totals, depth = 0): Rule {
  if (!rule.expand) return rule.rebuild?.((rule.parts ?? []).map((part) => expand(part, state, depth))) ?? rule;
  withinDepth(depth, "the result of dynamic");
  return expand(rule.expand(state), state, depth + 1);
}

/** What the model must still do to meet a goal, in sentences. Empty if no goal can say. */
export function wanted(rule: Rule, state: Totals): string {
  if (rule.type === "not") return "";
  if (rule.parts) {
    return rule.parts.flatMap((part) => wanted(part, state) || []).join(rule.type === "any_of" ? "\nOr: " : "\n");
  }
  if (!rule.want) return "";
  const verdict = rule.judge(state);
  return isUnknown(verdict) || verdict.length ? "" : rule.want(state);
}

/** The value in the reply that meets one of the tree's schemas. */
export function parsedBy(rule: Rule, state: Totals): unknown {
  const schemas = leaves(rule).filter((leaf) => leaf.type === "output_schema");
  const reasons = schemas.map((leaf) => leaf.judge(state)).flatMap((verdict) => (isUnknown(verdict) ? [] : verdict));
  return reasons[0]?.parsed;
}
