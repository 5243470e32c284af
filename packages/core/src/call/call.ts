import type { Account } from "../budget/account.ts";
import { ledgersOf, without } from "../budget/budgets.ts";
import { type Branch, liveBranches, type Place } from "../driver/place.ts";
import type { Watch } from "../driver/watch.ts";
import { ABORT_GRACE_MS, onAbort } from "../timers.ts";
import type { Usage } from "../types.ts";
import { billableOutput, estimate, hasStopped, isFree, type Progress, type Worst } from "./estimate.ts";
import type { CallFacts, Describe } from "./facts.ts";
import { type Failure, failureOf } from "./failure.ts";
import { charge, type Holds } from "./holds.ts";
import { type InputBound, Sizer } from "./sizer.ts";
import { countAsk } from "./tree-backstop.ts";

/** A request, as an adapter announces it. */
export interface Request {
  describe: Describe;
  signal?: AbortSignal | undefined;
  isStream?: boolean | undefined;
  /** We may end it for a reason other than a deadline. */
  mayBeCut?: boolean | undefined;
  /** It is sent together with calls that are already let through, which cannot end before it starts. */
  cannotWait?: boolean | undefined;
  /** The call that it is a client's retry of. It counts for the same runs, also if its tool has returned since. */
  retries?: Call | undefined;
}

/** What a budget has worked out for a call, and holds for it. */
export interface Held {
  facts: CallFacts;
  input: InputBound;
  holds: Holds;
}

const SUMS = ["inputTokens", "outputTokens", "costUsd"] as const;

export function accountsOf(branches: readonly Branch[]): readonly Account[] {
  return ledgersOf(branches.flatMap(({ member }) => member.accounts));
}

/** The conversation that a call goes on with: its run's, or that of the tool which it is made in. */
export function sizerOf(branches: readonly Branch[]): Sizer {
  const nearest = branches.at(-1);
  return (nearest?.role === "inner" ? nearest.span?.sizer : nearest?.member.sizer) ?? new Sizer();
}

function count(branches: readonly Branch[], usage: Usage, calls: number, isReply = false): void {
  for (const { member, role } of branches) {
    if (role === "inner" || (role !== "stated" && !isReply)) member.run.spend(usage, calls);
    else if (role !== "stated") member.run.spendOnTurn(usage);
    member.log?.add({ usage, calls, accounts: accountsOf(branches) });
  }
}

/** Counts what is no model call, and has a hold of its own. */
export function spendHeld(place: Place, usage: Usage): void {
  count(liveBranches(place), usage, 0);
}

/**
 * Counts and charges what nobody could hold beforehand, such as an embedding, which is no model call. The runs at
 * `seenAt` have done so already.
 */
export async function spendAt(place: Place, usage: Usage, calls = 1, seenAt?: Place): Promise<void> {
  const seen = liveBranches(seenAt);
  const branches = liveBranches(place).filter(({ member }) => !seen.some((other) => other.member === member));
  const unpaid = without(accountsOf(branches), accountsOf(seen));
  count(branches, usage, calls);
  await charge(unpaid, usage.costUsd ?? 0);
}

/**
 * One request to a provider, from the moment that it is let through. However it ends, it is counted once for each run
 * above it and charged once on each ledger. No method rejects.
 */
export class Call {
  held: Held | undefined;
  /** Present if we may end the call. Its `signal` is then the one to send. */
  readonly watch: Watch | undefined;
  readonly branches: readonly Branch[];
  readonly request: Request;
  readonly #progress: Progress;
  #stopWatching: (() => void) | undefined;
  #ended: Promise<void> | undefined;
  #learning: Promise<unknown> | undefined;
  /** How the request failed, while its client waits to send it again. */
  #failure: Failure | undefined;
  #hasReply = false;
  #isReplaced = false;
  /** What a call that was given up has been counted and charged, in case its reply still comes. */
  #counted: Usage | undefined;

  constructor(branches: readonly Branch[], request: Request, watch: Watch | undefined) {
    const isStream = Boolean(request.isStream);
    this.watch = watch;
    this.branches = branches;
    this.request = request;
    this.#progress = { isStream, hasBegun: false, output: "", input: undefined, since: 0 };
    for (const { member, role } of branches) {
      member.calls.add(this);
      if (role === "turn") member.turns.underWay++;
    }
  }

  /** The request is about to leave. */
  start(): void {
    this.#progress.since = performance.now();
    const giveUp = () => setTimeout(() => this.failed(undefined), ABORT_GRACE_MS);
    this.#stopWatching = onAbort(this.request.signal, giveUp);
  }

  get hasEnded(): boolean {
    return this.#ended !== undefined;
  }

  /** A stream has had an event, with this text, reasoning or part of a tool call in it. */
  streamed(output = ""): void {
    this.#progress.hasBegun = true;
    this.#progress.output += output;
  }

  /** A stream has said how many input tokens it has. */
  reportedInput({ inputTokens, costUsd }: Usage): void {
    if (inputTokens) this.#progress.input = { inputTokens, costUsd };
  }

  /** The reply is whole. `output` is asked for only if it has no usage and was not streamed. */
  async done(usage: Usage, reply: { asksForTools: boolean; output?: () => string }): Promise<void> {
    if (this.#hasReply || this.#isReplaced) return this.#ended;
    this.#hasReply = true;
    if (reply.asksForTools) countAsk(this.branches, usage);
    const { inputTokens } = usage;
    if (inputTokens && this.held) this.#learning = this.held.input.learn(inputTokens);
    else if (inputTokens) sizerOf(this.branches).keepUnsized(this.request.describe, inputTokens);
    this.#ended = this.#ended ? this.#correct(this.#ended, usage) : this.#complete(usage, reply.output);
    return this.#ended;
  }

  /** The request has failed, and its client may send it again: see `admitRetry`. Whatever ends the wait costs no more. */
  attemptFailed(error: unknown): void {
    this.#failure = failureOf(error);
  }

  /** Whether that attempt cost nothing. */
  get wasFree(): boolean {
    return this.#failure !== undefined && isFree(this.#failure, this.#progress);
  }

  /** The call has ended without its reply. `failure` is for an adapter that knows more than the error shows. */
  failed(error: unknown, failure: Failure = this.#failure ?? failureOf(error)): Promise<void> {
    if (isFree(failure, this.#progress)) return this.cancel();
    this.#ended ??= this.#breakOff(failure);
    return this.#ended;
  }

  /** The request never left. */
  cancel(): Promise<void> {
    this.#ended ??= this.#settle(0);
    return this.#ended;
  }

  /** Gives what is held to the call that is made in this one's place. */
  handOver(): Held | undefined {
    const held = this.hasEnded ? undefined : this.held;
    if (held) this.held = undefined;
    void this.cancel();
    this.#isReplaced = true;
    return held;
  }

  async #complete(usage: Usage, output: (() => string) | undefined): Promise<void> {
    count(this.branches, usage, 1, true);
    if (!this.held || usage.costUsd !== undefined) return this.#settle(usage.costUsd ?? 0);
    const warning = `the budget is charged an estimate for a call without usage or a price: ${usage.missing}`;
    this.branches.at(-1)?.member.warnOnce("estimate", warning);
    const { facts, worst } = await this.#worst();
    const progress = { ...this.#progress, input: { ...this.#progress.input, ...usage } };
    progress.output ||= output?.() ?? "";
    return this.#settle(estimate(facts, worst, progress, performance.now() - progress.since).costUsd ?? 0);
  }

  async #breakOff(failure: Failure): Promise<void> {
    const ms = performance.now() - this.#progress.since;
    const { facts, worst } = await this.#worst();
    const stopped = hasStopped(failure, facts, this.#progress, Boolean(this.request.signal?.aborted));
    this.#counted = stopped ? estimate(facts, worst, this.#progress, ms) : { ...worst, estimated: true };
    count(this.branches, this.#counted, 1);
    await this.#settle(this.#counted.costUsd ?? 0);
  }

  /** The reply of a call that was given up has come. What it cost beyond its charge is added. */
  async #correct(ended: Promise<void>, usage: Usage): Promise<void> {
    await ended;
    const more: Usage = { ...usage };
    for (const sum of SUMS) more[sum] = usage[sum] && Math.max(0, usage[sum] - (this.#counted?.[sum] ?? 0));
    count(this.branches, more, this.#counted ? 0 : 1);
    await charge(accountsOf(this.branches), more.costUsd ?? 0);
  }

  async #worst(): Promise<{ facts: CallFacts; worst: Worst }> {
    const sizer = sizerOf(this.branches);
    const facts = this.held?.facts ?? (await sizer.describe(this.request.describe));
    const inputTokens = (this.held?.input ?? (await sizer.bound(facts))).tokens;
    const outputTokens = billableOutput(facts, this.held?.holds.loweredTo);
    const costUsd = this.held?.holds.usd ?? facts.quote?.(inputTokens, outputTokens);
    return { facts, worst: { inputTokens, outputTokens, costUsd } };
  }

  async #settle(usd: number): Promise<void> {
    this.#stopWatching?.();
    this.watch?.release();
    if (this.held) await this.held.holds.settle(usd);
    else if (usd && this.branches.some(({ member }) => member.accounts.length))
      await charge(accountsOf(this.branches), usd);
    if (this.#learning) await this.#learning;
    for (const { member, role } of this.branches) {
      if (role === "turn") member.turns.underWay--;
      if (role === "turn" && this.#hasReply) member.turns.ended++;
      member.leave(this);
    }
  }
}
