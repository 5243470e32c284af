import type { MastraModelOutput } from "@mastra/core/stream";
import { backOffMs, generate, type Model, type Params, StepCalls, stream } from "#ai-sdk";
import { within } from "#core";
import { withMembers } from "./copies.ts";
import { withCalls } from "./model.ts";
import { changesOf, type Loop, type OutputProcessor, type StartLoop, type Step } from "./read/loop.ts";
import type { MastraRun } from "./run.ts";
import { wrapTools } from "./tools.ts";

/** Unless it is told not to, Mastra starts a step that has failed again, twice, and no sooner than this. */
const STEP_RETRY = { id: "stream-error-retry-processor", times: 2, ms: 3000 };

/** Mastra's wait after an error: before the model's own retry if one is left, or else before it starts the step again. */
function retryInMs(
  error: unknown,
  loop: Loop,
  { modelSettings, retryCount = 0 }: Step,
  tries: number,
  ownTries: number,
) {
  const ofModel = backOffMs(error, tries + ownTries, modelSettings?.maxRetries ?? 0);
  if (ofModel !== undefined) return ofModel;
  const retriesSteps = loop.errorProcessors?.some(({ id }) => id === STEP_RETRY.id);
  const stepRetries = retriesSteps ? Math.min(STEP_RETRY.times, loop.maxProcessorRetries ?? Infinity) : 0;
  const first = retryCount + ownTries < stepRetries ? backOffMs(error, 1, 1) : undefined;
  return first === undefined ? first : Math.max(STEP_RETRY.ms, first);
}

function prepareStepOf(run: MastraRun, loop: Loop) {
  const { prepareStep } = loop.options ?? {};
  return async (given: Step): Promise<Partial<Step>> => {
    // A processor, a scorer or a signal may have sent the loop on without asking `stopWhen`.
    await run.withoutFallback(() => run.judge("goes_on"), true);
    const own = changesOf(await run.driver.inHook(() => prepareStep?.(given)));
    const changed = { ...given, ...own };
    const { model, tools } = changed;
    let tries = 0;
    run.retryInMs = (error, ownTries) => retryInMs(error, loop, changed, tries, ownTries);
    const step = (inner: Model, params: Params, isStream: boolean) => {
      // An error in a callback ends the stream, and not the loop behind it.
      if (run.isOver) throw new DOMException("the run has ended", "AbortError");
      tries++;
      // `StepCalls` changes it in place.
      const toolChoice = params.toolChoice && { ...params.toolChoice };
      return new StepCalls(run, inner, { ...params, toolChoice }, isStream, (reply) => run.replied(reply));
    };
    return {
      ...own,
      ...(tools && tools !== loop.tools && { tools: await run.withoutFallback(() => wrapTools(tools, run)) }),
      model: await withCalls(model ?? given.model, (inner) => ({
        doGenerate: (params) => run.withoutFallback(() => generate(step(inner, params, false))),
        doStream: (params) => run.withoutFallback(() => stream(step(inner, params, true))),
      })),
    };
  };
}

/** A stop is no error, also when its last answer does not fit the schema. */
function lenient({ driver }: MastraRun, output: Loop["structuredOutput"]): Loop["structuredOutput"] {
  return (
    output && {
      ...output,
      get errorStrategy() {
        return driver.hasStopped ? "fallback" : output.errorStrategy;
      },
    }
  );
}

/** The call of `structuredOutput.model` is a part of the answer: past a limit, it is made only for a last one. */
function gateStructuring(run: MastraRun, processor: OutputProcessor): OutputProcessor {
  if (processor.id !== "structured-output") return processor;
  return withMembers(processor, {
    async processOutputStream(given: { part: { type: string } }) {
      if (given.part.type !== "finish" || (run.driver.hasStopped && !run.hasLastAnswer)) return given.part;
      const place = run.driver.policy.options.wrapUp ? run.review : run.driver.place("inner");
      run.isStructuring = true;
      try {
        return await within(place, () => processor.processOutputStream?.call(this, given));
      } finally {
        run.isStructuring = false;
      }
    },
  });
}

/** Starts a run's own loop, with our hooks around the user's. */
export function guardLoop(run: MastraRun, given: Loop, start: StartLoop): MastraModelOutput {
  const { driver } = run;
  const { stopWhen = [], onIterationComplete, options } = given;
  const loop = { ...given, tools: wrapTools(given.tools ?? {}, run) };
  return run.begin(loop, () =>
    start({
      ...loop,
      // A tool must find the cost of the reply that called it counted.
      eagerToolExecution: false,
      structuredOutput: lenient(run, loop.structuredOutput),
      outputProcessors: loop.outputProcessors?.map((processor) => gateStructuring(run, processor)),
      async stopWhen(steps) {
        if (run.isOver) return true;
        const { action } = await run.judge("goes_on");
        const theirs = await Promise.all([stopWhen].flat().map((stops) => driver.inHook(() => stops(steps))));
        return driver.hasStopped ? action === "stop" : theirs.some(Boolean);
      },
      async onIterationComplete(context) {
        const answer = await driver.inHook(() => onIterationComplete?.(context));
        // It could overrule `stopWhen`, for ever.
        return driver.hasStopped || run.isOver ? undefined : answer;
      },
      options: {
        ...options,
        prepareStep: prepareStepOf(run, loop),
        onStepFinish: (step) => driver.inHook(() => options?.onStepFinish?.(step)),
      },
    }),
  );
}
