import type { Body, Format } from "./format.ts";
import { chunkOf, contentChunks, finishOf, openAiChat, usageOf } from "./openai-chat.ts";

const isBlank = (content: Body): boolean =>
  Array.isArray(content) ? content.every((part) => part.type === "text" && isBlank(part.text)) : !content?.trim();

/** Chat Completions, with a stricter order of roles. */
export const mistral: Format = {
  ...openAiChat,
  billsOn: true,
  complaint({ messages }) {
    for (const [place, { role, content, tool_calls }] of messages.entries()) {
      if (role === "user" && messages[place - 1]?.role === "tool") return "Unexpected role 'user' after role 'tool'";
      if (role === "assistant" && isBlank(content) && !tool_calls?.length) {
        return "Assistant message must have either content or tool_calls, but not none.";
      }
    }
    return undefined;
  },
  tooLong: (tokens, window) =>
    `Prompt contains ${tokens} tokens, too large for model with ${window} maximum context length`,
  failure: (status, message) => ({
    body: { object: "error", message, type: "invalid_request_error", param: null, code: `${status}` },
  }),
  events: (reply) => [
    ...contentChunks(reply),
    { ...chunkOf(reply, { content: "" }, finishOf(reply)), usage: usageOf(reply) },
  ],
};
