import type { Span } from "../formats/span.ts";
import { endsOnTools } from "./doubts.ts";
import { indexAt } from "./times.ts";
import { turnsOfTools } from "./tools.ts";
import type { Tree } from "./tree.ts";

/** The spans of one turn. */
export interface TurnSpans {
  turn: Span;
  tools: Span[];
  /** The calls that are no turns. */
  before: Span[];
  after: Span[];
}

/** OpenLLMetry does not mark middleware. But beside an agent's replies, one that no node returned is a middleware's. */
function withoutMiddleware(replies: Span[]): Span[] {
  if (!replies.some(({ call }) => call?.isAgentsReply)) return replies;
  return replies.filter((span) => !span.call?.isPartial || endsOnTools(span));
}

/** The run's own replies are the outermost ones. Each gets its tools, and the calls that were made while it lasted. */
export function turnsOf(tree: Tree, calls: readonly Span[]): TurnSpans[] {
  const replies = calls.filter(({ kind, error }) => kind === "model" && error === undefined);
  // A run whose only call broke off has still cost money.
  const candidates = replies.length ? replies : calls.filter(({ kind }) => kind === "model");
  const level = candidates.reduce((least, span) => Math.min(least, tree.positionOf(span).level), Infinity);
  const isOwn = (span: Span) => tree.positionOf(span).level === level;
  const turns = withoutMiddleware(candidates.filter(isOwn));
  const groups = turns.map((turn): TurnSpans => ({ turn, tools: [], before: [], after: [] }));
  if (!turns.length) return groups;

  const tools = tree.spans.filter((span) => span.kind === "tool" && isOwn(span));
  const owners = turnsOfTools(tree, turns, tools);
  for (const [tool, at] of owners) groups[at]?.tools.push(tool);
  const own = new Set(turns);
  for (const call of calls.filter((span) => !own.has(span))) {
    const { tool } = tree.positionOf(call);
    const owner = tool && owners.get(tool);
    const group = groups[owner ?? indexAt(turns, call.start)] as TurnSpans;
    (owner === undefined && call.start < group.turn.start ? group.before : group.after).push(call);
  }
  return groups;
}

/** The clock starts with the agent's span, if there is one. That of a request or a socket around it may be far older. */
export function startOf(tree: Tree, groups: readonly TurnSpans[]): number {
  const [{ turn, before }, last] = [groups[0] as TurnSpans, groups.at(-1) as TurnSpans];
  const agent = tree.around(turn, last.turn);
  const first = (before[0] ?? turn).start;
  return agent && agent.kind !== "other" && agent.start < first ? agent.start : first;
}
