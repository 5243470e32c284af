import type { Outcome } from "loopstop";
import { here, honoured, isObject, type Policy, refuse } from "#core";
import { createPricer, type Prices } from "#pricing";
import { refuseMastra } from "../read/mastra.ts";
import type { Step } from "../read/step.ts";
import { endOfStream, isStreamResult } from "../read/stream-end.ts";
import { registerIntegration } from "../tree/integration.ts";
import { links } from "./links.ts";
import { SdkRun } from "./sdk-run.ts";

/** The result of `generateText`, `streamText` or an agent, or anything else with `steps`. */
export interface WithSteps {
  readonly steps: readonly Step[] | PromiseLike<readonly Step[]>;
}

const UNKNOWN = { missing: "the stream broke off before its first part; use `onOutcome`" };
const BLIND =
  "loopstop: a call's own `telemetry` setting hides its tools from us, so model calls inside them are not counted; use guard(…).wrap";

/** What every entry does when it is made. */
export function setUp({ options }: Policy, entry: string): void {
  createPricer(options.prices as Prices | undefined, `${entry}: prices`);
  registerIntegration();
}

/** The runs of one entry. Each lives only as long as its steps do. */
export class SdkRuns {
  readonly #policy: Policy;
  readonly #runs = new WeakMap<object, SdkRun>();
  readonly #outcomes = new WeakMap<object, Promise<Outcome>>();
  #hasWarned = false;

  constructor(policy: Policy, entry: string) {
    setUp(policy, entry);
    this.#policy = policy;
  }

  /** A run is known by its first step, since some agents copy the array, and until it has one, by the array. */
  of(steps: readonly Step[], make = () => new SdkRun(honoured(this.#policy), here())): SdkRun {
    const [first] = steps;
    const known = first && this.#runs.get(first);
    if (known) return known;
    const run = this.#runs.get(steps) ?? make();
    this.#runs.set(first ?? steps, run);
    // A stream's parts have each step's usage, and not the step.
    if (first?.usage) this.#runs.set(first.usage, run);
    const linked = first?.callId ? links().ofCall(first.callId) : undefined;
    if (linked && linked !== run && !run.isPrepared) linked.beside.push(run);
    else if (first?.callId) links().linkCall(first.callId, run);
    else if (first) links().byObject.set(first, run);
    return run;
  }

  readonly mustStop = ({ steps }: { steps: readonly Step[] }): boolean | PromiseLike<boolean> => {
    refuseMastra(steps[0]?.response);
    const run = this.of(steps);
    const [{ callId, usage, performance } = {}] = steps;
    if (callId && usage && performance && !run.hasOwnTools && !this.#hasWarned && !links().seenSteps.has(usage)) {
      this.#hasWarned = true;
      console.warn(BLIND);
    }
    return run.mustStop(steps);
  };

  readonly outcome = async (given: WithSteps | PromiseLike<WithSteps>): Promise<Outcome> => {
    const result = await given;
    refuseMastra(result);
    if (!isObject(result) || !("steps" in result)) {
      refuse("outcome: result", "the result of generateText, streamText or an agent", result);
    }
    if (!isStreamResult(result)) return this.#finish(await result.steps);
    const outcome = this.#outcomes.get(result) ?? this.#ofStream(result);
    this.#outcomes.set(result, outcome);
    return outcome;
  };

  #finish(steps: unknown, how?: "error" | "aborted"): Promise<Outcome> {
    if (!Array.isArray(steps))
      refuse("outcome: result.steps", "the steps of generateText, streamText or an agent", steps);
    return this.of(steps).finish(steps, how);
  }

  async #ofStream(result: Parameters<typeof endOfStream>[0]): Promise<Outcome> {
    const { steps, how, run, firstUsage, error } = await endOfStream(result);
    if (steps) return this.#finish(steps, how);
    const found = run ?? (firstUsage && this.#runs.get(firstUsage)) ?? links().takeByError(error);
    if (found) return found.end(how);
    const lost = new SdkRun({ ...this.#policy, options: { ...this.#policy.options, onOutcome: undefined } }, undefined);
    if (how === "aborted") await lost.driver.observe({ spent: [UNKNOWN], flow: "ends" });
    return lost.end(how);
  }
}
