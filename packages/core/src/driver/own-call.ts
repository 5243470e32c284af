import { admit, isRefusal, type Refusal } from "../call/admit.ts";
import type { Call, Request } from "../call/call.ts";
import type { CallFacts } from "../call/facts.ts";
import { mayPass, statusOf } from "../call/failure.ts";
import { budgetReason } from "../call/run-out.ts";
import type { Reason } from "../conditions/rule.ts";
import { warn } from "../run/notify.ts";
import { inherited } from "../run/reasons.ts";
import type { HistoryReader } from "../size/index.ts";
import type { Turn } from "../types.ts";
import { within } from "./context.ts";
import { type Changes, lastAnswerChanges, lastTurnIn } from "./last-answer.ts";
import type { Member } from "./member.ts";
import { enterCall, joinPlaces, liveBranches, noteUnchecked, type Place } from "./place.ts";
import { ReplyCutter } from "./reply-cutter.ts";
import { Watch } from "./watch.ts";

/** How the core reads and changes one framework's request. */
export interface RequestPort<R> extends Omit<Request, "describe"> {
  describe(request: R, reader: HistoryReader): CallFacts | PromiseLike<CallFacts>;
  /** Of each message: `user`, `assistant`, `tool` or any other. */
  roles(request: R): string[];
  change(request: R, changes: Changes): R | PromiseLike<R>;
  /** Where another entry around this one is making the same call. */
  beside?: Place | undefined;
}

/** The call that a run makes for its next turn. The adapter sends `request`, and tells `call` what comes of it. */
export interface OwnCall<R> {
  readonly request: R;
  readonly call: Call;
  /** For an adapter that hands the request on, and sees the real call start later. */
  readonly place: Place;
  /** For an adapter that sends it: counts the calls that the model's own middleware makes, and gives up at a deadline. */
  send<T>(work: () => PromiseLike<T>): PromiseLike<T>;
  /** For an adapter that hands it on: stands over all that happens until the reply. */
  watch(): Watch | undefined;
  readonly isLastAnswer: boolean;
  /** Whether the run may end on this reply, so that its tool calls would never be answered. */
  readonly mayClose: boolean;
  /** The reply's reasoning would be refused in a later request, since the prompt that it followed is not kept. */
  readonly dropsReasoning: boolean;
  /** Takes more of a streamed reply. A reply that repeats itself has its call ended. */
  readonly read: ((part: "text" | "reasoning", more: string) => void) | undefined;
  /** Whether a reply that ends so closes the run. Then it must lose its tool calls, and be given to `close`. */
  closes(finishReason: string | undefined): boolean;
  close(turn: Turn): Promise<void>;
  /** The call was refused when it really started. `nextCall` has what follows. */
  refused(): void;
  /**
   * Returns true if the error is the caller's to see. Otherwise the stop stands, or `nextCall` has another try.
   * `retryInMs` is how long the framework would then wait, out of our reach, before it tries again.
   */
  failed(error: unknown, retryInMs?: number): Promise<boolean>;
}

/** Requests that a provider refuses for what they hold, such as more tokens than its window. */
const BAD_REQUEST = [400, 413, 422];

interface LastAnswer {
  /** It may be asked for again without the last turn. */
  hasSecondTry: boolean;
  dropsReasoning: boolean;
}

/** A call that has ended without its reply. */
interface Failed {
  error: unknown;
  retryInMs: number | undefined;
  place: Place;
  /** The caller's own. */
  signal: AbortSignal | undefined;
  watch: Watch | undefined;
  /** The reply as far as it got, if it was cut for repeating itself. */
  repeated: Turn | undefined;
}

const cutShort = (budget: string) => `${budget} ran out, which cut the reply short`;

/** Asks for a run's own calls, and for its last answer: first whole, then once without the last turn. */
export class OwnCalls {
  readonly #member: Member;
  #isSecondTry = false;

  constructor(member: Member) {
    this.#member = member;
  }

  /** Nothing once the run has stopped, and has no last answer to ask for. */
  async next<R>(port: RequestPort<R>, request: R): Promise<OwnCall<R> | undefined> {
    const { run } = this.#member;
    for (let { next } = run; !(run.stopped && next.action === "stop"); { next } = run) {
      const made = await (next.action === "wrap_up"
        ? this.#lastAnswer(port, request, next.prompt)
        : this.#admit(port, request, undefined));
      if (made) return made;
    }
    if (!run.outcome.goalMet) noteUnchecked(liveBranches(this.#member.above));
    return undefined;
  }

  async #lastAnswer<R>(port: RequestPort<R>, request: R, prompt: string): Promise<OwnCall<R> | undefined> {
    const roles = port.roles(request);
    const { traits } = await this.#member.sizer.describe((reader) => port.describe(request, reader));
    const lastTurn = lastTurnIn(roles);
    const changes = lastAnswerChanges(prompt, roles, this.#isSecondTry ? lastTurn : undefined, traits);
    const hasSecondTry = !this.#isSecondTry && lastTurn !== undefined;
    return this.#admit(port, await port.change(request, changes), {
      hasSecondTry,
      dropsReasoning: Boolean(traits.bindsReasoning),
    });
  }

  async #admit<R>(port: RequestPort<R>, asked: R, last: LastAnswer | undefined): Promise<OwnCall<R> | undefined> {
    const member = this.#member;
    const { run } = member;
    const { signal, isStream, beside } = port;
    const place = joinPlaces(member.place(last ? "last" : "own"), beside) as Place;
    const cutter = isStream ? ReplyCutter.of(run) : undefined;
    const request: Request = {
      describe: (reader) => port.describe(asked, reader),
      signal,
      isStream,
      mayBeCut: Boolean(cutter),
    };
    const call = await admit(place, request).catch(async (error): Promise<Refusal> => {
      // A last answer's time has run out while it waited for money.
      if (last && !signal?.aborted && error?.name === "TimeoutError") return { reasons: [] };
      await member.release();
      throw error;
    });
    if (isRefusal(call)) return this.#refused(call.reasons, last);
    const { loweredTo: outputLimit, tightest } = call.held?.holds ?? {};
    let { watch } = call;
    return {
      request: outputLimit ? await port.change(asked, { outputLimit }) : asked,
      call,
      place: { ...place, planned: call },
      send: (work) => {
        const sent = within(enterCall(place, call), work);
        return watch?.race(sent) ?? sent;
      },
      watch() {
        watch = Watch.over(liveBranches(place), signal);
        return watch;
      },
      isLastAnswer: Boolean(last),
      mayClose: Boolean(last ?? outputLimit),
      dropsReasoning: Boolean(last?.dropsReasoning),
      read: cutter && ((part, more) => cutter.add(part, more) && call.watch?.end(cutter.reason)),
      closes: (finishReason) => Boolean(last ?? (outputLimit && finishReason === "length")),
      async close(turn) {
        const toolCalls = turn.toolCalls?.filter(({ providerRun }) => providerRun);
        if (!last) {
          noteUnchecked(liveBranches(member.above));
          run.interrupt([budgetReason(place.branches, tightest, cutShort)]);
        }
        await run.record({ ...turn, toolCalls, paused: false }, { flow: "ends", cutShort: !last });
      },
      refused: () => this.#refused(member.refusalAbove(), last),
      failed: (error, retryInMs) => {
        const failed = { error, retryInMs, place, signal, watch, repeated: cutter?.reply };
        return last ? this.#lastAnswerFailed(failed, last) : this.#failed(failed);
      },
    };
  }

  #refused(reasons: readonly Reason[], last?: LastAnswer): undefined {
    const { run } = this.#member;
    // What the budget kept back is sure to cover an answer that goes without the last turn's results.
    if (last?.hasSecondTry && reasons[0] && reasons[0].name !== "budget_unavailable") this.#isSecondTry = true;
    else if (last) run.finish();
    else {
      run.interrupt(inherited(reasons));
      run.precheck();
    }
  }

  /** The error is the caller's, unless we ended the call or a deadline comes before its retry. */
  async #failed({ retryInMs, place, signal, watch, repeated }: Failed): Promise<boolean> {
    const member = this.#member;
    const waits = retryInMs && !watch?.ours.aborted;
    const latest = waits ? await Watch.waitOut(liveBranches(place), signal, retryInMs) : watch;
    if (latest?.endedByUs) {
      if (repeated) await member.run.record(repeated, { flow: "ends", cutShort: true });
      else this.#refused(member.refusalAbove());
      if (member.run.stopped) return false;
    }
    await member.release();
    return true;
  }

  /** The stop stands, so only an abort is the caller's to see. */
  async #lastAnswerFailed(
    { error, retryInMs, place, signal, watch, repeated }: Failed,
    last: LastAnswer,
  ): Promise<boolean> {
    const member = this.#member;
    if (repeated && watch?.endedByUs) {
      await member.run.record(repeated, { flow: "ends" });
      return false;
    }
    // The framework would make the last try's error the run's, so the retries are made here.
    const isRetried = retryInMs !== undefined && retryInMs >= 0 && mayPass(error) && !watch?.ours.aborted;
    if (isRetried && (await Watch.over(liveBranches(place), signal, true)?.sleep(retryInMs))) return false;
    await member.release();
    this.#isSecondTry = last.hasSecondTry && BAD_REQUEST.includes(statusOf(error) ?? 0);
    if (this.#isSecondTry) return false;
    if (!signal?.aborted && !member.refusalAbove().length) warn("the call for a last answer failed", error);
    member.run.finish();
    return Boolean(signal?.aborted);
  }
}
