import type { PrepareStepFunction, PrepareStepResult, ToolSet } from "ai";
import { type Conditions, LoopstopError } from "loopstop";
import { ALL_POWERS, callback, createPolicy, type Options, optional } from "#core";
import { askUser, begin, type PrepareStep, type Progress, withWrapper } from "./run/prepare-step.ts";
import { SdkRuns } from "./run/sdk-runs.ts";
import { STOP_WHEN_OPTIONS, type StopWhen, type StopWhenOptions } from "./stop-when.ts";
import { watchEveryCall } from "./tree/integration.ts";
import type { Wrap } from "./wrap/settings.ts";
import { Wrapper } from "./wrap/wrap.ts";

// biome-ignore lint/suspicious/noExplicitAny: a guard is made before its tools are known, and must fit any of them.
type StepOptions = Parameters<PrepareStepFunction<any>>[0];
type StepSettings = PrepareStepResult<ToolSet>;

export interface GuardOptions<Settings = undefined>
  extends StopWhenOptions,
    Pick<Options, "wrapUp" | "budget" | "onOutcome"> {
  /** A `prepareStep` that also gets the run's `totals` and what is `left`. A spread guard takes yours only here. */
  prepareStep?: ((options: StepOptions & Progress) => Settings | PromiseLike<Settings>) | undefined;
}

/** Spreads to `stopWhen` and `prepareStep`, and nothing else. */
export interface Guard<Settings = undefined> extends Pick<StopWhen, "outcome"> {
  /** The same settings of `generateText`, `streamText` or `new ToolLoopAgent`, guarded. Your own hooks stay in force. */
  wrap: Wrap;
  stopWhen: (...options: Parameters<StopWhen>) => ReturnType<StopWhen>;
  prepareStep: (options: StepOptions) => Promise<Settings>;
}

const GUARD_OPTIONS = [...STOP_WHEN_OPTIONS, "wrapUp", "budget", "onOutcome", "prepareStep"];

/**
 * Stands before every model call of a run and of its sub-agents: a last answer after a limit, a hard budget, and no
 * further call once a limit is met. One guard serves any number of concurrent runs.
 *
 * @example
 * ```ts
 * import { generateText } from "ai";
 * import { createBudget } from "loopstop";
 * import { guard } from "loopstop/ai-sdk";
 *
 * const guarded = guard(stop, { wrapUp: true, budget: createBudget({ usd: 5 }) });
 * const result = await generateText(guarded.wrap({ model, tools, prompt, maxOutputTokens: 4000 }));
 * const outcome = await guarded.outcome(result);
 * ```
 */
export function guard<const Settings extends StepSettings = undefined>(
  conditions: Conditions,
  options: GuardOptions<Settings> = {},
): Guard<Settings> {
  const policy = createPolicy("guard", conditions, options, GUARD_OPTIONS, ALL_POWERS);
  optional(callback)(options.prepareStep, "guard: prepareStep");
  const runs = new SdkRuns({ ...policy, entry: "a spread guard", powers: {} }, "guard");
  const own = options.prepareStep as PrepareStep | undefined;
  const wrapper = new Wrapper(policy, runs, own);

  const prepareStep = async (step: StepOptions): Promise<Settings> => {
    if (options.onOutcome) {
      throw new LoopstopError(
        "guard: a spread guard cannot see its run end, which `onOutcome` needs; use guard(…).wrap(settings)",
      );
    }
    const run = runs.of(step.steps);
    await begin(run, step);
    // Nothing is new here, unless a later `stopWhen` has replaced ours. Then this is what still ends the run.
    await run.catchUp(step.steps, "goes_on");
    return withWrapper(run, await askUser(run, own, step), step) as Settings;
  };
  const hook = (value: unknown) => ({
    enumerable: true,
    get() {
      watchEveryCall();
      return value;
    },
  });
  return Object.defineProperties({} as Guard<Settings>, {
    stopWhen: hook(runs.mustStop),
    prepareStep: hook(prepareStep),
    outcome: { value: runs.outcome },
    wrap: { value: (settings: object) => wrapper.wrap(settings) },
  });
}
