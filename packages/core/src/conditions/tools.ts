import type { ToolCall, Totals } from "../types.ts";
import { count, isObject, knownKeys, listOf, optional, show, text } from "../validate.ts";
import { define, type StopCondition } from "./condition.ts";
import { type Form, numeric } from "./form.ts";
import { measured, type Tracker } from "./rule.ts";

/** What a condition reads when it counts over turns. Only a run can supply it. */
export type Remembered = Pick<Totals, "turn" | "memory">;
type Calls = readonly Pick<ToolCall, "name" | "status">[];

export const ran = (call: ToolCall): boolean => call.status === "ok" || call.status === "error";

const counterKey = (tool: string | undefined): string => (tool === undefined ? "calls" : `calls:${tool}`);

export function callCounter(tool?: string): Tracker {
  return {
    key: counterKey(tool),
    fold: (sum, { calls }) =>
      Number(sum ?? 0) + calls.filter((call) => ran(call) && call.name === (tool ?? call.name)).length,
  };
}

const failedTurns: Tracker = {
  key: "failedTurns",
  fold(streak, { allCalls: calls }) {
    if (!calls.length || calls.some((call) => call.status === "ok" || call.status === "denied")) return 0;
    return Number(streak ?? 0) + (calls.every(ran) ? 1 : 0);
  },
};

const MAX_TOOLS = 48;
const MAX_TOOL_NAME = 64;

/** Counts by tool for `dynamic`, which may ask for any of them later. A model can invent names, so they are capped. */
const callsByTool: Tracker = {
  key: "callsByTool",
  fold(before, { calls }) {
    const counts = new Map(Object.entries(before ?? {}));
    for (const { name } of calls.filter(ran)) {
      const fits = counts.size < MAX_TOOLS && name.length <= MAX_TOOL_NAME;
      if (fits || counts.has(name)) counts.set(name, (counts.get(name) ?? 0) + 1);
    }
    return Object.fromEntries(counts);
  },
};

/** By tool, the calls that have been let through and are in no turn yet. */
export function startedCalls({ memory }: Remembered): Map<string, number> {
  return new Map(Object.entries(memory?.started ?? {}));
}

/** The calls that have run or are running, of one tool or of all. Unknown if the run does not count them. */
export function callsUsed(state: Remembered, tool: string | undefined): number | undefined {
  const { memory = {} } = state;
  const [counted, byTool] = [memory[counterKey(tool)], memory[callsByTool.key]];
  const fromStart = tool && isObject(byTool) ? Number(Reflect.get(byTool, tool)) || 0 : undefined;
  let sum = fromStart === undefined ? counted : Math.max(fromStart, Number(counted ?? 0));
  if (typeof sum !== "number") return undefined;
  if (memory.started) for (const [name, calls] of startedCalls(state)) sum += name === (tool ?? name) ? calls : 0;
  return sum;
}

/** What must be counted from the first turn when the conditions are not known until later. */
export function allToolTrackers(): Tracker[] {
  return [callCounter(), callsByTool, failedTurns];
}

/**
 * A limit: met when `n` tool calls have run, with success or not. Denied and pending calls do not count. An entry
 * that stands before the tools lets none run past it, even within one reply.
 *
 * @example
 * ```ts
 * import { afterNToolCalls } from "loopstop";
 *
 * const stop = afterNToolCalls(5, { tool: "web_search" });
 * ```
 */
export function afterNToolCalls(n: number, options: { tool?: string | undefined } = {}): StopCondition<Remembered> {
  count(n, "afterNToolCalls: n");
  const tool = optional(text)(knownKeys(options, ["tool"], "afterNToolCalls: options").tool, "afterNToolCalls: tool");
  const what = tool === undefined ? "tool calls" : `calls of ${show(tool)}`;
  const test = (sum: number) => sum >= n && `${sum} ${what} reached the limit of ${n}`;
  const used = (state: Remembered) => callsUsed(state, tool);
  return define({
    type: "max_tool_calls",
    kind: "limit",
    data: { maxToolCalls: n, tool },
    trackers: [callCounter(tool)],
    allowance: { of: "toolCalls", limit: n, used, tool },
    test: (state) => measured("memory", used(state), test),
  });
}

export const maxToolCallsForm: Form = (field) =>
  afterNToolCalls(field("maxToolCalls", numeric(count)), { tool: field("tool", optional(text)) });

/**
 * A limit: met when every tool call failed in each of the last `n` turns.
 *
 * @example
 * ```ts
 * import { afterNFailedTurns } from "loopstop";
 *
 * const stop = afterNFailedTurns(3);
 * ```
 */
export function afterNFailedTurns(n: number): StopCondition<Remembered> {
  count(n, "afterNFailedTurns: n");
  const test = (turns: number) => turns >= n && `every tool call failed in ${turns} turns in a row; the limit is ${n}`;
  return define({
    type: "max_failed_turns",
    kind: "limit",
    data: { maxFailedTurns: n },
    trackers: [failedTurns],
    test: ({ memory }) => measured("memory", memory?.[failedTurns.key], test),
  });
}

export const maxFailedTurnsForm: Form = (field) => afterNFailedTurns(field("maxFailedTurns", numeric(count)));

/**
 * A goal: met when a call of the latest turn is to one of these tools and ran with success.
 *
 * @example
 * ```ts
 * import { lastToolWas } from "loopstop";
 *
 * lastToolWas("submit").check({ toolCalls: [{ name: "submit", status: "ok" }] }); // true
 * ```
 */
export function lastToolWas(
  ...names: string[]
): StopCondition<object & { toolCalls?: Calls | undefined; lastTool?: string | undefined }> {
  listOf(text)(names, "lastToolWas: names");
  return define({
    type: "last_tool_was",
    kind: "goal",
    data: { tools: names },
    want: () => `Call the tool ${names.map((name) => JSON.stringify(name)).join(" or ")} to finish.`,
    test({ toolCalls, lastTool }) {
      const done = names.find((name) =>
        toolCalls ? toolCalls.some((call) => call.name === name && call.status === "ok") : name === lastTool,
      );
      return done && `the tool ${show(done)} ran`;
    },
  });
}

export const lastToolWasForm: Form = (field) => lastToolWas(...field("tools", listOf(text)));

/**
 * A goal: met when the latest turn made no tool call.
 *
 * @example
 * ```ts
 * import { noToolCalls } from "loopstop";
 *
 * noToolCalls().check({ toolCalls: [] }); // true
 * ```
 */
export function noToolCalls(): StopCondition<object & { toolCalls?: readonly unknown[] | undefined }> {
  return define({
    type: "no_tool_calls",
    kind: "goal",
    data: {},
    test: ({ toolCalls }) => toolCalls?.length === 0 && "the reply made no tool call",
  });
}
