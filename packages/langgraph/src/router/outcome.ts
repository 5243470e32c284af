import type { BaseMessage } from "@langchain/core/messages";
import { END } from "@langchain/langgraph";
import { LoopstopError, type Outcome } from "loopstop";
import { Driver, isObject, refuse } from "#core";
import { isReply } from "#langchain";
import { askedSince, type Stamp, stampOn } from "../stamp.ts";
import { isInterrupted } from "../state.ts";
import { Counted } from "./counted.ts";
import type { Setup } from "./options.ts";
import { RecentRuns } from "./recent.ts";
import { count, isHandWritten, repliesAt, unjudged } from "./replies.ts";
import type { Pass, Run } from "./start.ts";

/** Finds a finished run from its final state, and counts and judges what the edge never saw. */
export class Outcomes {
  readonly #setup: Setup;
  readonly #recent: RecentRuns;
  /** So that asking twice calls `onTurn` and `onStop` once. */
  readonly #given = new WeakMap<object, Promise<Outcome>>();
  /** Stamps that have not been through a checkpointer. */
  readonly #made = new WeakSet<Stamp>();
  /** Runs whose stamps get trimmed away, by their first message. */
  readonly #trimmed = new WeakMap<BaseMessage, Stamp>();
  /** With `turn`, the run that has stamped a message. Runs that were handed the same object share it: `false`. */
  readonly #owners = new WeakMap<BaseMessage, string | false>();

  constructor(setup: Setup) {
    this.#setup = setup;
    this.#recent = new RecentRuns(setup);
  }

  /** Called after each pass, for runs whose final state may hold no stamp of theirs. */
  keep({ latest, trimmed, record }: Run, { state, messages, flow }: Pass, isFinal: boolean): void {
    if (!latest) return;
    this.#made.add(latest);
    if (trimmed && isObject(messages[0])) this.#trimmed.set(messages[0], latest);
    if (!this.#setup.customTurn) return;
    const last = messages.at(-1);
    if (isObject(last)) this.#owners.set(last, (this.#owners.get(last) ?? latest.run) === latest.run && latest.run);
    if (latest.end || flow || record) this.#recent.keep(latest, state, isFinal);
  }

  async of(given: object | PromiseLike<object>): Promise<Outcome> {
    const final = await given;
    if (!isObject(final)) refuse("outcome: state", "the final state of the graph", final);
    const outcome =
      this.#given.get(final) ?? (this.#setup.customTurn ? this.#ofCustom(final) : this.#ofMessages(final));
    this.#given.set(final, outcome);
    return outcome;
  }

  async #ofCustom(final: object): Promise<Outcome> {
    const { policy, name, customTurn, messagesOf } = this.#setup;
    const messages = messagesOf(final);
    const seen = messages.findLastIndex((message) => stampOn(message, name));
    const isOwn =
      this.#owners.get(messages[seen] as BaseMessage) !== false && !this.#isLaterRequest(messages, seen, false);
    const stamped = isOwn ? stampOn(messages[seen], name) : undefined;
    const known = this.#recent.find(final, stamped?.run);
    const stamp = known ?? stamped;
    if (!stamp) {
      throw new LoopstopError(
        "outcome: this state is not that of a recent run that this router ended; use `onStop` or `onTurn`",
      );
    }
    const driver = new Driver(policy, { from: stamp });
    if (stamp.end) return { ...stamp.end, totals: driver.outcome.totals };
    if (isInterrupted(final)) return driver.end("paused");
    if (!known && customTurn) await driver.observe({ turns: [customTurn(final)], flow: "ends" });
    return driver.outcome;
  }

  /** Whether the messages after the stamp at `seen` are of a later request, which never passed the edge. */
  #isLaterRequest(messages: readonly BaseMessage[], seen: number, isPaused: boolean): boolean {
    const { name, named, stopTo, customTurn } = this.#setup;
    const stamp = stampOn(messages[seen], name);
    const until = isPaused || customTurn ? messages.length : messages.findLastIndex(isReply);
    if (!stamp?.end) return askedSince(messages, seen, until);
    // The node at `stopTo` may ask for a last answer. A later request has stamps that came back from the checkpointer.
    if (stopTo !== END && this.#made.has(stamp)) {
      const next = messages.findIndex((message, at) => at > seen && isReply(message));
      return next >= 0 && askedSince(messages, next, until);
    }
    const nothingFollows = stopTo === END && !named && !stamp.depth;
    const wentOn = (!stamp.copies && messages.findLastIndex(isReply) > seen) || (isPaused && !this.#made.has(stamp));
    return askedSince(messages, seen, until) || (nothingFollows && wentOn);
  }

  async #ofMessages(final: object): Promise<Outcome> {
    const setup = this.#setup;
    const { name, named, wholeThread, messagesKey } = setup;
    if (!Array.isArray(final) && !Array.isArray(Reflect.get(final, messagesKey))) {
      refuse(`outcome: state.${messagesKey}`, "the messages of the final state", Reflect.get(final, messagesKey));
    }
    const messages = setup.messagesOf(final);
    const trimmed = messages[0] && this.#trimmed.get(messages[0]);
    let seen = messages.findLastIndex((message) => stampOn(message, name));
    // A request that has outlasted trimming may still hold an earlier invocation's stamp.
    const isStale = messages[seen]?.type === "human" && !this.#made.has(stampOn(messages[seen], name) as Stamp);
    if (trimmed && isStale) seen = -1;
    let stamp = stampOn(messages[seen], name) ?? trimmed;
    const asked = seen >= 0 && this.#isLaterRequest(messages, seen, isInterrupted(final));
    // Without a stamp to go by, only the latest reply is new. On a thread that has passed no edge yet, all are.
    const onlyLatest = wholeThread ? seen < 0 && stamp : seen < 0 || asked;
    if (seen < 0 && stamp?.end) seen = messages.length;
    else if (onlyLatest) seen = Math.max(seen, messages.findLastIndex(isReply) - 1);
    if (asked && !wholeThread) stamp = undefined;

    const end = asked ? undefined : stamp?.end;
    const depth = stamp?.depth ?? 0;
    // What follows a worker's run is its supervisor's, except a reply straight after it with which the worker finished.
    const until = (named || depth > 0) && !asked && stamp && (end || depth > 0) ? seen + (end ? 1 : 2) : undefined;
    const counted = new Counted(name, stamp ?? { run: "" });
    counted.add(messages.slice(0, seen + 1));
    const indexes = counted.newIn(messages.slice(0, until));
    const replies = repliesAt(setup, messages.slice(0, until), indexes, depth);

    const driver = new Driver(setup.policy, { from: stamp });
    if (!end && !isInterrupted(final)) {
      await count(setup, driver, messages.slice(0, indexes[0]), replies, { flow: "ends", ms: 0 });
      return driver.awaitsResults ? driver.end("paused") : driver.outcome;
    }
    const paid = replies.filter(({ reply }) => !(end && isHandWritten(reply)));
    await count(setup, driver, [], paid.map(unjudged), { flow: "ends", ms: 0 });
    return { ...(await driver.end("paused")), ...end };
  }
}
