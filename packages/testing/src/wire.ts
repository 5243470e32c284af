// Requests and replies in each provider's format, as far as a scripted model needs them.

import { anthropic } from "./wire/anthropic.ts";
import { bedrock } from "./wire/bedrock.ts";
import type { Format } from "./wire/format.ts";
import { google } from "./wire/google.ts";
import { mistral } from "./wire/mistral.ts";
import { openAiChat } from "./wire/openai-chat.ts";
import { openAiResponses } from "./wire/openai-responses.ts";

export * from "./wire/format.ts";

export function formatOf(path: string, host = ""): Format {
  if (path.endsWith("/responses")) return openAiResponses;
  if (path.endsWith("/messages")) return anthropic;
  if (/\/converse(-stream)?$/.test(path)) return bedrock;
  if (/generateContent$/i.test(path)) return google;
  return host.includes("mistral") ? mistral : openAiChat;
}
