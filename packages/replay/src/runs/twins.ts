import type { Counts } from "#pricing";
import { type CallFacts, joinCalls, type Span } from "../formats/span.ts";
import { covers, endOf, type Times } from "./times.ts";

// A framework's instrumentation and the client's own may each report a call, in spans that do not know of each other.

/** How far apart the starts, and the ends, of two spans may be when little but their times shows them to be one call. */
const CLOSE_MS = 100;

/** How many calls on either side of one may be its twin. */
export const NEARBY = 128;

export const distance = (a: Times, b: Times): number =>
  Math.max(Math.abs(a.start - b.start), Math.abs(endOf(a) - endOf(b)));

const agree = (a: string | undefined, b: string | undefined) => !a || !b || a.includes(b) || b.includes(a);

/** LangChain makes an id up where the provider gives none. */
const isProviders = (id: string | undefined) => id !== undefined && !/^(lc_)?run-/.test(id);

const hasUsage = ({ counts, usage }: CallFacts) => Boolean(counts?.input || counts?.output || usage);

/** One instrumentation counts the cache into the input, and another does not. */
const inputsOf = ({ input = 0, cacheRead = 0, cacheWrite = 0 }: Counts) => [input, input - cacheRead - cacheWrite];

function haveSameCounts({ counts: a }: CallFacts, { counts: b }: CallFacts): boolean {
  if (!a?.input || !b?.input || a.output !== b.output) return false;
  return inputsOf(a).some((input) => inputsOf(b).includes(input));
}

/** Two instrumentations name their spans differently, and neither reports a call twice. */
export const mayBeTwins = (a: Span, b: Times & Pick<Span, "name">): boolean =>
  a.name !== b.name && !a.alsoNamed?.includes(b.name) && (covers(a, b) || covers(b, a));

export function areTwins(a: Span, b: Span): boolean {
  const [first, second] = [a.call, b.call];
  if (!mayBeTwins(a, b) || !first || !second || a.kind !== b.kind || b.alsoNamed?.includes(a.name)) return false;
  if (isProviders(first.responseId) && isProviders(second.responseId)) return first.responseId === second.responseId;
  const [asked, other] = [first.asked?.[0], second.asked?.[0]];
  if (!agree(first.model, second.model) || (asked && other && asked.name !== other.name)) return false;
  if (hasUsage(first) === hasUsage(second)) return haveSameCounts(first, second);
  return first.model !== undefined && first.model === second.model && distance(a, b) <= CLOSE_MS;
}

/** Gives `span` what only its twin knows. */
export function absorb(span: Span, twin: Span): void {
  const isTwinFuller = span.call?.isPartial && !twin.call?.isPartial;
  const hasNoCache = [span, twin].some(({ call }) => call?.counts?.cacheRead === 0);
  span.call = isTwinFuller ? joinCalls(twin.call, span.call) : joinCalls(span.call, twin.call);
  if (hasNoCache && span.call?.counts) span.call.counts.cacheRead ??= 0;
  span.alsoNamed = [...(span.alsoNamed ?? []), twin.name, ...(twin.alsoNamed ?? [])];
}
