import type { BaseMessage } from "@langchain/core/messages";
import type { CheckpointTuple } from "@langchain/langgraph";
import { isReply } from "#langchain";
import { type Beginning, beginningOf, isUnfinished, savesEachStep, storedSince } from "../beginning.ts";
import type { Config, Position } from "../invocation.ts";
import type { ThreadRecord } from "../records.ts";
import { askedSince, newRunId, stampOn } from "../stamp.ts";
import { Counted, fingerprintOf, type Saved } from "./counted.ts";
import { copiedIn, handed, storedIn } from "./history.ts";
import type { Setup } from "./options.ts";
import { type Reply, repliesAt, unjudged } from "./replies.ts";

/** One pass of the edge, or one `check` in a node. */
export interface Pass {
  state: object;
  messages: readonly BaseMessage[];
  /** The messages before the running step, and the id of the checkpoint that has them. */
  stored: readonly BaseMessage[];
  checkpoint: string | undefined;
  config: Config;
  position: Position;
  /** What the graph does next if the run is not stopped. By default the turn tells. */
  flow: "goes_on" | "ends" | undefined;
  inNode: boolean;
}

/** What the routers of one name keep in memory during one invocation. */
export interface Run {
  readonly record: ThreadRecord<Saved> | undefined;
  readonly counted: Counted;
  /** Replies that the thread has paid for since its last pass, and that are not in these messages. */
  readonly lost: Reply[];
  readonly beginning: Beginning;
  latest: Saved | undefined;
  /** The reading of `performance.now()` up to which time is in the totals. */
  clock: number;
  /** Passes in a row that found no turn. */
  idle: number;
  /** Whether the messages that carried its stamps have been removed. */
  trimmed?: boolean;
}

/** Decides, on a first pass, which totals the run starts from and which messages it was only handed. */
export async function start(setup: Setup, pass: Pass, record: Run["record"]): Promise<Run> {
  const { name, named, wholeThread, customTurn } = setup;
  const { messages, position } = pass;
  const stamped = messages.findLast(
    (one) => stampOn(one, name) && (wholeThread || stampOn(one, name)?.graph === position.graph),
  );
  const [stamp, saved] = [stampOn(stamped, name), await record?.read()];
  // Stamps are ahead of the record after `updateState`, whose edges get no checkpointer. A thread from 0.1 has no record.
  const isAhead = !saved || (stamp?.run === saved.run && stamp.totals.turn > saved.totals.turn);
  let from: Saved | undefined = isAhead ? stamp : saved;
  let beginning = await beginningFrom(setup, pass, from);
  // The record knows only the latest branch. A fork of one run goes on from the stamps on its own messages.
  if (!wholeThread && from?.checkpoint && !isOnBranch(from, beginning, pass)) {
    from = stamp;
    beginning = await beginningFrom(setup, pass, from);
  }
  if (!wholeThread && !beginning.resumed) from = undefined;

  const counted = new Counted(name, from ?? { run: newRunId() });
  // On a thread, what the router has not seen yet is an earlier request's, or in a swarm that of the agent before.
  const ownsAll = wholeThread && (from || (record && (position.depth ? !named : beginning.requestStep > 0)));
  const known =
    beginning.resumed || ownsAll ? messages.slice(0, counted.lastIn(messages) + 1) : handed(setup, pass, beginning);
  const lost =
    wholeThread && record && !customTurn && (saved || !stamp) ? await lostSince(saved, setup, pass, counted) : [];
  counted.add([...known, ...(beginning.resumed ? [] : copiedIn(setup, pass)), ...lost.map(({ reply }) => reply)]);
  return { record, beginning, counted, lost, latest: from, clock: beginning.since, idle: 0 };
}

async function beginningFrom(
  setup: Setup,
  { messages, config, position }: Pass,
  from: Saved | undefined,
): Promise<Beginning> {
  if (from?.graph !== position.graph) return beginningOf(config, position, undefined, true);
  // Under durability "exit" each invocation leaves one checkpoint, and this one began from the newest.
  const exits =
    from.checkpoint && !savesEachStep(config) ? await storedSince(config, position.namespace, from.checkpoint) : [];
  const steps = position.step - Number(exits[0]?.metadata?.step);
  // An input takes two steps before the first node.
  if (exits[0] && steps > 2 && !isUnfinished(exits[0])) {
    return { ...(await beginningOf(config, position, undefined, true)), requestStep: position.step - steps + 2 };
  }
  const known = new Counted(setup.name, from).lastIn(messages);
  const asked = steps > 0 ? askedOnPause(setup, exits, messages, steps) : known >= 0 && askedSince(messages, known);
  // A step that is run again begins from the same checkpoint.
  const lastStep = from.checkpoint && from.step === position.step ? from.step - 1 : from.step;
  const beginning = await beginningOf(config, position, lastStep, asked || Boolean(from.end));
  const untilExit = exits
    .map(({ checkpoint }) => Date.parse(checkpoint.ts) - Number(from.at))
    .findLast((ms) => ms >= 0);
  return beginning.resumed && untilExit ? { ...beginning, since: beginning.since - untilExit } : beginning;
}

/** Whether a thread that was left unfinished `steps` ago has had a new request since the last pass. */
function askedOnPause(setup: Setup, exits: CheckpointTuple[], messages: readonly BaseMessage[], steps: number) {
  if (new Set(exits.map(({ checkpoint }) => checkpoint.channel_versions.__start__)).size > 1) return true;
  // A node may write a human message too. But a request takes more steps, and a summary takes the place of others.
  const before = storedIn(setup, exits[0]);
  const hasTime = steps > (messages.at(-1)?.type === "tool" ? 3 : 2);
  return hasTime && before.every(({ id }, at) => id === messages[at]?.id) && askedSince(messages, before.length - 1);
}

function isOnBranch({ checkpoint, step }: Saved, { resumed, origin }: Beginning, pass: Pass): boolean {
  if (step >= pass.position.step) return checkpoint === pass.checkpoint;
  if (!resumed || !origin) return true;
  return origin.parentConfig?.configurable?.checkpoint_id === checkpoint && origin.metadata?.source !== "fork";
}

/** The reply that ends a request passes no edge out of the tools. A fork or an edit may then leave it behind. */
async function lostSince(
  saved: Saved | undefined,
  setup: Setup,
  { messages, config, position }: Pass,
  counted: Counted,
) {
  const lists = (await storedSince(config, "", saved?.checkpoint)).map((tuple) => storedIn(setup, tuple));
  const seen = new Set([
    ...messages.map(({ id }) => id),
    ...messages.filter(isReply).map(fingerprintOf),
    ...(saved?.replies ?? []).flat(),
  ]);
  // A subgraph may have messages of its own.
  if (position.depth && !lists.flat().some(({ id }) => id && seen.has(id))) return [];
  // A reviewer's copy of a reply has the same calls.
  const isLost = (one: unknown) =>
    isReply(one) &&
    one.usage_metadata &&
    one.id &&
    !seen.has(one.id) &&
    !(one.tool_calls?.length && seen.has(fingerprintOf(one)));
  return lists.flatMap((list) => {
    const known = counted.lastIn(list);
    const replies = repliesAt(
      setup,
      list,
      [...list.keys()].filter((at) => at > known && isLost(list[at])),
      position.depth,
    );
    for (const { reply } of replies) seen.add(reply.id).add(fingerprintOf(reply));
    return replies.map(unjudged);
  });
}
