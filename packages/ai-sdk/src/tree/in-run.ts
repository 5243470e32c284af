import type { ModelMessage } from "ai";
import { isObject, isPromise } from "#core";
import { links } from "../run/links.ts";
import type { SdkRun } from "../run/sdk-run.ts";

type Callback = (...given: unknown[]) => unknown;

/**
 * For a callback that is given its step's messages: makes the model calls in it count for that step's run. `ifRefused`
 * is its answer when one of them is refused.
 */
export function inRunOfStep(hook: Callback, ifRefused: unknown) {
  return async (...given: unknown[]): Promise<unknown> => {
    const options = given.findLast(
      (one): one is { messages: ModelMessage[] } => isObject(one) && Array.isArray(one.messages),
    );
    const driver = links().ofMessages(options?.messages)?.driver;
    if (!driver) return hook(...given);
    try {
      const answer = await driver.inHook(async () => ({ value: await hook(...given) }));
      return answer ? answer.value : ifRefused;
    } catch (error) {
      // ai 6 lets the error end the run, and tells no hook of ours.
      await driver.mayEnd();
      throw error;
    }
  };
}

/** `toModelOutput` gets no messages, so it finds its run by the input of the tool's call. */
const runsByInput = new WeakMap<object, WeakRef<SdkRun>>();

export function linkInput(input: unknown, run: SdkRun): void {
  if (isObject(input)) runsByInput.set(input, new WeakRef(run));
}

/** If a call in it is refused, the model is shown the result as the tool gave it. */
function inRunOfInput(toModelOutput: Callback) {
  return (options: { input: object; output: unknown }): unknown => {
    const run = runsByInput.get(options.input)?.deref();
    if (!run || run.hasEnded) return toModelOutput(options);
    const shown = run.driver.inHook(() => toModelOutput(options));
    const asGiven = { type: typeof options.output === "string" ? "text" : "json", value: options.output ?? null };
    return isPromise(shown) ? shown.then((given) => given ?? asGiven) : shown;
  };
}

/** A tool's callbacks beside `execute`, each running inside the run that calls it. */
export function callbacksInRun(tool: object): object {
  const inRun = (name: string, wrap: (callback: Callback) => unknown) => {
    const callback: unknown = Reflect.get(tool, name);
    return typeof callback === "function" && { [name]: wrap(callback.bind(tool)) };
  };
  return {
    ...inRun("needsApproval", (callback) => inRunOfStep(callback, true)),
    ...inRun("onInputAvailable", (callback) => inRunOfStep(callback, undefined)),
    ...inRun("toModelOutput", inRunOfInput),
  };
}
