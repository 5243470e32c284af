import { toBalance } from "../conditions/balance.ts";
import { isUnknown, NOT_MET, type Reason, type Rule, type Verdict } from "../conditions/rule.ts";
import { limitsOnTotals } from "../run/between-turns.ts";
import { isPending, note, remember, withCalls } from "../run/memory.ts";
import { askAgain, GO_ON, keepsGoing, lastAnswer, type Next, STOP } from "../run/next.ts";
import { notify, warn } from "../run/notify.ts";
import type { Policy } from "../run/policy.ts";
import {
  backstop,
  type OwnStop,
  ownReason,
  remindersSpent,
  type Standing,
  toOutcome,
  unmeasurable,
} from "../run/reasons.ts";
import { readTotals, totalsOf, withExtras, withUsage, ZERO } from "../run/totals.ts";
import { expand, parsedBy, trackersOf } from "../run/tree.ts";
import type { Outcome, StoredTotals, ToolCall, Totals, Turn, TurnState, Usage } from "../types.ts";
import { isPromise } from "../validate.ts";

/** What an adapter knows of a turn beside its content. */
export interface Context {
  /**
   * What the loop does next if left alone. By default the turn tells: it goes on after tool calls, pauses on a pending
   * one and ends without any. `open` is a loop that a reply without tool calls does not end. `went_on` is a turn that
   * another has already followed: a condition that it meets takes effect once that one is counted too.
   */
  flow?: "goes_on" | "went_on" | "ends" | "open" | undefined;
  /** How long the turn took, where the run's own clock was not there to see it. */
  ms?: number | undefined;
  extras?: object | undefined;
}

/** One run: it folds each turn into the totals, judges them, and says what comes next. Every adapter drives one. */
export class Run {
  readonly policy: Policy;
  state: TurnState;
  /** The latest answer. */
  next: Next = GO_ON;
  /** Set by the budget when it has lowered the output limit of the call under way. */
  lowered = false;
  /** Set by the budget, which may hold money for the run until it ends. */
  onFinish: (() => void) | undefined;
  #rule: Rule;
  #reasons = NOT_MET;
  #standing: Standing = "finished";
  #missing: string | undefined;
  #clock: number;

  /** `since` is the reading of `performance.now()` from which time counts. */
  constructor(policy: Policy, from: StoredTotals | undefined = policy.options.resume, since = performance.now()) {
    this.policy = policy;
    this.#rule = policy.rule;
    this.#clock = since;
    const totals = from ? readTotals(from, "totals") : ZERO;
    const unseen = policy.trackers.filter(({ key }) => totals.memory?.[key] === undefined);
    this.state = remember({ ...totals, response: "", toolCalls: [], balance: null }, unseen, []);
  }

  /** Whether a condition has been met. From then on the reasons stand, and turns are only counted. */
  get stopped(): boolean {
    return this.#reasons.length > 0;
  }

  get totals(): Totals {
    return totalsOf(this.state);
  }

  get outcome(): Outcome {
    return toOutcome(this.#reasons, this.#standing, this.totals);
  }

  /** The value in the latest reply that meets a schema of the policy. */
  get parsed(): unknown {
    return parsedBy(this.#rule, this.state);
  }

  /** Whether the latest turn had `pending` calls, whose results are still to be judged. */
  get awaitsResults(): boolean {
    return this.state.memory?.counted !== undefined;
  }

  /** Whether calls inside a turn have used up a limit, so that even that turn should make no more. */
  get overspent(): boolean {
    const verdict = limitsOnTotals(this.policy, this.state);
    return isUnknown(verdict) || verdict.some((reason) => !reason.final);
  }

  /** Before a call that follows no turn: stops the run if the totals or a signal already meet a limit. */
  precheck(): Next {
    if (this.stopped) return this.next === GO_ON ? this.finish() : this.next;
    this.#tick();
    const verdict = limitsOnTotals(this.policy, this.state);
    // Whether `dynamic` bounds the run shows only on a turn, so until then the default backstop waits.
    const mayBackstop = !this.policy.isDynamic || Boolean(this.policy.options.backstop);
    return this.#decide(this.#orOwn(verdict, mayBackstop || isUnknown(verdict)), false);
  }

  /** Counts a call that is no turn, such as one made inside a tool. */
  spend(usage: Usage): void {
    this.state = withUsage(this.state, usage, 1);
    this.#missing ??= usage.missing;
  }

  /** Counts a turn without judging it. */
  count(turn: Turn, ms?: number): void {
    this.spend(turn);
    this.#tick(ms);
    this.#standing = callsClient(turn.toolCalls ?? []) ? "cutOff" : "finished";
    this.state = {
      ...withCalls(this.state, this.policy.trackers, turn.text ?? "", turn.toolCalls ?? []),
      turn: this.state.turn + 1,
      finishReason: turn.finishReason,
      balance: toBalance(turn.balance) ?? this.policy.options.balance?.latest ?? this.state.balance ?? null,
    };
  }

  /** Counts a turn and judges it. The answer is a promise only if `extend` returns one. */
  record(turn: Turn, { flow, ms, extras }: Context = {}): Next | PromiseLike<Next> {
    const { extend, onTurn } = this.policy.options;
    this.count(turn, ms);
    const judge = (fields: unknown): Next => {
      this.state = withExtras(this.state, fields, extend ? "the result of extend" : "extras");
      notify(onTurn, this.state);
      if (flow === "went_on") return this.#judgeLate(flow);
      return this.stopped ? this.finish() : this.#judge(flow);
    };
    const fields = extend ? extend(this.state) : extras;
    return isPromise(fields) ? fields.then(judge) : judge(fields);
  }

  /** Takes the latest turn again, now with results for the calls that were `pending`. It adds no turn. */
  results({ text, toolCalls = [] }: Turn, flow?: "went_on"): Next {
    const counted = this.state.memory?.counted;
    if (!Array.isArray(counted) || !toolCalls.length) return this.next;
    this.state = withCalls(this.state, this.policy.trackers, text ?? "", toolCalls, counted);
    return this.#judgeLate(flow);
  }

  /** Stops the run for a reason outside its conditions. */
  halt(name: OwnStop, message: string): Next {
    const unanswered = callsClient(this.state.toolCalls) || !this.state.response;
    return this.stopped ? this.next : this.#decide([ownReason(name, message)], unanswered);
  }

  /** Ends the run as it stands, without the last answer that it may be waiting for. */
  finish(): Next {
    const announce = this.stopped && this.next !== STOP;
    this.next = STOP;
    this.onFinish?.();
    if (announce) notify(this.policy.options.onStop, this.outcome);
    return STOP;
  }

  /** Ends the run for now, since the framework is waiting for a person. */
  pause(): Next {
    this.#standing = "paused";
    return this.finish();
  }

  /** The stop stands without its last answer. */
  lastAnswerFailed(error: unknown): void {
    if (this.next !== STOP) warn("the call for a last answer failed", error);
    this.finish();
  }

  #tick(ms?: number): void {
    const now = performance.now();
    const passed = ms ?? (this.#standing === "paused" ? 0 : now - this.#clock);
    this.state = { ...this.state, elapsedMs: Math.round((this.state.elapsedMs + passed) * 1000) / 1000 };
    this.#clock = now;
    if (this.#standing === "paused") this.#standing = "cutOff";
  }

  #verdict(): Verdict {
    if (this.policy.isDynamic) {
      this.#rule = expand(this.policy.rule, this.state);
      const late = trackersOf(this.#rule).filter(({ key }) => !this.policy.trackers.some((own) => own.key === key));
      this.state = remember(this.state, late, this.state.toolCalls);
    }
    return this.#rule.judge(this.state);
  }

  /** Judges the conditions alone. Our own reasons are for the call that is about to be made. */
  #judgeLate(flow: "went_on" | undefined): Next {
    if (this.stopped) return this.next;
    const verdict = this.#verdict();
    this.#reasons = isUnknown(verdict) ? NOT_MET : verdict;
    this.next = GO_ON;
    return flow ? GO_ON : this.#decide(this.#reasons, true);
  }

  #judge(flow: Context["flow"]): Next {
    if (flow !== "goes_on" && this.state.toolCalls.some(isPending)) return this.pause();
    const verdict = this.#verdict();
    const calledTools = callsClient(this.state.toolCalls);
    const asksAgain = !flow && !calledTools && keepsGoing(this.policy, this.#rule);
    const goesOn = flow ? flow !== "ends" : calledTools || asksAgain;
    const cutShort = this.lowered && this.state.finishReason === "length";
    const reminders = Number(this.state.memory?.reminders ?? 0);

    let reasons = this.#orOwn(verdict, goesOn && !cutShort);
    if (cutShort) reasons = [...reasons, ownReason("budget", "the budget ran out, which cut the reply short")];
    if (asksAgain && !reasons.length) reasons = remindersSpent(this.#rule, reminders);

    const reminds = asksAgain && !reasons.length;
    this.state = note(this.state, "reminders", reminds ? reminders + 1 : undefined);
    if (!reminds) return reasons.length || goesOn ? this.#decide(reasons, calledTools || cutShort) : this.finish();
    this.next = askAgain(this.#rule, this.state, this.policy.options);
    return this.next;
  }

  /** The conditions that are met, or else, for a run that would go on, a reason of ours why it must not. */
  #orOwn(verdict: Verdict, goesOn: boolean): readonly Reason[] {
    if (!isUnknown(verdict) && verdict.length) return verdict;
    if (!goesOn) return NOT_MET;
    if (isUnknown(verdict)) return unmeasurable(verdict, this.state, this.#missing);
    return backstop(this.#rule, this.state, this.policy.options);
  }

  #decide(reasons: readonly Reason[], needsAnswer: boolean): Next {
    this.#reasons = reasons;
    this.next = GO_ON;
    if (!reasons.length) return GO_ON;
    const next = needsAnswer ? lastAnswer(reasons, this.policy.options) : STOP;
    if (next === STOP) return this.finish();
    this.next = next;
    return next;
  }
}

function callsClient(calls: readonly ToolCall[]): boolean {
  return calls.some((call) => !call.providerRun);
}
