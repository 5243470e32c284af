export interface ScriptedCall {
  id: string;
  name: string;
  /** JSON text, which may be malformed. */
  args: string;
}

/** `input` includes `cacheRead`, and `output` includes thinking. */
export interface Tokens {
  input: number;
  output: number;
  cacheRead?: number;
}

export interface Served {
  id: string;
  model: string;
  /** The request that this answers. */
  body: Body;
  thinking: string;
  text: string;
  calls: ScriptedCall[];
  cutShort: boolean;
  paused: boolean;
  usage: Tokens | undefined;
  /** The words of the text that a stream sends before its fault. */
  afterWords: number | undefined;
}

/** One entry of a history: the calls that it makes and those that it answers. */
export interface Entry {
  role: string;
  content: unknown;
  calls: string[];
  answers: string[];
}

// biome-ignore lint/suspicious/noExplicitAny: a request body is whatever JSON the client sent.
export type Body = any;

export interface Settings {
  model: string;
  streamed: boolean;
  toolsAllowed: boolean;
  outputLimit: number | undefined;
}

export interface Format {
  /** Whether the provider goes on generating, and billing, once the reader of a stream has gone. */
  billsOn: boolean;
  settings(body: Body, path: string): Settings;
  history(body: Body): Entry[];
  /** What this provider alone would refuse the request for. */
  complaint?(body: Body, model: string): string | undefined;
  /** Its words for a prompt that is larger than the context window. */
  tooLong(tokens: number, window: number): string;
  failure(status: number, message: string): { body: object; headers?: Record<string, string> };
  whole(reply: Served): object;
  events(reply: Served): object[];
  /** The event that says, inside a stream, that the provider is overloaded. */
  overloaded: object;
  /** How events travel, if not as server-sent events. */
  framing?: { contentType: string; frame(event: Body): Uint8Array };
}

/** Stands among a stream's events where its fault comes. */
export const FAULT = {};

export const wordsOf = (text: string): string[] => text.match(/\s*\S+/g) ?? [];

/** The events that carry a reply's text: one, or one for each word if a fault is to come among them. */
export function textEvents({ text, afterWords }: Served, event: (text: string) => object): object[] {
  if (afterWords === undefined) return [event(text)];
  const events = wordsOf(text).map(event);
  return [...events.slice(0, afterWords), FAULT, ...events.slice(afterWords)];
}

/** The settings of the APIs that have them at the top of the body. */
export function topSettings(body: Body): Settings {
  return {
    model: body.model,
    streamed: Boolean(body.stream),
    toolsAllowed: Boolean(body.tools?.length) && (body.tool_choice?.type ?? body.tool_choice) !== "none",
    outputLimit: body.max_completion_tokens ?? body.max_tokens ?? body.max_output_tokens,
  };
}
