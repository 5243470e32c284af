import type { generateText, ModelMessage, Output, PrepareStepFunction, ToolSet } from "ai";
import { type Conditions, type Left, LoopstopError, type TurnState } from "loopstop";
import { COMMON_OPTIONS, callback, isObject, type Options, optional, refuse, show } from "#core";
import { STOP_WHEN_OPTIONS, type StopWhenOptions } from "./stop-when.ts";

type Settings<Tools extends ToolSet> = Parameters<typeof generateText<Tools>>[0];
type Without<Union, Key extends PropertyKey> = Union extends unknown ? Omit<Union, Key> : never;
type StepSettings<Tools extends ToolSet> = NonNullable<Awaited<ReturnType<PrepareStepFunction<Tools>>>>;

/** Conditions for the coming turn, beside the fixed ones, and anything that `prepareStep` may return. */
export type DynamicParams<Tools extends ToolSet = ToolSet> = StepSettings<Tools> & {
  stopConditions?: Conditions | undefined;
};

interface OwnOptions<Tools extends ToolSet>
  extends StopWhenOptions,
    Pick<Options, "keepGoing" | "wrapUp" | "budget" | "onOutcome"> {
  stopConditions?: Conditions | undefined;
  /** Called before each turn, with what is left of the limits. */
  dynamicParams?:
    | ((
        state: TurnState,
        left: Left,
      ) => DynamicParams<Tools> | undefined | PromiseLike<DynamicParams<Tools> | undefined>)
    | undefined;
}

/** The settings of `generateText`, and ours. */
export type CallModelOptions<Tools extends ToolSet = ToolSet> = Without<Settings<NoInfer<Tools>>, "tools" | "output"> &
  OwnOptions<NoInfer<Tools>> & { tools?: Tools; output?: Output.Output };

export const CALL_MODEL_OPTIONS = [...STOP_WHEN_OPTIONS, "keepGoing", "wrapUp", "budget", "onOutcome"];
const OPTIONS = [...COMMON_OPTIONS, ...CALL_MODEL_OPTIONS];
// generateText ignores what it does not know, so one of these would leave a limit unset in silence.
const MISTAKEN =
  /^((stop_?)?conditions?|stop|max_?(turns|steps)|wrap_?up|per_?tools?|deadline|keep_?going|dynamic_?params?|price|scope|balance)$/i;

interface Split extends Pick<OwnOptions<ToolSet>, "stopConditions" | "dynamicParams"> {
  options: OwnOptions<ToolSet>;
  settings: Omit<CallModelOptions, keyof OwnOptions<ToolSet> | "prompt" | "messages">;
  history: ModelMessage[];
}

/** Parts our options from those of `generateText`, and turns the prompt into messages. */
export function split<Tools extends ToolSet>(given: CallModelOptions<Tools>): Split {
  if (!isObject(given)) refuse("callModel: options", "an object", given);
  const { stopConditions, dynamicParams, prompt, messages, ...rest } = given as CallModelOptions;
  optional(callback)(dynamicParams, "callModel: dynamicParams");
  const entries = Object.entries(rest);
  const settings = Object.fromEntries(entries.filter(([key]) => !OPTIONS.includes(key))) as typeof rest;
  const options: OwnOptions<ToolSet> = Object.fromEntries(entries.filter(([key]) => OPTIONS.includes(key)));
  const mistaken = Object.keys(settings).find((key) => MISTAKEN.test(key));
  if (mistaken) {
    const known = `stopConditions, dynamicParams, ${OPTIONS.join(", ")} and the settings of generateText`;
    throw new LoopstopError(`callModel: options has the unknown key ${show(mistaken)}; the keys are ${known}`);
  }
  if ((prompt === undefined) === (messages === undefined))
    throw new LoopstopError("callModel: give prompt or messages");
  const history: ModelMessage[] =
    typeof prompt === "string" ? [{ role: "user", content: prompt }] : [...(prompt ?? messages)];
  return { stopConditions, dynamicParams, settings, options, history };
}
