import type { BaseMessage } from "@langchain/core/messages";
import { END } from "@langchain/langgraph";
import { LoopstopError, type Outcome } from "loopstop";
import { Driver, fingerprint, isObject, refuse } from "#core";
import { isReply } from "#langchain";
import { catchUp } from "./catch-up.ts";
import type { Journey } from "./journey.ts";
import type { Setup } from "./options.ts";
import { askedSince, isInterrupted, lastStampIn, type Stamp, stampOn } from "./stamp.ts";
import { endOfHistory, isHandWritten, repliesAfter, startOfThread, upToNextReply } from "./unseen.ts";

const MAX_RECENT = 2000;

/** Finds a finished run from its final state, and counts and judges what the edge never saw. */
export class Outcomes {
  readonly #setup: Setup;
  /** So that asking twice calls `onTurn` and `onStop` once. */
  readonly #given = new WeakMap<object, Promise<Outcome>>();
  /** Stamps that have not been through a checkpointer. */
  readonly #made = new WeakSet<Stamp>();
  /** Runs whose stamps get trimmed away, by their first message. */
  readonly #trimmed = new WeakMap<BaseMessage, Stamp>();
  /** The latest stamps of runs that read `turn` from the state, by a fingerprint of the state and one of the turn. */
  readonly #recent = new Map<number | undefined, Stamp>();

  constructor(setup: Setup) {
    this.#setup = setup;
  }

  /** Called after each look, for runs whose final state may hold no stamp. */
  keep({ latest, trimmed }: Journey, state: object, messages: readonly BaseMessage[], ends: boolean): void {
    if (!latest) return;
    this.#made.add(latest);
    if (trimmed && isObject(messages[0])) this.#trimmed.set(messages[0], latest);
    if (!this.#setup.customTurn || !ends) return;
    for (const print of this.#prints(state)) {
      this.#recent.delete(print);
      this.#recent.set(print, latest);
    }
    for (const oldest of this.#recent.keys()) {
      if (this.#recent.size <= MAX_RECENT) break;
      this.#recent.delete(oldest);
    }
  }

  async of(given: object | PromiseLike<object>): Promise<Outcome> {
    const final = await given;
    if (!isObject(final)) refuse("outcome: state", "the final state of the graph", final);
    const outcome =
      this.#given.get(final) ?? (this.#setup.customTurn ? this.#ofCustom(final) : this.#ofMessages(final));
    this.#given.set(final, outcome);
    return outcome;
  }

  #prints(state: object): (number | undefined)[] {
    const { [this.#setup.messagesKey]: _stamped, __interrupt__, ...rest } = state as Record<string, unknown>;
    return [fingerprint(rest), fingerprint(this.#setup.customTurn?.(state))];
  }

  async #ofCustom(final: object): Promise<Outcome> {
    const { policy, name, customTurn, messagesOf } = this.#setup;
    const known = this.#prints(final).flatMap((print) => this.#recent.get(print) ?? [])[0];
    const stamp = known ?? lastStampIn(messagesOf(final), name);
    if (!stamp) {
      throw new LoopstopError(
        "outcome: this state is not that of a recent run that this router ended; use `onStop` or `onTurn`",
      );
    }
    const run = new Driver(policy, { from: stamp });
    if (stamp.end) return { ...stamp.end, totals: run.outcome.totals };
    if (isInterrupted(final)) return run.end("paused");
    if (!known && customTurn) await run.observe({ turns: [customTurn(final)], flow: "ends" });
    return run.outcome;
  }

  /** Whether the messages after the stamp at `seen` are of a later request, which never passed the edge. */
  #isLaterRequest(messages: readonly BaseMessage[], seen: number, until = messages.length): boolean {
    const { name, named, stopTo } = this.#setup;
    const stamp = stampOn(messages[seen], name);
    if (!stamp?.end) return askedSince(messages, seen, until);
    // The node at `stopTo` may ask for a last answer. A later request has stamps that came back from the checkpointer.
    if (stopTo !== END && this.#made.has(stamp)) {
      const next = messages.findIndex((message, at) => at > seen && isReply(message));
      return next >= 0 && askedSince(messages, next, until);
    }
    const nothingFollows = stopTo === END && !named && !stamp.depth;
    return askedSince(messages, seen, until) || (nothingFollows && messages.findLastIndex(isReply) > seen);
  }

  async #ofMessages(final: object): Promise<Outcome> {
    const { policy, name, named, messagesKey, messagesOf, read } = this.#setup;
    if (!Array.isArray(final) && !Array.isArray(Reflect.get(final, messagesKey))) {
      refuse(`outcome: state.${messagesKey}`, "the messages of the final state", Reflect.get(final, messagesKey));
    }
    const messages = messagesOf(final);
    const latest = messages.findLastIndex(isReply);
    let seen = messages.findLastIndex((message) => stampOn(message, name));
    let stamp = stampOn(messages[seen], name) ?? (messages[0] && this.#trimmed.get(messages[0]));
    const wholeThread = policy.options.scope === "thread";
    const asked = seen >= 0 && this.#isLaterRequest(messages, seen, isInterrupted(final) ? undefined : latest);
    if (seen < 0 && stamp?.end) seen = messages.length;
    else if (seen < 0 && !stamp && wholeThread) seen = Math.min(startOfThread(messages), latest - 1);
    else if (seen < 0 || (asked && !wholeThread)) seen = Math.max(seen, endOfHistory(messages, 0));
    if (asked && !wholeThread) stamp = undefined;

    const end = asked ? undefined : stamp?.end;
    const depth = stamp?.depth ?? 0;
    // What follows a worker's run is its supervisor's, except a reply straight after it with which the worker finished.
    const until = (named || depth > 0) && !asked && stamp && (end || depth > 0) ? seen + (end ? 1 : 2) : undefined;
    const unseen = repliesAfter(messages.slice(0, until), seen, { name, named, depth }, false);

    const run = new Driver(policy, { from: stamp });
    if (end || isInterrupted(final)) {
      const counted = unseen.filter(({ reply }) => !(end && isHandWritten(reply)));
      const spent = counted.filter(({ as }) => as === "spend").map(read);
      const earlier = counted.filter(({ as }) => as !== "spend").map((one) => ({ ...read(one), ms: 0 }));
      await run.observe({ spent, earlier, flow: "ends" });
      return { ...(await run.end("paused")), ...end };
    }
    await catchUp(
      this.#setup,
      run,
      () => upToNextReply(messages, seen),
      unseen,
      () => ({ flow: "ends", ms: 0 }),
    );
    return run.awaitsResults ? run.end("paused") : run.outcome;
  }
}
