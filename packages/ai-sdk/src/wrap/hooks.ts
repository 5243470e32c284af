import type { ModelMessage } from "ai";
import type { Step } from "../read/step.ts";
import type { PrepareStep } from "../run/prepare-step.ts";
import { inRunOfStep } from "../tree/in-run.ts";
import type { Tools } from "../tree/wrap-tools.ts";

export type Steps = { steps: readonly Step[] };
export type Predicate = (options: Steps) => unknown;
/** Only ai 7 has a `callId`. */
export type CallEvent = { callId?: string; messages?: ModelMessage[] };

/** What we read and replace of the settings of `generateText`, `streamText` and `ToolLoopAgent`, in ai 6 and 7. */
export interface Hooks {
  tools?: Tools | undefined;
  stopWhen?: Predicate | Predicate[] | undefined;
  prepareStep?: PrepareStep | undefined;
  prepareCall?: (call: Hooks) => Hooks | PromiseLike<Hooks>;
  output?:
    | { parseCompleteOutput(reply: { text: string }, about: Step & { usage: object }): Promise<unknown> }
    | undefined;
  telemetry?: { integrations?: object | object[] | undefined } | undefined;
  onStart?: (event: CallEvent) => unknown;
  onStepStart?: (event: CallEvent) => unknown;
  onStepError?: (event: CallEvent) => unknown;
  onStepFinish?: (step: Step) => unknown;
  onFinish?: (event: Steps) => unknown;
  repairToolCall?: (...given: unknown[]) => unknown;
  onToolExecutionStart?: (...given: unknown[]) => unknown;
  onToolExecutionEnd?: (...given: unknown[]) => unknown;
  toolApproval?: ((...given: unknown[]) => unknown) | Record<string, unknown>;
  maxRetries?: number;
  timeout?: unknown;
  experimental_steering?: unknown;
}

/** The settings that have two names. The SDK heeds the first that is set. */
const NAMES: Partial<Record<keyof Hooks, string[]>> = {
  prepareStep: ["prepareStep", "experimental_prepareStep"],
  output: ["output", "experimental_output"],
  repairToolCall: ["repairToolCall", "experimental_repairToolCall"],
  telemetry: ["telemetry", "experimental_telemetry"],
  onStart: ["onStart", "experimental_onStart"],
  onStepStart: ["onStepStart", "experimental_onStepStart"],
  onToolExecutionStart: ["onToolExecutionStart", "experimental_onToolCallStart"],
  onToolExecutionEnd: ["onToolExecutionEnd", "experimental_onToolCallFinish"],
  onStepFinish: ["onStepEnd", "onStepFinish"],
  onFinish: ["onEnd", "onFinish"],
};

/** The same settings, with those that `replace` returns. It sees and gives each under its name in `Hooks`. */
export function withHooks<Settings extends object>(settings: Settings, replace: (own: Hooks) => Hooks): Settings {
  const nameOf = (key: string) => NAMES[key as keyof Hooks]?.find((name) => Reflect.get(settings, name)) ?? key;
  const renamed = Object.keys(NAMES).map((key) => [key, Reflect.get(settings, nameOf(key))]);
  const ours = Object.entries(replace({ ...settings, ...Object.fromEntries(renamed) }));
  const named = ours.map(([key, hook]) => [nameOf(key), hook]);
  // Under both, since not every call knows the user's name for it.
  return { ...settings, ...Object.fromEntries([...ours, ...named]) };
}

/** The user's callbacks around a tool call, each running inside its step's run. */
export function toolHooksInRun({
  repairToolCall,
  toolApproval,
  onToolExecutionStart,
  onToolExecutionEnd,
}: Hooks): Hooks {
  return {
    ...(repairToolCall && { repairToolCall: inRunOfStep(repairToolCall, null) }),
    ...(typeof toolApproval === "function" && { toolApproval: inRunOfStep(toolApproval, "user-approval") }),
    ...(onToolExecutionStart && { onToolExecutionStart: inRunOfStep(onToolExecutionStart, undefined) }),
    ...(onToolExecutionEnd && { onToolExecutionEnd: inRunOfStep(onToolExecutionEnd, undefined) }),
  };
}
