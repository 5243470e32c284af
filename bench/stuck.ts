// Usage: node bench/stuck.ts [runs.jsonl.gz ...]
// Times stuck() and, given recorded runs, scores it beside the public rules. Fails if it misses its targets.
import { createRun, stuck } from "loopstop";
import { printTable } from "./measure.ts";
import { publicRules } from "./stuck/public-rules.ts";
import { type Detector, loadRuns, type RecordedRun } from "./stuck/runs.ts";
import { type Score, score, splitByTask } from "./stuck/score.ts";
import { speeds } from "./stuck/speed.ts";

const MAX_FALSE_STOPS = 0.005;

const ours: Detector = ({ turns }) => {
  const run = createRun(stuck(), { backstop: false });
  return turns.findIndex(({ text, toolCalls }) =>
    run.record({
      text,
      toolCalls: toolCalls.map(({ isError, ...call }) => ({ ...call, status: isError ? "error" : "ok" })),
    }),
  );
};

const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
const brief = ({ falseStops, saved }: Score): string => `${falseStops} / ${percent(saved)}`;
const isSafe = ({ falseStops, successes }: Score): boolean => falseStops <= MAX_FALSE_STOPS * successes;

/** Prints the scores, and returns whether stuck() met its targets. */
function compare(runs: RecordedRun[]): boolean {
  const own = { name: "stuck()", detector: ours, ...score(runs, ours) };
  const others = publicRules
    .map(([name, detector]) => ({ name, detector, ...score(runs, detector) }))
    .sort((a, b) => b.saved - a.saved);
  const rules = [own, ...others];
  printTable(
    `${runs.length} runs`,
    ["Rule", `False stops of ${own.successes}`, "Turns saved", "Capped runs caught"],
    rules.map((rule) => [rule.name, String(rule.falseStops), percent(rule.saved), percent(rule.caught)]),
  );

  const printGroups = (title: string, groups: [string, RecordedRun[]][]) =>
    printTable(
      `${title}: false stops / turns saved`,
      ["Rule", ...groups.map(([name]) => name)],
      rules.map(({ name, detector }) => [name, ...groups.map(([, some]) => brief(score(some, detector)))]),
    );
  printGroups("By source", [...Map.groupBy(runs, (run) => run.source)]);
  printGroups(
    "By fifth of the tasks",
    splitByTask(runs, 5).map((some, i) => [String(i + 1), some]),
  );

  const best = others.find(isSafe);
  const met = isSafe(own) && own.saved > (best?.saved ?? 0);
  const rival = best ? `${best.name}, ${brief(best)}` : "none";
  console.log(`${met ? "PASS" : "FAIL"}: stuck() ${brief(own)}`);
  console.log(`Best public rule that stops at most ${percent(MAX_FALSE_STOPS)} of successful runs: ${rival}`);
  return met;
}

printTable("Time of a turn with stuck()", ["Result", "Text", "Objects"], speeds());
const paths = process.argv.slice(2);
if (!paths.length) console.log("To score stuck() on recorded runs: node bench/stuck.ts <runs.jsonl.gz ...>");
else if (!compare(paths.flatMap(loadRuns))) process.exitCode = 1;
