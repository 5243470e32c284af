import { type BaseCheckpointSaver, emptyCheckpoint } from "@langchain/langgraph";
import { isObject, readTotals, readTurn, refuse, type Snapshot } from "#core";
import { type Counts, withOthers } from "./concurrent.ts";

// A run's totals, kept in its thread apart from the state: in the metadata of a checkpoint that has a namespace of ours
// and a fixed id. So it stays one row, is in no state or history, and goes with the thread. This is a stored format.

const ID = "00000000-0000-6000-8000-000000000000";

/** Checks what a checkpoint or a message holds of a run. */
export function readSnapshot<Stored extends Snapshot>(value: unknown, where: string): Stored {
  if (!isObject(value)) refuse(where, "an object", value);
  readTotals(value.totals, `${where}.totals`);
  for (const key of ["end", "open", "purse", "atTurn"]) {
    if (value[key] !== undefined && !isObject(value[key])) refuse(`${where}.${key}`, "an object", value[key]);
  }
  for (const key of ["step", "graph", "depth", "openTurns"]) {
    if (typeof (value[key] ?? 0) !== "number") refuse(`${where}.${key}`, "a number", value[key]);
  }
  if (isObject(value.open) && value.open.usage !== undefined) readTurn(value.open.usage, `${where}.open.usage`);
  return value as Stored;
}

/** By checkpointer and record, the latest update that is under way. */
const updates = new WeakMap<object, Map<string, Promise<unknown>>>();

/** A checkpointer has no compare-and-set, so the updates of one record take turns. */
async function exclusively(saver: object, record: string, update: () => Promise<void>): Promise<void> {
  const latest = updates.get(saver) ?? new Map<string, Promise<unknown>>();
  const done = Promise.resolve(latest.get(record)).then(update, update);
  updates.set(saver, latest.set(record, done));
  try {
    await done;
  } finally {
    if (latest.get(record) === done) latest.delete(record);
  }
}

/** One entry's record in one thread. */
export class ThreadRecord<Stored extends Snapshot> {
  readonly #saver: BaseCheckpointSaver;
  readonly #address: { thread_id: unknown; checkpoint_ns: string };
  #writing: Promise<unknown> = Promise.resolve();
  #waiting: Promise<void> | undefined;
  /** For a record that requests share: the run as it was last written, or as it began. */
  #shared: { before: Counts | undefined } | undefined;

  private constructor(saver: BaseCheckpointSaver, thread: unknown, key: readonly string[]) {
    this.#saver = saver;
    this.#address = { thread_id: thread, checkpoint_ns: `loopstop/${key.map(encodeURIComponent).join("/")}` };
  }

  /** Nothing without a checkpointer and a thread. */
  static in<Stored extends Snapshot>(
    saver: unknown,
    thread: unknown,
    ...key: string[]
  ): ThreadRecord<Stored> | undefined {
    return isObject(saver) && thread !== undefined ? new ThreadRecord(saver as never, thread, key) : undefined;
  }

  async read(): Promise<Stored | undefined> {
    const tuple = await this.#saver.getTuple({ configurable: { ...this.#address, checkpoint_id: ID } });
    const stored: unknown = Reflect.get(tuple?.metadata ?? {}, "loopstop");
    return stored === undefined
      ? undefined
      : readSnapshot<Stored>(stored, `the thread's record ${this.#address.checkpoint_ns}`);
  }

  /** From now on, a write keeps what other requests add to the record. The run begins with the totals of `from`. */
  share(from: Counts | undefined): void {
    this.#shared = { before: from };
  }

  /** One write at a time. Those that are asked for meanwhile become one, of the latest value. */
  write(latest: () => Stored): Promise<void> {
    this.#waiting ??= this.#writing.then(() => {
      this.#waiting = undefined;
      const run: Stored = JSON.parse(JSON.stringify(latest()));
      const shared = this.#shared;
      if (!shared) return this.#put(run);
      return exclusively(this.#saver, JSON.stringify(this.#address), async () => {
        const stored = await this.read();
        await this.#put(stored ? withOthers(run, shared.before, stored) : run);
        shared.before = run;
      });
    });
    this.#writing = this.#waiting.catch(() => {});
    return this.#waiting;
  }

  async #put(loopstop: Stored): Promise<void> {
    const metadata = { source: "update" as const, step: -1, parents: {}, loopstop };
    await this.#saver.put({ configurable: this.#address }, { ...emptyCheckpoint(), id: ID }, metadata, {});
  }
}
