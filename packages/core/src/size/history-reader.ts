import { isObject } from "../validate.ts";
import { type Message, textOf } from "./prompt.ts";

export interface Reading<T> {
  /** All that `read` depends on beside the message, such as the client. */
  context: string;
  read(message: T): Message;
  /** Shows the values in a message that are not `===` once it has been replaced or edited. */
  mark(message: T, marks: Marks): void;
  /** The tokens that the provider puts back for the message at an index, if that `goesById`. */
  sentBack(index: number): number;
}

/** Nothing deeper is compared, so a message that has it is read for every call. */
const MAX_DEPTH = 200;

/** The marks of all messages in one list, each written over the last call's, so that comparing allocates nothing. */
export class Marks {
  readonly #values: unknown[] = [];
  readonly #path: object[] = [];
  at = 0;
  hasChanged = false;

  add(value: unknown): this {
    if (this.at >= this.#values.length || this.#values[this.at] !== value) {
      this.#values[this.at] = value;
      this.hasChanged = true;
    }
    this.at++;
    return this;
  }

  /** Adds every key and value in it. A tool may go on changing an object that it has returned. */
  addAll(value: unknown): this {
    if (!isObject(value) || ArrayBuffer.isView(value) || this.#path.includes(value)) return this.add(value);
    if (this.#path.length >= MAX_DEPTH) return this.add(Number.NaN);
    this.#path.push(value);
    try {
      if (Array.isArray(value)) for (const item of value) this.addAll(item);
      else if (value.toJSON) this.add(textOf(value));
      else if (value instanceof ArrayBuffer) this.add(value);
      else for (const key in value) this.add(key).addAll(value[key]);
    } catch {
      // A getter has thrown, so no client can send it.
      this.add(Number.NaN);
    }
    this.#path.pop();
    return this;
  }
}

/** Reads the history of each call in one conversation. A message that is as it was in the last call is not read again. */
export class HistoryReader {
  readonly #marks = new Marks();
  /** Where each message's marks end. */
  readonly #ends: number[] = [];
  readonly #known: Message[] = [];
  #context: string | undefined;
  #hasIds = false;

  read<T>(messages: readonly T[], { context, read, mark, sentBack }: Reading<T>): Message[] {
    const [marks, ends, known] = [this.#marks, this.#ends, this.#known];
    let hasMoved = context !== this.#context;
    // If `read` throws, the marks are ahead of what is known.
    this.#context = undefined;
    marks.at = 0;
    for (let at = 0; at < messages.length; at++) {
      const message = messages[at] as T;
      marks.hasChanged = false;
      mark(message, marks);
      hasMoved ||= ends[at] !== marks.at;
      if (!hasMoved && !marks.hasChanged) continue;
      ends[at] = marks.at;
      known[at] = read(message);
      if (known[at]?.goesById) this.#hasIds = true;
    }
    ends.length = known.length = messages.length;
    this.#context = context;
    if (!this.#hasIds) return known.slice();
    // A message's own count of its reasoning may have come from a browser.
    return known.map((one, at) => (one.goesById ? { ...one, stored: Math.max(one.stored ?? 0, sentBack(at)) } : one));
  }
}
