import {
  type CallSize,
  HistoryReader,
  inputSettings,
  isObject,
  limitIn,
  minOutputOf,
  partsOf,
  reasoningSentBack,
  repliesIn,
  splitSystem,
  textOf,
  tokensIn,
  unlimitedThinking,
} from "#core";
import { type Model, mark, type PromptMessage, readMessage } from "./message-parts.ts";

/** What `doGenerate` and `doStream` get, in ai 6 and 7. */
export interface CallOptions {
  prompt: readonly PromptMessage[];
  tools?: readonly unknown[];
  toolChoice?: { type: string };
  responseFormat?: { type: string };
  maxOutputTokens?: number;
  reasoning?: string;
  providerOptions?: Record<string, unknown>;
}

/** The share of a model's largest output that ai 7 makes the thinking budget, for each `reasoning`. */
const THINKING_SHARE: Record<string, number> = {
  minimal: 0.02,
  low: 0.1,
  medium: 0.3,
  high: 0.6,
  xhigh: 0.9,
  max: 0.95,
};
/** Claude 4.6 and later think inside the output limit. Earlier ones get a budget, and write 64,000 tokens at most. */
const THINKS_IN_LIMIT = /claude-[a-z]+-(4[-.][6-9]|[5-9])\b/;
const LEAST_THINKING = 1024;

/** The size of the call that `model` is about to get. Lower it by setting `maxOutputTokens`. */
export function sizeOfCall(model: Model, options: CallOptions, reader = new HistoryReader()): CallSize {
  // A client reads the options under its own name, which the user can choose; so all of them count.
  const settings = Object.values(options.providerOptions ?? {}).filter(isObject);
  const most = (read: (one: Record<string, unknown>) => number | undefined) =>
    Math.max(0, ...settings.map((one) => read(one) ?? 0));

  // A limit among the provider's options wins over `maxOutputTokens`, so it cannot be lowered.
  const fixedLimit = most(limitIn);
  const limit = Math.max(fixedLimit, options.maxOutputTokens ?? 0);
  const outputLimit = dropsLimit(model, settings, options.reasoning) ? undefined : tokensIn(limit);
  const extraOutput =
    unlimitedThinking(model.modelId) || most(thinkingBudget) || budgetForReasoning(model, options.reasoning);

  const { prompt, tools = [], toolChoice, responseFormat } = options;
  const schemas = responseFormat?.type === "json" ? [...tools, responseFormat] : tools;
  const instructions = settings.flatMap((one) => partsOf(one.instructions));
  const context = settings.find((one) => one.reasoningContext)?.reasoningContext;
  const lastOf = (role: string) => prompt.findLastIndex((message) => message.role === role);
  const sentBack = reasoningSentBack(model.modelId, context, lastOf, limit && limit + most(thinkingBudget));
  const name = `${model.provider}/${model.modelId}`;
  const all = reader.read(prompt, { context: name, mark, sentBack, read: (message) => readMessage(message, model) });
  const { system, messages } = splitSystem(prompt, ({ role }) => role === "system", all);
  if (instructions.length) system.push({ parts: instructions });

  return {
    prompt: {
      model: name,
      // A model in middleware is a plain object, and may send another prompt than its client would.
      settings:
        [{ reasoning: options.reasoning }, ...settings].map(inputSettings).join("") +
        (model.constructor === Object ? " wrapped" : ""),
      tools: schemas.map(textOf),
      toolChoice: toolChoice?.type ?? "auto",
      system,
      messages,
    },
    outputLimit,
    extraOutput,
    // OpenAI's Responses API refuses a limit under 16.
    minOutput: Math.max(fixedLimit, most(minOutputOf), model.provider.endsWith(".responses") ? 16 : 0),
    replies: most(repliesIn) || 1,
  };
}

/** The clients for Anthropic and Bedrock add this to `maxOutputTokens`. */
function thinkingBudget(settings: Record<string, unknown>): number | undefined {
  const thinking = settings.thinking ?? settings.reasoningConfig;
  if (!isObject(thinking) || thinking.type === "disabled") return undefined;
  return tokensIn(thinking.budgetTokens, thinking.type === "enabled" && LEAST_THINKING);
}

function budgetForReasoning({ provider, modelId }: Model, reasoning = ""): number {
  const share = THINKING_SHARE[reasoning];
  if (!share || !/anthropic|claude/.test(provider + modelId) || THINKS_IN_LIMIT.test(modelId)) return 0;
  return Math.round(64_000 * share);
}

/** Bedrock's client sends no limit to a Nova model that reasons at high effort. */
function dropsLimit({ modelId }: Model, settings: Record<string, unknown>[], reasoning: string | undefined): boolean {
  const efforts = settings.map(({ reasoningConfig: config }) => isObject(config) && config.maxReasoningEffort);
  return modelId.includes("amazon.nova") && [reasoning, ...efforts].some((effort) => /high|max/.test(textOf(effort)));
}
