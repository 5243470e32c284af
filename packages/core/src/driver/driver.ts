import { LoopstopError } from "../error.ts";
import type { Next } from "../run/next.ts";
import { notify } from "../run/notify.ts";
import type { Policy } from "../run/policy.ts";
import { type Ending, type OwnStop, ownReason } from "../run/reasons.ts";
import { parsedBy } from "../run/rules.ts";
import { sumsOf, totalsOf } from "../run/totals.ts";
import type { Left, Outcome, Totals, TurnState, Usage } from "../types.ts";
import { isPromise } from "../validate.ts";
import { snapshotContext } from "./context.ts";
import { Member, type Start } from "./member.ts";
import { type OwnCall, OwnCalls, type RequestPort } from "./own-call.ts";
import { liveBranches, type Place, type Role, ToolSpan } from "./place.ts";
import { type Answer, report, type Seen } from "./report.ts";
import type { Snapshot } from "./snapshot.ts";
import { Permit } from "./tool-gate.ts";
import { Watch } from "./watch.ts";

/** All that an adapter has of a run. The adapter reports what it sees and does what it is told; this decides. */
export class Driver {
  readonly policy: Policy;
  readonly #member: Member;
  readonly #ownCalls: OwnCalls;
  /** A report that an async `extend` is still holding up. */
  #judging: Promise<unknown> | undefined;
  #hasReported = false;
  /** Calls `onOutcome` in the context in which the run began. */
  readonly #onOutcome: ((outcome: Outcome) => void) | undefined;

  constructor(policy: Policy, start: Start = {}) {
    this.policy = policy;
    this.#member = new Member(policy, start);
    this.#ownCalls = new OwnCalls(this.#member);
    const { onOutcome } = policy.options;
    const reenter = onOutcome && snapshotContext();
    this.#onOutcome = reenter && ((outcome) => reenter(() => notify(onOutcome, outcome)));
  }

  get order(): number {
    return this.#member.order;
  }

  get state(): TurnState {
    return this.#member.run.state;
  }

  get left(): Left {
    return this.#member.run.left;
  }

  get next(): Next {
    return this.#member.run.next;
  }

  /** Whether a condition has been met. A last answer may still be due. */
  get hasStopped(): boolean {
    return this.#member.run.stopped;
  }

  /** Whether this run or one above it has met a limit, so that calls are refused. */
  get refuses(): boolean {
    return this.#member.run.refusal.length > 0 || this.#member.refusalAbove().length > 0;
  }

  /** Whether the latest turn had `pending` calls, whose results are still to be judged. */
  get awaitsResults(): boolean {
    return this.#member.run.awaitsResults;
  }

  /** As it stands. `end` gives the final one. */
  get outcome(): Outcome {
    return this.#member.run.outcome;
  }

  /** The value in the latest reply that meets a schema of the policy. */
  get parsed(): unknown {
    return parsedBy(this.#member.run.rule, this.state);
  }

  /** Where calls are made that have this role in the run. */
  place(role: Exclude<Role, "own" | "last">): Place {
    return this.#member.place(role);
  }

  /** The place of a framework's guardrails. Their calls count, and after the run's first its own limits let them pass. */
  enterReview(): Place & { close(): void } {
    const span = new ToolSpan();
    const branches = this.place("inner").branches.map((branch) => {
      return { ...branch, span: branch.span ?? span, reviews: branch.reviews || branch.member === this.#member };
    });
    return { branches, close: () => void span.close() };
  }

  /** Throws if a guardrail's call has been refused, for an adapter that is about to let an answer out. */
  refuseUnchecked(): void {
    if (!this.#member.isUnchecked) return;
    throw new LoopstopError(
      "the answer is withheld, since a budget or a limit left no room for a guardrail's model call",
    );
  }

  /**
   * Takes over what a run with `keepsLog` has counted in this one's stead, before its adapter could tell whose the
   * tools were. `price` may price each call anew, or leave it out.
   */
  adopt(placeholder: Driver, price: (usage: Usage, calls: number) => Usage | undefined): void {
    this.#member.adopt(placeholder.#member, price);
  }

  /** Counts and judges, one report at a time. The answer is a promise only if `extend` returns one. */
  observe(seen: Seen): Answer {
    const answer = this.#judging ? this.#judging.then(() => report(this.#member, seen)) : report(this.#member, seen);
    if (isPromise(answer)) this.#judging = Promise.resolve(answer).catch(() => this.#member.release());
    return answer;
  }

  /** Admits the run's next call, with a lower output limit or as its last answer if need be. */
  async nextCall<R>(port: RequestPort<R>, request: R): Promise<OwnCall<R> | undefined> {
    if (this.#judging) await this.#judging;
    if (this.#member.charged) await this.#member.charged;
    // An abort may have been only the framework's way to start a step again.
    if (!port.signal?.aborted) this.#member.hasBrokenOff = false;
    const own = await this.#ownCalls.next(port, request);
    // A run that goes on after it seemed to have ended has a later outcome.
    if (own) [this.#hasReported, this.#member.hasCalled] = [false, true];
    return own;
  }

  /** Runs a callback of the user's so that its model calls count. If one of them is refused, it gives nothing. */
  inHook<T>(hook: () => T): T | Promise<Awaited<T> | undefined> {
    return this.#member.inHook(hook);
  }

  /** Asks whether one of the run's own tools may run. Nothing, if no rule concerns it. A throw is the call's result. */
  beforeTool(name: string, signal: AbortSignal | undefined, isRetry = false): Permit | Promise<Permit> | undefined {
    return Permit.ask(this.#member, name, signal, isRetry);
  }

  /** For an adapter that can end only the whole of its run's work at a deadline. */
  watch(signal: AbortSignal | undefined): Watch | undefined {
    return Watch.over(liveBranches(this.place("inner")), signal);
  }

  /** Reports a limit of the framework's own. The run stops on the next report, or when it ends. */
  interrupt(name: OwnStop, message: string): void {
    this.#member.run.interrupt([ownReason(name, message)]);
  }

  /** The framework may end the run without a word to us, so nothing may stay kept back. */
  mayEnd(): Promise<void> {
    return this.#member.release();
  }

  /** The same, for when the signal fires. */
  mayEndOn(signal: AbortSignal | undefined): void {
    this.#member.releaseOn(signal);
  }

  get hasCallsUnderWay(): boolean {
    return this.#member.calls.size > 0;
  }

  /** Resolves when no call is under way below the run. */
  callsEnded(): Promise<void> {
    return this.#member.callsEnded();
  }

  /** Refuses all that the run's branches still try to start, ahead of an `end` with an error or an abort. */
  breakOff(): void {
    this.#member.hasBrokenOff = true;
  }

  /** Ends the run as it stands. The outcome comes once the calls under way are charged, and nothing is held. */
  async end(how?: Ending): Promise<Outcome> {
    const member = this.#member;
    if (how === "error" || how === "aborted") this.breakOff();
    if (this.#judging) await this.#judging;
    member.run.finish(how);
    if (member.toolsClosed) await member.toolsClosed;
    await member.close();
    const { outcome } = member.run;
    if (!this.#hasReported) this.#onOutcome?.(outcome);
    this.#hasReported = true;
    return outcome;
  }

  /** Lets go of the latest turn's content, for an adapter that keeps a run for its outcome. */
  forgetContent(): void {
    const member = this.#member;
    member.run.forgetContent();
    member.judged = undefined;
  }

  snapshot(): Snapshot & { totals: Totals } {
    const { run, spareId } = this.#member;
    const hasSpent = run.atTurn.tokensUsed !== run.state.tokensUsed || run.atTurn.costUsd !== run.state.costUsd;
    return {
      totals: totalsOf(run.state),
      ...(hasSpent && { atTurn: sumsOf(run.atTurn) }),
      ...(spareId && { purse: { spare: spareId } }),
    };
  }
}
