import type { ToolCall } from "../types.ts";
import { count, isEmptyList, knownKeys, listOf, optional, show, text, type Validator } from "../validate.ts";
import { define, type StopCondition } from "./condition.ts";
import { type Form, numeric } from "./form.ts";
import type { Tracker } from "./rule.ts";
import { hashText } from "./stuck/hash.ts";
import { advance, emptyHistory, type History, readHistory } from "./stuck/history.ts";
import type { Remembered } from "./tools.ts";

export interface StuckOptions {
  /** How many turns without news end a run. By default three, and up to five for a run that has got somewhere. */
  patience?: number | undefined;
  /** Tools that wait, whose results may stay the same. */
  ignoreTools?: readonly string[] | undefined;
  /** Keys of a tool's input, at any depth, that do not make a call new, such as a progress note. */
  ignoreFields?: readonly string[] | undefined;
}

/** A reply's text is compared as a call of this name, which no tool has. */
const REPLY = "";

const isPending = (call: ToolCall): boolean => call.status === "pending";

const names: Validator<string[] | undefined> = (value, where) =>
  isEmptyList(value) ? undefined : optional(listOf(text))(value, where);

function describe({ stale, repeats }: History): string {
  const what = repeats.map(
    ([name, calls]) => `${name === REPLY ? "a reply" : show(name)} ${calls} ${calls === 1 ? "time" : "times"}`,
  );
  const turns = stale === 1 ? "turn brought nothing new: it" : `${stale} turns brought nothing new: they`;
  return `the last ${turns} repeated ${what.join(", ")}`;
}

/** Each set of options has a history of its own. Keys are stored, so that of a set must not change. */
function memoryKey(tools: Set<string>, fields: Set<string>, patience: number | undefined): string {
  const parts = [...[...tools].sort(), ...(fields.size || patience ? [[patience, [...fields].sort()]] : [])];
  return parts.length ? `stuck:${(hashText(JSON.stringify(parts)) >>> 0).toString(36)}` : "stuck";
}

/**
 * A limit: met when the agent repeats itself and learns nothing new. It compares results as well as calls, so paging,
 * batches and progress that moves go on.
 *
 * @example
 * ```ts
 * import { afterNTurns, stuck } from "loopstop";
 *
 * const stop = afterNTurns(50).or(stuck({ ignoreTools: ["get_job_status", "sleep"] }));
 * ```
 */
export function stuck(options: StuckOptions = {}): StopCondition<Remembered & { toolCalls: readonly ToolCall[] }> {
  knownKeys(options, ["patience", "ignoreTools", "ignoreFields"], "stuck: options");
  const patience = optional(count)(options.patience, "stuck: patience");
  const ignoreTools = names(options.ignoreTools, "stuck: ignoreTools");
  const ignoreFields = names(options.ignoreFields, "stuck: ignoreFields");
  const [tools, fields] = [new Set(ignoreTools), new Set(ignoreFields)];
  const watched = (calls: readonly ToolCall[]) => calls.filter((call) => !tools.has(call.name));
  const tracker: Tracker = {
    key: memoryKey(tools, fields, patience),
    fold(memory, { calls, reply }) {
      // A reply without tool calls hands over to the user, who may well ask for the same again.
      if (!calls.length && !reply?.keepsGoing) return emptyHistory();
      const finished: ToolCall[] = calls.length
        ? watched(calls).filter((call) => !isPending(call))
        : [{ name: REPLY, input: reply?.text.trim(), status: "ok" }];
      return finished.length ? advance(readHistory(memory), finished, fields, patience) : readHistory(memory);
    },
  };
  return define({
    type: "stuck",
    kind: "limit",
    data: { patience, ignoreTools, ignoreFields },
    trackers: [tracker],
    test({ memory, toolCalls = [] }) {
      if (memory?.[tracker.key] === undefined) return { field: "memory" };
      const history = readHistory(memory[tracker.key]);
      if (!history.stuck) return false;
      // A call that has yet to run may bring news.
      const latest = watched(toolCalls);
      const isLatest = toolCalls.length ? latest.length > 0 : history.repeats.some(([name]) => name === REPLY);
      return isLatest && !latest.some(isPending) && describe(history);
    },
  });
}

export const stuckForm: Form = (field) =>
  stuck({
    patience: field("patience", optional(numeric(count))),
    ignoreTools: field("ignoreTools", names),
    ignoreFields: field("ignoreFields", names),
  });
