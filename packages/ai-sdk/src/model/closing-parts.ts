import type { OwnCall } from "#core";
import type { StreamPart } from "./model.ts";

const isReasoning = ({ type }: StreamPart) => type.startsWith("reasoning-") && type !== "reasoning-file";
const idOf = (part: StreamPart) => ("id" in part ? part.id : undefined);

/**
 * Hands on the parts of a reply that may end the run. Such a reply must lose its tool calls, and reasoning that leads
 * to no text, since providers refuse either in a history. So those wait until the reply shows what it is. One that
 * only a deadline or its own repetition can end is seldom cut, so there all but whole calls are shown as they come.
 */
export class ClosingParts {
  readonly #send: (part: StreamPart) => void;
  readonly #dropsReasoning: boolean;
  readonly #isLive: boolean;
  readonly #callIds = new Set<string | undefined>();
  readonly #calls: StreamPart[] = [];
  /** Reasoning, and all that has come after it. */
  readonly #waiting: StreamPart[] = [];
  /** The ids of the open texts that have had only white space. */
  readonly #blank = new Set<string>();
  /** The ends that are owed for the text and reasoning that have been started. */
  readonly #open = new Map<string, StreamPart>();

  constructor(send: (part: StreamPart) => void, { dropsReasoning, mayClose }: OwnCall<unknown>) {
    this.#send = send;
    this.#dropsReasoning = dropsReasoning;
    this.#isLive = !mayClose;
  }

  add(part: StreamPart): void {
    if (!this.#isLive) this.#hold(part);
    else if (part.type.startsWith("tool-input-") || part.type === "raw") this.#send(part);
    // What follows a call keeps its place behind it.
    else if (this.#calls.length || (part.type === "tool-call" && !part.providerExecuted)) this.#calls.push(part);
    else this.#pass(part);
  }

  #hold(part: StreamPart): void {
    if (part.type === "tool-input-start" && !part.providerExecuted) this.#callIds.add(part.id);
    const isCall = part.type.startsWith("tool-input-") && this.#callIds.has(idOf(part));
    if (isCall || (part.type === "tool-call" && !part.providerExecuted)) this.#calls.push(part);
    else if (isReasoning(part) && this.#dropsReasoning) return;
    else if (isReasoning(part) && this.#open.has(`reasoning ${idOf(part)}`)) this.#pass(part);
    else if (isReasoning(part) || this.#waiting.length) this.#waiting.push(part);
    else this.#pass(part);
    const isContent = part.type === "text-delta" ? part.delta.trim() : part.type === "tool-result";
    if (isContent) for (const one of this.#waiting.splice(0)) this.#pass(one);
  }

  /** `isOrdinary`: the run goes on with the reply as it is. */
  end(isOrdinary: boolean): void {
    const waiting = isOrdinary ? this.#waiting : this.#waiting.filter((part) => !/^(reasoning|text)-/.test(part.type));
    for (const part of [...waiting, ...(isOrdinary ? this.#calls : [])]) this.#pass(part);
    // Providers refuse a text that is only white space, and this one has been sent.
    for (const id of isOrdinary ? [] : this.#blank) this.#send({ type: "text-delta", id, delta: "…" });
    for (const end of this.#open.values()) this.#send(end);
  }

  #pass(part: StreamPart): void {
    if (part.type === "text-start" && this.#isLive) this.#blank.add(part.id);
    if (part.type === "text-end" || (part.type === "text-delta" && part.delta.trim())) this.#blank.delete(part.id);
    if (part.type === "text-start") this.#open.set(`text ${part.id}`, { type: "text-end", id: part.id });
    if (part.type === "reasoning-start") this.#open.set(`reasoning ${part.id}`, { type: "reasoning-end", id: part.id });
    if (part.type.endsWith("-end")) this.#open.delete(`${part.type.slice(0, -"-end".length)} ${idOf(part)}`);
    this.#send(part);
  }
}
