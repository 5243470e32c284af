import type { AIMessage } from "@langchain/core/messages";
import type { LLMResult } from "@langchain/core/outputs";
import type { Usage } from "loopstop";
import { type Counts, type Fields, fieldsOf, itemsOf, nameOf, numberOf, type Pricer, type ServerCall } from "#pricing";
import { once, singleCacheRead, singleUsage } from "./usage-chunks.ts";
import type { ModelHint } from "./usage-hint.ts";

export const free = (): Usage => ({ inputTokens: 0, outputTokens: 0, costUsd: 0 });

/** Models without `usage_metadata` report `tokenUsage`. `estimatedTokenUsage` is a guess, and is never read. */
function countsOf(usage: Fields, tokenUsage: Fields): Counts {
  const ofInput = fieldsOf(usage.input_token_details);
  const ofOutput = fieldsOf(usage.output_token_details);
  return {
    input: numberOf(usage.input_tokens ?? tokenUsage.promptTokens),
    output: numberOf(usage.output_tokens ?? tokenUsage.completionTokens),
    total: numberOf(usage.total_tokens ?? tokenUsage.totalTokens),
    reasoning: numberOf(ofOutput.reasoning),
    cacheRead: numberOf(ofInput.cache_read),
    cacheWrite: numberOf(ofInput.cache_creation),
    inputAudio: numberOf(ofInput.audio),
    outputAudio: numberOf(ofOutput.audio),
    outputImage: numberOf(ofOutput.image),
  };
}

/** LangChain's cache hands back the first reply with its counts zeroed, and the rest of its metadata as it was. */
function isCacheHit(counts: Counts, metadata: Fields): boolean {
  if (counts.input !== 0 || counts.output !== 0 || counts.total !== 0) return false;
  const first = { ...fieldsOf(metadata.tokenUsage), ...fieldsOf(metadata.usage) };
  return Boolean(numberOf(first.promptTokens ?? first.prompt_tokens ?? first.input_tokens));
}

function serverCallsIn({ content, additional_kwargs }: Fields): ServerCall[] {
  const outputs = itemsOf(fieldsOf(additional_kwargs).tool_outputs);
  if (outputs.length) return outputs.map(({ id, type, action }) => ({ id, name: type, action }));
  return itemsOf(content)
    .filter(({ type }) => type === "server_tool_call" || type === "server_tool_use")
    .map(({ id, name, args }) => ({ id, name, action: fieldsOf(args).action }));
}

const isImage = ({ type, inlineData }: Fields) =>
  type === "image" || Boolean(nameOf(fieldsOf(inlineData).mimeType)?.startsWith("image/"));

/** @langchain/google-genai drops the output's split by medium. An image is nearly all of a reply's tokens. */
function ofGoogleGenAi(counts: Counts, content: unknown): Counts {
  return { ...singleCacheRead(counts), outputImage: itemsOf(content).some(isImage) ? counts.output : undefined };
}

/** `beside` is what a callback is told with the message. Streams do not always copy it into the message. */
function price(pricer: Pricer, message: Fields, hint: ModelHint | undefined, beside?: Fields): Usage {
  const metadata = { ...beside, ...fieldsOf(message.response_metadata) };
  const counts = countsOf(fieldsOf(message.usage_metadata), fieldsOf(metadata.tokenUsage));
  if (isCacheHit(counts, metadata)) return free();
  // That client names itself only in streams.
  const isGenAi = metadata.model_provider ? metadata.model_provider === "google-genai" : "finishReason" in metadata;
  const extra = fieldsOf(message.additional_kwargs);
  return pricer.usage({
    model: { ...hint, provider: hint?.provider ?? nameOf(metadata.model_provider) },
    servedId: once(metadata.model_name ?? metadata.model ?? metadata.modelVersion ?? extra.model),
    body: {
      ...metadata,
      usage: singleUsage(metadata.usage ?? fieldsOf(metadata.metadata).usage, counts),
      // @langchain/google keeps a copy of LangChain's counts under the name of Google's.
      usageMetadata: undefined,
      service_tier: once(metadata.service_tier ?? metadata.serviceTier),
      stop_details: metadata.stop_details ?? extra.stop_details,
      content: message.content,
      groundingMetadata: metadata.groundingMetadata ?? extra.groundingMetadata,
    },
    counts: isGenAi ? ofGoogleGenAi(counts, message.content) : counts,
    serverCalls: serverCallsIn(message),
    takesModel: !hint,
  });
}

/** There is no `hint` where only the option `model` could give one, and the user has not set it. */
export function usageOfMessage(pricer: Pricer, message: AIMessage, hint?: ModelHint): Usage {
  return price(pricer, fieldsOf(message), hint);
}

/** From the arguments of `handleLLMEnd`. Each of a call's choices carries the whole call's usage. */
export function usageOfResult(
  pricer: Pricer,
  result: LLMResult,
  hint: ModelHint,
  extraParams?: Record<string, unknown>,
): Usage {
  if (extraParams?.cached) return free();
  const { message, generationInfo } = fieldsOf(result.generations[0]?.[0]);
  return price(pricer, fieldsOf(message), hint, { ...fieldsOf(result.llmOutput), ...fieldsOf(generationInfo) });
}

/** From a response of the Completions API that a text LLM has dropped. Nothing if it is none, or has no usage. */
export function usageOfCompletion(pricer: Pricer, response: unknown, hint: ModelHint): Usage | undefined {
  const { prompt_tokens: promptTokens, completion_tokens: completionTokens = 0 } = fieldsOf(fieldsOf(response).usage);
  return promptTokens ? price(pricer, {}, hint, { tokenUsage: { promptTokens, completionTokens } }) : undefined;
}
