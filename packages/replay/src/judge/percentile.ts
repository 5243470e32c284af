import type { Run } from "../runs/run.ts";

/** The least value that this share of the runs keep within. Runs whose value is not known are left out. */
export function percentile(
  runs: readonly Run[],
  measure: (run: Run) => number | null,
  share: number,
): number | undefined {
  const values = Float64Array.from(runs.flatMap((run) => measure(run) ?? [])).sort();
  return values[Math.ceil(share * values.length) - 1];
}
