import { isObject } from "../validate.ts";

// A proxy that gave up waiting says nothing of whether the model ran.
const TIMEOUTS = [408, 499, 504, 524];
const NEVER_SENT = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|AI_(LoadAPIKey|LoadSetting|UnsupportedFunctionality)Error)$/;

/** Whether an error, or its cause, shows that the provider refused the request or never got it, so that it was free. */
export function wasRefused(error: unknown, depth = 0): boolean {
  if (!isObject(error) || depth > 8) return false;
  const status = error.statusCode ?? error.status;
  if (typeof status === "number") return status >= 400 && !TIMEOUTS.includes(status);
  return (
    NEVER_SENT.test(String(error.code)) || NEVER_SENT.test(String(error.name)) || wasRefused(error.cause, depth + 1)
  );
}
