import { type Driver, isObject, processWide } from "#core";
import { Placeholders } from "../tree/placeholders.ts";
import type { Tools } from "../tree/wrap-tools.ts";
import type { SdkRun } from "./sdk-run.ts";

// The SDK has no id for a run that all its hooks share. These are the objects by which each hook can find one.

/** On a stream's `request`, which the SDK copies into its `start-step` part. */
export const RUN: unique symbol = Symbol.for("loopstop.run");

export function runOnRequest(request: object | undefined): SdkRun | undefined {
  return Reflect.get(request ?? {}, RUN)?.deref();
}

class Links {
  /** By a step's messages, one of them, or its `usage`. */
  readonly byObject = new WeakMap<object, SdkRun>();
  /** The steps that our integration has seen end, by their `usage`, with what their tools spent if nobody claimed it. */
  readonly seenSteps = new WeakMap<object, Driver | undefined>();
  readonly placeholders = new Placeholders();
  /** The tools of a request that ends on tool results, by its last message. */
  readonly tools = new WeakMap<object, Tools>();
  readonly #byCallId = new Map<string, WeakRef<SdkRun>>();
  readonly #collected = new FinalizationRegistry<string>((callId) => {
    if (!this.ofCall(callId)) this.#byCallId.delete(callId);
  });
  readonly #byError = new WeakMap<object, SdkRun[]>();
  #hasSingleMessages = false;

  ofCall(callId: string): SdkRun | undefined {
    return this.#byCallId.get(callId)?.deref();
  }

  linkCall(callId: string, run: SdkRun): void {
    if (this.ofCall(callId) === run) return;
    this.#byCallId.set(callId, new WeakRef(run));
    this.#collected.register(run, callId);
  }

  /** The SDK copies the list of messages that a `prepareStep` returns, and may add to it. So one of them is linked. */
  linkMessage(message: object, run: SdkRun): void {
    this.byObject.set(message, run);
    this.#hasSingleMessages = true;
  }

  ofMessages(messages: readonly object[] | undefined): SdkRun | undefined {
    const run = messages && this.byObject.get(messages);
    const message = !run && this.#hasSingleMessages && messages?.findLast((one) => this.byObject.has(one));
    return message ? this.byObject.get(message) : run;
  }

  /** For a stream that fails before its first part. Runs that share a signal share its reason. */
  linkError(error: unknown, run: SdkRun): void {
    if (!isObject(error)) return;
    const runs = this.#byError.get(error) ?? [];
    if (!runs.includes(run)) this.#byError.set(error, [...runs, run]);
  }

  takeByError(error: unknown): SdkRun | undefined {
    if (!isObject(error)) return undefined;
    const causes = [error, error.lastError, error.cause].filter(isObject);
    return causes.flatMap((cause) => this.#byError.get(cause)?.splice(0, 1) ?? [])[0];
  }
}

let shared: Links | undefined;

export const links = (): Links => (shared ??= processWide("ai-sdk links", () => new Links()));
