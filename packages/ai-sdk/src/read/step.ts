import type { ModelMessage } from "ai";
import type { Turn } from "loopstop";
import { fieldsOf } from "#pricing";
import { type Part, resultsForUnrun, runsTools, turnOf } from "./turn.ts";
import type { PricedStep } from "./usage.ts";

/** The fields of a step that we read, in ai 6 and 7 alike. */
export interface Step extends PricedStep {
  readonly callId?: string;
  readonly usage?: object;
  readonly content?: readonly Part[];
  readonly text?: string;
  readonly toolCalls?: readonly object[];
  readonly toolResults?: readonly object[];
  readonly finishReason?: string;
  readonly rawFinishReason?: string | undefined;
  readonly response?: PricedStep["response"] & {
    readonly headers?: Record<string, string> | undefined;
    readonly messages?: readonly ModelMessage[];
  };
  readonly performance?: { readonly stepTimeMs: number };
}

/** For a step that was stored without its `content`. */
function contentOf({ text = "", toolCalls = [], toolResults = [] }: Step): Part[] {
  const typed = (type: string) => (part: object) => ({ ...part, type });
  return [{ type: "text", text }, ...toolCalls.map(typed("tool-call")), ...toolResults.map(typed("tool-result"))];
}

/** All of a step's turn but its usage. */
export function turnOfStep(step: Step): Turn {
  const finish = { unified: step.finishReason, raw: step.rawFinishReason };
  const turn = turnOf(step.content ?? contentOf(step), finish, step.response?.headers);
  // A tool's `toModelOutput` may have made an image of its result, or left most of it out.
  const results = step.response?.messages?.at(-1);
  if (results?.role === "tool") turn.shown = results.content.map((part) => fieldsOf(fieldsOf(part).output).value);
  return turn;
}

/** Whether the step is what the SDK makes of a stream that broke off. */
export function isBroken({ finishReason, rawFinishReason, usage }: Step): boolean {
  const isCut =
    finishReason === "error" || finishReason === "interrupted" || (finishReason === "other" && !rawFinishReason);
  return isCut && !Reflect.get(usage ?? {}, "outputTokens");
}

/** Whether the SDK's loop ends on this step whatever `stopWhen` would say: it has no call, or one without a result. */
export function endsLoop(step: Step, isClientTool: (name: string) => boolean): boolean {
  if (!runsTools(step.finishReason) && resultsForUnrun(step).length) return true;
  const calls = turnOfStep(step).toolCalls ?? [];
  const pending = calls.filter(({ status }) => status === "pending");
  if (!pending.length) return calls.every(({ providerRun }) => providerRun);
  const requests = step.content?.filter(({ type }) => type === "tool-approval-request").length ?? 0;
  const responses = step.content?.filter(({ type }) => type === "tool-approval-response").length ?? 0;
  return requests > responses || pending.some(({ name, providerRun }) => !providerRun && isClientTool(name));
}
