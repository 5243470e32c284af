import type { Reason, Rule } from "../conditions/rule.ts";
import type { TurnState } from "../types.ts";
import { text } from "../validate.ts";
import type { Options, Policy } from "./policy.ts";
import { leaves, wanted } from "./rules.ts";

/** The core's answer to "what next?". `prompt` is a user message for the coming call. */
export type Next = { action: "go_on" | "stop" } | { action: "ask_again" | "wrap_up"; prompt: string };

export const GO_ON: Next = { action: "go_on" };
export const STOP: Next = { action: "stop" };

const WRAP_UP_PROMPT = "Stop here and call no more tools. Give your best final answer now, from what you have so far.";

/** What follows a stop that left the user without an answer. */
export function lastAnswer(reasons: readonly Reason[], { wrapUp }: Options): Next {
  if (!wrapUp || reasons.some((reason) => reason.final || reason.kind === "goal")) return STOP;
  return { action: "wrap_up", prompt: wrapUp === true ? WRAP_UP_PROMPT : wrapUp };
}

export function keepsGoing({ options, keepGoingForGoals }: Policy, rule: Rule): boolean {
  return Boolean(options.keepGoing ?? (keepGoingForGoals && leaves(rule).some((leaf) => leaf.onReply)));
}

/** What follows a reply without tool calls that met no goal, in a run that keeps going. */
export function askAgain(rule: Rule, state: TurnState, { keepGoing }: Options): Next {
  const own = typeof keepGoing === "function" ? text(keepGoing(state), "the result of keepGoing") : keepGoing;
  const prompt = typeof own === "string" ? own : `The task is not finished. ${wanted(rule, state) || "Keep going."}`;
  return { action: "ask_again", prompt };
}
