import type { Span } from "../formats/span.ts";
import { finishReasonOf } from "./price.ts";
import type { Step } from "./run.ts";
import { UNNAMED } from "./tools.ts";

/** What an instrumentation may have left out of a run, and what that does to its numbers. */
export const DOUBTS = {
  cache: ["no cached tokens are recorded", "so the cost is wrong if the provider cached the prompts"],
  input: ["the input tokens may lack the cached ones", "so the tokens and the cost may be too low"],
  calls: [
    "replies lack their tool calls",
    "so a tool call without a span is not counted, and a middleware's call is a turn",
  ],
  names: ["the names of tools are missing", "so conditions on one tool miss those calls"],
} as const;

export type Doubt = keyof typeof DOUBTS;

/** OpenAI caches no shorter prompt. */
const LEAST_CACHED = 1024;

export const endsOnTools = ({ call }: Span): boolean => finishReasonOf(call?.finish, false) === "tool-calls";

function doubtOnTokens({ name, call: { counts = {}, usage, provider } = {} }: Span): Doubt | undefined {
  const { input = 0, total, cacheRead, cacheWrite = 0 } = counts;
  // Those are the counts of another instrumentation's span.
  if (usage || total === undefined) return undefined;
  // In JavaScript, OpenLLMetry passes on Anthropic's own count of input, which lacks the cache.
  const isAnthropic = provider === "anthropic";
  if (cacheRead === undefined) return isAnthropic || input >= LEAST_CACHED ? "cache" : undefined;
  // The pricer sees that only where the cache is the larger. In Python the span has another name.
  const cached = cacheRead + cacheWrite;
  return isAnthropic && name?.startsWith("chat ") && cached && cached <= input ? "input" : undefined;
}

export function doubtsOf(calls: readonly Span[], steps: readonly Step[]): Doubt[] | undefined {
  const doubts = new Set<Doubt>();
  for (const span of calls) {
    if (span.kind !== "model" || !span.call?.isPartial) continue;
    const onTokens = doubtOnTokens(span);
    if (onTokens) doubts.add(onTokens);
    const mayHaveAsked = span.call.finish ? endsOnTools(span) : calls.length > 1;
    if (mayHaveAsked && !span.call.asked) doubts.add("calls");
  }
  if (steps.some(({ toolCalls }) => toolCalls?.some(({ name }) => name === UNNAMED))) doubts.add("names");
  return doubts.size ? [...doubts] : undefined;
}
