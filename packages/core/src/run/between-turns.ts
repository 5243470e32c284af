import { unlessUnmeasured, unmeasured } from "../conditions/condition.ts";
import { isUnknown, NOT_MET, type Rule, type Verdict } from "../conditions/rule.ts";
import type { Totals, TurnState } from "../types.ts";
import { honoured, type Policy } from "./policy.ts";
import { expand } from "./rules.ts";
import { totalsOf } from "./totals.ts";

/** Fields of the totals whose absence is their value. */
const OPTIONAL = ["estimated"];

/**
 * A check that reads the reply, or a field that `extend` has yet to return, must not be met by their absence. So when
 * there is no turn to judge, such a read makes its verdict unknown, and it waits for the next turn.
 */
function onTotals<T>(state: TurnState, use: (guarded: TurnState, totals: Totals) => T): T {
  const totals = totalsOf(state);
  let judging = true;
  const guarded = new Proxy(state, {
    get(target, key) {
      if (judging && typeof key === "string" && !(key in totals) && !OPTIONAL.includes(key)) throw unmeasured(key);
      return Reflect.get(target, key);
    },
  });
  try {
    return use(guarded, totals);
  } finally {
    judging = false;
  }
}

/** The rule, with what `dynamic` returns for the totals alone. */
export function ruleOnTotals(policy: Policy, state: TurnState): Rule {
  if (!policy.isDynamic) return policy.rule;
  const rule = onTotals(state, (guarded) => expand(policy.rule, guarded));
  honoured(policy, rule);
  return rule;
}

/** Judges the limits when there is no turn to judge. */
export function limitsOnTotals(policy: Policy, state: TurnState): Verdict {
  return onTotals(state, (guarded, totals) => {
    const cautious = (rule: Rule): Rule =>
      rule.rebuild?.((rule.parts ?? []).map(cautious)) ?? {
        ...rule,
        judge: () => (rule.kind === "goal" ? { field: "response" } : unlessUnmeasured(() => rule.judge(guarded))),
      };
    const verdict = cautious(ruleOnTotals(policy, state)).judge(state);
    return isUnknown(verdict) && totals[verdict.field] !== null ? NOT_MET : verdict;
  });
}
