import type { Rule } from "../conditions/rule.ts";
import { LoopstopError } from "../error.ts";
import type { Policy } from "../run/policy.ts";
import { leaves } from "../run/rules.ts";
import { here, processWide } from "./context.ts";
import { liveBranches } from "./place.ts";

export const warnOnce = (message: string): void => processWide(message, () => console.warn(`loopstop: ${message}`));

const limitsCalls = ({ allowance, expand }: Rule) =>
  expand || ["costUsd", "tokens", "modelCalls"].includes(allowance?.of ?? "");

const needsAllCalls = ({ budgets, rule }: Policy) => budgets.length > 0 || leaves(rule).some(limitsCalls);

/** For what will call a model out of our sight. It throws if a run around it has a budget or a limit that this would pass. */
export function unseen(problem: string, fix: string): void {
  const policies = liveBranches(here()).map(({ member }) => member.run.policy);
  const message = `${problem}, so its calls cannot be counted; ${fix}`;
  // Also before a throw, which in a tool only the model would read.
  if (policies.length) warnOnce(message);
  if (policies.some(needsAllCalls)) throw new LoopstopError(`guard: ${message}`);
}
