// Each provider's real client in both frameworks, over a `fetch` of the test's. None of them retries.

import { Readable } from "node:stream";
import { createAmazonBedrock } from "@ai-sdk/amazon-bedrock";
import { createAnthropic } from "@ai-sdk/anthropic";
import { createGoogleGenerativeAI } from "@ai-sdk/google";
import { createMistral } from "@ai-sdk/mistral";
import { createOpenAI } from "@ai-sdk/openai";
import { ChatBedrockConverse } from "@langchain/aws";
import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { ChatGoogle } from "@langchain/google";
import { ChatMistralAI } from "@langchain/mistralai";
import type { LanguageModel } from "ai";
import { chatModel } from "./langchain.ts";
import type { Provider } from "./provider.ts";

type Via = Pick<Provider, "fetch">;

export interface Client {
  /** The model, unless a test names another. */
  model: string;
  aiModel(via: Via, model: string): LanguageModel;
  chatModel(via: Via, fields: { model: string; maxTokens?: number }): BaseChatModel;
}

interface AwsRequest {
  hostname: string;
  path: string;
  body: string | Uint8Array;
}

/** The AWS SDK has a transport of its own in place of `fetch`. */
function awsHandler({ fetch }: Via) {
  return {
    async handle({ hostname, path, body }: AwsRequest, { abortSignal }: { abortSignal?: AbortSignal } = {}) {
      const init = {
        method: "POST",
        body: typeof body === "string" ? body : new TextDecoder().decode(body),
        signal: abortSignal,
      };
      const reply = await fetch(`https://${hostname}${path}`, init);
      const headers = Object.fromEntries(reply.headers);
      return { response: { statusCode: reply.status, headers, body: Readable.from(reply.body ?? []) } };
    },
  };
}

const apiKey = "test";
const region = "us-east-1";

export const CLIENTS = {
  Anthropic: {
    model: "claude-sonnet-5-5",
    aiModel: ({ fetch }, model) => createAnthropic({ apiKey, fetch })(model),
    chatModel: (via, fields) => chatModel(via, { client: "anthropic", ...fields }),
  },
  Bedrock: {
    model: "us.anthropic.claude-sonnet-5-5",
    aiModel: ({ fetch }, model) => createAmazonBedrock({ apiKey, region, fetch })(model),
    chatModel: (via, fields) =>
      new ChatBedrockConverse({
        ...fields,
        region,
        credentials: { accessKeyId: apiKey, secretAccessKey: apiKey },
        clientOptions: { requestHandler: awsHandler(via), maxAttempts: 1, defaultsMode: "standard" },
      }),
  },
  Google: {
    model: "gemini-2.5-flash",
    aiModel: ({ fetch }, model) => createGoogleGenerativeAI({ apiKey, fetch })(model),
    chatModel: ({ fetch }, { model, maxTokens }) =>
      new ChatGoogle({
        model,
        maxOutputTokens: maxTokens,
        maxRetries: 0,
        apiClient: { fetch, hasApiKey: () => true, getProjectId: async () => "test" },
      }),
  },
  Mistral: {
    model: "mistral-large-latest",
    aiModel: ({ fetch }, model) => createMistral({ apiKey, fetch })(model),
    chatModel: ({ fetch }, fields) =>
      new ChatMistralAI({ ...fields, apiKey, maxRetries: 0, httpClient: { request: fetch } as never }),
  },
  "OpenAI Chat": {
    model: "gpt-4o",
    aiModel: ({ fetch }, model) => createOpenAI({ apiKey, fetch }).chat(model),
    chatModel,
  },
  "OpenAI Responses": {
    model: "gpt-5",
    aiModel: ({ fetch }, model) => createOpenAI({ apiKey, fetch }).responses(model),
    chatModel: (via, fields) => chatModel(via, { client: "responses", ...fields }),
  },
} satisfies Record<string, Client>;

/** Sonnet 4.5's rates, in dollars per million tokens. */
export const RATES = { input: 3, output: 15, cacheRead: 0.3, cacheWrite: 3.75 };

/** Every client's model at those rates, so that no test depends on the catalogue. */
export const SAME_PRICES = Object.fromEntries(Object.values(CLIENTS).map(({ model }) => [model, RATES]));

/** A provider's own bill at those rates. */
export function billedUsd({ bill }: Provider): number {
  const costs = Object.values(bill).map(
    ({ input, output, cacheRead }) =>
      (input - cacheRead) * RATES.input + cacheRead * RATES.cacheRead + output * RATES.output,
  );
  return costs.reduce((sum, cost) => sum + cost, 0) / 1e6;
}
