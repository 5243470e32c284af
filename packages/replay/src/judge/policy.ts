import { type ConditionData, LoopstopError } from "loopstop";
import { leaves, type Rule, toCondition, toRule } from "#core";
import { fieldsOf } from "#pricing";
import { parseData } from "../input/settings.ts";
import { codeAsYaml, POLICY_HELP, spelledOut } from "../input/shorthand.ts";
import type { Run } from "../runs/run.ts";
import type { Needs } from "../runs/shrink.ts";

/** The conditions that read a reply's text. */
export const ON_REPLIES = ["response_contains", "response_matches", "output_schema", "reply_repeats"];

function partsOf(rule: Rule): Rule[] {
  return rule.type === "any_of" && !rule.name ? (rule.parts ?? []).flatMap(partsOf) : [rule];
}

/** Checks a policy's file, and gives it as a list of conditions, any of which ends a run. */
export function conditionsOf(text: string, path: string): ConditionData[] {
  try {
    const policy = spelledOut(parseData(codeAsYaml(text) ?? text, path));
    return JSON.parse(JSON.stringify(partsOf(toRule(policy, `${path}: policy`)).map(toCondition)));
  } catch (error) {
    throw LoopstopError.isInstance(error) ? new LoopstopError(`${error.message}\n\n${POLICY_HELP}`) : error;
  }
}

/** A note for each part of a policy that can do nothing on these runs. */
export function idleConditionNotes(conditions: ConditionData[], runs: readonly Run[]): string[] {
  const all = leaves(toRule(conditions));
  const named = new Set(
    all.flatMap(({ data }) => ["tool", "tools", "ignoreTools"].flatMap((key) => fieldsOf(data)[key] ?? [])),
  );
  for (const { steps } of named.size ? runs : []) {
    for (const { toolCalls = [] } of steps) for (const { name } of toolCalls) named.delete(name);
  }
  const notes = Array.from(named, (name) => `no run calls the tool ${JSON.stringify(name)}; check its spelling`);
  const hasBalance = all.some(({ type }) => type === "balance_below");
  return hasBalance ? [...notes, "balance_below is not judged, since traces hold no response headers"] : notes;
}

export function needsOf(conditions: ConditionData[] | undefined): Needs {
  const all = conditions ? leaves(toRule(conditions)) : [];
  return {
    replies: all.some(({ type }) => ON_REPLIES.includes(type)),
    inputs: all.some(({ data = {} }) => "ignoreFields" in data && data.ignoreFields),
    results: all.some(({ type }) => type === "context_exceeds"),
  };
}
