import type { Traits } from "../call/facts.ts";

/** What an adapter is to change in its framework's request. */
export interface Changes {
  outputLimit?: number;
  /** Keep only this many messages. */
  keep?: number | undefined;
  append?: { role: "user" | "assistant"; text: string }[];
  /** `off`: in whatever way the client does it. `listed`: the model may call none, and the list must not change. */
  tools?: "off" | "listed" | undefined;
}

/** Where the turn that a history ends on begins. If it ends on anything else, nothing can be left out. */
export function lastTurnIn(roles: readonly string[]): number | undefined {
  const start = roles.at(-1) === "tool" ? roles.findLastIndex((role) => role !== "tool") : -1;
  return start > 0 && roles[start] === "assistant" ? start : undefined;
}

/** The request for a last answer, in a form that this provider accepts. Tool calls in its reply are dropped anyway. */
export function lastAnswerChanges(
  prompt: string,
  roles: readonly string[],
  keep: number | undefined,
  { needsReplyAfterTool, needsTools, bindsReasoning }: Traits,
): Changes {
  const append: Changes["append"] = [{ role: "user", text: prompt }];
  if (needsReplyAfterTool && roles[(keep ?? roles.length) - 1] === "tool") {
    append.unshift({ role: "assistant", text: "I have read the results." });
  }
  return { keep, append, tools: needsTools ? undefined : bindsReasoning ? "listed" : "off" };
}
