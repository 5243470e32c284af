import type { Serialized } from "@langchain/core/load/serializable";
import type { BaseMessage } from "@langchain/core/messages";
import { convertToOpenAITool, isLangChainTool } from "@langchain/core/utils/function_calling";
import { toJsonSchema } from "@langchain/core/utils/json_schema";
import { isSerializableSchema } from "@langchain/core/utils/standard_schema";
import { isInteropZodSchema } from "@langchain/core/utils/types";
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
import { type Fields, fieldsOf } from "#pricing";
import { mark, readMessage } from "./message-parts.ts";
import { type ClientCall, callOf, copyWithLimit, resolveModel } from "./request-model.ts";

/** The part of a `wrapModelCall` request that decides a call's size. */
export interface SizedRequest {
  model: unknown;
  messages: BaseMessage[];
  systemMessage?: BaseMessage;
  tools?: readonly unknown[];
  toolChoice?: unknown;
  responseFormat?: unknown;
  modelSettings?: Fields;
  runtime?: { configurable?: Fields };
}

/** The size of a call, from the arguments of `handleChatModelStart`. */
export function sizeOfStart(
  messages: BaseMessage[],
  llm: Serialized,
  extraParams?: Fields,
  metadata?: Fields,
  reader = new HistoryReader(),
): CallSize {
  const params = fieldsOf(extraParams?.invocation_params);
  return sizeOf(messages, reader, {
    params,
    options: fieldsOf(extraParams?.options),
    about: fieldsOf(metadata),
    client: textOf(llm.id.at(-1)),
  });
}

/** The size of the call that `createAgent` makes for a `wrapModelCall` request. */
export async function sizeOfRequest(request: SizedRequest, reader = new HistoryReader()): Promise<CallSize> {
  const { systemMessage, messages, tools = [], toolChoice, responseFormat } = request;
  const call = callOf(await resolveModel(request), request.modelSettings);
  const options = { ...call.options, tools: [...tools, responseFormat].flat(), tool_choice: toolChoice };
  return sizeOf(systemMessage?.text ? [systemMessage, ...messages] : messages, reader, { ...call, options });
}

/** The call options by which some clients take a limit. */
const LIMIT_OPTIONS = ["maxOutputTokens", "maxTokens", "max_completion_tokens"];

/**
 * A request whose call has this output limit, or undefined if the client does not confirm that it would send it.
 * The model, which other runs share, is left as it is.
 */
export async function withOutputLimit<R extends SizedRequest>(request: R, tokens: number): Promise<R | undefined> {
  const { model, modelSettings } = { ...request, model: await resolveModel(request) };
  const confirms = ({ params }: ClientCall) => limitOf(params) === tokens;
  for (const key of LIMIT_OPTIONS) {
    const lowered = { ...modelSettings, [key]: tokens };
    if (confirms(callOf(model, lowered))) return { ...request, modelSettings: lowered };
  }
  const copy = copyWithLimit(model, tokens);
  return confirms(callOf(copy, modelSettings)) ? { ...request, model: copy } : undefined;
}

/** Where Google, Bedrock and Ollama keep the settings that others have at the top. */
function settingsOf(params: Fields): Fields {
  return Object.assign({}, params, params.generationConfig, params.inferenceConfig, params.options);
}

const limitOf = (params: Fields) => limitIn(settingsOf(params));

function sizeOf(
  messages: BaseMessage[],
  reader: HistoryReader,
  { params, options, about, client }: ClientCall,
): CallSize {
  const settings = settingsOf(params);
  const model = `${textOf(about.ls_provider ?? client)}/${textOf(about.ls_model_name ?? params.model)}`;
  const read = (message: BaseMessage) => readMessage(message, client);
  const outputLimit = limitOf(params) ?? tokensIn(about.ls_max_tokens);
  const lastOf = (role: string) => messages.findLastIndex(({ type }) => type === (role === "user" ? "human" : "ai"));
  const sentBack = reasoningSentBack(model, fieldsOf(params.reasoning).context, lastOf, outputLimit);
  const all = reader.read(messages, { context: client, read, mark, sentBack });
  const { system, ...history } = splitSystem(messages, ({ type }) => type === "system", all);
  if (params.instructions) system.push({ parts: partsOf(params.instructions) });
  const schemas = [
    params.tools ?? options.tools,
    params.functions,
    params.response_format ?? fieldsOf(params.text).format ?? fieldsOf(params.output_config).format,
    settings.responseSchema ?? settings.responseJsonSchema,
  ];
  return {
    prompt: {
      model,
      settings: inputSettings(settings),
      tools: schemas.flat().filter(Boolean).map(schemaText),
      toolChoice: textOf(options.tool_choice ?? "auto"),
      system,
      ...history,
    },
    outputLimit,
    // Unlike the AI SDK's, these clients add no thinking budget to the limit.
    extraOutput: unlimitedThinking(model),
    minOutput: Math.max(
      minOutputOf(settings),
      minOutputOf(params.additionalModelRequestFields),
      // OpenAI's Responses API refuses a limit under 16.
      "max_output_tokens" in params ? 16 : 0,
    ),
    replies: repliesIn(settings),
  };
}

/** A tool, a schema, or one of `createAgent`'s strategies for structured output, as JSON. */
function schemaText(value: unknown): string {
  try {
    if (isInteropZodSchema(value) || isSerializableSchema(value)) return textOf(toJsonSchema(value));
    if (isLangChainTool(value)) return textOf(convertToOpenAITool(value));
  } catch {
    // A schema that has no JSON form fails the call itself, with the client's own message.
  }
  return textOf(isObject(value) && "schema" in value ? (value.tool ?? value) : value);
}
