import type { Span } from "../formats/span.ts";
import { follows } from "./times.ts";
import { asksForTools } from "./tools.ts";
import type { Tree } from "./tree.ts";
import type { TurnSpans } from "./turns.ts";

const HANDOFF = /^(execute_tool )?(hand.?off|transfer)/i;

const handsOver = ({ turn, tools }: TurnSpans) =>
  [...(turn.call?.asked ?? []), ...tools].some(({ name }) => HANDOFF.test(name ?? ""));

/**
 * Numbers the agents that work side by side, or one after another, in a trace, and gives each turn's. A span of an agent
 * goes on with the one before it after a handoff, and in a hand-written loop, where each span is one turn with tools.
 */
export function agentsOf(tree: Tree, turns: readonly TurnSpans[]): number[] {
  const known = new Map<Span | undefined, { agent: number; turns: number }>();
  let agents = 0;
  let before: { agent: number; turns: number } | undefined;
  return turns.map(({ turn }, at) => {
    const span = tree.positionOf(turn).agent;
    let own = known.get(span);
    if (!own) {
      const last = turns[at - 1];
      const isStep = last && before?.turns === 1 && (last.tools.length || asksForTools(last.turn));
      const goesOn = last && (handsOver(last) || (isStep && follows(turn, last.turn)));
      own = { agent: before && goesOn ? before.agent : agents++, turns: 0 };
      known.set(span, own);
    }
    own.turns++;
    before = own;
    return own.agent;
  });
}

/** For each turn, the one that its agent took next. */
export function nextTurnsOf(turns: readonly TurnSpans[], agents: readonly number[]): (Span | undefined)[] {
  const later: Span[] = [];
  const next = turns.toReversed().map(({ turn }, back) => {
    const agent = agents[turns.length - 1 - back] ?? 0;
    const following = later[agent];
    later[agent] = turn;
    return following;
  });
  return next.reverse();
}
