import { isPromise } from "../validate.ts";

/** Calls `onTurn`, `onStop` or `onOutcome`. A fault in a logger must not lose a paid run, so it is printed and the run goes on. */
export function notify<Given extends unknown[]>(
  listener: ((...given: Given) => unknown) | undefined,
  ...given: Given
): void {
  const print = (error: unknown) => console.error("loopstop: onTurn, onStop or onOutcome failed:", error);
  try {
    const result = listener?.(...given);
    if (isPromise(result)) result.then(undefined, print);
  } catch (error) {
    print(error);
  }
}

/** Prints a failure that must not end the run. */
export function warn(what: string, error: unknown): void {
  console.warn(`loopstop: ${what}: ${error instanceof Error ? error.message : error}`);
}
