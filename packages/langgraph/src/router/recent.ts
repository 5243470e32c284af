import { LoopstopError } from "loopstop";
import { fingerprint } from "#core";
import type { Stamp } from "../stamp.ts";
import { isInterrupted } from "../state.ts";
import type { Setup } from "./options.ts";

const MAX_RUNS = 1000;

/** With `turn`, a final state may hold nothing of ours. So the latest runs are kept, by the state at their last pass. */
export class RecentRuns {
  readonly #setup: Setup;
  readonly #runs = new Map<
    string,
    ReturnType<typeof fingerprintsOf> & { stamp: Stamp; isFinal: boolean; isAsked?: true }
  >();

  constructor(setup: Setup) {
    this.#setup = setup;
  }

  /** `isFinal` says that no node follows, so that the state will stay as it is. */
  keep(stamp: Stamp, state: object, isFinal: boolean): void {
    this.#runs.delete(stamp.run);
    this.#runs.set(stamp.run, { stamp, isFinal, ...fingerprintsOf(this.#setup, state) });
    if (this.#runs.size > MAX_RUNS) this.#runs.delete(this.#runs.keys().next().value as string);
  }

  /** The run whose last pass was at this state, or nearest to it on the same turn. `id` is its id, if a stamp tells. */
  find(final: object, id: string | undefined): Stamp | undefined {
    const { keys, turn } = fingerprintsOf(this.#setup, final);
    const mayEnd = isInterrupted(final) || typeof this.#setup.continueTo === "function";
    const fitting = [...this.#runs.values()].flatMap((run) => {
      if (!(mayEnd || run.stamp.end) || (id && id !== run.stamp.run)) return [];
      const common = [...keys.keys()].filter((key) => run.keys.has(key));
      const changed = common.filter((key) => run.keys.get(key) !== keys.get(key)).length;
      const mayChange = run.turn === turn && (id || !(run.isFinal || run.isAsked));
      const fits = changed ? mayChange && (id || changed < common.length) : id || common.length;
      // A run that has been asked for gives way to one that has not, but not to one whose state has changed.
      return fits ? { run, distance: changed || (run.isAsked ? 1 : 0) } : [];
    });
    const least = Math.min(...fitting.map(({ distance }) => distance));
    const found = fitting.filter(({ distance }) => distance === least).map(({ run }) => run);
    if (new Set(found.map(({ stamp }) => fingerprint([stamp.end, { ...stamp.totals, elapsedMs: 0 }]))).size > 1) {
      throw new LoopstopError(
        "outcome: several runs with different outcomes ended in this state; give each run's state an id of its own, or use `onStop` or `onTurn`",
      );
    }
    if (found[0] && !isInterrupted(final)) found[0].isAsked = true;
    return found[0]?.stamp;
  }
}

/** One for each key, since a later node may add keys and an output schema may drop some. Stamps change the messages. */
function fingerprintsOf({ messagesKey, messagesOf, customTurn }: Setup, state: object) {
  const values = Object.entries({ ...state, [messagesKey]: messagesOf(state).at(-1)?.content });
  const keys = new Map(values.flatMap(([key, value]) => (value === undefined ? [] : [[key, fingerprint(value)]])));
  return { keys, turn: fingerprint(customTurn?.(state)) };
}
