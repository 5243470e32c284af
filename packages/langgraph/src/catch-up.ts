import type { BaseMessage } from "@langchain/core/messages";
import type { Driver, Flow } from "#core";
import { lastExchange, turnOf } from "#langchain";
import type { Setup } from "./options.ts";
import type { Unseen } from "./unseen.ts";

/**
 * Judges the results that have come for the turn that `counted` ends on, then counts the unseen replies and judges those
 * that are turns. `context` is asked for just before the latest turn is recorded.
 */
export async function catchUp(
  { read }: Setup,
  run: Driver,
  counted: () => readonly BaseMessage[],
  unseen: readonly Unseen[],
  context: (latest: Unseen) => { flow: Flow; ms?: number },
): Promise<void> {
  const taken = (role: Unseen["as"]) => unseen.filter(({ as }) => as === role);
  const turns = taken("turn");
  const latest = turns.pop();
  const late = run.awaitsResults ? lastExchange(counted()) : undefined;
  await run.observe({
    late: late?.results.size ? turnOf(late) : undefined,
    spent: taken("spend").map(read),
    earlier: taken("earlier").map(read),
    turns: turns.map(read),
    flow: latest ? "went_on" : "ends",
  });
  if (!latest) return;
  const { flow, ms } = context(latest);
  await run.observe({ turns: [{ ...read(latest), ms }], flow });
}
