import type { ConditionData } from "loopstop";
import type { Run } from "../runs/run.ts";
import { createJudge } from "./judge.ts";
import { percentile } from "./percentile.ts";
import { roundUp } from "./round-up.ts";
import { type Summary, summarise } from "./summary.ts";

const HEADROOM = 1.5;
/** The share of runs that a limit covers before its headroom. Of runs that are not known to be good, more ran away. */
const SHARE = { good: 0.99, all: 0.95 };
const SPARE_TURNS = 2;
/** One slow reply or one retry takes this long. */
const LEAST_MS = 10_000;
/** With fewer, a policy that stops one good run in ten may well stop none of them. */
export const ENOUGH_RUNS = 30;
const FOLDS = 5;
/** More runs than this change neither the limits nor the shares. */
const SAMPLE = 5000;

export interface Suggestion {
  conditions: ConditionData[];
  /** How many runs it is fitted to, and whether those are the good ones. */
  fitted: number;
  fromGood: boolean;
  /** What the same fit does to runs that it has not seen. Absent if there are too few to tell. */
  heldOut: Summary | undefined;
}

function sampleOf(runs: readonly Run[]): readonly Run[] {
  if (runs.length <= SAMPLE) return runs;
  // Steps of the golden ratio spread evenly, and fall in with no rhythm that the runs may have.
  const stride = runs.length / SAMPLE;
  return Array.from({ length: SAMPLE }, (_, at) => runs[Math.floor((at + ((at * 0.618034) % 1)) * stride)] as Run);
}

function fit(runs: readonly Run[], share: number): ConditionData[] {
  const most = (measure: (run: Run) => number | null) => percentile(runs, measure, share) ?? 0;
  const [turns, usd, ms] = [most((run) => run.turns), most((run) => run.costUsd), most((run) => run.ms)];
  const maxTurns = Math.ceil(roundUp(Math.max(turns * HEADROOM, turns + SPARE_TURNS)));
  const conditions: ConditionData[] = [{ type: "max_turns", maxTurns }];
  if (usd) conditions.push({ type: "cost_exceeds", usd: roundUp(usd * HEADROOM) });
  if (ms) conditions.push({ type: "time_exceeds", ms: roundUp(Math.max(ms * HEADROOM, LEAST_MS)) });
  return [...conditions, { type: "stuck" }];
}

/** Without a list of good runs, those that were stuck are at least known to be none. */
function examplesIn(runs: readonly Run[]): readonly Run[] {
  const isStuck = createJudge([{ type: "stuck" }]);
  const examples = runs.filter((run) => isStuck(run)?.by !== "stuck");
  return examples.length ? examples : runs;
}

/** Fits limits to the good runs, or to all. Each fifth of the runs is then judged by limits fitted to the other four. */
export function suggest(runs: readonly Run[], good: ReadonlySet<Run> | undefined): Suggestion {
  const fromGood = Boolean(good?.size);
  const sample = sampleOf(runs);
  const examples = fromGood ? runs.filter((run) => good?.has(run)) : examplesIn(sample);
  const share = fromGood ? SHARE.good : SHARE.all;
  const suggestion = { conditions: fit(examples, share), fitted: examples.length, fromGood, heldOut: undefined };
  if (examples.length < ENOUGH_RUNS) return suggestion;

  const fittedTo = sampleOf(examples);
  const judged = Array.from({ length: FOLDS }, (_, fold) => {
    const unseen = new Set(sample.filter((_run, at) => at % FOLDS === fold));
    const judge = createJudge(
      fit(
        fittedTo.filter((run) => !unseen.has(run)),
        share,
      ),
    );
    return Array.from(unseen, (run) => ({ run, stop: judge(run) }));
  });
  return { ...suggestion, heldOut: summarise(judged.flat(), good) };
}
