import type { ModelMessage } from "ai";
import {
  admit,
  beforeRunOf,
  type Describe,
  here,
  inner,
  isObject,
  isRefusal,
  type Place,
  processWide,
  type Refusal,
  refusalError,
  spendAt,
  within,
} from "#core";
import { pricerAt } from "#pricing";
import { type Metered, meterReply, noStream, relayed } from "../model/meter.ts";
import type { Opened, Reply } from "../model/model.ts";
import { factsOf } from "../model/port.ts";
import type { CallOptions } from "../read/call-size.ts";
import type { Step } from "../read/step.ts";
import { isCountedEmbedding, type ModelName, usageOfEmbedding } from "../read/usage.ts";
import { links, runOnRequest } from "../run/links.ts";
import type { SdkRun } from "../run/sdk-run.ts";
import { ObjectCalls } from "./object-calls.ts";
import { placeholderPolicy } from "./placeholders.ts";
import type { Tools } from "./wrap-tools.ts";

// ai 7 shows every call and every tool in the process to a telemetry integration. Through this one, a run sees the calls
// in its tools that nobody has guarded.

interface CallEvent extends ModelName, Omit<CallOptions, "prompt"> {
  callId: string;
  instructions?: unknown;
  messages?: ModelMessage[];
  recordInputs?: boolean;
  execute(): PromiseLike<Reply | Opened>;
}

/** A throw is what a tool expects of `generateText`, which copies `content`. `streamText` would print one. */
function refused(refusal: Refusal): Opened {
  return Object.defineProperty({ stream: noStream() }, "content", {
    enumerable: true,
    get() {
      throw refusalError(refusal);
    },
  });
}

/** `run` is the one under `stopWhen` that the call is a turn of. */
async function meter(place: Place, event: CallEvent, run?: SdkRun): Promise<Reply | Opened> {
  const { provider, modelId, instructions, messages = [], recordInputs } = event;
  const [pricer, model] = [run?.pricer ?? pricerAt(place), { provider, modelId }];
  const prompt = [{ role: "system", content: instructions }, ...messages];
  const describe: Describe = (reader) =>
    factsOf(pricer, model, recordInputs === false ? undefined : { ...event, prompt }, reader);
  const call = await admit(place, { describe });
  if (isRefusal(call)) return refused(call);
  let result: Reply | Opened;
  try {
    // A guard whose messages are hidden from us takes the call over.
    result = await (recordInputs === false ? within({ ...place, planned: call }, event.execute) : event.execute());
  } catch (error) {
    await call.failed(error);
    throw error;
  }
  if (call.hasEnded) return result;
  const metered: Metered = { call, pricer, model, onUsage: run && ((usage) => run.replied(usage)) };
  if ("stream" in result) return relayed(metered, result);
  await meterReply(metered, result);
  return result;
}

/** A sub-agent may be given its parent's messages, so they name only a run that has made no call yet. */
function firstCallOf(messages: ModelMessage[] | undefined): SdkRun | undefined {
  const run = links().ofMessages(messages);
  return run?.hasCalled ? undefined : run;
}

function createIntegration(): object {
  const { placeholders } = links();
  const objects = new ObjectCalls();

  function link(callId: string, run: SdkRun | undefined): void {
    if (!run) return;
    links().linkCall(callId, run);
    run.adopt(placeholders.take(callId));
  }

  async function broke(event: unknown, how?: "aborted"): Promise<void> {
    const callId = String(isObject(event) && event.callId);
    await objects.failed(callId, Object(event).error);
    const run = links().ofCall(callId);
    link(callId, run);
    placeholders.take(callId);
    await run?.end(how ?? run.breakage);
  }

  return {
    onStart(event: { callId: string; messages?: unknown; prompt?: unknown; tools?: Tools }): void {
      const { messages, prompt, tools } = event;
      objects.begin(event);
      const last: unknown = [messages, prompt].find(Array.isArray)?.at(-1);
      if (isObject(last) && last.role === "tool") links().tools.set(last, tools ?? {});
    },

    executeLanguageModelCall(event: CallEvent): PromiseLike<Reply | Opened> {
      const { callId, messages, recordInputs, execute } = event;
      const run = links().ofCall(callId) ?? firstCallOf(messages);
      if (run?.isPrepared) {
        link(callId, run);
        return execute();
      }
      const place = run ? run.driver.place("stated") : inner(here());
      const isInTree = place.branches.some(({ role }) => role !== "stated");
      // A refusal is an error, so a run's own limits are left to its `stopWhen` where they can be.
      const result = isInTree || run ? meter(isInTree ? place : { branches: [] }, event, run) : execute();
      if (recordInputs !== false) return result;
      return result.then((given) => {
        link(callId, runOnRequest(given.request));
        return given;
      });
    },

    executeTool<T>({ callId, execute }: { callId: string; execute(): PromiseLike<T> }): PromiseLike<T> {
      const run = links().ofCall(callId);
      if (run) return run.inTool(execute);
      return mayBeInRun() ? placeholders.inTool(callId, execute, () => links().ofCall(callId)?.enterTool()) : execute();
    },

    onStepEnd({ callId, usage }: { callId: string; usage: object }): void {
      links().seenSteps.set(usage, placeholders.take(callId));
    },
    /** Only ai 6 calls this. There it is all that shows a parent the last reply of a sub-agent under `stopWhen`. */
    async onFinish({ steps }: { steps: Step[] }): Promise<void> {
      if (here()?.branches.length)
        await links()
          .byObject.get(steps[0] ?? steps)
          ?.finish(steps);
    },
    onError: (event: unknown) => broke(event),
    onAbort: (event: unknown) => broke(event, "aborted"),

    onObjectStepStart: objects.admit.bind(objects),
    onObjectStepEnd: objects.replied.bind(objects),

    async onEmbedEnd(event: ModelName & { usage?: { tokens?: number } }): Promise<void> {
      const place = inner(here());
      if (!place.branches.length) return;
      const usage = usageOfEmbedding(pricerAt(place), event, event.usage?.tokens);
      // The run that takes it over from a placeholder may have a price for it.
      const isUnclaimed = !beforeRunOf(placeholderPolicy(), place)?.branches.length;
      if (isUnclaimed || isCountedEmbedding(usage)) await spendAt(place, usage, 0);
    },
  };
}

export const integration = (): object => processWide("ai-sdk integration", () => whereNeeded(createIntegration()));

const lightHooks = () => processWide("ai-sdk light hooks", () => ({ areInUse: false }));

/** A light hook meets its run only after the run has begun, so from now on any call may be a part of one. */
export function watchEveryCall(): void {
  lightHooks().areInUse = true;
}

const mayBeInRun = () => lightHooks().areInUse || Boolean(here()?.branches.length);

/**
 * The SDK reads an integration's hooks when a call begins, and copies each step's events for those that it finds. So a
 * call outside any run finds as few as can be.
 */
function whereNeeded(hooks: object): object {
  const ifNeeded = (name: string) => ({ get: () => (mayBeInRun() ? Reflect.get(hooks, name) : undefined) });
  return Object.defineProperties(
    { ...hooks },
    { executeLanguageModelCall: ifNeeded("executeLanguageModelCall"), onStepEnd: ifNeeded("onStepEnd") },
  );
}

/** This is all that ai 7's `registerTelemetry` does. ai 6 lacks that export, and calls at most `onStart` and `onFinish`. */
export function registerIntegration(): void {
  globalThis.AI_SDK_TELEMETRY_INTEGRATIONS ??= [];
  const all: object[] = globalThis.AI_SDK_TELEMETRY_INTEGRATIONS;
  if (!all.includes(integration())) all.push(integration());
}
