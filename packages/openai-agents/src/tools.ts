import {
  type FunctionTool,
  getCurrentSpan,
  type RunConfig,
  type Span,
  type Tool,
  withCustomSpan,
} from "@openai/agents";
import { LoopstopError } from "loopstop";
import { enterTool, isToolResult, type Permit, type Place, show, spendAt, within } from "#core";
import type { AgentsRun } from "./agents-run.ts";
import { guardModels, innerModel } from "./model/models.ts";
import { hasBadInput, type ToolRun } from "./read/turn.ts";
import { usageOfCounts } from "./read/usage.ts";

type Invoke = FunctionTool["invoke"];
type Details = NonNullable<Parameters<Invoke>[2]>;
type Work = (toolRun: ToolRun, place: Place) => Promise<unknown>;

// The SDK's private keys on a call's details: what `asTool` hands down, where it reports its usage, and who hears
// of valid arguments.
const PARENT_CONFIG = Symbol.for("openai.agents.agentToolParentRunConfig");
const USAGE_RECORDER = Symbol.for("openai.agents.core.toolUsageRecorder");
const PARSED_INPUT = "functionToolParsedInputCallback";

/** The member through which the runner runs each kind of tool. A computer's actions take several. */
const RUNS_BY: Record<string, string> = { function: "invoke", shell: "shell", apply_patch: "editor" };

/** Gives the tool that was last intercepted its own member back. */
let restore: (() => void) | undefined;

/**
 * The SDK knows a tool by its object and by its `invoke`, for its schema, its approvals and the agent behind it. So a
 * copy will not do. This is called at `agent_tool_start`, and the SDK runs the tool in the same tick. Only until then is
 * our member in the place of the tool's.
 */
export function interceptTool(run: AgentsRun, tool: Tool, { toolCall }: Details, config: RunConfig): void {
  const key = RUNS_BY[tool.type];
  if (!key) return;
  restore?.();
  const own = Reflect.get(tool, key);
  const start = (work: Work, details?: Details) => {
    restore?.();
    return runTool(run, tool.name, toolCall?.callId ?? "", work, details);
  };
  const invoke: Invoke = (context, input, details = {}) =>
    start(async (toolRun, place) => {
      const throwIfUnreached = guardInheritedModels(run, tool.name, details, place);
      const invokeOwn = () => own.call(tool, context, input, details);
      return notingFailure(toolRun, details, config, invokeOwn).finally(throwIfUnreached);
    }, details).catch((error) => (isToolResult(error) ? error.message : Promise.reject(error)));
  const method =
    (_: object, name: string) =>
    (...args: unknown[]) =>
      start(() => own[name](...args));
  if (!Reflect.set(tool, key, tool.type === "function" ? invoke : new Proxy({}, { get: method }))) {
    throw new LoopstopError(`guard: the tool ${show(tool.name)} is frozen; pass a copy`);
  }
  restore = () => {
    Reflect.set(tool, key, own);
    restore = undefined;
  };
  // A call that a guardrail has rejected is announced, and not made.
  queueMicrotask(() => restore?.());
}

async function runTool(
  run: AgentsRun,
  name: string,
  callId: string,
  work: Work,
  details: Details = {},
): Promise<unknown> {
  const toolRun: ToolRun = { name, hasReturned: false, hasThrown: false, isValid: false, isCutOff: false };
  run.toolRuns.set(callId, toolRun);
  const place = enterTool(run.place);
  let permit: Permit | undefined;
  try {
    // An agent that goes on after an approval of its own has been counted and paid for.
    permit = await run.driver.beforeTool(name, details.signal, Boolean(details.resumeState));
    if (permit?.signal) details.signal = permit.signal;
    const working = within(place, () => work(toolRun, place));
    toolRun.output = await (permit?.race(working) ?? working);
    toolRun.hasReturned = true;
    toolRun.isCutOff = toolRun.hasThrown && run.driver.refuses;
    if (!toolRun.hasThrown) place.close();
    return toolRun.output;
  } catch (error) {
    toolRun.output = error;
    toolRun.isCutOff = isToolResult(error);
    throw error;
  } finally {
    await permit?.end(!details.resumeState && !hasBadInput(toolRun));
  }
}

/** A tool that throws, or refuses its arguments, returns a sentence like any result. Only its span and a callback tell. */
function notingFailure(
  toolRun: ToolRun,
  details: Details,
  config: RunConfig,
  invoke: () => Promise<unknown>,
): Promise<unknown> {
  const key = Object.getOwnPropertySymbols(details).find(({ description }) => description?.endsWith(PARSED_INPUT));
  const onParsed = key && Reflect.get(details, key);
  Reflect.set(details, key ?? PARSED_INPUT, (input: unknown) => {
    toolRun.isValid = true;
    onParsed?.(input);
  });
  // biome-ignore lint/suspicious/noExplicitAny: the SDK's own type for a span of any kind.
  const watched = (span: Span<any> | null) => {
    if (!span) return invoke();
    const setError = span.setError.bind(span);
    span.setError = (error) => {
      toolRun.hasThrown = true;
      setError(error);
    };
    return invoke();
  };
  return config.tracingDisabled ? withCustomSpan(watched, { data: { name: "tool" } }) : watched(getCurrentSpan());
}

/** Guards the models that an agent in this tool inherits. One that has its own is ended after its first call. */
function guardInheritedModels(run: AgentsRun, tool: string, details: Details, place: Place): () => Promise<void> {
  const [config, record] = [Reflect.get(details, PARENT_CONFIG), Reflect.get(details, USAGE_RECORDER)];
  // The SDK records each reply's usage. One that no model of ours has seen came from a model of the agent's own.
  let unrecorded = 0;
  let charged: Promise<void> | undefined;
  const fix = "give its model by name, or run it with a wrapped runner in a tool of your own";
  const unreachable = () =>
    new LoopstopError(`guard: the model of the agent in the tool ${show(tool)} cannot be reached; ${fix}`);
  const models = guardModels(config, (target) => innerModel(target, place, () => unrecorded++));
  const recorder = (usage: { totalTokens: number }) => {
    record?.(usage);
    if (!usage.totalTokens || unrecorded-- > 0) return;
    charged = spendAt(place, usageOfCounts(run.pricer, {}, usage));
    throw unreachable();
  };
  Object.defineProperties(details, {
    [PARENT_CONFIG]: { value: { ...config, ...models } },
    [USAGE_RECORDER]: { value: recorder },
  });
  return async () => charged?.then(() => Promise.reject(unreachable()));
}
