import { type Body, type Format, type Served, textEvents } from "./format.ts";

const STATUSES: Record<number, string> = { 400: "INVALID_ARGUMENT", 429: "RESOURCE_EXHAUSTED", 503: "UNAVAILABLE" };

const errorOf = (code: number, message: string) => ({ error: { code, message, status: STATUSES[code] ?? "INTERNAL" } });
const thoughtsOf = ({ thinking }: Served) => (thinking ? [{ text: thinking, thought: true }] : []);
const callsOf = ({ calls }: Served) =>
  calls.map(({ name, args }) => ({ functionCall: { name, args: JSON.parse(args) } }));

function chunkOf({ id, model, cutShort, usage }: Served, parts: object[], isLast = false): object {
  const finishReason = isLast ? (cutShort ? "MAX_TOKENS" : "STOP") : undefined;
  const usageMetadata = usage && {
    promptTokenCount: usage.input,
    cachedContentTokenCount: usage.cacheRead,
    candidatesTokenCount: usage.output,
    totalTokenCount: usage.input + usage.output,
  };
  return {
    candidates: [{ index: 0, content: { role: "model", parts }, finishReason }],
    ...(isLast && { usageMetadata }),
    modelVersion: model,
    responseId: id,
  };
}

/** Gemini's API. A result answers a call by the tool's name. */
export const google: Format = {
  billsOn: true,
  settings: ({ tools, toolConfig, generationConfig }, path) => ({
    model: /models\/([^:]+):/.exec(path)?.[1] ?? "",
    streamed: path.endsWith(":streamGenerateContent"),
    toolsAllowed: Boolean(tools?.length) && toolConfig?.functionCallingConfig?.mode !== "NONE",
    outputLimit: generationConfig?.maxOutputTokens,
  }),
  history: (body) =>
    body.contents.map(({ role, parts }: Body) => {
      const names = (key: string): string[] => parts.flatMap((part: Body) => part[key]?.name ?? []);
      const answers = names("functionResponse");
      const ours = answers.length ? "tool" : role === "model" ? "assistant" : role;
      return { role: ours, content: parts, calls: names("functionCall"), answers };
    }),
  tooLong: (tokens, window) =>
    `The input token count (${tokens}) exceeds the maximum number of tokens allowed (${window}).`,
  failure: (status, message) => ({ body: errorOf(status, message) }),
  whole: (reply) =>
    chunkOf(reply, [...thoughtsOf(reply), ...(reply.text ? [{ text: reply.text }] : []), ...callsOf(reply)], true),
  events: (reply) => [
    ...thoughtsOf(reply).map((part) => chunkOf(reply, [part])),
    ...(reply.text ? textEvents(reply, (text) => chunkOf(reply, [{ text }])) : []),
    chunkOf(reply, reply.calls.length ? callsOf(reply) : [{ text: "" }], true),
  ],
  overloaded: errorOf(503, "Overloaded"),
};
