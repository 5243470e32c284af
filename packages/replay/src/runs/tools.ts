import type { ToolCall } from "loopstop";
import type { Asked, Span, ToolFacts } from "../formats/span.ts";
import { byTime, endOf, indexAt } from "./times.ts";
import type { Tree } from "./tree.ts";

const MAX_TIES = 16;

/** Stands for the name of a tool that the trace has lost. */
export const UNNAMED = "(unnamed)";

/** Which turn each tool belongs to: the one that asked for its id, else the one that it is under or beside, else by time. */
export function turnsOfTools(tree: Tree, turns: readonly Span[], tools: Span[]): Map<Span, number> {
  // `undefined` stands for a key that several turns share.
  const byKey = new Map<unknown, number | undefined>();
  const claim = (key: unknown, turn: number) => key && byKey.set(key, byKey.has(key) ? undefined : turn);
  for (const [at, turn] of turns.entries()) {
    for (const { id } of turn.call?.asked ?? []) claim(id, at);
    claim(turn, at);
    const parent = tree.parentOf(turn);
    if (parent?.kind === "loop" || parent?.kind === "step") claim(parent, at);
  }

  const served = new Set<number>();
  function byClock({ start }: Span): number {
    // Start times tie. The tool is then that of the first reply which has asked for tools and has none yet.
    const [from, to] = [indexAt(turns, Math.floor(start) - 0.001), indexAt(turns, start)];
    for (let at = from; at < Math.min(to, from + MAX_TIES); at++) {
      if (!served.has(at) && asksForTools(turns[at] as Span)) return at;
    }
    // A reply that took time has no tool that began in the same instant.
    const turn = turns[to] as Span;
    return from < to && (endOf(turn) - start >= 1 || !asksForTools(turn)) ? to - 1 : to;
  }

  const owners = new Map<Span, number>();
  const seen = new Map<unknown, number>();
  for (const span of tools.sort(byTime)) {
    const id = span.tool?.callId;
    const at = byKey.get(id) ?? byKey.get(tree.parentOf(span)) ?? byClock(span);
    // Two instrumentations, or a retry.
    if (id && seen.get(id) === at) continue;
    if (id) seen.set(id, at);
    owners.set(span, at);
    served.add(at);
  }
  return owners;
}

export const asksForTools = ({ call }: Span): boolean =>
  call?.text === undefined ? call?.finish !== "stop" : Boolean(call.asked?.length);

/** The results in the next prompt, by their calls. Those without an id are in the order of the calls. */
function resultsOf(turn: Span, next: Span | undefined): Map<Asked, ToolFacts | undefined> | undefined {
  const results = next?.call?.results;
  if (!results) return undefined;
  const asked = turn.call?.asked?.filter(({ providerRun }) => !providerRun) ?? [];
  const byId = new Map(results.map((result) => [result.callId, result]));
  function byOrder({ id, name }: Asked, at: number): ToolFacts | undefined {
    const result = results?.length === asked.length ? results[at] : undefined;
    return !(id && result?.callId) && (!name || (result?.name ?? name) === name) ? result : undefined;
  }
  return new Map(asked.map((one, at) => [one, (one.id ? byId.get(one.id) : undefined) ?? byOrder(one, at)]));
}

/**
 * A turn's tool calls. The reply has the truer input, since some spans show only one argument. A call that has no span
 * has run if the model was called again, and its result is in the prompt of that `next` turn.
 */
export function toolCallsOf(turn: Span, spans: readonly Span[], next: Span | undefined): ToolCall[] {
  if (!spans.length && !turn.call?.asked) return [];
  const open = new Set(turn.call?.asked);
  const byId = new Map<unknown, Asked>();
  for (const asked of open) if (asked.id) byId.set(asked.id, asked);
  const take = (asked: Asked | undefined) => (asked && open.delete(asked) ? asked : undefined);

  function named(name: string | undefined): Asked | undefined {
    for (const asked of open) if (asked.name === name) return asked;
    return undefined;
  }

  function askedFor(name: string | undefined): Asked | undefined {
    if (name === "") return [...open].find(({ providerRun }) => !providerRun);
    return named(name) ?? (name?.startsWith("handoff to ") ? [...open].at(-1) : named(""));
  }

  const known = spans.map(({ tool }) => take(byId.get(tool?.callId)));
  const calls = spans.map(({ tool = {}, name: label, error }, at): ToolCall => {
    const name = tool.name ?? label?.replace(/^(execute_tool|running tool:) /, "");
    const asked = known[at] ?? take(askedFor(name));
    const status = tool.status ?? (error === undefined ? "ok" : "error");
    return { name: asked?.name || name || UNNAMED, input: asked?.input ?? tool.input, output: tool.output, status };
  });
  const results = open.size ? resultsOf(turn, next) : undefined;
  for (const asked of open) {
    const { input, providerRun } = asked;
    const name = asked.name || UNNAMED;
    const { output, status = next ? "ok" : "pending" } = results?.get(asked) ?? {};
    calls.push(providerRun ? { name, input, status: "ok", providerRun } : { name, input, output, status });
  }
  return calls;
}
