import type { BaseCheckpointSaver, CheckpointTuple } from "@langchain/langgraph";
import type { Config, Position } from "./invocation.ts";

/** How the invocation began, as far as a first pass can tell. */
export interface Beginning {
  /** Whether it goes on with the run that was last seen, after an interrupt or an error. */
  resumed: boolean;
  /** The step at which the request began, and that from which the recursion limit counts. If unsure, they err early. */
  requestStep: number;
  firstStep: number;
  /** The reading of `performance.now()` from which time is not yet in any totals, with pauses taken out. */
  since: number;
  /** What is stored of the state that the request was handed, or else of the step in which the run was last seen. */
  origin?: CheckpointTuple | undefined;
}

/** The most steps that we take to have passed unseen, when no checkpoint tells. */
const UNSEEN_STEPS = 6;
const MAX_TRAIL = 64;

/** `lastStep` is where this graph's run was last seen; `asked`, whether the messages show a new request since. */
export async function beginningOf(
  config: Config,
  position: Position,
  lastStep: number | undefined,
  asked: boolean,
): Promise<Beginning> {
  const saver = config.configurable?.__pregel_checkpointer;
  const { resuming } = position;
  const seenAt = lastStep !== undefined && !(lastStep >= position.step) ? lastStep : undefined;
  const seen = seenAt !== undefined;
  const nodeStart = Math.min(Date.now(), config.executionInfo?.nodeFirstAttemptTime ?? Infinity);
  const fresh = { resumed: false, requestStep: 0, firstStep: 0, since: performance.now() - (Date.now() - nodeStart) };
  // `updateState` runs an edge outside any step.
  if (Number.isNaN(position.step)) return { ...fresh, resumed: seen && !asked };
  // A subgraph that was compiled without a checkpointer is shown its parent's, and waiting for its checkpoints is slow.
  const hasBegunNow = position.step <= (position.depth || !savesEachStep(config) ? 2 : 1);
  if (!saver || (hasBegunNow && !seen && !resuming)) return fresh;

  const trail = savesEachStep(config) ? await readTrail(saver, config, position, seenAt, nodeStart) : undefined;
  const estimate = Math.max(seen ? seenAt + 2 : 1, position.step - UNSEEN_STEPS);
  // A subgraph's namespace is its own for each entry, so all that was seen in it is of this run.
  const sameRun = trail ? trail.inputStep === undefined : !asked || position.namespace.includes(":");
  const requestStep = trail?.inputStep ?? estimate;
  return {
    resumed: seen && sameRun,
    requestStep,
    firstStep: resuming ? position.step + 1 : (trail?.resumeStep ?? requestStep),
    since: fresh.since - (trail?.workedMs ?? 0),
    origin: trail?.origin,
  };
}

export function savesEachStep(config: Config): boolean {
  const { durability = config.configurable?.__pregel_durability, checkpointDuring }: Record<string, unknown> = {
    ...config,
  };
  return durability !== "exit" && checkpointDuring !== false;
}

/** What the checkpoints show, back to the request's input or to where the run was last seen. */
async function readTrail(
  saver: BaseCheckpointSaver,
  config: Config,
  position: Position,
  lastStep: number | undefined,
  nodeStart: number,
) {
  const trail = { resumeStep: undefined as number | undefined, workedMs: 0 };
  let later: CheckpointTuple | undefined;
  let tuple = await currentCheckpoint(saver, config, position);
  for (let read = 0; tuple?.metadata && read < MAX_TRAIL; read++) {
    const { step, source } = tuple.metadata;
    if (later ? pausedBetween(tuple, later) : position.resuming) trail.resumeStep ??= step + 2;
    else trail.workedMs += Math.max(0, (later ? timeOf(later) : nodeStart) - timeOf(tuple));
    // An input waits under `__start__`, and is in the state one checkpoint later.
    const origin = "__start__" in tuple.checkpoint.channel_values ? later : tuple;
    if (source === "input") return { ...trail, origin, inputStep: step + 1 };
    if (lastStep !== undefined && step <= lastStep) return { ...trail, origin, inputStep: undefined };
    later = tuple;
    tuple = tuple.parentConfig && (await saver.getTuple(tuple.parentConfig));
  }
  return undefined;
}

const timeOf = ({ checkpoint }: CheckpointTuple): number => Date.parse(checkpoint.ts);

/** A resume notes the versions of all channels under `__interrupt__`. An update or a fork comes from outside a run. */
function pausedBetween(earlier: CheckpointTuple, later: CheckpointTuple): boolean {
  const [before = {}, after = {}] = [earlier, later].map(({ checkpoint }) => checkpoint.versions_seen.__interrupt__);
  return later.metadata?.source !== "loop" || Object.keys(after).some((channel) => after[channel] !== before[channel]);
}

/** Checkpoints are written in the background, so a slow store may not have this step's yet. */
async function currentCheckpoint(saver: BaseCheckpointSaver, config: Config, position: Position) {
  const { thread_id, checkpoint_map } = config.configurable ?? {};
  const configurable = {
    thread_id,
    checkpoint_ns: position.namespace,
    checkpoint_id: checkpoint_map?.[position.namespace],
  };
  for (let ms = 1; configurable.checkpoint_id && ms < 2000; ms *= 2) {
    const tuple = await saver.getTuple({ configurable });
    if (tuple) return tuple;
    await new Promise((resolve) => setTimeout(resolve, ms));
  }
  return undefined;
}

/** The checkpoints of a namespace on any branch, newest first, back to the time of the id `since`. */
export async function storedSince(config: Config, namespace: string, since = ""): Promise<CheckpointTuple[]> {
  const { __pregel_checkpointer: saver, thread_id } = config.configurable ?? {};
  const thread = { configurable: { thread_id, checkpoint_ns: namespace } };
  const tuples: CheckpointTuple[] = [];
  // One at a time, since a store loads all that is asked for.
  for (let read = 0; read === tuples.length && read < MAX_TRAIL; read++) {
    const page: AsyncIterable<CheckpointTuple> = saver.list(thread, { limit: 1, before: tuples.at(-1)?.config });
    for await (const tuple of page) if (tuple.checkpoint.id >= since) tuples.push(tuple);
  }
  return tuples;
}

/** Whether a graph that was left at this checkpoint has nodes still to run. */
export function isUnfinished({ checkpoint: { channel_values: values } }: CheckpointTuple): boolean {
  return Object.keys(values).some(
    (key) => /^(branch:to:|join:|__pregel_tasks)/.test(key) && [values[key]].flat(2).length,
  );
}
