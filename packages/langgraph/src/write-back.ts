import type { BaseMessage } from "@langchain/core/messages";
import type { Totals } from "loopstop";
import type { Driver } from "#core";
import { answersForCutOff, answersForMalformed, type Exchange } from "#langchain";
import { type Journey, wasInput } from "./journey.ts";
import type { Look } from "./look.ts";
import type { Setup } from "./options.ts";
import { endOf, markInPlace, setMark } from "./stamp.ts";
import { append, readAgain, write } from "./state.ts";
import type { Unseen } from "./unseen.ts";

// What a look leaves in the graph's state: stamps, and results for calls that will not run.

/** For a look on the edge out of the model, whose reply may not be the object that the graph goes on to store. */
export function stampBefore(
  setup: Setup,
  journey: Journey,
  { messages, config, place, inNode }: Look,
  totals: Totals,
): void {
  const reply = messages.at(-1) as BaseMessage;
  const stored = inNode ? reply : (readAgain(config, setup.messagesKey) ?? messages).at(-1);
  const isPlain = stored?.response_metadata !== reply.response_metadata;
  if (stored !== reply && !isPlain) markInPlace(reply);
  // Before a first turn there is the user's own message, which is left alone where it can be.
  if (totals.turn || isPlain) journey.stampBefore(setup.name, journey.stampAt(place, totals), messages.at(-2));
}

/** `reply` is that of the latest turn, if the run has had one. */
export function leaveStamps(
  setup: Setup,
  journey: Journey,
  view: Look,
  run: Driver,
  unseen: Unseen[],
  reply: BaseMessage | undefined,
): void {
  const { messages, place } = view;
  const last = messages.at(-1);
  const mark = { run: journey.id, depth: place.depth };
  for (const one of unseen) if (one.as !== "spend") setMark(one.reply, setup.name, mark);
  const end = run.next.action === "stop" && endOf(run.outcome);
  const stamp = { ...journey.stampAt(place, run.outcome.totals), ...(end && { end }) };
  journey.stamp(setup.name, stamp, reply || end ? [reply ?? [], last ?? []].flat() : []);
}

export function answerCalls(setup: Setup, { messages, config, inNode }: Look, run: Driver, latest: Exchange): void {
  const answers = [
    ...answersForMalformed(latest),
    ...(run.hasStopped ? answersForCutOff(latest, run.outcome.message) : []),
  ];
  if (!answers.length) return;
  // A node writes its reply after we write the results, unless we write it first. The reducer joins the two by id.
  if (inNode && !wasInput(setup, latest.reply, config)) {
    latest.reply.id ??= crypto.randomUUID();
    write(config, setup.messagesKey, [latest.reply]);
  }
  append(config, setup.messagesKey, answers, inNode ? undefined : messages);
}
