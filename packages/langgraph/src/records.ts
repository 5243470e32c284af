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

/** By checkpointer, what this process has yet to put on a record, and must before it reads that record again. */
const backlogs = new WeakMap<object, Set<{ record: string; catchUp(): Promise<void> }>>();

/** A call that is paid for should not be lost to one dropped connection. */
const withRetry = <T>(attempt: () => Promise<T>): Promise<T> => attempt().catch(attempt);

/** A run's part in a record that requests share. */
interface Share<Stored> {
  /** The run as it was last written, or as it began. */
  before: Counts | undefined;
  unwritten?: Stored | undefined;
  leaveBacklog?: (() => void) | undefined;
}

/** One entry's record in one thread. */
export class ThreadRecord<Stored extends Snapshot> {
  readonly #saver: BaseCheckpointSaver;
  readonly #address: { thread_id: unknown; checkpoint_ns: string };
  readonly #name: string;
  #writing: Promise<unknown> = Promise.resolve();
  #waiting: Promise<void> | undefined;
  #share: Share<Stored> | undefined;

  private constructor(saver: BaseCheckpointSaver, thread: unknown, key: readonly string[]) {
    this.#saver = saver;
    this.#address = { thread_id: thread, checkpoint_ns: `loopstop/${key.map(encodeURIComponent).join("/")}` };
    this.#name = JSON.stringify(this.#address);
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
    for (const { record, catchUp } of [...(backlogs.get(this.#saver) ?? [])]) {
      if (record === this.#name) await catchUp();
    }
    return this.#get();
  }

  /** Has each read of this record in the process wait for `catchUp`, until the function that it returns is called. */
  beforeReads(catchUp: () => Promise<void>): () => void {
    const entry = { record: this.#name, catchUp };
    const backlog = backlogs.get(this.#saver) ?? new Set();
    backlogs.set(this.#saver, backlog.add(entry));
    return () => void backlog.delete(entry);
  }

  /** From now on, a write keeps what other requests add to the record. The run begins with the totals of `from`. */
  share(from: Counts | undefined): void {
    this.#share = { before: from };
  }

  /** One write at a time. Those that are asked for meanwhile become one, of the latest value. */
  write(latest: () => Stored): Promise<void> {
    this.#waiting ??= this.#writing.then(() => {
      this.#waiting = undefined;
      const run: Stored = JSON.parse(JSON.stringify(latest()));
      if (!this.#share) return this.#put(run);
      this.#share.unwritten = run;
      return this.#add(this.#share);
    });
    this.#writing = this.#waiting.catch(() => {});
    return this.#waiting;
  }

  /** Adds what the run has counted since its last write. If the store is down, the thread's next request does. */
  #add(share: Share<Stored>): Promise<void> {
    return exclusively(this.#saver, this.#name, async () => {
      const run = share.unwritten;
      if (!run) return;
      try {
        const stored = await this.#get();
        await this.#put(stored ? withOthers(run, share.before, stored) : run);
      } catch (error) {
        share.leaveBacklog ??= this.beforeReads(() => this.#add(share));
        throw error;
      }
      share.before = run;
      if (share.unwritten === run) share.unwritten = undefined;
      share.leaveBacklog?.();
      share.leaveBacklog = undefined;
    });
  }

  async #get(): Promise<Stored | undefined> {
    const configurable = { ...this.#address, checkpoint_id: ID };
    const tuple = await withRetry(async () => this.#saver.getTuple({ configurable }));
    const stored: unknown = Reflect.get(tuple?.metadata ?? {}, "loopstop");
    return stored === undefined
      ? undefined
      : readSnapshot<Stored>(stored, `the thread's record ${this.#address.checkpoint_ns}`);
  }

  async #put(loopstop: Stored): Promise<void> {
    const metadata = { source: "update" as const, step: -1, parents: {}, loopstop };
    const checkpoint = { ...emptyCheckpoint(), id: ID };
    await withRetry(async () => this.#saver.put({ configurable: this.#address }, checkpoint, metadata, {}));
  }
}
