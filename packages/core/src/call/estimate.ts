import { textTokens } from "../size/text-tokens.ts";
import type { Usage } from "../types.ts";
import type { CallFacts } from "./facts.ts";
import type { Failure } from "./failure.ts";

// What a call is charged when its provider has not said.

/** What is allowed for a call whose request is hidden, or that has no output limit. */
export const UNKNOWN_OUTPUT = 32_000;
/** Faster than the models that hide their reasoning write it. */
const UNSEEN_TOKENS_A_SECOND = 200;

/** What has been seen of a call's reply. */
export interface Progress {
  /** The reply was asked for as a stream. */
  isStream: boolean;
  /** The stream has had an event. */
  hasBegun: boolean;
  output: string;
  /** The input and its cost, where a stream's first event has them. */
  input: Usage | undefined;
  since: number;
}

/** The most tokens that a call can be billed for, and their cost. */
export interface Worst {
  inputTokens: number;
  outputTokens: number;
  costUsd: number | undefined;
}

/** All the output that a call with this limit can be billed for. */
export function billableOutput({ size }: CallFacts, limit = size?.outputLimit ?? UNKNOWN_OUTPUT): number {
  return (limit + (size?.extraOutput ?? 0)) * (size?.replies ?? 1);
}

/** For a call that the provider has finished with: its input, and the output that was seen or could have gone unseen. */
export function estimate({ quote, traits }: CallFacts, worst: Worst, progress: Progress, ms: number): Usage {
  const { input, output } = progress;
  const unseen = traits.thinksUnseen ? Math.ceil((UNSEEN_TOKENS_A_SECOND * ms) / 1000) : 0;
  const inputTokens = input?.inputTokens ?? worst.inputTokens;
  const outputTokens = Math.min(worst.outputTokens, input?.outputTokens ?? textTokens(output, 0.75) + unseen);
  const usage = { inputTokens, outputTokens, estimated: true };
  if (!quote) return usage;
  // The output's rate may depend on the size of the input.
  const replaced = input?.costUsd === undefined ? 0 : input.costUsd - quote(inputTokens, 0);
  return { ...usage, costUsd: Math.min(quote(inputTokens, outputTokens) + replaced, worst.costUsd ?? Infinity) };
}

/** Whether a call that failed cost nothing. */
export function isFree(failure: Failure, { output }: Progress): boolean {
  return !output && (failure === "unsent" || failure === "answered");
}

/** Whether the provider has stopped billing for a call that failed, so that it costs only what it got to. */
export function hasStopped(failure: Failure, facts: CallFacts, progress: Progress, aborted: boolean): boolean {
  const wasCancelled = progress.hasBegun || (progress.isStream && aborted);
  return failure === "answered" || (wasCancelled && Boolean(facts.traits.stopsBilling));
}
