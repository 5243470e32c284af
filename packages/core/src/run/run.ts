import { type Allowance, isUnknown, NOT_MET, type Reason, type Rule, type Verdict } from "../conditions/rule.ts";
import type { Left, Outcome, Turn, TurnState } from "../types.ts";
import { isPromise } from "../validate.ts";
import { limitsOnTotals, ruleOnTotals } from "./between-turns.ts";
import { leftOf } from "./left.ts";
import { callsClient, isPending, withMemory } from "./memory.ts";
import { askAgain, GO_ON, keepsGoing, lastAnswer, type Next, STOP } from "./next.ts";
import { notify } from "./notify.ts";
import { honoured, type Policy } from "./policy.ts";
import { backstop, type Ending, remindersSpent, type Standing, toOutcome, unmeasurable } from "./reasons.ts";
import { allowancesOf, expand } from "./rules.ts";
import { Tally, type TallyStart } from "./tally.ts";
import { totalsOf, withExtras } from "./totals.ts";

/**
 * What the loop does after a turn if left alone. By default the turn tells: it goes on after tool calls, pauses on a
 * pending one and ends without any. `open` is a loop that a reply without tool calls does not end. `went_on` is a turn
 * that another has already followed: a condition that it meets takes effect once that one is counted too.
 */
export type Flow = "goes_on" | "went_on" | "ends" | "open" | "paused" | undefined;

interface Context {
  flow?: Flow;
  /** How long the turn took, where the run's own clock was not there to see it. */
  ms?: number | undefined;
  extras?: object | undefined;
  /** We have ended the reply before its model did, so it is no answer. */
  cutShort?: boolean;
}

interface Start extends TallyStart {
  /** Why a run above this one allows no more calls. */
  above?: (() => readonly Reason[]) | undefined;
  /** Runs `extend` inside the run. */
  inHook?: (hook: () => unknown) => unknown;
  onEnd(): unknown;
}

/** Judges each turn, and says what comes next. It is synchronous unless `extend` is not. */
export class Run extends Tally {
  /** The policy's rule, with what `dynamic` returned for the latest turn. */
  rule: Rule;
  next: Next = GO_ON;
  /** The conditions that are met. From then on they stand, and turns are only counted. */
  #reasons = NOT_MET;
  /** Reasons that arose inside a turn. They refuse calls at once, and join the turn's own when that is judged. */
  #interrupted = NOT_MET;
  #standing: Standing = "finished";
  /** While `extend` is at work on a turn: the state before that turn, which it is still a part of. */
  #extending: TurnState | undefined;
  readonly #start: Start;

  constructor(policy: Policy, start: Start) {
    super(policy, start);
    this.rule = policy.rule;
    this.#start = start;
  }

  get stopped(): boolean {
    return this.#reasons.length > 0;
  }

  /** Why no call may start but for a last answer. Empty while one may. */
  get refusal(): readonly Reason[] {
    return this.stopped ? this.#reasons : this.#interrupted;
  }

  get outcome(): Outcome {
    return toOutcome(this.#reasons, this.#standing, totalsOf(this.state));
  }

  /** Those of the limits that can end the run alone. */
  get allowances(): readonly Allowance[] {
    const { policy } = this;
    return policy.isDynamic ? allowancesOf(ruleOnTotals(policy, this.state)) : policy.allowances;
  }

  get left(): Left {
    const isStill = this.next === STOP;
    return leftOf(this.allowances, isStill ? this.state : { ...this.state, elapsedMs: this.elapsedMs }, this.policy);
  }

  /** The limits that allow no call inside a turn, with that many more turns and calls. A stop button lets it finish. */
  limitsWith(turns: number, calls: number): readonly Reason[] {
    // The tool calls that reach a limit complete, with all that they do.
    const { turn, memory } = this.#extending ?? this.state;
    const [state, { elapsedMs }] = [withMemory({ ...this.state, turn, memory }, "started", undefined), this];
    const then = { ...state, elapsedMs, turn: state.turn + turns, modelCalls: state.modelCalls + calls };
    const verdict = limitsOnTotals(this.policy, then);
    return isUnknown(verdict)
      ? unmeasurable(verdict, this.state, this.missing)
      : verdict.filter((reason) => !reason.final);
  }

  /** Before a call that follows no turn: stops the run if the totals or a signal already meet a limit. */
  precheck(): Next {
    if (this.stopped) return this.next === GO_ON ? this.finish() : this.next;
    this.#tick();
    const { toolCalls, response } = this.state;
    if (this.#interrupted.length) return this.#decide(NOT_MET, callsClient(toolCalls) || !response);
    const verdict = limitsOnTotals(this.policy, this.state);
    // Whether `dynamic` bounds the run shows only on a turn, so until then the default backstop waits.
    const mayBackstop = !this.policy.isDynamic || Boolean(this.policy.options.backstop);
    return this.#decide(this.#orOwn(verdict, mayBackstop || isUnknown(verdict)), callsClient(toolCalls));
  }

  /** Counts a turn, whose usage has been spent, without judging it. */
  count(turn: Turn, ms?: number): void {
    this.#tick(ms);
    this.#standing = callsClient(turn.toolCalls ?? []) ? "cutOff" : "finished";
    this.addTurn(turn, this.rule);
  }

  /** Counts a turn, whose usage has been spent, and judges it. */
  record(turn: Turn, context: Context = {}): Next | PromiseLike<Next> {
    const { extend, onTurn } = this.policy.options;
    const { inHook = (hook) => hook() } = this.#start;
    this.#extending = this.state;
    this.count(turn, context.ms);
    const judge = (fields: unknown): Next => {
      this.#extending = undefined;
      this.state = withExtras(this.state, fields, extend ? "the result of extend" : "extras");
      if (onTurn) notify(onTurn, this.state, this.left);
      if (context.flow === "went_on") return this.#judgeLate(context.flow);
      return this.stopped ? this.finish() : this.#judge(turn, context);
    };
    const fields = extend ? inHook(() => extend(this.state)) : context.extras;
    return isPromise(fields) ? fields.then(judge) : judge(fields);
  }

  /**
   * Takes the latest turn again, now with results for the calls that were `pending`. It adds no turn. One that pauses
   * again, for another of its calls, is judged when it has them all.
   */
  results(turn: Turn, flow?: "went_on" | "paused"): Next {
    if (!this.addResults(turn) || (flow === "paused" && this.awaitsResults)) return this.next;
    return this.#judgeLate(flow && "went_on");
  }

  /** Refuses calls from now on. The run stops when its turn is judged, or at the next `precheck`. */
  interrupt(reasons: readonly Reason[]): void {
    if (!this.refusal.length) this.#interrupted = reasons;
  }

  /** Ends the run as it stands, without the last answer that it may be waiting for. A pause outranks a limit. */
  finish(how?: Ending): Next {
    const hadEnded = this.next === STOP;
    const hadStopped = this.stopped;
    if (how) this.#standing = how;
    if (!how && !hadStopped && this.#standing !== "paused") this.#reasons = this.#interrupted;
    this.#interrupted = NOT_MET;
    this.next = STOP;
    if (!hadEnded || this.stopped !== hadStopped) this.#start.onEnd();
    return STOP;
  }

  #tick(ms?: number): void {
    this.addTime(ms ?? (this.#standing === "paused" ? 0 : undefined));
    if (this.#standing === "paused") this.#standing = "cutOff";
  }

  #verdict(): Verdict {
    if (this.policy.isDynamic) {
      this.rule = expand(this.policy.rule, this.state);
      honoured(this.policy, this.rule);
      this.trackLate(this.rule);
    }
    return this.rule.judge(this.state);
  }

  /** Judges the conditions alone. Our own reasons are for the call that is about to be made. */
  #judgeLate(flow: "went_on" | undefined): Next {
    if (this.stopped) return this.next;
    const verdict = this.#verdict();
    const reasons = isUnknown(verdict) ? NOT_MET : verdict;
    if (!flow) return this.#decide(reasons, true);
    this.#reasons = reasons;
    this.next = GO_ON;
    return GO_ON;
  }

  #judge(turn: Turn, { flow, cutShort }: Context): Next {
    // A run that was paused or had finished, as a caller's own loop may, goes on.
    this.next = GO_ON;
    if (flow === "paused" || (flow !== "goes_on" && (turn.paused || this.state.toolCalls.some(isPending))))
      return this.finish("paused");
    const verdict = this.#verdict();
    const calledTools = callsClient(this.state.toolCalls);
    const asksAgain = !flow && !calledTools && keepsGoing(this.policy, this.rule);
    const goesOn = flow ? flow !== "ends" : calledTools || asksAgain;
    const reminders = Number(this.state.memory?.reminders ?? 0);

    const isInterrupted = this.#interrupted.length > 0;
    let reasons = this.#orOwn(verdict, goesOn && !isInterrupted);
    if (asksAgain && !reasons.length && !isInterrupted) reasons = remindersSpent(this.rule, reminders);

    const stops = reasons.length > 0 || isInterrupted;
    this.state = withMemory(this.state, "reminders", asksAgain && !stops ? reminders + 1 : undefined);
    if (stops) return this.#decide(reasons, calledTools || Boolean(cutShort));
    if (asksAgain) this.next = askAgain(this.rule, this.state, this.policy.options);
    return goesOn ? this.next : this.finish();
  }

  /** The conditions that are met, or else, for a run that would go on, a reason of ours why it must not. */
  #orOwn(verdict: Verdict, goesOn: boolean): readonly Reason[] {
    if (!isUnknown(verdict) && verdict.length) return verdict;
    if (!goesOn) return NOT_MET;
    if (isUnknown(verdict)) return unmeasurable(verdict, this.state, this.missing);
    const above = this.#start.above?.();
    return above?.length ? above : backstop(this.rule, this.state, this.policy.options);
  }

  #decide(met: readonly Reason[], needsAnswer: boolean): Next {
    const more = this.#interrupted.filter(({ name }) => !met.some((reason) => reason.name === name));
    this.#reasons = more.length ? [...met, ...more] : met;
    this.next = GO_ON;
    if (!this.stopped) return GO_ON;
    const mayAnswer = needsAnswer && !this.#start.above?.().length;
    const next = mayAnswer ? lastAnswer(this.#reasons, this.policy.options) : STOP;
    if (next === STOP) return this.finish();
    this.next = next;
    return next;
  }
}
