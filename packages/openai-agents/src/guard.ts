import type { Runner } from "@openai/agents";
import { type Conditions, LoopstopError, type Outcome } from "loopstop";
import type { Prices } from "loopstop/pricing";
import { ALL_POWERS, createPolicy, type Options } from "#core";
import { createPricer } from "#pricing";
import { type Outcomes, wrapRunner } from "./runner.ts";

export interface GuardOptions extends Omit<Options, "scope" | "keepGoing"> {
  /** Your own rates by model id, ahead of the built-in tables. */
  prices?: Prices | undefined;
}

export interface Guard {
  /** The same runner, guarded. Each `run` of it is a run of its own, with all its handoffs and agents as tools. */
  wrap<T extends Runner>(runner: T): T;
  /** Why the run ended. It takes what `run` gave, a stream too, or the promise of that. */
  outcome(result: object | PromiseLike<object>): Promise<Outcome>;
}

const OPTIONS = ["resume", "extend", "balance", "wrapUp", "budget", "prices", "onOutcome"];

/**
 * Stands before every model call and tool of an OpenAI Agents run. A stop is no error: `run` resolves with its history
 * and session whole. One guard serves any number of concurrent runs.
 *
 * @example
 * ```ts
 * import { Agent, Runner } from "@openai/agents";
 * import { guard } from "loopstop/openai-agents";
 *
 * const guarded = guard(stop, { wrapUp: true });
 * const result = await guarded.wrap(new Runner()).run(new Agent({ name: "Researcher" }), prompt);
 * const outcome = await guarded.outcome(result);
 * ```
 */
export function guard(conditions: Conditions, options: GuardOptions = {}): Guard {
  const policy = createPolicy("guard", conditions, options, OPTIONS, { ...ALL_POWERS, lacksHeaders: true });
  createPricer(options.prices, "guard: prices");
  const outcomes: Outcomes = new WeakMap();
  return {
    wrap: (runner) => wrapRunner(runner, { ...policy, allowsUnlimited: true }, outcomes),
    async outcome(result) {
      const outcome = outcomes.get(await result);
      if (outcome) return outcome;
      throw new LoopstopError("guard: outcome takes the result of a runner that this guard has wrapped");
    },
  };
}
