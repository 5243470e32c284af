import type { Pricer } from "#pricing";
import type { Notes } from "../notes.ts";
import { some } from "../words.ts";
import { assemble } from "./assemble.ts";
import { DOUBTS } from "./doubts.ts";
import { Echoes } from "./echoes.ts";
import type { Run } from "./run.ts";
import type { Needs } from "./shrink.ts";
import type { Traces } from "./traces.ts";

function noteDoubts(
  { id, file, start, hasSiblings, lacksResults, lacksReplies, doubts = [] }: Run,
  needs: Needs,
  notes: Notes,
): void {
  for (const doubt of doubts) {
    const [cause, effect] = DOUBTS[doubt];
    notes.count(file, doubt, (count) => `${cause} in ${some(count, "run")}, such as ${id.slice(0, 64)}, ${effect}`);
  }
  if (lacksResults) {
    const effect = "so stuck() is not judged on those calls; record content to judge it";
    notes.count(file, "results", (count) => `tool inputs or results are missing in ${some(count, "run")}, ${effect}`);
  }
  if (lacksReplies && needs.replies) {
    const effect = "so conditions on a reply's text are not judged there";
    notes.count(file, "replies", (count) => `the content of replies is missing in ${some(count, "run")}, ${effect}`);
  }
  if (hasSiblings) {
    const cause = (count: number) =>
      `several agents share a trace in ${some(count, "run")}, such as ${id.slice(0, 64)}`;
    const effect = "stuck() judges each alone, but the limits and the suggestion are for their sum";
    notes.count(file, "siblings", (count) => `${cause(count)}: ${effect}; give each agent a trace of its own`);
  }
  if (Number.isNaN(start)) {
    const effect = "so limits on time are not judged there, and the prices are today's";
    notes.count(file, "times", (count) => `times are missing in ${some(count, "run")}, ${effect}`);
  }
}

/** The runs, oldest first. */
export function runsOf(traces: Traces, needs: Needs, pricer: Pricer, notes: Notes, onTrace: () => void): Run[] {
  const echoes = new Echoes(traces);
  const runs: Run[] = [];
  for (const trace of echoes.order) {
    onTrace();
    const run = assemble(trace, echoes, pricer, notes);
    if (run) {
      runs.push(run);
      noteDoubts(run, needs, notes);
    } else {
      const cause = echoes.hadEchoes(trace) ? "whose calls another trace has too" : "with no span of a model's reply";
      notes.count(trace.file, cause, (count) => `skipped ${some(count, "trace")} ${cause}`);
    }
  }
  return runs.sort((a, b) => (a.start || 0) - (b.start || 0) || (a.id < b.id ? -1 : 1));
}
