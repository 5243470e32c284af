import type { BaseMessage } from "@langchain/core/messages";
import type { Outcome, Totals } from "loopstop";
import { type Driver, isObject, refuse } from "#core";
import { readSnapshot } from "./records.ts";

// `outcome` is given only a final state, so the totals ride in the `response_metadata` of the latest turn's messages,
// under `loopstop[name]`. This is a stored format.

/** Says that a run has counted a message. */
export interface Mark {
  run: string;
  /** How deep in subgraphs the run is. */
  depth: number;
}

/** A mark with all that is needed to go on from it. */
export interface Stamp extends Mark {
  totals: Totals;
  /** Where it was made: see `Position`. */
  graph: number;
  step: number;
  /** Why the run ended, if it has. */
  end?: Omit<Outcome, "totals"> | undefined;
  /** Fingerprints of counted replies of which the graph may store a copy. */
  copies?: number[] | undefined;
}

export function newRunId(): string {
  return crypto.randomUUID().slice(0, 8);
}

export function marksOn(message: BaseMessage | undefined): Record<string, Mark | Stamp | undefined> {
  const metadata: Record<string, unknown> | undefined = message?.response_metadata;
  return isObject(metadata?.loopstop) ? (metadata.loopstop as Record<string, Mark>) : {};
}

const stampName = (name: string) => `the stamp response_metadata.loopstop.${name} of a message`;

export function markOn(message: BaseMessage | undefined, name: string): Mark | undefined {
  const marks = marksOn(message);
  const mark = Object.hasOwn(marks, name) ? marks[name] : undefined;
  return mark === undefined || isObject(mark) ? mark : refuse(stampName(name), "an object", mark);
}

export function stampOn(message: BaseMessage | undefined, name: string): Stamp | undefined {
  const mark = markOn(message, name);
  return mark && "totals" in mark ? readSnapshot<Stamp>(mark, stampName(name)) : undefined;
}

export function lastStampIn(messages: readonly BaseMessage[], name: string): Stamp | undefined {
  const stamped = messages.findLast((message) => stampOn(message, name));
  return stampOn(stamped, name);
}

/** The metadata objects that are ours to change. Any other may be frozen, or shared by many messages. */
const owned = new WeakSet<object>();

/** For a copy that a reducer has made of a chunk: only its metadata object is shared with what will be stored. */
export function markInPlace({ response_metadata: metadata }: BaseMessage): void {
  if (isObject(metadata) && !Object.isFrozen(metadata)) owned.add(metadata);
}

/** Changes the message itself: LangGraph stores the object that a node has just returned. */
export function setMark(message: BaseMessage | undefined, name: string, mark: Mark | undefined): void {
  if (!isObject(message?.response_metadata)) return;
  if (!owned.has(message.response_metadata)) message.response_metadata = { ...message.response_metadata };
  const metadata: Record<string, unknown> = message.response_metadata;
  owned.add(metadata);
  const { [name]: _old, ...others } = marksOn(message);
  if (mark) metadata.loopstop = { ...others, [name]: mark };
  else if (Object.keys(others).length) metadata.loopstop = others;
  else {
    delete metadata.loopstop;
    // An object that has lost a key is slow to read, and each checkpoint reads every message.
    message.response_metadata = { ...metadata };
  }
}

/** Why the run ended, if it has. */
export function endOf(driver: Driver): Stamp["end"] {
  if (driver.next.action !== "stop") return undefined;
  const { totals: _totals, ...end } = driver.outcome;
  return end;
}

/** Whether a person has written since `index`, which is how a new request shows in the messages. */
export function askedSince(messages: readonly BaseMessage[], index: number, until = messages.length): boolean {
  return messages.slice(index + 1, until).some((message) => message.type === "human");
}
