import type { Counts, Fields } from "#pricing";

/**
 * From the vaguest to the surest: Langfuse takes any span that names a model for a call, even an agent's.
 *
 * - `loop` is a call of the AI SDK, and `step` one of its steps. Another inside either is no part of its turns.
 * - `flat_tool` is a tool whose inner spans are recorded beside it.
 * - `hook` is a part of LangChain's middleware, whose calls are no turns.
 * - `group` is any other part of an agent, and `other` is no part of one, such as an HTTP request.
 * - `node` is a group that returned a model's reply. That call has a span of its own.
 * - `function` is a tool if a reply asks for one of its name.
 * - `part` is the rest of a span whose kind is told in another record.
 */
export const KINDS = [
  "part",
  "other",
  "function",
  "group",
  "node",
  "model",
  "embedding",
  "tool",
  "flat_tool",
  "agent",
  "loop",
  "step",
  "hook",
] as const;

export type Kind = (typeof KINDS)[number];

/** A span's or a tool call's id, or a number that stands for it. */
export type Id = string | number;

/** A tool call as the reply has it. */
export interface Asked {
  id: Id | undefined;
  /** Empty if it was lost. */
  name: string;
  input: unknown;
  providerRun?: boolean;
}

/** What a span says of a model call. */
export interface CallFacts {
  model?: string | undefined;
  servedId?: string | undefined;
  provider?: string | undefined;
  responseId?: string | undefined;
  tier?: string | undefined;
  counts?: Counts | undefined;
  /** The provider's own usage object, and a gateway's bill. */
  usage?: Fields | undefined;
  gateway?: unknown;
  finish?: string | undefined;
  /** Absent if the reply was not recorded. */
  text?: string | undefined;
  reasoning?: string | undefined;
  asked?: Asked[] | undefined;
  /** Whether its instrumentation may have left out cached tokens and tool calls. */
  isPartial?: boolean | undefined;
  /** Whether it is known to be the reply of LangChain's `createAgent`, and not of its middleware. */
  isAgentsReply?: boolean | undefined;
  /** As it was recorded. It is held only until `results` have been taken from it. */
  prompt?: unknown;
  /** The results at the prompt's end that may have no span. */
  results?: ToolFacts[] | undefined;
}

/** What a span says of a tool call. Content that was not recorded is absent. */
export interface ToolFacts {
  /** Empty if it was lost, and absent if the span's own name tells it. */
  name?: string | undefined;
  callId?: Id | undefined;
  input?: unknown;
  output?: unknown;
  /** Absent if nothing went wrong. */
  status?: "error" | "denied" | undefined;
}

/** What a convention's attributes say of a span. */
export interface Facts {
  kind: Kind;
  call?: CallFacts | undefined;
  tool?: ToolFacts | undefined;
  /** Present if it failed, and empty if no cause is given. */
  error?: string | undefined;
}

/** A span, an observation or a run, in any format. Times are in milliseconds since 1970, and NaN if not known. */
export interface Span extends Facts {
  id: Id;
  parent: Id | undefined;
  start: number;
  end?: number;
  name?: string | undefined;
  /** The names of the other spans that have been found to report this call. */
  alsoNamed?: (string | undefined)[];
}

/** Takes the spans of a record, and says whether the record was of its format. */
export type Reader = (record: Fields, add: (traceId: string, span: Span) => void) => boolean;

const isAbsent = (value: unknown): boolean => value === undefined || Number.isNaN(value);

/** Gives `first` what only `second` has. */
export function fill<T extends object | undefined>(first: T, second: T): T {
  if (!first || !second) return first ?? second;
  const [to, from] = [first, second] as [Record<string, unknown>, Record<string, unknown>];
  for (const key in from) if (isAbsent(to[key]) && from[key] !== undefined) to[key] = from[key];
  return first;
}

/** Two accounts of one call. Counts are never mixed, since one may include the cache and the other not. */
export function joinCalls(first: CallFacts | undefined, second: CallFacts | undefined): CallFacts | undefined {
  if (first && second && detail(second.counts) > detail(first.counts)) first.counts = second.counts;
  return fill(first, second);
}

function detail(counts: Counts | undefined): number {
  if (!counts?.input && !counts?.output) return counts?.input === undefined ? 0 : 1;
  return (
    2 + 2 * Number(Boolean(counts.input && counts.output)) + Number(Boolean(counts.cacheRead || counts.cacheWrite))
  );
}

/** Two accounts of one span. It is of the surer kind, and else the first wins where they differ. */
export function join<T extends Facts>(first: T, second: Facts | undefined): T {
  if (!second) return first;
  if (KINDS.indexOf(second.kind) > KINDS.indexOf(first.kind)) first.kind = second.kind;
  if (second.call) first.call = joinCalls(first.call, second.call);
  if (second.tool) first.tool = fill(first.tool, second.tool);
  return fill<Facts>(first, second) as T;
}
