import type { Span } from "../formats/span.ts";

export type Times = Pick<Span, "start" | "end">;

/** Clocks that count whole milliseconds may be off by this much. */
export const SLACK_MS = 2;

export const endOf = ({ start, end = Number.NaN }: Times): number => (end > start ? end : start);

export const lengthOf = (span: Times): number => endOf(span) - span.start;

export const covers = (outer: Times, inner: Times): boolean =>
  outer.start <= inner.start + SLACK_MS && endOf(outer) >= endOf(inner) - SLACK_MS;

export const overlap = (a: Times, b: Times): boolean =>
  Math.max(a.start, b.start) <= Math.min(endOf(a), endOf(b)) + SLACK_MS;

export const follows = (later: Times, earlier: Times): boolean => later.start >= endOf(earlier) - SLACK_MS;

const inputOf = ({ call }: Span) => call?.counts?.input ?? 0;

/** Start times tie, and then the longer prompt is the later one. What is still not known leaves the order of the file. */
export const byTime = (a: Span, b: Span): number => a.start - b.start || inputOf(a) - inputOf(b);

/** The index of the last of `sorted` that had begun by then, or else 0. */
export function indexAt(sorted: readonly Times[], time: number): number {
  let [low, high] = [0, sorted.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((sorted[middle] as Times).start <= time) low = middle;
    else high = middle - 1;
  }
  return low;
}
