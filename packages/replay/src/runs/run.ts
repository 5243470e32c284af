import type { ToolCall, Turn } from "loopstop";
import type { Doubt } from "./doubts.ts";

/** A request to a provider. */
export interface Step extends Turn {
  /** A `call` is made in a tool or a hook, or broke off. */
  kind: "turn" | "call" | "embedding";
  model: string | undefined;
  /** The run's clock when the reply had come. */
  replyMs: number;
  /** The run's clock when a guard next had a say: at the turn's end, or before the next call inside it. */
  checkMs: number;
  /** Which of the trace's sibling agents took the turn. */
  agent: number;
  toolCalls?: ToolCall[] | undefined;
}

/** A trace as a guard would have seen it. A number that is not known is `null`. */
export interface Run {
  id: string;
  file: string;
  /** NaN if the trace has no times. */
  start: number;
  ms: number;
  /** Each turn is followed by the calls that were made in it. */
  steps: Step[];
  turns: number;
  /** Whether the turns are those of several agents, each of which would have had a guard of its own. */
  hasSiblings: boolean;
  toolCalls: number;
  modelCalls: number;
  inputTokens: number | null;
  outputTokens: number | null;
  costUsd: number | null;
  /** Whether the text of a reply, or the input or result of a tool call, was not recorded. */
  lacksReplies: boolean;
  lacksResults: boolean;
  doubts: Doubt[] | undefined;
}

export function sumOf(steps: readonly Step[], field: "inputTokens" | "outputTokens" | "costUsd"): number | null {
  let sum = 0;
  for (const step of steps) sum += step[field] ?? Number.NaN;
  return Number.isNaN(sum) ? null : Number.isInteger(sum) ? sum : tidy(sum);
}

/** Drops the binary noise of a sum of dollars. */
export const tidy = (usd: number): number => Number(usd.toPrecision(12));

export const isKnown = ({ input, output }: ToolCall): boolean => input !== undefined && output !== undefined;
