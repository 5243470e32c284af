import type { Pricer } from "#pricing";
import type { Span } from "../formats/span.ts";
import type { Notes } from "../notes.ts";
import { some } from "../words.ts";
import { agentsOf, nextTurnsOf } from "./agents.ts";
import { callsOf } from "./calls.ts";
import { doubtsOf } from "./doubts.ts";
import type { Echoes } from "./echoes.ts";
import { finishReasonOf, modelOf, usageOfSpan } from "./price.ts";
import { isKnown, type Run, type Step, sumOf } from "./run.ts";
import { endOf } from "./times.ts";
import { toolCallsOf } from "./tools.ts";
import type { Trace } from "./traces.ts";
import { Tree } from "./tree.ts";
import { startOf, turnsOf } from "./turns.ts";

function stepOf(span: Span, kind: Step["kind"], pricer: Pricer, onUnpriced: (step: Step) => void): Step {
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
  if (costUsd === undefined) onUnpriced(step);
  return step;
}

function noteUnpriced(notes: Notes, file: string, { kind, model, inputTokens, outputTokens }: Step): void {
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
  const turns = turnsOf(tree, requests);
  if (!turns.length) return undefined;
  const start = startOf(tree, turns);
  const agents = agentsOf(tree, turns);
  const nextTurns = nextTurnsOf(turns, agents);
  const steps: Step[] = [];
  const onUnpriced = (step: Step) => noteUnpriced(notes, file, step);
  const since = (time: number) => Math.round((time - start) * 1000) / 1000 || 0;
  let [ms, toolCalls, lacksReplies, lacksResults] = [0, 0, false, false];

  /** Moves the clock to a moment at which a guard would have judged the run. */
  function check(time: number): void {
    ms = Math.max(ms, since(time));
    const last = steps.at(-1);
    if (last) last.checkMs = ms;
  }

  function addCalls(calls: readonly Span[]): void {
    for (const span of calls) {
      const step = stepOf(span, span.kind === "model" ? "call" : "embedding", pricer, onUnpriced);
      if (step.kind === "embedding" && step.costUsd === undefined) continue;
      check(span.start);
      steps.push(step);
    }
  }

  for (const [at, { turn, tools, before, after }] of turns.entries()) {
    addCalls(before);
    const step = stepOf(turn, "turn", pricer, onUnpriced);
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
    turns: turns.length,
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
