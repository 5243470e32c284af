import type { wrapLanguageModel } from "ai";

// A language model as the SDK calls it, in ai 6 and 7 alike.

export type Model = ReturnType<typeof wrapLanguageModel>;
export type Params = Parameters<Model["doGenerate"]>[0];
export type Reply = Awaited<ReturnType<Model["doGenerate"]>>;
export type Opened = Awaited<ReturnType<Model["doStream"]>>;
export type StreamPart = Opened["stream"] extends ReadableStream<infer Part> ? Part : never;
export type Finish = Extract<StreamPart, { type: "finish" }>;

const NO_USAGE: Reply["usage"] = {
  inputTokens: { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0 },
  outputTokens: { total: 0, text: 0, reasoning: 0 },
};

/** A reply with nothing in it is the one way to end the SDK's loop without a call or an error. */
export function noReply(): Reply {
  return { content: [], finishReason: { unified: "other", raw: undefined }, usage: NO_USAGE, warnings: [] };
}

export function noFinish(): Finish {
  const { usage, finishReason } = noReply();
  return { type: "finish", usage, finishReason };
}

function addCounts<T extends Record<string, number | undefined>>(a: T, b: T): T {
  const sums = Object.entries(b).map(([key, n]) => [key, n === undefined ? a[key] : n + (a[key] ?? 0)]);
  return Object.fromEntries(sums);
}

/** The usage of a step that took two calls. */
export function addUsage(a: Reply["usage"], b: Reply["usage"]): Reply["usage"] {
  if (a === NO_USAGE) return b;
  return {
    inputTokens: addCounts(a.inputTokens, b.inputTokens),
    outputTokens: addCounts(a.outputTokens, b.outputTokens),
  };
}
