import { jsonInProse, type Span } from "./json-in-prose.ts";

/** A stretch of a reply that may be its answer. */
export interface Candidate {
  /** Whether it stands beside other text, with no fence to say that it is the answer. */
  inProse: boolean;
  length: number;
  value?: unknown;
  /** In place of a value, if it is cut off or not valid: the text around the first mistake. */
  flaw?: string;
}

/** The first and last character of a JSON text. A parse that throws costs a hundred times this test. */
const JSON_ENDS = /^(\{\}|\[\]|""|[\d-]\d|te|fe|nl)$/;
const LINE_FENCE = /^[ \t]*(?:`{3,}|~{3})[^\r\n`]*$/gm;
const INLINE_FENCE = /`{3,}(?:json\w*)?/gi;

/** What prose has too: `[1, 2]` may be a citation. */
const SLIGHT = /^(?:\[[\d\s,]*\]|\{\s*\})$/;
/** What prose has more often than not: `[3]`, the `[ ]` of a checklist, the `{}` of a template. */
const MARK = /^.[\d\s]*.$/;
const FLAW_CONTEXT = 30;

function parse(json: string, inProse: boolean): Candidate | undefined {
  if (!JSON_ENDS.test(`${json[0]}${json.at(-1)}`)) return undefined;
  try {
    return { inProse, length: json.length, value: JSON.parse(json) };
  } catch {
    return undefined;
  }
}

function* fenced(reply: string, fence: RegExp, spans: readonly Span[]): Generator<string> {
  let start: number | undefined;
  let inBlock = false;
  let next = 0;
  // Every stretch after a fence is tried, so a stray fence cannot put the later ones out of step.
  function* upTo(end: number) {
    const text = start === undefined ? "" : reply.slice(start, end).trim();
    if (text && (inBlock || !SLIGHT.test(text))) yield text;
  }
  for (const { 0: marks, index } of reply.matchAll(fence)) {
    while ((spans[next]?.end ?? Infinity) <= index) next++;
    const span = spans[next];
    // Backticks within JSON are in one of its strings.
    if (span && span.start < index && index < (span.flaw ?? span.end)) continue;
    yield* upTo(index);
    start = index + marks.length;
    inBlock = !inBlock;
  }
  yield* upTo(reply.length);
}

function isAloneOnLine(reply: string, { start, end }: Span): boolean {
  const [before, after] = [/(?<=^[ \t]*)/my, /[ \t]*$/my];
  before.lastIndex = start;
  after.lastIndex = end;
  return before.test(reply) && after.test(reply);
}

/** Leaves out what is likelier a part of the prose. A slight value counts only as the longest of its kind. */
function plausible(reply: string, spans: readonly Span[]): Span[] {
  const solid: Span[] = [];
  const slight = new Map<string, Span>();
  for (const span of spans) {
    const text = reply.slice(span.start, span.end);
    const bracket = text.charAt(0);
    const isIndex = bracket === "[" && /[\w\])]/.test(reply.charAt(span.start - 1));
    if (isIndex) continue;
    const longest = slight.get(bracket);
    if (span.flaw !== undefined || !SLIGHT.test(text)) solid.push(span);
    else if (longest && longest.end - longest.start >= text.length) continue;
    else if (!MARK.test(text) || isAloneOnLine(reply, span)) slight.set(bracket, span);
  }
  for (const { start } of solid) slight.delete(reply.charAt(start));
  return [...solid, ...slight.values()];
}

/** The JSON in a reply, in linear time: all of it, or else each fenced block and then what stands in the prose. */
export function* jsonInReply(reply: string): Generator<Candidate> {
  const whole = parse(reply.trim(), false);
  if (whole) return yield whole;

  const tried = new Set<string>();
  function* once(json: string, inProse: boolean) {
    const candidate = tried.has(json) ? undefined : parse(json, inProse);
    tried.add(json);
    if (candidate) yield candidate;
  }
  // A fence on a line of its own first. JSON has no line breaks in its strings, so backticks in them do not mislead.
  for (const json of fenced(reply, LINE_FENCE, [])) yield* once(json, false);
  const spans = jsonInProse(reply);
  for (const json of fenced(reply, INLINE_FENCE, spans)) yield* once(json, false);
  for (const { start, end, flaw } of plausible(reply, spans)) {
    if (flaw === undefined) yield* once(reply.slice(start, end), true);
    else {
      const around = reply.slice(Math.max(start, flaw - FLAW_CONTEXT), flaw + FLAW_CONTEXT);
      yield { inProse: true, length: end - start, flaw: around };
    }
  }
}
