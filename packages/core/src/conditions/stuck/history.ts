import type { ToolCall } from "../../types.ts";
import { isAmount, isObject } from "../../validate.ts";
import { type Mark, trace } from "./trace.ts";

const LAYOUT = 1;
/** How many turns are remembered, and so the longest cycle that is noticed. */
const WINDOW = 12;
/** A model can invent tool names, so the room for them is capped, in characters of JSON. */
const NAMES_ROOM = 400;
const MAX_NAME = 64;

/** What `stuck` keeps in the totals. It is stored with checkpoints, so any change to its meaning needs a new `v`. */
export type History = {
  v: typeof LAYOUT;
  /** The latest turns, newest first. */
  marks: Mark[];
  /** How many turns brought something new. */
  fresh: number;
  /** How many turns in a row have not, and their calls by tool. */
  stale: number;
  repeats: [tool: string, calls: number][];
  stuck: boolean;
};

export const emptyHistory = (): History => ({ v: LAYOUT, marks: [], fresh: 0, stale: 0, repeats: [], stuck: false });

const isTable = (value: unknown): boolean => Array.isArray(value) && value.every(Array.isArray);

/** Memory in another layout is dropped, which at worst delays a stop by a few turns. */
export function readHistory(value: unknown): History {
  const known = isObject(value) && value.v === LAYOUT && isTable(value.marks) && isTable(value.repeats);
  return known && isAmount(value.fresh) && isAmount(value.stale) ? (value as History) : emptyHistory();
}

/** A run that has got somewhere has more to lose and is more likely to recover, so three turns with news earn a turn. */
const earnedPatience = (fresh: number): number => Math.min(5, 3 + Math.floor(fresh / 3));

/** The history after a turn that finished these calls. */
export function advance(
  history: History,
  calls: readonly ToolCall[],
  ignored: ReadonlySet<string>,
  patience: number | undefined,
): History {
  const turn = trace(calls, ignored);
  if (!turn) return { ...emptyHistory(), fresh: history.fresh + 1 };
  const marks = [turn.mark, ...history.marks.slice(0, WINDOW - 1)];
  const failed = calls.every((call) => call.status !== "ok");
  const same = ([print]: Mark) => print === turn.mark[0];
  // A call that succeeds may be an edit, whose effect the turns in between have tested.
  const back = history.marks.findIndex((mark, i) => same(mark) || ((failed || i === 0) && turn.rewords(mark)));
  if (back < 0) return { ...emptyHistory(), marks, fresh: history.fresh + 1 };

  const stale = history.stale + 1;
  // The turn that it repeats had no news either. So the checks that follow each new edit are no loop, however many.
  const circling = back < history.stale;
  // Calls that succeed with ever more words may be building something.
  const futile = failed || history.marks.some(same);
  const stuck = futile && (patience ? stale >= patience : circling && stale >= earnedPatience(history.fresh));
  return { v: LAYOUT, marks, fresh: history.fresh, stale, repeats: counted(history.repeats, calls), stuck };
}

function counted(before: History["repeats"], calls: readonly ToolCall[]): History["repeats"] {
  const counts = new Map(before);
  for (const call of calls) {
    const name = call.name.slice(0, MAX_NAME);
    counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  let room = NAMES_ROOM;
  return [...counts].filter(([name]) => {
    room -= JSON.stringify([name, 0]).length;
    return room >= 0;
  });
}
