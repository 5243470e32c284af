import { type Branch, depthOf } from "../driver/place.ts";
import { DEFAULT_BACKSTOP, isBounded, ownReason } from "../run/reasons.ts";
import { withUsage, ZERO } from "../run/totals.ts";
import type { Totals, Usage } from "../types.ts";

// A turn limit does not bound what happens inside a turn: a sub-agent that never ends, or one that delegates to itself.

const MAX_DEPTH = 10;
const NOTHING = { ...ZERO, response: "", toolCalls: [] };

function bounds({ member: { run, options } }: Branch, step: Totals): boolean {
  return isBounded(run.rule, { ...step, turn: 0 }, options);
}

/** The run whose tool the call is in, unless the call is some run's turn. */
function ownerOf(branches: readonly Branch[]): Branch | undefined {
  return branches.every(({ role }) => role === "inner")
    ? branches.findLast(({ span, member }) => span && !member.log)
    : undefined;
}

/** Counts a reply that asked for tools. */
export function countAsk(branches: readonly Branch[], usage: Usage): void {
  const span = ownerOf(branches)?.span;
  if (span && !branches.some((branch) => bounds(branch, withUsage(NOTHING, usage, 1)))) span.asks++;
}

/** Stops the root if a call in these branches would be one too many, or too deep. */
export function applyTreeBackstop(branches: readonly Branch[]): void {
  const root = branches.find(({ member }) => !member.log)?.member;
  const owner = ownerOf(branches);
  const { backstop: most = DEFAULT_BACKSTOP } = owner?.member.options ?? {};
  const fix = "add a limit on cost, tokens, time or model calls, or set `backstop`";
  const stop = (cause: string) => root?.run.interrupt([ownReason("backstop", `${cause}; ${fix}`)]);
  if (most && (owner?.span?.asks ?? 0) >= most) stop(`model calls inside one tool call asked for tools ${most} times`);
  if (depthOf({ branches }) <= MAX_DEPTH || root?.options.backstop === false) return;
  if (!branches.some((branch) => bounds(branch, branch.member.run.state))) {
    stop(`tools are nested more than ${MAX_DEPTH} deep`);
  }
}
