import type { Account } from "../budget/account.ts";
import { ledgersOf, without } from "../budget/budgets.ts";
import { isRefusalError } from "../call/admit.ts";
import { type Call, spendAt } from "../call/call.ts";
import { charge, type Spare, unsettled } from "../call/holds.ts";
import { Sizer } from "../call/sizer.ts";
import { NOT_MET, type Reason } from "../conditions/rule.ts";
import { type Alarm, deadlineOf, lastAnswerDeadlineOf } from "../run/deadline.ts";
import { callsClient } from "../run/memory.ts";
import { notify } from "../run/notify.ts";
import type { Policy } from "../run/policy.ts";
import { inherited } from "../run/reasons.ts";
import { Run } from "../run/run.ts";
import { onAbort } from "../timers.ts";
import type { TurnState, Usage } from "../types.ts";
import { isPromise } from "../validate.ts";
import { nextOrder, within } from "./context.ts";
import { type Branch, depthOf, enterTool, inner, liveBranches, noteUnchecked, type Place, type Role } from "./place.ts";
import type { Snapshot } from "./snapshot.ts";
import { SpendLog } from "./spend-log.ts";
import type { Permit } from "./tool-gate.ts";

export interface Start {
  from?: Partial<Snapshot> | undefined;
  /** The reading of `performance.now()` from which time counts. */
  since?: number | undefined;
  /** Where the run begins, if that is inside another. */
  place?: Place | undefined;
  /** For a placeholder, which counts for a run that is not known yet: see `adopt`. */
  keepsLog?: boolean;
}

const BROKE_OFF: readonly Reason[] = [
  { name: "aborted", kind: "limit", message: "the run has broken off", final: true },
];

/** A run as a member of the tree: the runs above it, the calls under way below it, and its money. */
export class Member {
  readonly order = nextOrder();
  readonly run: Run;
  readonly options: Policy["options"];
  readonly accounts: readonly Account[];
  readonly sizer = new Sizer();
  readonly above: Place | undefined;
  /** Only a placeholder has one. */
  readonly log: SpendLog | undefined;
  /** The calls that have been let through, and are not yet charged. */
  readonly calls = new Set<Call>();
  /** The tool calls that have been let through, and are not yet charged. */
  readonly permits = new Set<Permit>();
  /** Calls in the role `turn` that are under way, and those that have ended and are not yet counted as turns. */
  readonly turns = { underWay: 0, ended: 0 };
  /** The state that was last judged whole. Until it changes, the run's own next call needs no second look. */
  judged: TurnState | undefined;
  /** Resolves when the tools that have returned can start no more calls. */
  toolsClosed: Promise<void> | undefined;
  hasBrokenOff = false;
  /** Whether the run has made a call of its own, now or before a pause, so that there may be a reply to review. */
  hasCalled = false;
  /** A call of one of its guardrails was refused or cut, so that guardrail may have passed what it would not. */
  isUnchecked = false;
  spareId: string | undefined;
  readonly #adopted: Member[] = [];
  #stopWatching: (() => void) | undefined;
  #deadline: Alarm | undefined;
  #lastDeadline: Alarm | undefined;
  #charging: Promise<unknown> | undefined;
  #released: Promise<unknown> | undefined;
  #wake: (() => void)[] = [];
  #hasAnnounced = false;
  #warned: Set<string> | undefined;

  constructor(policy: Policy, { from = {}, since, place, keepsLog }: Start) {
    const { totals, atTurn, purse } = from;
    this.options = policy.options;
    this.accounts = ledgersOf(policy.budgets.map(({ account }) => account));
    this.above = place && inner(place);
    this.log = keepsLog ? new SpendLog() : undefined;
    this.spareId = purse?.spare;
    const above = () => this.refusalAbove();
    const onToolCost = (usage: Usage) => this.#awaitCharge(spendAt(this.place("stated"), usage, 0));
    const inHook = <T>(hook: () => T) => this.inHook(hook);
    this.run = new Run(policy, { totals, atTurn, since, above, onToolCost, inHook, onEnd: () => this.close() });
  }

  /** Runs a callback of the user's so that its model calls count, as a tool's do. If one is refused, it gives nothing. */
  inHook<T>(hook: () => T): T | Promise<Awaited<T> | undefined> {
    const place = enterTool(this.place("inner"));
    const result = within(place, hook);
    if (!isPromise(result)) {
      place.close();
      return result;
    }
    return Promise.resolve(result as T).then(
      (value) => {
        place.close();
        return value;
      },
      (error: unknown) => {
        if (!isRefusalError(error) || !(this.run.refusal.length || this.refusalAbove().length)) throw error;
        return undefined;
      },
    );
  }

  /** What ends work in this branch when the run's time is up. */
  deadlineFor(branch: Branch): Alarm | undefined {
    const { run } = this;
    if (!run.policy.mayHaveDeadline || !run.policy.powers.aborts) return undefined;
    const isLast = branch.role === "last" || (this.#isPastLimits(branch) && run.refusal.length > 0);
    if (isLast) this.#lastDeadline ??= lastAnswerDeadlineOf(run);
    else this.#deadline ??= deadlineOf(run);
    return isLast ? this.#lastDeadline : this.#deadline;
  }

  /** Takes over what a placeholder has counted, and what its calls under way will cost. */
  adopt(placeholder: Member, price: (usage: Usage, calls: number) => Usage | undefined): void {
    this.#adopted.push(placeholder);
    placeholder.log?.sendTo(({ usage, calls, accounts: paid }) => {
      const priced = price(usage, calls);
      if (!priced) return;
      this.run.spend(priced, calls);
      this.#awaitCharge(charge(without(this.accounts, paid), priced.costUsd ?? 0));
    });
  }

  #awaitCharge(charged: Promise<void>): void {
    this.#charging = Promise.all([this.#charging, charged]);
  }

  /** Resolves when what was spent without a hold is charged. */
  get charged(): Promise<unknown> | undefined {
    return this.#charging;
  }

  /** The place at which this run's calls are made. */
  place(role: Role): Place {
    return { branches: [...(this.above?.branches ?? []), { member: this, role, depth: depthOf(this.above) }] };
  }

  /** A last answer and the review of a reply follow a limit. Only the budget, and the runs above, can refuse them. */
  #isPastLimits({ role, reviews }: Branch): boolean {
    return role === "last" || Boolean(reviews && this.hasCalled);
  }

  /** Why a call in this branch may not start. A limit that calls have met since the last turn takes effect here. */
  refusal(branch: Branch): readonly Reason[] {
    const [{ run }, { role }] = [this, branch];
    if (this.#isPastLimits(branch)) return NOT_MET;
    if (run.refusal.length) return run.refusal;
    if (this.hasBrokenOff) return BROKE_OFF;
    if (role !== "inner" && run.state === this.judged && !this.turns.ended) return NOT_MET;
    // The turn that reaches a turn limit completes, with all that its tools do, also after an approval.
    run.interrupt(run.limitsWith(role === "inner" ? -Number(run.awaitsResults) : this.turns.ended, 0));
    return run.refusal;
  }

  /** The limits that the calls under way will meet if all of them succeed. */
  limitsAhead(branch: Branch): readonly Reason[] {
    if (!this.calls.size || this.#isPastLimits(branch)) return NOT_MET;
    const turns = branch.role === "inner" ? -Number(this.run.awaitsResults) : this.turns.ended + this.turns.underWay;
    return this.run.limitsWith(turns, this.calls.size);
  }

  /** Resolves when one of the calls under way has ended. */
  callEnded(): Promise<void> {
    return new Promise((resolve) => this.#wake.push(resolve));
  }

  async callsEnded(): Promise<void> {
    while (this.calls.size) await this.callEnded();
  }

  leave(call: Call): void {
    this.calls.delete(call);
    for (const wake of this.#wake.splice(0)) wake();
  }

  /** What the run's own next call is to keep back, or as its last answer to use. */
  spareFor(role: Role, signal: AbortSignal | undefined): Spare | undefined {
    if (!this.accounts.length || !this.options.wrapUp) return undefined;
    this.spareId ??= crypto.randomUUID();
    const spare = { id: this.spareId, accounts: this.accounts, isUsed: role === "last" };
    this.releaseOn(signal);
    return spare;
  }

  /** After an abort, in a stream or in a tool, the framework may never come back to us. */
  releaseOn(signal: AbortSignal | undefined): void {
    if (!this.spareId) return;
    this.#stopWatching?.();
    this.#stopWatching = onAbort(signal, () => void this.release());
  }

  /** Gives back what was kept for a last answer. The run's next call keeps it back anew. */
  async release(): Promise<void> {
    const { spareId } = this;
    this.spareId = undefined;
    this.#stopWatching?.();
    if (spareId) this.#released = Promise.all(this.accounts.map((one) => one.release(spareId).catch(unsettled)));
    await this.#released;
  }

  warnOnce(topic: string, message: string): void {
    this.#warned ??= new Set();
    if (!this.#warned.has(topic)) console.warn(`loopstop: ${message}`);
    this.#warned.add(topic);
  }

  /** Once the calls under way are charged: announces a stop, and gives back what is kept. */
  async close(): Promise<void> {
    // An agent that a limit ends on its tool calls has given no verdict.
    if (this.run.stopped && callsClient(this.run.state.toolCalls) && !this.run.outcome.goalMet)
      noteUnchecked(liveBranches(this.above));
    for (const placeholder of this.#adopted) {
      await placeholder.toolsClosed;
      await placeholder.callsEnded();
    }
    if (this.calls.size) await this.callsEnded();
    if (this.permits.size) await Promise.all([...this.permits].map((permit) => permit.end(true)));
    if (this.#charging) await this.#charging;
    this.sizer.forget();
    if (this.run.stopped && !this.#hasAnnounced) {
      this.#hasAnnounced = true;
      notify(this.options.onStop, this.run.outcome);
    }
    await this.release();
  }

  refusalAbove(): readonly Reason[] {
    for (const branch of liveBranches(this.above)) {
      const reasons = branch.member.refusal(branch);
      if (reasons.length) return inherited(reasons);
    }
    return NOT_MET;
  }
}
