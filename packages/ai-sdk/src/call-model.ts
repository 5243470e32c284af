import {
  generateText,
  type ModelMessage,
  type Output,
  type PrepareStepFunction,
  type StepResult,
  type ToolSet,
} from "ai";
import { type Conditions, dynamic, never, type Outcome } from "loopstop";
import { ALL_POWERS, createPolicy, here, isEmptyList, onAbort, toCondition, toRule } from "#core";
import { CALL_MODEL_OPTIONS, type CallModelOptions, split } from "./call-model-options.ts";
import { DEFAULT_RETRIES } from "./model/back-off.ts";
import { isClientCall, resultsForUnrun } from "./read/turn.ts";
import { links } from "./run/links.ts";
import { askUser, begin, type PrepareStep, withWrapper } from "./run/prepare-step.ts";
import { SdkRun } from "./run/sdk-run.ts";
import { setUp } from "./run/sdk-runs.ts";
import { type Tools as AnyTools, wrapTools } from "./tree/wrap-tools.ts";
import { toolHooksInRun, withHooks } from "./wrap/hooks.ts";

export interface CallModelResult extends Outcome {
  /** The last reply. */
  output: string;
  text: string;
  /** The value that met an `output_schema` condition, or the `output` setting. */
  parsed: unknown;
  /** The whole conversation, ready for the next request. */
  messages: ModelMessage[];
}

/**
 * Runs a whole agent loop on `generateText`. Unlike a `stopWhen`, it can keep going until the reply meets a goal.
 *
 * @example
 * ```ts
 * import { callModel } from "loopstop/ai-sdk";
 *
 * const reply = await callModel({
 *   model,
 *   tools,
 *   prompt,
 *   stopConditions: [
 *     { type: "output_schema", schema: { type: "object", required: ["city"] } },
 *     { type: "max_turns", maxTurns: 15 },
 *   ],
 * });
 * console.log(reply.stoppedBy, reply.parsed);
 * ```
 */
export async function callModel<Tools extends ToolSet = ToolSet>(
  given: CallModelOptions<Tools>,
): Promise<CallModelResult> {
  const { stopConditions = never(), dynamicParams, settings, options, history } = split(given);
  let forThisTurn: Conditions | undefined;
  const onlyDynamic = dynamicParams && isEmptyList(stopConditions);
  const fixed = onlyDynamic ? never() : toCondition(toRule(stopConditions, "callModel: stopConditions"));
  const policy = createPolicy(
    "callModel",
    dynamicParams ? fixed.or(dynamic(() => forThisTurn)) : fixed,
    options,
    CALL_MODEL_OPTIONS,
    ALL_POWERS,
  );
  setUp(policy, "callModel");
  const run = new SdkRun({ ...policy, keepGoingForGoals: true }, here());
  const { driver } = run;
  const ownTools = (settings.tools ?? {}) as AnyTools;
  const tools = wrapTools(ownTools, policy, () => run) as ToolSet;
  run.hasOwnTools = true;
  run.maxRetries = settings.maxRetries ?? DEFAULT_RETRIES;

  // Each reminder to keep going starts another generateText, whose steps count from zero.
  const earlier: StepResult<ToolSet>[] = [];
  const prepareStep: PrepareStepFunction<ToolSet> = async (step) => {
    const steps = earlier.length ? [...earlier, ...step.steps] : step.steps;
    await begin(run, step, ownTools);
    const shown = { ...step, steps, stepNumber: steps.length };
    const own = await askUser(run, settings.prepareStep as PrepareStep | undefined, shown);
    const asks = driver.next.action !== "stop" && dynamicParams;
    const { stopConditions, ...params } = (asks && (await driver.inHook(() => asks(driver.state, driver.left)))) || {};
    // Read now, so that a mistake costs no call.
    const none = !stopConditions || isEmptyList(stopConditions);
    forThisTurn = none ? undefined : toCondition(toRule(stopConditions, "dynamicParams: stopConditions"));
    return withWrapper(run, { ...own, ...params }, step);
  };

  // A reply that does not fit the output may be followed by another, or be the last before a limit. Neither is an error.
  const parsings: Promise<unknown>[] = [];
  const { output: wanted } = settings;
  const output: Output.Output | undefined = wanted && {
    ...wanted,
    parseCompleteOutput(...reply) {
      const parsing = wanted.parseCompleteOutput(...reply);
      parsings.push(parsing);
      return parsing.catch(() => undefined);
    },
  };
  const ownStops = async (steps: StepResult<ToolSet>[]): Promise<boolean> =>
    (await Promise.all([settings.stopWhen ?? []].flat().map((stops) => stops({ steps })))).some(Boolean);
  const stopWhen = ({ steps }: { steps: StepResult<ToolSet>[] }): boolean | PromiseLike<boolean> => {
    const ours = run.mustStop(steps);
    if (!settings.stopWhen) return ours;
    return Promise.resolve(ours).then((stops) => stops || (!driver.hasStopped && ownStops([...earlier, ...steps])));
  };

  // Telemetry may hide the messages by which our integration would know the call.
  const named = withHooks(settings, ({ onStart, onStepFinish, ...own }) => ({
    ...(onStepFinish && { onStepFinish: (step) => driver.inHook(() => onStepFinish(step)) }),
    ...toolHooksInRun(own),
    onStart(event) {
      if (event.callId) links().linkCall(event.callId, run);
      return onStart?.(event);
    },
  }));
  // The SDK says nothing of an abort while a tool hangs.
  const stopWatching = onAbort(settings.abortSignal, () => void run.end("aborted"));

  let parsed: unknown;
  try {
    do {
      if (driver.next.action === "ask_again") history.push({ role: "user", content: driver.next.prompt });
      parsings.length = 0;
      run.counted = 0;
      const result = await generateText({ ...named, tools, messages: [...history], output, prepareStep, stopWhen });
      earlier.push(...result.steps);
      // ai 7 has all of a call's messages in `responseMessages`, ai 6 in `response.messages`.
      history.push(...(result.responseMessages ?? result.response.messages));
      await run.catchUp(result.steps, result.steps.at(-1)?.content.some(isClientCall) ? "ends" : undefined);
      if (driver.outcome.stopReason !== "paused") history.push(...resultsForUnrun(result.steps.at(-1)));
    } while (driver.next.action === "wrap_up" || (driver.next.action === "ask_again" && !(await ownStops(earlier))));
    const [parsing] = parsings;
    parsed = await (driver.hasStopped ? parsing?.catch(() => undefined) : parsing);
  } catch (error) {
    await run.end(settings.abortSignal?.aborted ? "aborted" : run.breakage);
    throw error;
  } finally {
    stopWatching?.();
  }
  const outcome = await run.end();
  const text = driver.state.response;
  return { ...outcome, output: text, text, parsed: driver.parsed ?? parsed, messages: history };
}
