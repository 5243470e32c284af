import type { ModelMessage } from "ai";
import { beforeRunOf, here, isObject, isPromise, type Policy, refuse } from "#core";
import { endsLoop, type Step } from "../read/step.ts";
import { links, runOnRequest } from "../run/links.ts";
import { begin, type PrepareStep, type StepStart, withWrapper } from "../run/prepare-step.ts";
import type { SdkRun } from "../run/sdk-run.ts";
import type { SdkRuns } from "../run/sdk-runs.ts";
import { integration, standInPolicy } from "../tree/integration.ts";
import { type ToolOptions, type Tools, wrapTools } from "../tree/wrap-tools.ts";
import { WrappedRun } from "./wrapped-run.ts";

type Steps = { steps: readonly Step[] };
type Predicate = (options: Steps) => unknown;
type Listener<Event> = ((event: Event) => unknown) | undefined;

/** What we read and replace of the settings of `generateText`, `streamText` and `ToolLoopAgent`, in ai 6 and 7. */
export interface Settings {
  tools?: Tools | undefined;
  stopWhen?: Predicate | Predicate[] | undefined;
  prepareStep?: PrepareStep | undefined;
  output?: { parseCompleteOutput(reply: unknown, about: { usage: object }): Promise<unknown> } | undefined;
  telemetry?: { integrations?: object | object[] | undefined } | undefined;
  onStepError?: Listener<Pick<StepStart, "messages">>;
  prepareCall?: (call: Settings) => Settings | PromiseLike<Settings>;
  onStepFinish?: Listener<Step>;
  onStepEnd?: Listener<Step>;
  onFinish?: Listener<Steps>;
  onEnd?: Listener<Steps>;
  maxRetries?: number;
  timeout?: unknown;
  experimental_steering?: unknown;
}

const DEFAULT_RETRIES = 2;

/** A model or an agent that is already made is the likely mistake. */
const isSettings = (value: unknown): boolean =>
  isObject(value) && !isPromise(value) && !("generate" in value) && !("doGenerate" in value);

/** A throw in `prepareStep` or `stopWhen` ends the run, and no hook of the SDK's says so. */
async function orBreak<T>(run: SdkRun, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    links().linkError(error, run);
    await run.end(run.breakage);
    throw error;
  }
}

/** Guards the settings of one guard's runs. */
export class Wrapper {
  readonly #policy: Policy;
  readonly #runs: SdkRuns;
  readonly #prepareStep: PrepareStep | undefined;
  /** Runs that began with approved tools, which run before the first step. By the message that approves them. */
  readonly #approved = new WeakMap<object, WrappedRun>();
  /** The SDK goes silent on a stream that has lost its reader. That it is collected is the one sure sign. */
  readonly #left = new FinalizationRegistry<SdkRun>((run) => void run.end("aborted"));

  constructor(policy: Policy, runs: SdkRuns, prepareStep: PrepareStep | undefined) {
    this.#policy = { ...policy, allowsUnlimited: true };
    this.#runs = runs;
    this.#prepareStep = prepareStep;
  }

  wrap(settings: Settings): Settings {
    if (!isSettings(settings)) {
      refuse("wrap: settings", "the settings of generateText, streamText or new ToolLoopAgent()", settings);
    }
    const { prepareCall, tools, stopWhen, prepareStep, output, telemetry, onStepError } = settings;
    const own = { tools, stopWhen, prepareStep, output, telemetry, onStepError };
    // ai 7 has two names for each, and heeds the newer.
    const onStepEnd = settings.onStepEnd ? "onStepEnd" : "onStepFinish";
    const onEnd = settings.onEnd ? "onEnd" : "onFinish";
    return {
      ...this.#forCall(settings),
      // An agent's `prepareCall` may replace any of them, so it is shown the user's own, and its result is guarded.
      ...(prepareCall && {
        prepareCall: async (call) => this.#forCall((await prepareCall({ ...call, ...own })) ?? { ...call, ...own }),
      }),
      [onStepEnd]: async (step: Step) => {
        try {
          await settings[onStepEnd]?.(step);
        } finally {
          await this.#afterStep(step, settings);
        }
      },
      [onEnd]: async (event: Steps) => {
        const run = this.#runs.of(event.steps);
        links().byObject.set(event.steps.at(-1)?.usage ?? event, run);
        try {
          await run.finish(event.steps);
        } finally {
          await settings[onEnd]?.(event);
        }
      },
    };
  }

  #forCall(settings: Settings): Settings {
    const { tools, output, telemetry, onStepError } = settings;
    const integrations = telemetry?.integrations && [telemetry.integrations, integration()].flat();
    return {
      ...settings,
      ...(tools && { tools: wrapTools(tools, (options) => this.#runOfTool(options, settings)) }),
      ...(output && { output: this.#lenient(output) }),
      ...(integrations && { telemetry: { ...telemetry, integrations } }),
      prepareStep: (step) => this.#prepare(step, settings),
      stopWhen: ({ steps }) => this.#stops(steps, [settings.stopWhen ?? []].flat()),
      async onStepError(event) {
        const run = links().ofMessages(event.messages);
        await run?.end(run.breakage);
        await onStepError?.(event);
      },
    };
  }

  #runOfTool({ messages, abortSignal }: ToolOptions, { timeout }: Settings): SdkRun | undefined {
    const last = messages?.at(-1);
    const known = links().ofMessages(messages) ?? (last && this.#approved.get(last));
    if (known || last?.role !== "tool") return known;
    // Our integration cannot tell yet whose tool this is, and has put a stand-in around it.
    const run = new WrappedRun(this.#policy, beforeRunOf(standInPolicy(), here()));
    this.#approved.set(last, run);
    // With a timeout, a tool's signal is not the run's.
    if (!timeout) run.watch(abortSignal);
    return run;
  }

  #start({ steps, messages }: StepStart): WrappedRun {
    const approval = messages.findLast((message: ModelMessage) => this.#approved.has(message));
    const run = (approval && this.#approved.get(approval)) ?? new WrappedRun(this.#policy, here());
    if (approval) this.#approved.delete(approval);
    this.#left.register(steps, run);
    return run;
  }

  async #prepare(step: StepStart, { prepareStep, tools, maxRetries = DEFAULT_RETRIES }: Settings) {
    const run = this.#runs.of(step.steps, () => this.#start(step)) as WrappedRun;
    run.retries = Reflect.get(Object(step.model), "specificationVersion") === "v4" ? undefined : maxRetries;
    return orBreak(run, async () => {
      await begin(run, step, tools ?? {});
      const settings = { ...(await this.#prepareStep?.(step)), ...(await prepareStep?.(step)) };
      return withWrapper(run, settings, step);
    });
  }

  #stops(steps: readonly Step[], own: Predicate[]): Promise<boolean> {
    const run = this.#runs.of(steps);
    return orBreak(run, async () => {
      const ours = await run.mustStop(steps);
      const theirs = (await Promise.all(own.map((stops) => stops({ steps })))).some(Boolean);
      const stops = ours || (theirs && !run.driver.hasStopped);
      if (stops) await run.end();
      return stops;
    });
  }

  /** Ends a streamed run before its `finish` part is sent, so that the outcome can go with that part. */
  async #afterStep(step: Step, { tools, experimental_steering: steering }: Settings): Promise<void> {
    const run = runOnRequest(step.request);
    if (!run || !step.usage) return;
    links().byObject.set(step.usage, run);
    const isOver = !steering && !run.hasFailed && !run.isInTool && endsLoop(step, (name) => !tools?.[name]?.execute);
    if (isOver && this.#policy.options.onOutcome) await run.finishOn(step);
  }

  /** A stop is no error, also when its last answer does not fit the output's schema. */
  #lenient(output: NonNullable<Settings["output"]>): Settings["output"] {
    return Object.assign(Object.create(Object.getPrototypeOf(output)), output, {
      parseCompleteOutput: (reply: unknown, about: { usage: object }) =>
        output.parseCompleteOutput(reply, about).catch((error: unknown) => {
          if (!links().byObject.get(about.usage)?.driver.hasStopped) throw error;
        }),
    });
  }
}
