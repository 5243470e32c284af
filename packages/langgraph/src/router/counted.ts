import type { AIMessage, BaseMessage } from "@langchain/core/messages";
import { fingerprint } from "#core";
import { isReply } from "#langchain";
import { markOn, type Stamp } from "../stamp.ts";

/** What a run keeps in its thread, apart from the messages. This is a stored format. */
export interface Saved extends Stamp {
  /** The id of the checkpoint from which the step of the latest pass began, and the time of that pass. */
  checkpoint?: string | undefined;
  at?: number | undefined;
  /** The ids and fingerprints of the latest replies that are counted. */
  replies?: [id: string, print: number][] | undefined;
}

const MAX_SAVED_REPLIES = 50;

/** What stays the same when a reply is copied, or a reviewer edits its calls. */
export function fingerprintOf({ tool_calls: calls, content }: AIMessage): number {
  return fingerprint(calls?.length ? calls.map(({ id }) => id) : content) ?? 0;
}

/** The messages that a run has counted or was handed, wherever a node or the caller has moved them since. */
export class Counted {
  readonly name: string;
  readonly run: string;
  /** A reply that a node wrote as a plain object is stored with another id than the edge saw, and no mark. */
  copies: number[];
  readonly #objects = new WeakSet<BaseMessage>();
  readonly #prints: Map<string | undefined, number>;

  constructor(name: string, from: Pick<Saved, "run" | "replies" | "copies">) {
    this.name = name;
    this.run = from.run;
    this.copies = [...(from.copies ?? [])];
    this.#prints = new Map(from.replies);
  }

  get saved(): Saved["replies"] {
    return [...this.#prints].slice(-MAX_SAVED_REPLIES) as Saved["replies"];
  }

  add(messages: readonly BaseMessage[]): void {
    for (const message of messages) {
      this.#objects.add(message);
      if (isReply(message) && message.id) this.#prints.set(message.id, fingerprintOf(message));
    }
  }

  /** The index of the last message that is known. */
  lastIn(messages: readonly BaseMessage[]): number {
    const latest = messages.findLast(isReply);
    return messages.findLastIndex((message) => this.#has(message, latest));
  }

  /** The indexes of the replies that are new. `isStored` is false for one that the running node has written. */
  newIn(messages: readonly BaseMessage[], isStored: (reply: AIMessage) => boolean = () => true): number[] {
    const [known, latest] = [this.lastIn(messages), messages.findLast(isReply)];
    const indexes: number[] = [];
    for (let at = 0; at < messages.length; at++) {
      const reply = messages[at] as BaseMessage;
      if (reply?.type !== "ai" || this.#objects.has(reply) || !isReply(reply)) continue;
      const copy = this.copies.length && isStored(reply) ? this.copies.indexOf(fingerprintOf(reply)) : -1;
      if (copy >= 0) this.copies.splice(copy, 1);
      // A node may write each draft over the last, under one id.
      const isDraft = reply === latest && !reply.tool_calls?.length && !isStored(reply) && !markOn(reply, this.name);
      // Among known messages, one with usage is a parallel branch's. One without is an edit.
      const isNew = copy < 0 && (at > known || reply.usage_metadata) && !this.#has(reply, latest);
      if (isNew || isDraft) indexes.push(at);
      else this.add([reply]);
    }
    return indexes;
  }

  #has(message: BaseMessage, latest: AIMessage | undefined): boolean {
    if (this.#objects.has(message) || markOn(message, this.name)?.run === this.run) return true;
    const print = this.#prints.get(message.id);
    return print !== undefined && (message !== latest || print === fingerprintOf(latest));
  }
}
