/** A recursive schema follows the reply's nesting on the call stack. */
export const MAX_REPLY_DEPTH = 256;

/** An object or a list in a text. `flaw` is where it stops being JSON, if it is cut off or not valid. */
export interface Span {
  start: number;
  end: number;
  flaw?: number | undefined;
}

const SPACE = /[ \t\r\n]*/y;
const SCALAR = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null/y;
const ESCAPE = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/y;
/** How an object starts in JavaScript or Python, or with a comment. */
const LOOSE_OBJECT = /\{\s*(?:(?:'[^'\n]*'|[\w$]+)\s*:|\/[/*])/y;
const NEXT_KEY = /\s*,\s*"[^"\n]*"\s*:/y;
const AFTER_KEY_OR_ITEM = /(?<=(?:[[,]|["']\s*:|[{,]\s*[\w$]+\s*:)\s*)/y;
const BEFORE_ITEM = /\s*,\s*["[{]/y;
const BEFORE_STRING = /(?<=[[{,:]\s*)/y;
const AFTER_STRING = /\s*(?:[\]},:]|$)/y;

/** Where a match that starts at `at` ends, or -1. */
function endOf(sticky: RegExp, text: string, at: number): number {
  sticky.lastIndex = at;
  return sticky.test(text) ? sticky.lastIndex : -1;
}

const isAt = (sticky: RegExp, text: string, at: number) => endOf(sticky, text, at) >= 0;

/** Where the string that opens at `start` ends, or -1 if it is not valid. One that is cut off ends with the text. */
function endOfString(text: string, start: number, { strict }: { strict: boolean }): number {
  for (let at = start + 1; at < text.length; at++) {
    const char = text.charAt(at);
    if (char === '"') return at + 1;
    if (strict && (char < " " || (char === "\\" && !isAt(ESCAPE, text, at)))) return -1;
    if (char === "\\") at++;
  }
  return text.length;
}

interface Scan {
  end: number;
  /** The places of the brackets that are still open. With none, the JSON is valid. */
  open: number[];
  /** Whether it had what prose does not: a key, a string before a comma, or a whole value in brackets of its own. */
  structured: boolean;
}

/** Reads JSON from a bracket for as long as it is valid. `JSON.parse` can neither stop early nor fail cheaply. */
function scan(text: string, start: number): Scan {
  const open: number[] = [];
  let expected: "value" | "key" | ":" | "," = "value";
  let structured = false;
  let previous = "";
  let at = start;
  do {
    if (text.charAt(at) <= " ") at = endOf(SPACE, text, at);
    const char = text.charAt(at);
    const inObject: boolean = text[open.at(-1) ?? start] === "{";
    let next = at + 1;
    if (char === (inObject ? "}" : "]") && (expected === "," || previous === (inObject ? "{" : "["))) {
      open.pop();
      structured = true;
      expected = ",";
    } else if (expected === ":" || expected === ",") {
      if (char !== expected) break;
      structured ||= previous === '"';
      expected = char === "," && inObject ? "key" : "value";
    } else if (expected === "value" && (char === "{" || char === "[")) {
      open.push(at);
      expected = char === "{" ? "key" : "value";
    } else {
      if (char === '"') next = endOfString(text, at, { strict: true });
      else next = expected === "value" ? endOf(SCALAR, text, at) : -1;
      if (next < 0) break;
      expected = expected === "key" ? ":" : ",";
    }
    previous = char;
    at = next;
  } while (open.length);
  return { end: at, open, structured };
}

/** Whether a scan that failed began at JSON, rather than at a bracket of the prose. */
function isBroken(text: string, { open, structured }: Scan): boolean {
  if (open.length > MAX_REPLY_DEPTH && open.every((at) => text[at] === "[")) return false;
  return structured || isAt(LOOSE_OBJECT, text, open.at(-1) ?? 0);
}

/** Past a quote in broken JSON. It opens a string only where JSON could have one, since prose may have taken over. */
function pastQuote(text: string, at: number): number {
  if (!isAt(BEFORE_STRING, text, at)) return at + 1;
  const end = endOfString(text, at, { strict: false });
  return isAt(AFTER_STRING, text, end) ? end : at + 1;
}

/**
 * The outermost objects and lists in a text, valid or broken, in order and in linear time.
 *
 * What is inside broken JSON is left out. If its brackets close, that is all between them. If they never do, the model
 * may have begun again, so it is only what stands where a member would: in `{"a": oops, "b": {"x":1}, I mean {"x":2}`,
 * the first `x` is left out and the second is not.
 */
export function jsonInProse(text: string): Span[] {
  const spans: Span[] = [];
  /** Broken JSON whose brackets are still open, with the number of spans up to its own. */
  const unclosed: { span: Span; count: number; depth: number }[] = [];
  for (let at = 0; at < text.length; ) {
    const char = text[at];
    const outer = unclosed.at(-1);
    if (char !== "{" && char !== "[") {
      at = outer && char === '"' ? pastQuote(text, at) : at + 1;
      if (outer && (char === "}" || char === "]") && !--outer.depth) {
        outer.span.end = at;
        spans.length = outer.count;
        unclosed.pop();
      }
      continue;
    }
    const found = scan(text, at);
    const { end, open } = found;
    if (open.length && !isBroken(text, found)) {
      if (outer) outer.depth += open.length;
      // What seemed to be a string after the bracket may be a stray quote, and then the JSON.
      at = (open.at(-1) ?? at) + 1;
      continue;
    }
    // A key after a whole value shows that an opening brace is missing, or that there was a closing one too many.
    const depth = open.length || Number(!outer && isAt(NEXT_KEY, text, end));
    const span = { start: at, end, flaw: depth ? end : undefined };
    if (!outer || !(isAt(AFTER_KEY_OR_ITEM, text, at) || isAt(BEFORE_ITEM, text, end))) spans.push(span);
    if (depth) unclosed.push({ span, count: spans.length, depth });
    at = end;
  }
  return spans;
}
