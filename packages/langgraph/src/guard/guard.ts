import { type Conditions, LoopstopError, type Outcome } from "loopstop";
import type { PricingOptions } from "loopstop/langchain";
import { ALL_POWERS, createPolicy, isObject, type Options, optional, refuse, text } from "#core";
import { createPricer } from "#langchain";
import type { Graph } from "./graph.ts";
import { guardAgent, isAgent } from "./wrap-agent.ts";
import { guardGraph, isGuarded } from "./wrap-graph.ts";

export interface GuardOptions extends Omit<Options, "resume">, Pick<PricingOptions, "prices"> {
  /** Guards of one name share their totals in a thread. */
  name?: string | undefined;
}

export interface Guard {
  /** The same compiled graph, entrypoint or agent, guarded. The one that you pass stays as it is. */
  wrap<Runnable extends object>(runnable: Runnable): Runnable;
  /** Why the run ended, from what `invoke`, `stream` or `streamEvents` returned. It waits for the run's end. */
  outcome(result: unknown): Promise<Outcome>;
}

const OPTIONS = ["name", "extend", "balance", "scope", "keepGoing", "wrapUp", "budget", "prices", "onOutcome"];

/**
 * Guards a whole graph or agent, with its subgraphs, sub-agents and summarisers. A stop is no error: the call resolves
 * with the state as it stands. One guard serves any number of concurrent runs.
 *
 * @example
 * ```ts
 * import { guard } from "loopstop/langgraph";
 *
 * const guarded = guard(stop, { onOutcome: ({ message }) => console.log(message) });
 * const result = await guarded.wrap(graph).invoke(input);
 * const outcome = await guarded.outcome(result);
 * ```
 */
export function guard(conditions: Conditions, options: GuardOptions = {}): Guard {
  const policy = { ...createPolicy("guard", conditions, options, OPTIONS, ALL_POWERS), allowsUnlimited: true };
  const name = optional(text)(options.name, "guard: name") ?? "guard";
  const outcomes = new WeakMap<object, Promise<Outcome>>();
  createPricer(options.prices, "guard: prices");

  function wrap(runnable: unknown): object {
    if (isGuarded(isAgent(runnable) ? runnable.graph : Object(runnable))) {
      throw new LoopstopError("wrap: this is guarded already; give one guard all the conditions");
    }
    if (isAgent(runnable)) return guardAgent(runnable, { policy, name, isAgent: true, outcomes });
    if (!isObject(runnable) || runnable.lg_is_pregel !== true) {
      refuse(
        "wrap: runnable",
        "a compiled graph, an entrypoint or an agent (for any other, use StopCallbackHandler)",
        runnable,
      );
    }
    const option = ["wrapUp", "keepGoing"].find((key) => Reflect.get(options, key));
    if (option) {
      const fix = "use createAgent, or stopRouter with `stopTo` and `keepGoing`";
      throw new LoopstopError(`guard: ${option} needs an agent, since a graph's model calls are its own; ${fix}`);
    }
    return guardGraph((runnable as object as Graph).withConfig({}), { policy, name, isAgent: false, outcomes });
  }

  return {
    wrap: <Runnable extends object>(runnable: Runnable) => wrap(runnable) as Runnable,
    async outcome(given) {
      const result = await given;
      const allowed =
        "what a call of a runnable that this guard wrapped has returned (for a primitive, use `onOutcome`)";
      return (isObject(result) && outcomes.get(result)) || refuse("outcome: result", allowed, result);
    },
  };
}
