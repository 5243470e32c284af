import type { ModelMessage } from "ai";
import { isObject } from "#core";
import { links } from "../run/links.ts";

/**
 * For a callback that is given its step's messages: makes the model calls in it count for that step's run. `ifRefused`
 * is its answer when one of them is refused.
 */
export function inRunOfStep(hook: (...given: unknown[]) => unknown, ifRefused: unknown) {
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
