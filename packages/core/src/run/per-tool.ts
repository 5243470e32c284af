import { numeric } from "../conditions/form.ts";
import type { News, Tracker } from "../conditions/rule.ts";
import { callCounter, ran, startedCalls } from "../conditions/tools.ts";
import { addUsd } from "../money.ts";
import type { TurnState, Usage } from "../types.ts";
import { amount, isObject, knownKeys, optional, refuse, whole } from "../validate.ts";
import { withMemory } from "./memory.ts";

interface Terms {
  /** Further calls do not run. Each gets a result that says so, and the run goes on. */
  maxCalls?: number | undefined;
  /** The price of each call that runs. */
  costUsd?: number | undefined;
}

/** Caps and prices, by the name of the tool. */
export type PerTool = Readonly<Record<string, Terms>>;

export type ToolTerms = ReadonlyMap<string, Terms>;

export function readPerTool(perTool: unknown, where: string): ToolTerms {
  const isRecord = isObject(perTool) && !(Symbol.iterator in perTool);
  if (!isRecord) refuse(where, "an object with an entry for each tool", perTool);
  const read = ([name, given]: [string, unknown]): [string, Terms] => {
    const { maxCalls, costUsd } = knownKeys(given as Terms, ["maxCalls", "costUsd"], `${where}.${name}`);
    const terms = {
      maxCalls: optional(numeric(whole))(maxCalls, `${where}.${name}.maxCalls`),
      costUsd: optional(numeric(amount))(costUsd, `${where}.${name}.costUsd`),
    };
    return [name, terms];
  };
  return new Map(Object.entries(perTool).map(read));
}

export const cappedTools = (terms: ToolTerms): string[] =>
  [...terms].flatMap(([name, { maxCalls }]) => (maxCalls === undefined ? [] : name));

export const capTrackers = (terms: ToolTerms): Tracker[] => cappedTools(terms).map((name) => callCounter(name));

export const toolUsage = (costUsd: number): Usage => ({ inputTokens: 0, outputTokens: 0, costUsd });

/** Notes that a call of the tool has been let through, or with -1 that it is so no longer. */
export function withStarted(state: TurnState, tool: string, change: 1 | -1): TurnState {
  const started = startedCalls(state);
  const calls = (started.get(tool) ?? 0) + change;
  if (calls > 0) started.set(tool, calls);
  else started.delete(tool);
  return withMemory(state, "started", started.size ? Object.fromEntries(started) : undefined);
}

/** Takes a turn's calls off those that were let through, which have been paid for. `usd` is the price of the others. */
export function settleCalls(
  before: TurnState,
  { calls }: News,
  terms: ToolTerms,
  invalid: readonly string[] = [],
): { state: TurnState; usd: number } {
  let [state, usd] = [before, 0];
  if (!terms.size && !state.memory?.started) return { state, usd };
  const free = [...invalid];
  for (const { name } of calls.filter(ran)) {
    if (startedCalls(state).has(name)) state = withStarted(state, name, -1);
    else if (free.includes(name)) free.splice(free.indexOf(name), 1);
    else usd = addUsd(usd, terms.get(name)?.costUsd ?? 0);
  }
  return { state, usd };
}
