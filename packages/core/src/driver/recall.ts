import type { Policy } from "../run/policy.ts";
import { leaves } from "../run/rules.ts";
import type { Run } from "../run/run.ts";
import type { Turn } from "../types.ts";

const SPEND_LIMITS = ["cost_exceeds", "tokens_exceed"];
const warned = /* @__PURE__ */ new WeakSet<Policy>();

/**
 * Counts the turns before a pause, for a request that has come without totals. Their cost is lost, and has been charged.
 * Returns the last, to be judged with its results, unless it `isOpen`: its approved tools are about to run.
 */
export function recall(run: Run, turns: readonly Turn[], isOpen: boolean): Turn | undefined {
  const last = turns.at(-1);
  for (const turn of turns) {
    run.spendOnTurn({ inputTokens: 0, outputTokens: 0, costUsd: 0 });
    const calls = turn.toolCalls ?? [];
    const toolCalls = turn === last && !isOpen ? calls.map((call) => ({ ...call, status: "pending" as const })) : calls;
    run.count({ ...turn, toolCalls, invalid: calls.map(({ name }) => name) }, 0);
  }
  if (!warned.has(run.policy) && leaves(run.rule).some(({ type }) => SPEND_LIMITS.includes(type))) {
    warned.add(run.policy);
    const fix = "pass the paused outcome's totals as `resume`, or in LangGraph use guard(…).wrap with a checkpointer";
    console.warn(`loopstop: a request answers a pause, and its cost and tokens count from zero; ${fix}`);
  }
  return isOpen ? undefined : last;
}
