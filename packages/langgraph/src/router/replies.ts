import type { AIMessage, BaseMessage } from "@langchain/core/messages";
import type { Driver, Flow } from "#core";
import { type Exchange, exchangeAt, lastExchange, turnOf } from "#langchain";
import { type Mark, marksOn } from "../stamp.ts";
import type { Setup } from "./options.ts";

/** A new reply counts as a `turn` to judge, a turn of an `earlier` request on the thread, or a worker's `spend`. */
export interface Reply extends Exchange {
  as: "turn" | "earlier" | "spend";
}

/**
 * How the replies at `indexes` count. On an edge, the latest that is no worker's brought the graph there, so it is a
 * turn, and if all are workers', the latest of those is. Others may be another router's.
 */
export function repliesAt(
  setup: Setup,
  messages: readonly BaseMessage[],
  indexes: number[],
  depth: number,
  onEdge = false,
) {
  const latest = indexes.findLast((at) => !isWorkers(messages, at, depth)) ?? indexes.at(-1) ?? -1;
  const asked = setup.wholeThread ? messages.findLastIndex(({ type }, at) => at < latest && type === "human") : -1;
  function roleAt(at: number): Reply["as"] | undefined {
    if (at === latest && onEdge) return "turn";
    if (isWorkers(messages, at, depth)) return "spend";
    if (Object.keys(marksOn(messages[at])).some((name) => name !== setup.name)) return undefined;
    if (at < asked) return "earlier";
    const owners = ownersOf(messages, at).map(([name]) => name);
    if (owners.length && !owners.includes(setup.name)) return undefined;
    if (!setup.named || at === latest) return "turn";
    return owners.length ? "earlier" : "spend";
  }
  const replies = indexes.flatMap((at): Reply | [] => {
    const as = roleAt(at);
    return as ? { ...exchangeAt(messages, at), as } : [];
  });
  // Where the model reports usage, an old reply without any is the caller's own.
  if (!replies.at(-1)?.reply.usage_metadata) return replies;
  return replies.filter(({ reply, as }) => (as === "earlier" ? reply.usage_metadata : !isHandWritten(reply)));
}

export const unjudged = (reply: Reply): Reply => (reply.as === "turn" ? { ...reply, as: "earlier" } : reply);

/** An AI message that a node wrote itself, such as a status line. A client leaves usage or metadata on a reply. */
export function isHandWritten({ usage_metadata, response_metadata, tool_calls }: AIMessage): boolean {
  return !usage_metadata && !tool_calls?.length && Object.keys(response_metadata).every((key) => key === "loopstop");
}

/**
 * The marks that tell whose a reply is: its own, or else the stamp on the results before it. The reply with which an
 * agent finishes never passes an edge out of its tools.
 */
function ownersOf(messages: readonly BaseMessage[], at: number): [name: string, mark: Mark | undefined][] {
  const own = Object.entries(marksOn(messages[at]));
  if (own.length || messages[at - 1]?.type !== "tool") return own;
  return Object.entries(marksOn(messages[at - 1])).filter(([, mark]) => mark && "totals" in mark && !("end" in mark));
}

export function isWorkers(messages: readonly BaseMessage[], at: number, depth: number): boolean {
  const owners = ownersOf(messages, at);
  return owners.length > 0 && owners.every(([, mark]) => mark && mark.depth > depth);
}

/** Judges the results that have come for the turn that `before` ends on, then counts the replies and judges the turns. */
export async function count(
  { read }: Setup,
  driver: Driver,
  before: readonly BaseMessage[],
  replies: readonly Reply[],
  { flow, ms }: { flow: Flow; ms?: number },
): Promise<void> {
  const taken = (role: Reply["as"]) => replies.filter(({ as }) => as === role).map((one) => ({ ...read(one), ms }));
  const [spent, earlier, turns] = [taken("spend"), taken("earlier"), taken("turn")];
  const last = driver.awaitsResults ? lastExchange(before) : undefined;
  const late = last?.results.size ? turnOf(last) : undefined;
  await driver.observe({ late, spent, earlier, turns, flow: turns.length ? flow : "ends" });
}
