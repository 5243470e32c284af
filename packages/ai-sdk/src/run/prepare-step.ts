import { gateway, type LanguageModel, type ModelMessage, wrapLanguageModel } from "ai";
import { type Left, LoopstopError, type Totals } from "loopstop";
import { onAbort, totalsOf } from "#core";
import { generate } from "../model/generate.ts";
import type { Model, Params } from "../model/model.ts";
import { type OnStep, StepCalls } from "../model/step-calls.ts";
import { stream } from "../model/stream.ts";
import { refuseMastra } from "../read/mastra.ts";
import { turnAtEndOf, turnsBeforePause } from "../read/paused-turns.ts";
import type { Step } from "../read/step.ts";
import type { Tools } from "../tree/wrap-tools.ts";
import { links } from "./links.ts";
import type { SdkRun } from "./sdk-run.ts";

export interface StepStart {
  readonly steps: readonly Step[];
  readonly model: LanguageModel;
  readonly messages: readonly ModelMessage[];
  readonly initialMessages?: readonly ModelMessage[];
  readonly experimental_steeringMessages?: readonly ModelMessage[];
}

export interface Progress {
  totals: Totals;
  left: Left;
}

type Settings = { model?: LanguageModel | undefined; messages?: ModelMessage[] | undefined } | undefined;

export type PrepareStep = (step: StepStart) => Settings | PromiseLike<Settings>;

const wrappers = new WeakSet<object>();

function lostTurns({ driver }: SdkRun, messages: readonly ModelMessage[], tools: Tools | undefined) {
  const isClientTool = (name: string) => Boolean(tools?.[name] && !tools[name].execute);
  return driver.policy.options.resume ? undefined : turnsBeforePause(messages, isClientTool);
}

/** Before an approved tool, whose caps need the calls that came before. */
export function recallPause(run: SdkRun, messages: readonly ModelMessage[], tools: Tools): void {
  void run.driver.observe({ beforePause: lostTurns(run, messages, tools), flow: "paused" });
}

/** Before the first call: judges the tools that ran since a pause, and the limits that are already met. */
export async function begin(run: SdkRun, step: StepStart, known?: Tools): Promise<void> {
  if (run.isPrepared) return;
  refuseMastra(step);
  const { messages } = step;
  run.isPrepared = true;
  const { driver } = run;
  await driver.observe({
    late: driver.awaitsResults ? turnAtEndOf(messages) : undefined,
    beforePause: lostTurns(run, messages, known ?? links().tools.get(messages.at(-1) ?? run)),
  });
}

/** Calls a user's `prepareStep` inside the run, and tells it where the run stands. */
export function askUser(run: SdkRun, prepareStep: PrepareStep | undefined, step: StepStart) {
  const { driver } = run;
  const shown = (): StepStart & Progress => ({ ...step, totals: totalsOf(driver.state), left: driver.left });
  return prepareStep && driver.inHook(() => prepareStep(shown()));
}

/** A step's settings, with our wrapper around its model. */
export function withWrapper<Given extends Settings>(run: SdkRun, settings: Given, step: StepStart): Given {
  const chosen = settings?.model ?? step.model;
  if (wrappers.has(Object(chosen))) {
    throw new LoopstopError("a call has two guards; give one of them all the conditions, and use it once");
  }
  const provider = globalThis.AI_SDK_DEFAULT_PROVIDER ?? gateway;
  const inner: Model = wrapLanguageModel({
    model: typeof chosen === "string" ? provider.languageModel(chosen) : chosen,
    middleware: [],
  });
  const number = run.counted;
  const onStep: OnStep = (reply) => {
    if (!reply) run.counted = number + 1;
  };
  run.tries = 0;
  async function attempt<T>(params: Params, isStream: boolean, send: (calls: StepCalls) => Promise<T>): Promise<T> {
    const { abortSignal: signal } = params;
    const stopWatching = isStream ? onAbort(signal, () => links().linkError(signal?.reason, run)) : undefined;
    try {
      run.attempt(number, signal);
      return await send(new StepCalls(run, inner, params, isStream, onStep));
    } catch (error) {
      await run.failed(error);
      throw error;
    } finally {
      stopWatching?.();
    }
  }
  const model: Model = {
    specificationVersion: inner.specificationVersion,
    provider: inner.provider,
    modelId: inner.modelId,
    supportedUrls: inner.supportedUrls,
    doGenerate: (params) => attempt(params, false, generate),
    async doStream(params) {
      const opened = await attempt(params, true, stream);
      return { ...opened, request: run.tagged(opened.request) };
    },
  };
  wrappers.add(model);
  return {
    ...settings,
    ...linked(run, settings?.messages, step),
    model,
    ...(run.driver.hasStopped && { toolChoice: "none" }),
  };
}

/** Tools and telemetry know a step by its messages. Those of a user's `prepareStep` may be shared, so one is copied. */
function linked(run: SdkRun, own: ModelMessage[] | undefined, step: StepStart) {
  links().byObject.set(step.messages, run);
  // The SDK takes a steering message for dropped unless it finds that very object.
  const last = own?.findLast((message) => !step.experimental_steeringMessages?.includes(message));
  if (!own || !last) return undefined;
  const copy = { ...last };
  links().linkMessage(copy, run);
  return { messages: own.with(own.lastIndexOf(last), copy) };
}
