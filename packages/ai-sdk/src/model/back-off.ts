import { retryAfterMs } from "#core";
import { fieldsOf } from "#pricing";

export const DEFAULT_RETRIES = 2;
const FIRST_WAIT_MS = 2000;

/** How long the SDK sleeps after this error, with that many tries behind it. No signal of ours can wake it. */
export function backOffMs(error: unknown, tries: number, maxRetries: number): number | undefined {
  if (fieldsOf(error).isRetryable !== true || tries > maxRetries) return undefined;
  return retryAfterMs(error) ?? FIRST_WAIT_MS * 2 ** (tries - 1);
}
