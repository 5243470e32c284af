import { LoopstopError } from "../error.ts";
import { isObject, isPromise, knownKeys, listOf, oneOf, optional, refuse, text, withinDepth } from "../validate.ts";
import { balanceBelowForm } from "./balance.ts";
import { isCondition, ruleOf, type StopCondition, toCondition } from "./condition.ts";
import { contextExceedsForm } from "./context.ts";
import { always, customForm, never } from "./custom.ts";
import type { ConditionData } from "./data.ts";
import type { Field, Form } from "./form.ts";
import { all, any, not } from "./logic.ts";
import { outputSchemaForm } from "./output.ts";
import { replyRepeats } from "./repeats.ts";
import { finishReasonIsForm, responseContainsForm, responseMatchesForm } from "./reply.ts";
import { type Rule, withName } from "./rule.ts";
import { stuckForm } from "./stuck.ts";
import { deadlineForm, timeExceedsForm } from "./time.ts";
import { lastToolWasForm, maxFailedTurnsForm, maxToolCallsForm, noToolCalls } from "./tools.ts";
import { costExceedsForm, maxModelCallsForm, maxTurnsForm, tokensExceedForm } from "./totals.ts";

type Inner = (value: unknown, path: string) => Rule;

const FORMS: Record<ConditionData["type"], (field: Field, inner: Inner) => ReturnType<Form>> = {
  max_turns: maxTurnsForm,
  max_model_calls: maxModelCallsForm,
  cost_exceeds: costExceedsForm,
  tokens_exceed: tokensExceedForm,
  context_exceeds: contextExceedsForm,
  time_exceeds: timeExceedsForm,
  deadline: deadlineForm,
  max_tool_calls: maxToolCallsForm,
  max_failed_turns: maxFailedTurnsForm,
  balance_below: balanceBelowForm,
  stuck: stuckForm,
  reply_repeats: replyRepeats,
  finish_reason_is: finishReasonIsForm,
  response_contains: responseContainsForm,
  response_matches: responseMatchesForm,
  last_tool_was: lastToolWasForm,
  no_tool_calls: noToolCalls,
  output_schema: outputSchemaForm,
  custom: customForm,
  always,
  never,
  any_of: (field, inner) => toCondition(any(field("conditions", listOf(inner)))),
  all_of: (field, inner) => toCondition(all(field("conditions", listOf(inner)))),
  not: (field, inner) => toCondition(not([field("condition", inner)])),
};

// YAML aliases can spell billions of conditions in a few lines.
const MAX_CONDITIONS = 100_000;

/** Reads anything that `Conditions` allows. `root` begins the path in an error. */
export function toRule(conditions: unknown, root = "conditions"): Rule {
  let seen = 0;

  function read(value: unknown, path: string, depth: number): Rule {
    if (isCondition(value) || typeof value === "function") return ruleOf(value, path);
    if (++seen > MAX_CONDITIONS) throw new LoopstopError(`${root} holds more than ${MAX_CONDITIONS} conditions`);
    withinDepth(depth, path);
    const inner: Inner = (part, partPath) => read(part, partPath, depth + 1);
    if (Array.isArray(value)) return any(listOf(inner)(value, path));
    if (!isObject(value) || isPromise(value) || !Object.keys(value).length) {
      refuse(path, 'a condition, its data with a "type", or a list or record of one or more of them', value);
    }
    if ("type" in value && !isObject(value.type)) return readData(value, path, inner);
    const named = Object.entries(value).map(([name, part]) =>
      withName(inner(part, `${path}.${name}`), text(name, `a name in ${path}`)),
    );
    return any(named);
  }

  return read(conditions, root, 0);
}

function readData(data: Record<string, unknown>, path: string, inner: Inner): Rule {
  const keys: string[] = [];
  const field: Field = (key, validator) => {
    keys.push(key);
    if (data[key] !== undefined) return validator(data[key], `${path}.${key}`);
    // A key that is needed and absent is most often there under a wrong name.
    return validator(undefined, `${path}.${key} (beside the keys ${Object.keys(data).slice(0, 8).join(", ")})`);
  };
  const type = field("type", oneOf(...(Object.keys(FORMS) as ConditionData["type"][])));
  const rule = ruleOf(FORMS[type](field, inner), path);
  const name = field("name", optional(text));
  knownKeys(data, keys, path);
  return name ? withName(rule, name) : rule;
}

/**
 * Makes a condition from parsed JSON or YAML: one condition's data, a list, or a record of named ones. It reads `"15"`
 * as 15, and undoes `JSON.stringify(condition)`. A mistake is reported by its path.
 *
 * @example
 * ```ts
 * import { parseConditions } from "loopstop";
 *
 * const stop = parseConditions([
 *   { type: "max_turns", maxTurns: process.env.MAX_TURNS ?? 20 },
 *   { type: "response_contains", text: "FINAL ANSWER" },
 * ]);
 * ```
 */
export function parseConditions(value: unknown): StopCondition<object> {
  return toCondition(toRule(value));
}
