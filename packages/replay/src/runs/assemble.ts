import type { Pricer } from "#pricing";
import type { Span } from "../formats/span.ts";
import type { Notes } from "../notes.ts";
import { some } from "../words.ts";
import { agentsOf, nextTurnsOf } from "./agents.ts";
import { callsOf } from "./calls.ts";
import { doubtsOf, endsOnTools } from "./doubts.ts";
import type { Echoes } from "./echoes.ts";
import { finishReasonOf, modelOf, usageOfSpan } from "./price.ts";
import { isKnown, type Run, type Step, sumOf } from "./run.ts";
import { endOf, indexAt } from "./times.ts";
import { toolCallsOf, turnsOfTools } from "./tools.ts";
import type { Trace } from "./traces.ts";
import { Tree } from "./tree.ts";

interface Group {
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
function groupsOf(tree: Tree, calls: readonly Span[]): Group[] {
  const replies = calls.filter(({ kind, error }) => kind === "model" && error === undefined);
  // A run whose only call broke off has still cost money.
  const candidates = replies.length ? replies : calls.filter(({ kind }) => kind === "model");
  const level = candidates.reduce((least, span) => Math.min(least, tree.positionOf(span).level), Infinity);
  const isOwn = (span: Span) => tree.positionOf(span).level === level;
  const turns = withoutMiddleware(candidates.filter(isOwn));
  const groups = turns.map((turn): Group => ({ turn, tools: [], before: [], after: [] }));
  if (!turns.length) return groups;

  const tools = tree.spans.filter((span) => span.kind === "tool" && isOwn(span));
  const owners = turnsOfTools(tree, turns, tools);
  for (const [tool, at] of owners) groups[at]?.tools.push(tool);
  const own = new Set(turns);
  for (const call of calls.filter((span) => !own.has(span))) {
    const { tool } = tree.positionOf(call);
    const owner = tool && owners.get(tool);
    const group = groups[owner ?? indexAt(turns, call.start)] as Group;
    (owner === undefined && call.start < group.turn.start ? group.before : group.after).push(call);
  }
  return groups;
}

/** The clock starts with the agent's span, if there is one. That of a request or a socket around it may be far older. */
function startOf(tree: Tree, groups: readonly Group[]): number {
  const [{ turn, before }, last] = [groups[0] as Group, groups.at(-1) as Group];
  const agent = tree.around(turn, last.turn);
  const first = (before[0] ?? turn).start;
  return agent && agent.kind !== "other" && agent.start < first ? agent.start : first;
}

function stepOf(span: Span, kind: Step["kind"], pricer: Pricer, onGap: (step: Step) => void): Step {
  const { inputTokens, outputTokens, costUsd } = usageOfSpan(span, pricer);
  const model = modelOf(span.call);
  // Every step has every field from the start, so that all have one compact shape.
  const step = {
    kind,
    model,
    inputTokens,
    outputTokens,
    costUsd,
    replyMs: 0,
    checkMs: 0,
    agent: 0,
    text: undefined,
    toolCalls: undefined,
    finishReason: undefined,
  };
  if (costUsd === undefined) onGap(step);
  return step;
}

function noteGap(notes: Notes, file: string, { kind, model, inputTokens, outputTokens }: Step): void {
  const name = model ? JSON.stringify(model) : "a model that is not named";
  const hasUsage = inputTokens !== undefined && outputTokens !== undefined;
  const cause = hasUsage ? `no price is known for ${name}` : `no token counts were recorded for ${name}`;
  const fix = hasUsage && model ? "; give it in --prices" : "";
  const effect = kind === "embedding" ? "those embeddings are left out" : "the cost of their runs is unknown";
  notes.count(file, cause + effect, (count) => `${cause} (${some(count, "call")}), so ${effect}${fix}`);
}

/** Makes a run of a trace, unless no model was called in it. */
export function assemble(trace: Trace, echoes: Echoes, pricer: Pricer, notes: Notes): Run | undefined {
  const { id, file } = trace;
  const tree = new Tree(echoes.spansOf(trace));
  const requests = callsOf(tree);
  for (const call of requests) echoes.claimFor(call, trace);
  const groups = groupsOf(tree, requests);
  if (!groups.length) return undefined;
  const start = startOf(tree, groups);
  const agents = agentsOf(tree, groups);
  const nextTurns = nextTurnsOf(groups, agents);
  const steps: Step[] = [];
  const onGap = (step: Step) => noteGap(notes, file, step);
  const since = (time: number) => Math.round((time - start) * 1000) / 1000 || 0;
  let [ms, toolCalls, lacksReplies, lacksResults] = [0, 0, false, false];

  function check(time: number): void {
    ms = Math.max(ms, since(time));
    const last = steps.at(-1);
    if (last) last.checkMs = ms;
  }

  function addCalls(calls: readonly Span[]): void {
    for (const span of calls) {
      const step = stepOf(span, span.kind === "model" ? "call" : "embedding", pricer, onGap);
      if (step.kind === "embedding" && step.costUsd === undefined) continue;
      check(span.start);
      steps.push(step);
    }
  }

  for (const [at, { turn, tools, before, after }] of groups.entries()) {
    addCalls(before);
    const step = stepOf(turn, "turn", pricer, onGap);
    const calls = toolCallsOf(turn, tools, nextTurns[at]);
    const ran = calls.filter(({ status }) => status === "ok" || status === "error");
    step.replyMs = since(endOf(turn));
    step.agent = agents[at] ?? 0;
    step.toolCalls = calls;
    step.text = turn.call?.text;
    if (turn.call?.reasoning) step.reasoning = turn.call.reasoning;
    step.finishReason = finishReasonOf(turn.call?.finish, calls.length > 0);
    steps.push(step);
    addCalls(after);
    check([...tools, ...after].reduce((end, span) => Math.max(end, endOf(span)), endOf(turn)));
    toolCalls += ran.length;
    lacksReplies ||= step.text === undefined;
    lacksResults ||= ran.some((call) => !call.providerRun && !isKnown(call));
    lacksResults ||= !calls.length && step.finishReason === "tool-calls";
  }
  return {
    id,
    file,
    start,
    ms,
    // A list that has grown keeps room for more.
    steps: steps.slice(),
    turns: groups.length,
    hasSiblings: agents.some(Boolean),
    toolCalls,
    modelCalls: steps.filter(({ kind }) => kind !== "embedding").length,
    inputTokens: sumOf(steps, "inputTokens"),
    outputTokens: sumOf(steps, "outputTokens"),
    costUsd: sumOf(steps, "costUsd"),
    lacksReplies,
    lacksResults,
    doubts: doubtsOf(requests, steps),
  };
}
