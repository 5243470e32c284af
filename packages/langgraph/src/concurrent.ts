import { addUsd, isObject, readTotals, type Snapshot } from "#core";

// Requests on one thread may run at the same time. Each adds to the thread's record what it has counted since its own
// last write: if A has gone from 3 turns to 4, and B has meanwhile stored 5, A stores 6.

/** A stored run, with the replies that it has paid for and not yet counted as turns. */
export interface Counts extends Snapshot {
  open?: object | undefined;
  openTurns?: number | undefined;
}

type Table = Record<string, unknown>;

const SUMS = ["modelCalls", "costUsd", "tokensUsed", "inputTokens", "outputTokens", "elapsedMs"] as const;
/** The keys in `memory` that count tool calls. Any other describes the latest turns, so the latest writer's stays. */
const TOOL_COUNTS = /^(calls|calls:.*|callsByTool|started)$/s;

const openIn = (run: Counts | undefined): number => run?.openTurns ?? (run?.open ? 1 : 0);

/** `own`, with what others have added to `stored`. `before` is what the run last wrote, or else began from. */
export function withOthers<Run extends Counts>(own: Run, before: Counts | undefined, stored: Counts): Run {
  const [totals, theirs] = [readTotals(own.totals, "totals"), readTotals(stored.totals, "totals")];
  const earlier = before && readTotals(before.totals, "totals");
  // A request counts the open turn that it finds, though another may still be running that turn's tools.
  totals.turn += Math.max(0, theirs.turn + openIn(stored) - (earlier?.turn ?? 0) - openIn(before));
  for (const key of SUMS) {
    const [mine, all, known] = [totals[key], theirs[key], earlier?.[key] ?? 0];
    if (mine === null || all === null) Object.assign(totals, { [key]: null });
    else if (all > known) totals[key] = addUsd(mine, all - known);
  }
  if (theirs.estimated) totals.estimated = true;
  const calls = addCounts(totals.memory, earlier?.memory, theirs.memory, TOOL_COUNTS);
  return { ...own, totals: { ...totals, ...(calls && { memory: calls }) } };
}

/** The same for the counts under those keys, alone or in tables. */
function addCounts(own: Table = {}, before: Table = {}, stored: Table = {}, keys = /^/): Table | undefined {
  const entries = Object.keys({ ...own, ...stored }).flatMap((key) => {
    const [mine, known, all] = [own, before, stored].map((table) =>
      Object.hasOwn(table, key) ? table[key] : undefined,
    );
    if (!keys.test(key)) return mine === undefined ? [] : [[key, mine]];
    if (!isObject(mine ?? all)) return [[key, Math.max(0, Number(mine ?? 0) + Number(all ?? 0) - Number(known ?? 0))]];
    const table = addCounts(mine as Table, known as Table, all as Table) ?? {};
    const counted = Object.entries(table).filter(([, count]) => count);
    return counted.length ? [[key, Object.fromEntries(counted)]] : [];
  });
  return entries.length ? Object.fromEntries(entries) : undefined;
}
