import type { Conditions } from "loopstop";
import { count, type Driver, knownKeys, optional, type Rule, toRule, turnLimitOf } from "#core";

const STEPS_PER_TURN = 2;
const TURNS_WITHOUT_A_LIMIT = 10_000;

/** Each hook of an agent's middleware is a step of its own. */
const LEAST_STEPS_PER_TURN = 24;

/** At least three times the steps that the turns need, and more for the nodes around the loop. */
export function stepsFor(rule: Rule, stepsPerTurn: number, turnsSoFar = 0): number {
  const turns = Math.max(turnLimitOf(rule) ?? TURNS_WITHOUT_A_LIMIT, turnsSoFar);
  return (turns + 2) * Math.max(stepsPerTurn * 3, LEAST_STEPS_PER_TURN);
}

/**
 * A `recursionLimit` that leaves the stop to the conditions. LangGraph's default of 25 allows about 12 turns.
 * `stepsPerTurn` is the number of nodes in one round of the loop: 2 by default.
 *
 * @example
 * ```ts
 * import { recursionLimitFor } from "loopstop/langgraph";
 *
 * const config = { recursionLimit: recursionLimitFor(stop) };
 * ```
 */
export function recursionLimitFor(conditions: Conditions, options: { stepsPerTurn?: number | undefined } = {}): number {
  const { stepsPerTurn } = knownKeys(options, ["stepsPerTurn"], "recursionLimitFor: options");
  const steps = optional(count)(stepsPerTurn, "recursionLimitFor: stepsPerTurn") ?? STEPS_PER_TURN;
  return stepsFor(toRule(conditions, "recursionLimitFor: conditions"), steps);
}

/** Counts an invocation's steps, to stop before a `GraphRecursionError` loses the run. */
export class Steps {
  readonly #first: number;
  #latest: number | undefined;
  #stride = 0;

  constructor(firstStep: number) {
    this.#first = firstStep;
  }

  /** The most steps that have passed between two passes. */
  get stride(): number {
    return this.#stride || STEPS_PER_TURN;
  }

  note(step: number): void {
    this.#stride = Math.max(this.#stride, step - (this.#latest ?? step));
    this.#latest = step;
  }

  /** Stops the run unless there is room for the next pass, and for the `stepsToEnd` that a stop there would take. */
  haltIfShort(run: Driver, limit: number, stepsToEnd: number): void {
    if (!((this.#latest ?? 0) + this.stride + stepsToEnd >= this.#first + limit)) return;
    const needed = stepsFor(run.policy.rule, Math.max(this.stride, STEPS_PER_TURN), limit);
    const cause = `LangGraph's recursionLimit of ${limit} leaves no room for a turn after turn ${run.state.turn}`;
    run.interrupt("recursion_limit", `${cause}; pass { recursionLimit: ${needed} }, or use recursionLimitFor()`);
    void run.observe({});
  }
}
