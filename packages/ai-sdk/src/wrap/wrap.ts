import { beforeRunOf, here, isObject, isPromise, type Policy, refuse } from "#core";
import { refuseMastra } from "../read/mastra.ts";
import { endsLoop, type Step } from "../read/step.ts";
import { links, runOnRequest } from "../run/links.ts";
import { askUser, begin, type PrepareStep, type StepStart, withWrapper } from "../run/prepare-step.ts";
import type { SdkRun } from "../run/sdk-run.ts";
import type { SdkRuns } from "../run/sdk-runs.ts";
import { integration } from "../tree/integration.ts";
import { placeholderPolicy } from "../tree/placeholders.ts";
import { type ToolOptions, wrapTools } from "../tree/wrap-tools.ts";
import { ApprovedRuns } from "./approved-runs.ts";
import { type CallEvent, type Hooks, type Predicate, toolHooksInRun, withHooks } from "./hooks.ts";
import { failsOutput, lenient } from "./output.ts";
import { WrappedRun } from "./wrapped-run.ts";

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

/** The first event that names both the call and its step. Telemetry may hide the messages from our integration. */
function linkStep({ callId, messages }: CallEvent): void {
  const run = callId && (links().ofMessages(messages) ?? links().ofCall(callId));
  if (!run || !messages) return;
  links().linkCall(callId, run);
  links().byObject.set(messages, run);
}

/** Guards the settings of one guard's runs. */
export class Wrapper {
  readonly #policy: Policy;
  readonly #runs: SdkRuns;
  readonly #prepareStep: PrepareStep | undefined;
  readonly #approved = new ApprovedRuns();
  /** The ids of the calls that have yet to reach their first step, by their messages. */
  readonly #starting = new WeakMap<object, string[]>();

  constructor(policy: Policy, runs: SdkRuns, prepareStep: PrepareStep | undefined) {
    this.#policy = { ...policy, allowsUnlimited: true };
    this.#runs = runs;
    this.#prepareStep = prepareStep;
  }

  wrap(settings: Hooks): Hooks {
    refuseMastra(settings);
    if (!isSettings(settings)) {
      refuse("wrap: settings", "the settings of generateText, streamText or new ToolLoopAgent()", settings);
    }
    const guarded = this.#guard(settings);
    const { prepareCall } = settings;
    if (!prepareCall) return guarded;
    // An agent's `prepareCall` may replace any hook, so it is shown the user's own, and its result is guarded.
    guarded.prepareCall = async (call) => {
      const entries = Object.entries(call).map(([key, value]) => {
        return [key, value === Reflect.get(guarded, key) ? Reflect.get(settings, key) : value];
      });
      const own = Object.fromEntries(entries);
      return this.#guard((await prepareCall(own)) ?? own);
    };
    return guarded;
  }

  #guard(settings: Hooks): Hooks {
    return withHooks(settings, ({ tools, output, telemetry, ...own }) => ({
      ...(tools && { tools: wrapTools(tools, this.#policy, (options) => this.#runOfTool(options, own)) }),
      ...(output && { output: lenient(output) }),
      ...(telemetry?.integrations && {
        telemetry: { ...telemetry, integrations: [telemetry.integrations, integration()].flat() },
      }),
      ...toolHooksInRun(own),
      prepareStep: (step) => this.#prepare(step, { ...own, tools }),
      stopWhen: ({ steps }) => this.#stops(steps, [own.stopWhen ?? []].flat()),
      onStart: async (event) => {
        const { callId, messages } = event;
        await own.onStart?.(event);
        if (callId && messages) this.#starting.set(messages, [...(this.#starting.get(messages) ?? []), callId]);
      },
      onStepStart(event) {
        linkStep(event);
        return own.onStepStart?.(event);
      },
      async onStepError(event) {
        const run = links().ofMessages(event.messages);
        await run?.end(run.breakage);
        await own.onStepError?.(event);
      },
      onStepFinish: async (step) => {
        try {
          const { onStepFinish } = own;
          const run = onStepFinish && (runOnRequest(step.request) ?? links().ofCall(step.callId ?? ""));
          await (run ? run.driver.inHook(() => onStepFinish(step)) : onStepFinish?.(step));
        } finally {
          await this.#afterStep(step, own);
        }
      },
      onFinish: async (event) => {
        const run = this.#runs.of(event.steps);
        links().byObject.set(event.steps.at(-1)?.usage ?? event, run);
        try {
          await run.finish(event.steps, output && (await failsOutput(run, output, event.steps)) ? "error" : undefined);
        } finally {
          await own.onFinish?.(event);
        }
      },
    }));
  }

  #runOfTool({ messages, toolCallId, abortSignal }: ToolOptions, { timeout }: Hooks): SdkRun | undefined {
    const last = messages?.at(-1);
    const known = links().ofMessages(messages);
    if (known || last?.role !== "tool") return known;
    return this.#approved.ofTool(last, toolCallId, () => {
      // Our integration cannot tell yet whose tool this is, and has put a placeholder around it.
      const run = new WrappedRun(this.#policy, beforeRunOf(placeholderPolicy(), here()));
      // With a timeout, a tool's signal is not the run's.
      if (!timeout) run.watch(abortSignal);
      return run;
    });
  }

  #start({ steps, messages, initialMessages = messages }: StepStart): WrappedRun {
    const approved = this.#approved.take(messages);
    const run = approved ?? new WrappedRun(this.#policy, here());
    run.endWith(steps);
    // If the SDK refuses the prompt, it names only the call. Runs get here in the order they began, unless tools ran first.
    const callId = this.#starting.get(initialMessages)?.shift();
    if (callId && !approved && !links().ofCall(callId)) links().linkCall(callId, run);
    return run;
  }

  async #prepare(step: StepStart, own: Hooks) {
    const run = this.#runs.of(step.steps, () => this.#start(step)) as WrappedRun;
    run.prepare(step, own);
    return orBreak(run, async () => {
      await begin(run, step, run.tools);
      // Nothing is new here, unless a later `stopWhen` has replaced ours. Then this is what still ends the run.
      await run.catchUp(step.steps, "goes_on");
      const settings = {
        ...(await askUser(run, this.#prepareStep, step)),
        ...(await askUser(run, own.prepareStep, step)),
      };
      return withWrapper(run, settings, step);
    });
  }

  #stops(steps: readonly Step[], own: Predicate[]): Promise<boolean> {
    const run = this.#runs.of(steps);
    return orBreak(run, async () => {
      const ours = await run.mustStop(steps);
      const theirs = (await Promise.all(own.map((stops) => run.driver.inHook(() => stops({ steps }))))).some(Boolean);
      const stops = ours || (theirs && !run.driver.hasStopped);
      if (stops) await run.end();
      return stops;
    });
  }

  /** Ends a streamed run before its `finish` part is sent, so that the outcome can go with that part. */
  async #afterStep(step: Step, { experimental_steering: steering }: Hooks): Promise<void> {
    const run = runOnRequest(step.request) as WrappedRun | undefined;
    if (!run || !step.usage) return;
    links().byObject.set(step.usage, run);
    if (!this.#policy.options.onOutcome || steering || run.hasFailed || run.isInTool) return;
    if (endsLoop(step, (name) => !run.tools[name]?.execute)) await run.finishOn(step);
  }
}
