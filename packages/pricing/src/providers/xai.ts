import { unlimitedThinking } from "#core";
import { type Fields, numberOf } from "../values.ts";

const TICKS_PER_USD = 1e10;

/** xAI has no free models, so zero ticks are a figure that it has not filled in. */
export function xaiBill(usage: Fields): number | undefined {
  const ticks = numberOf(usage.cost_in_usd_ticks);
  return ticks ? ticks / TICKS_PER_USD : undefined;
}

/** The priority tier, as a multiple of the standard rates. */
export const GROK_PRIORITY = 2;

export const grokThinks = (id: string): boolean => unlimitedThinking(id) > 0;
