import { isObject } from "../validate.ts";

/** The AI SDK and OpenAI's client take no notice of a provider that asks for a longer wait. */
const LONGEST_WAIT_MS = 60_000;

/** The AI SDK's errors have their headers in a record, and those of the providers' own clients in a `Headers`. */
function headerOf(error: unknown, name: string): string | undefined {
  const { responseHeaders, headers = responseHeaders } = isObject(error) ? error : ({} as Record<string, unknown>);
  if (!isObject(headers)) return undefined;
  return (typeof headers.get === "function" ? headers.get(name) : headers[name]) || undefined;
}

/** The wait that the response behind an error, or behind its cause, asks for. Nothing unless it is under the ceiling. */
export function retryAfterMs(error: unknown, ceilingMs = LONGEST_WAIT_MS): number | undefined {
  const header = (name: string) => headerOf(error, name) ?? headerOf(Object(error).cause, name);
  const [ms, after] = [header("retry-after-ms"), header("retry-after")];
  const asked = [Number(ms), 1000 * Number(after), Date.parse(after ?? "") - Date.now()].find(Number.isFinite) ?? -1;
  return asked >= 0 && asked < ceilingMs ? asked : undefined;
}
