import { type BaseCheckpointSaver, emptyCheckpoint } from "@langchain/langgraph";
import { isObject, readTotals, readTurn, refuse, type Snapshot } from "#core";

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

/** One entry's record in one thread. */
export class ThreadRecord<Stored extends Snapshot> {
  readonly #saver: BaseCheckpointSaver;
  readonly #place: { thread_id: unknown; checkpoint_ns: string };
  #writing: Promise<unknown> = Promise.resolve();
  #waiting: Promise<void> | undefined;

  private constructor(saver: BaseCheckpointSaver, thread: unknown, key: readonly string[]) {
    this.#saver = saver;
    this.#place = { thread_id: thread, checkpoint_ns: `loopstop/${key.map(encodeURIComponent).join("/")}` };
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
    const tuple = await this.#saver.getTuple({ configurable: { ...this.#place, checkpoint_id: ID } });
    const stored: unknown = Reflect.get(tuple?.metadata ?? {}, "loopstop");
    return stored === undefined
      ? undefined
      : readSnapshot<Stored>(stored, `the thread's record ${this.#place.checkpoint_ns}`);
  }

  /** One write at a time. Those that are asked for meanwhile become one, of the latest value. */
  write(latest: () => Stored): Promise<void> {
    this.#waiting ??= this.#writing.then(async () => {
      this.#waiting = undefined;
      const metadata = {
        source: "update" as const,
        step: -1,
        parents: {},
        loopstop: JSON.parse(JSON.stringify(latest())),
      };
      await this.#saver.put({ configurable: this.#place }, { ...emptyCheckpoint(), id: ID }, metadata, {});
    });
    this.#writing = this.#waiting.catch(() => {});
    return this.#waiting;
  }
}
