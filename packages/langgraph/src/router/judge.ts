import type { BaseMessage } from "@langchain/core/messages";
import { END } from "@langchain/langgraph";
import { LoopstopError } from "loopstop";
import { Driver } from "#core";
import { answersForCutOff, answersForMalformed, isReply, lastExchange } from "#langchain";
import type { Steps } from "../recursion.ts";
import { endOf, markInPlace, markOn, type Stamp, setMark } from "../stamp.ts";
import { append, readAgain, write } from "../state.ts";
import { fingerprintOf } from "./counted.ts";
import type { Setup } from "./options.ts";
import { count, repliesAt } from "./replies.ts";
import type { Pass, Run } from "./start.ts";

const MAX_IDLE_PASSES = 5;

/** Judges what is new, saves the totals, and answers calls that a stop cuts off. Returns the run as it then is. */
export async function judge(setup: Setup, run: Run, pass: Pass, steps: Steps): Promise<Driver> {
  const { config, position, flow, inNode, checkpoint } = pass;
  const driver = new Driver(setup.policy, { from: run.latest, since: run.clock });
  let hasCopies = false;
  if (!setup.customTurn) hasCopies = await countReplies(setup, run, pass, driver);
  // A node that an interrupt has left runs its `check` again.
  else if (inNode && checkpoint && checkpoint === run.latest?.checkpoint) await driver.observe({});
  else {
    const turn = setup.customTurn(pass.state);
    await driver.observe({ turns: [turn], flow: flow ?? (turn.toolCalls?.length ? "goes_on" : undefined) });
  }

  if (!Number.isNaN(position.step)) steps.note(position.step);
  if (driver.next.action !== "stop" && flow !== "ends" && config.recursionLimit !== undefined) {
    // An edge is shown a limit that is one lower than the invocation's.
    steps.haltIfShort(driver, config.recursionLimit + (inNode ? 0 : 1), setup.stopTo === END ? 0 : 1);
  }

  const stamp = leaveStamp(setup, run, pass, driver, hasCopies);
  if (driver.state.turn && !setup.customTurn) answerCalls(setup, pass, driver);
  run.clock = performance.now();
  await run.record?.write(() => ({ ...stamp, checkpoint, at: Date.now(), replies: run.counted.saved }));
  return driver;
}

/** Returns whether the graph will store a copy of a new reply, in place of the object that we have marked. */
async function countReplies(setup: Setup, run: Run, pass: Pass, driver: Driver): Promise<boolean> {
  const { messages, stored, config, position, flow } = pass;
  const { counted } = run;
  const isStored = (reply: BaseMessage) => Number.isNaN(position.step) || stored.lastIndexOf(reply) >= 0;
  const indexes = counted.newIn(messages, isStored);
  const replies = repliesAt(setup, messages, indexes, position.depth, true);
  // The model's node may have trimmed away the turn that it was given.
  const before = messages.slice(0, indexes[0]);
  // Pending calls have their node next. A reply that a worker has acted on did not end the loop either.
  const last = replies.at(-1);
  const goesOn = last?.as === "spend" || last?.reply.tool_calls?.length;
  const next = { flow: flow ?? (goesOn ? "goes_on" : undefined) };
  await count(setup, driver, before.some(isReply) ? before : stored, [...run.lost.splice(0), ...replies], next);
  if (!last && flow !== "ends") await driver.observe({});

  if (position.step !== run.latest?.step) {
    counted.copies = [];
    run.idle = last ? 0 : run.idle + 1;
  }
  if (run.idle >= MAX_IDLE_PASSES && !driver.hasStopped && flow !== "ends") {
    throw new LoopstopError(
      `stopRouter found no new AI message in state.${setup.messagesKey} ${MAX_IDLE_PASSES} times in a row, so it cannot count turns; ` +
        "name the right key in `messagesKey`, or, if the model calls leave no AI message, pass the option `turn: (state) => Turn`",
    );
  }

  let hasCopies = false;
  let again = pass.inNode ? messages : undefined;
  for (const { reply, as } of replies) {
    counted.add([reply]);
    if (!isStored(reply)) {
      again ??= readAgain(config, setup.messagesKey) ?? messages;
      const twin = again[messages.lastIndexOf(reply)];
      const isPlain = twin?.response_metadata !== reply.response_metadata;
      if (twin !== reply && !isPlain) markInPlace(reply);
      if (isPlain || reply.tool_calls?.length) counted.copies.push(fingerprintOf(reply));
      hasCopies ||= isPlain;
    }
    if (as !== "spend") setMark(reply, setup.name, { run: counted.run, depth: position.depth });
  }
  return hasCopies;
}

/** Stamps the latest turn. Older stamps shrink to marks, except the last, whose checkpoint may be unwritten yet. */
function leaveStamp({ name, customTurn }: Setup, run: Run, pass: Pass, driver: Driver, hasCopies: boolean): Stamp {
  const { messages, stored, position } = pass;
  const { latest, counted } = run;
  const { totals } = driver.outcome;
  const end = endOf(driver);
  const stamp: Stamp = {
    ...{
      run: counted.run,
      depth: position.depth,
      totals,
      graph: position.graph,
      step: position.step || (latest?.step ?? 0),
    },
    ...(end && { end }),
    ...(counted.copies.length > 0 && { copies: [...counted.copies] }),
  };
  let hasStamps = false;
  for (const message of messages.toReversed()) {
    const old: Partial<Stamp> | undefined = markOn(message, name);
    if (hasStamps && old && !old.totals && !isReply(message)) break;
    if (!old?.totals || old.run !== stamp.run) continue;
    hasStamps ||= message.type !== "human";
    if (old.totals.turn < (latest?.totals.turn ?? 0)) setMark(message, name, { run: old.run, depth: old.depth ?? 0 });
  }
  run.trimmed ||= Boolean(latest?.totals.turn) && !hasStamps;
  run.latest = stamp;
  const reply = totals.turn && !customTurn ? messages.findLast(isReply) : undefined;
  // The request outlasts trimming. After a resume it is a checkpoint's copy, and not the caller's own object.
  const request = run.trimmed && run.beginning.resumed ? messages.findLast(({ type }) => type === "human") : undefined;
  const hosts = [request, hasCopies ? stored.at(-1) : undefined, reply, messages.at(-1)];
  if (totals.turn || end) for (const message of hosts) setMark(message, name, stamp);
  return stamp;
}

function answerCalls({ messagesKey }: Setup, { messages, stored, config, inNode }: Pass, driver: Driver): void {
  const latest = lastExchange(messages);
  const cutOff = latest && driver.hasStopped ? answersForCutOff(latest, driver.outcome.message) : [];
  const answers = latest ? [...answersForMalformed(latest), ...cutOff] : [];
  if (!latest || !answers.length) return;
  // A node writes its reply after we write the results, unless we write it first. The reducer joins the two by id.
  if (inNode && !stored.includes(latest.reply)) {
    latest.reply.id ??= crypto.randomUUID();
    write(config, messagesKey, [latest.reply]);
  }
  append(config, messagesKey, answers, inNode ? undefined : messages);
}
