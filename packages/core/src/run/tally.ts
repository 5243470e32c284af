import { toBalance } from "../conditions/balance.ts";
import type { News, Rule } from "../conditions/rule.ts";
import type { StoredTotals, Turn, TurnState, Usage } from "../types.ts";
import { newsOf, remember, withMemory, withNews } from "./memory.ts";
import { keepsGoing } from "./next.ts";
import { settleCalls, toolUsage } from "./per-tool.ts";
import type { Policy } from "./policy.ts";
import { isBounded, PAID_TURN } from "./reasons.ts";
import { trackersOf } from "./rules.ts";
import { growth, readTotals, type Sums, sumsOf, withUsage, ZERO } from "./totals.ts";

export interface TallyStart {
  totals?: StoredTotals | undefined;
  /** The sums when the latest turn was counted, if calls have added to them since. */
  atTurn?: Sums | undefined;
  /** The reading of `performance.now()` from which time counts. */
  since?: number | undefined;
  /** Tools that nobody stood before have cost this. It is in the run's own totals. */
  onToolCost?: ((usage: Usage) => void) | undefined;
}

/** Folds calls, turns and time into a run's state. It judges nothing. */
export class Tally {
  readonly policy: Policy;
  state: TurnState;
  atTurn: Sums;
  /** Why a number is unknown, as the pricing said of the first call that lacked one. */
  protected missing: string | undefined;
  #news: News = newsOf([]);
  /** The input and output of the run's own latest call. */
  #callTokens: number;
  #clock: number;
  readonly #onToolCost: TallyStart["onToolCost"];

  constructor(policy: Policy, start: TallyStart) {
    const { totals: from = policy.options.resume, since = performance.now() } = start;
    const totals = from ? readTotals(from, "totals") : ZERO;
    const unseen = policy.trackers.filter(({ key }) => totals.memory?.[key] === undefined);
    const { callTokens = 0 } = totals.memory ?? {};
    this.policy = policy;
    this.state = remember({ ...totals, response: "", toolCalls: [], balance: null }, unseen, this.#news);
    this.atTurn = start.atTurn ?? totals;
    this.#callTokens = Number(callTokens ?? Number.NaN);
    this.#clock = since;
    this.#onToolCost = start.onToolCost;
  }

  /** Whether the latest turn had `pending` calls, whose results are still to be judged. */
  get awaitsResults(): boolean {
    return this.state.memory?.counted !== undefined;
  }

  get elapsedMs(): number {
    return this.state.elapsedMs + performance.now() - this.#clock;
  }

  /** Adds calls that are no turns of this run's. */
  spend(usage: Usage, calls = 1): void {
    this.state = withUsage(this.state, usage, calls);
    this.missing ??= usage.missing;
  }

  /** Adds the call of a turn, which may be counted later, and in another process. */
  spendOnTurn(usage: Usage): void {
    this.spend(usage);
    this.#callTokens = Math.ceil((usage.inputTokens ?? Number.NaN) + (usage.outputTokens ?? Number.NaN));
    if (this.state.memory?.context === undefined) return;
    this.state = withMemory(this.state, "callTokens", Number.isNaN(this.#callTokens) ? null : this.#callTokens);
  }

  /** Adds that much time, or by default what has passed. */
  protected addTime(ms: number | undefined): void {
    const now = performance.now();
    const elapsedMs = Math.round((this.state.elapsedMs + (ms ?? now - this.#clock)) * 1000) / 1000;
    this.state = { ...this.state, elapsedMs };
    this.#clock = now;
  }

  protected addTurn(turn: Turn, rule: Rule): void {
    const { policy } = this;
    const [text, { options }] = [turn.text ?? "", policy];
    const { reasoning, shown } = turn;
    const reply = { text, reasoning, shown, tokens: this.#callTokens, keepsGoing: keepsGoing(policy, rule) };
    this.#addCalls(turn, { ...newsOf(turn.toolCalls ?? []), reply });
    this.state = {
      ...this.state,
      turn: this.state.turn + 1,
      finishReason: turn.finishReason,
      balance: toBalance(turn.balance) ?? options.balance?.latest ?? this.state.balance ?? null,
    };
    const step = { ...growth(this.state, this.atTurn), turn: 1 };
    if (!isBounded(rule, step, options) && isBounded(rule, PAID_TURN, options)) {
      this.state = withMemory(this.state, "freeTurns", Number(this.state.memory?.freeTurns ?? 0) + 1);
    }
    this.atTurn = sumsOf(this.state);
  }

  /** Takes the results of the latest turn's `pending` calls, and says whether any were awaited. */
  protected addResults(turn: Turn): boolean {
    const counted = this.state.memory?.counted;
    if (!Array.isArray(counted) || !turn.toolCalls?.length) return false;
    this.#addCalls(turn, newsOf(turn.toolCalls, counted));
    return true;
  }

  /** Shows the latest turn to the trackers of conditions that `dynamic` has returned. */
  protected trackLate(rule: Rule): void {
    const late = trackersOf(rule).filter(({ key }) => !this.policy.trackers.some((own) => own.key === key));
    this.state = remember(this.state, late, this.#news);
  }

  /** Lets go of the latest turn's content. */
  forgetContent(): void {
    this.state = { ...this.state, response: "", toolCalls: [] };
    this.#news = newsOf([]);
  }

  #addCalls({ text, invalid }: Turn, news: News): void {
    const { state, usd } = settleCalls(this.state, news, this.policy.tools, invalid);
    this.#news = news;
    this.state = withNews(state, this.policy.trackers, text ?? "", news);
    if (!usd) return;
    this.spend(toolUsage(usd), 0);
    this.#onToolCost?.(toolUsage(usd));
  }
}
