import { type ConditionData, LoopstopError } from "loopstop";
import { createPricer, type Prices } from "#pricing";
import { FORMATS } from "./formats/read.ts";
import type { Bytes } from "./input/bytes.ts";
import { goodRuns, parseData, readText } from "./input/settings.ts";
import { sourcesOf } from "./input/sources.ts";
import { createJudge } from "./judge/judge.ts";
import { conditionsOf, idleConditionNotes, needsOf } from "./judge/policy.ts";
import { type Suggestion, suggest } from "./judge/suggest.ts";
import { type Judged, type Summary, summarise } from "./judge/summary.ts";
import { Notes } from "./notes.ts";
import type { Progress } from "./progress.ts";
import { heldOutSentence } from "./report/sentences.ts";
import { collect } from "./runs/collect.ts";
import type { Run } from "./runs/run.ts";
import { runsOf } from "./runs/runs.ts";

/** The paths that the command was given. */
export interface Job {
  traces: string[];
  policy?: string | undefined;
  prices?: string | undefined;
  good?: string | undefined;
  html?: string | undefined;
}

export interface Replay {
  judged: Judged[];
  good: ReadonlySet<Run> | undefined;
  summary: Summary;
  /** What was replayed: the policy in `policyPath`, or else the suggestion. */
  conditions: ConditionData[];
  policyPath: string | undefined;
  suggestion: Suggestion;
  notes: string[];
  /** The paths that were named and cannot be read, each with the cause. */
  unreadable: string[];
}

function noRuns(notes: Notes): LoopstopError {
  const list = (lines: string[]) => lines.map((line) => `\n  - ${line}`).join("");
  const found = `no runs were found${list(notes.list().slice(0, 20))}`;
  return new LoopstopError(`${found}\n\nThese formats are read, gzipped or not:${list(FORMATS)}`);
}

/** The small files are checked first, so that a mistake in one does not wait for the traces. */
export async function replay(job: Job, stdin: Bytes, progress: Progress): Promise<Replay> {
  const read = (option: "policy" | "prices" | "good") => readText(`--${option}`, job[option] ?? "", stdin);
  const nameOf = (path = "") => (path === "-" ? "standard input" : path);
  const policyPath = job.policy && nameOf(job.policy);
  const policy = policyPath === undefined ? undefined : conditionsOf(await read("policy"), policyPath);
  const prices = job.prices === undefined ? undefined : (parseData(await read("prices"), nameOf(job.prices)) as Prices);
  const pricer = createPricer(prices, `${nameOf(job.prices)}: prices`);
  const list = job.good === undefined ? undefined : await read("good");

  const notes = new Notes();
  const own = [job.policy, job.prices, job.good, job.html].filter((path) => path !== undefined);
  const { sources, unreadable } = sourcesOf(job.traces, own, stdin, notes);
  const size = sources.reduce((sum, source) => sum + source.size, 0);
  const needs = needsOf(policy);
  const traces = await collect(sources, needs, notes, progress.stage("Reading", size));
  const runs = runsOf(traces, needs, pricer, notes, progress.stage("Pricing", traces.byId.size));
  if (!runs.length) throw noRuns(notes);

  const good = list === undefined ? undefined : goodRuns(list, nameOf(job.good), runs, notes);
  const suggestion = suggest(runs, good);
  const conditions = policy ?? suggestion.conditions;
  const [judge, onRun] = [createJudge(conditions), progress.stage("Judging", runs.length)];
  const judged = runs.map((run) => {
    onRun();
    return { run, stop: judge(run) };
  });
  for (const note of idleConditionNotes(conditions, runs)) notes.add(nameOf(job.policy), note);
  const tooFewRuns = policy || suggestion.heldOut ? [] : [heldOutSentence(suggestion)];
  const summary = summarise(judged, good);
  return {
    judged,
    good,
    summary,
    conditions,
    policyPath,
    suggestion,
    unreadable,
    notes: [...notes.list(), ...tooFewRuns],
  };
}
