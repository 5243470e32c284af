import { percentile } from "../judge/percentile.ts";
import type { Replay } from "../replay.ts";
import type { Run } from "../runs/run.ts";
import { duration, money, percent, some, whole } from "../words.ts";
import { codeOf } from "./code.ts";
import { heldOutSentence } from "./sentences.ts";

const DEAREST = 5;
const NOTES = 6;

/** Text from a trace must not move the cursor or reorder a line. */
export const printable = (text: string): string => text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, "�");

/** `aligns` has a `<` or a `>` for each column. */
function table(aligns: string, rows: string[][]): string[] {
  const widths = Array.from(aligns, (_, at) => Math.max(...rows.map((row) => row[at]?.length ?? 0)));
  const pad = (cell: string, at: number) => cell[aligns[at] === ">" ? "padStart" : "padEnd"](widths[at] ?? 0);
  return rows.map((row) => `  ${row.map(pad).join("  ")}`.trimEnd());
}

function spread(runs: readonly Run[]): string[] {
  function row(label: string, measure: (run: Run) => number | null, say: (value: number) => string): string[] {
    const values = [0.5, 0.95, 1].map((share) => percentile(runs, measure, share));
    return [label, ...values.map((value) => (value === undefined ? "unknown" : say(value)))];
  }
  return table("<>>>", [
    ["", "median", "95%", "most"],
    row("Turns", (run) => run.turns, whole),
    row("Cost", (run) => run.costUsd, money),
    row("Time", (run) => run.ms, duration),
  ]);
}

function verdict({ judged, good, summary, policyPath }: Replay): string {
  const { runs, stopped, goodStopped = 0, costUsd, savedUsd } = summary;
  const policy = policyPath ?? "The suggested policy";
  if (!stopped) return `${policy} would have stopped none of them.`;
  const isKnown = judged.some(({ stop }) => typeof stop?.savedUsd === "number");
  const saved = isKnown ? `${money(savedUsd)} (${percent(savedUsd, costUsd)})` : "an unknown amount";
  const harm = good?.size ? ` It stops ${whole(goodStopped)} of the ${some(good.size, "good run")}.` : "";
  return `${policy} would have stopped ${whole(stopped)} (${percent(stopped, runs)}) and saved ${saved}.${harm}`;
}

function dearest({ judged, good }: Replay): string[] {
  const stopped = judged.flatMap(({ run, stop }) => (stop ? { run, stop } : []));
  stopped.sort((a, b) => (b.run.costUsd ?? -1) - (a.run.costUsd ?? -1));
  const rows = stopped.slice(0, DEAREST).map(({ run, stop }) => {
    const why = `${good?.has(run) ? "(good) " : ""}${stop.by}: ${stop.message}`;
    return [run.id.slice(0, 64), money(run.costUsd), money(stop.savedUsd), `${stop.turn} of ${run.turns}`, why];
  });
  const head = ["Dearest runs stopped", "cost", "saved", "at turn", "why"];
  return rows.length ? ["", ...table("<>>><", [head, ...rows])] : [];
}

/** The summary of one screen. */
export function terminal(replay: Replay): string {
  const { judged, summary, suggestion, policyPath } = replay;
  const unpriced = judged.filter(({ run }) => run.costUsd === null).length;
  const cost = unpriced === summary.runs ? "an unknown amount" : money(summary.costUsd);
  const without = unpriced && unpriced < summary.runs ? `, without the ${whole(unpriced)} whose cost is unknown` : "";
  const basis = some(suggestion.fitted, suggestion.fromGood ? "good run" : "run");
  const heldOut = heldOutSentence(suggestion);
  const notes = replay.notes.filter((note) => note !== heldOut);
  const code = (conditions: Replay["conditions"]) => ["", ...codeOf(conditions).split("\n"), ""];
  const lines = [
    `${some(summary.runs, "run")} cost ${cost}${without}.`,
    "",
    ...spread(judged.map(({ run }) => run)),
    "",
    verdict(replay),
    ...dearest(replay),
    ...(policyPath ? code(replay.conditions) : [""]),
    `Suggested from ${basis}:`,
    ...code(suggestion.conditions),
    heldOut,
    ...(notes.length ? ["", "Notes"] : []),
    ...notes.slice(0, NOTES).map((note) => `  - ${note}`),
    ...(notes.length > NOTES ? [`  - and ${whole(notes.length - NOTES)} more, which --json and --html list`] : []),
  ];
  return `${lines.map(printable).join("\n")}\n`;
}
