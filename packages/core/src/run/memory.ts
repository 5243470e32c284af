import type { News, Tracker } from "../conditions/rule.ts";
import type { Json, ToolCall, TurnState } from "../types.ts";
import { isObject } from "../validate.ts";

// Users may keep a state that they were handed, so each of these returns a new one.

export const isPending = (call: ToolCall): boolean => call.status === "pending" && !call.providerRun;

export const callsClient = (calls: readonly ToolCall[]): boolean => calls.some((call) => !call.providerRun);

/** An MCP tool fails by returning `isError: true`, which LangChain hands on as JSON text. */
function reportsFailure({ status, output }: ToolCall): boolean {
  if (status !== "ok") return false;
  if (typeof output !== "string") return isObject(output) && output.isError === true;
  if (output[0] !== "{" || !output.includes('"isError"')) return false;
  try {
    return JSON.parse(output).isError === true;
  } catch {
    return false;
  }
}

/** How the result of a call that we kept from running begins. Frameworks hand it on as a failure, with words of their own. */
export const DENIED = "Not run, because of a limit: ";

/** The call with the status that its result tells of. */
export function asReported(call: ToolCall): ToolCall {
  if (call.status !== "error") return reportsFailure(call) ? { ...call, status: "error" } : call;
  const text = isObject(call.output) ? call.output.message : call.output;
  const isDenied = typeof text === "string" && text.replace(/^\w*Error: /, "").startsWith(DENIED);
  return isDenied ? { ...call, status: "denied" } : call;
}

export function remember(state: TurnState, trackers: readonly Tracker[], news: News): TurnState {
  if (!trackers.length) return state;
  const memory = { ...state.memory };
  for (const { key, fold } of trackers) memory[key] = fold(memory[key], news);
  return { ...state, memory };
}

/** Sets a key of the run's own in `memory`, or with `undefined` removes it. */
export function withMemory(
  state: TurnState,
  key: "counted" | "reminders" | "freeTurns" | "started" | "callTokens",
  value: Json | undefined,
): TurnState {
  if (value === state.memory?.[key]) return state;
  const { memory: { [key]: _old, ...memory } = {}, ...rest } = state;
  if (value !== undefined) memory[key] = value;
  return Object.keys(memory).length ? { ...rest, memory } : rest;
}

/** The news of a turn that has these calls, of which those at the places in `counted` have been folded. */
export function newsOf(calls: readonly ToolCall[], counted: readonly Json[] = []): News {
  const allCalls = calls.map(asReported);
  return { calls: counted.length ? allCalls.filter((_, place) => !counted.includes(place)) : allCalls, allCalls };
}

/**
 * Makes these the latest turn's reply and calls, and folds the news. While some calls are pending, `memory.counted`
 * has the places of the others, so that none counts twice when the results come.
 */
export function withNews(state: TurnState, trackers: readonly Tracker[], response: string, news: News): TurnState {
  const toolCalls = news.allCalls as ToolCall[];
  const shown = { ...state, response, toolCalls, lastTool: toolCalls.at(-1)?.name };
  const finished = toolCalls.some(isPending)
    ? toolCalls.flatMap((call, place) => (isPending(call) ? [] : place))
    : undefined;
  return withMemory(remember(shown, trackers, news), "counted", finished);
}
