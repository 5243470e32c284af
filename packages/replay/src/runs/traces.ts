import type { Counts } from "#pricing";
import { type Asked, type CallFacts, KINDS, type Kind, type Span, type ToolFacts } from "../formats/span.ts";
import { Tape } from "./tape.ts";

export interface Trace {
  id: string;
  /** The first file that has one of its spans. */
  file: string;
  /** Whether it has no part of an agent: only calls, and spans such as an HTTP request's. */
  isBare: boolean;
  /** Where its latest span is on the tape. Each span leads to the one before it. */
  last: number;
}

const [CALL, TOOL, FAILED, FLAGS] = [1, 2, 4, 8];

/** A time before 1970 or after the year 5000 is a mistake. */
const plausible = (ms = -1) => (ms >= 0 && ms < 1e14 ? ms : undefined);

/** What few calls have. */
type Rare = Pick<CallFacts, "usage" | "gateway" | "reasoning" | "isPartial" | "isAgentsReply"> &
  Pick<Counts, "inputAudio" | "outputAudio" | "cacheWrite1h">;

function putCall(tape: Tape, call: CallFacts): void {
  const { counts = {}, asked, results, usage, gateway, reasoning, isPartial, isAgentsReply } = call;
  const { inputAudio, outputAudio, cacheWrite1h } = counts;
  const hasRare =
    usage || gateway || reasoning || isPartial || isAgentsReply || inputAudio || outputAudio || cacheWrite1h;
  tape.putValue(
    hasRare
      ? { usage, gateway, reasoning, isPartial, isAgentsReply, inputAudio, outputAudio, cacheWrite1h }
      : undefined,
  );
  tape.putName(call.model);
  tape.putName(call.servedId);
  tape.putName(call.provider);
  tape.putName(call.tier);
  tape.putName(call.finish);
  tape.putValue(call.responseId);
  tape.putValue(call.text);
  tape.putNumber(counts.input);
  tape.putNumber(counts.output);
  tape.putNumber(counts.total);
  tape.putNumber(counts.reasoning);
  tape.putNumber(counts.cacheRead);
  tape.putNumber(counts.cacheWrite);
  tape.putNumber(asked?.length);
  for (const { id, name, input, providerRun } of asked ?? []) {
    tape.putId(id);
    tape.putName(name);
    tape.putValue(input);
    tape.putNumber(providerRun ? 1 : 0);
  }
  tape.putNumber(results?.length);
  if (results) for (const result of results) putTool(tape, result);
}

function takeList<T>(tape: Tape, take: (tape: Tape) => T): T[] | undefined {
  const count = tape.optional();
  if (count === undefined) return undefined;
  const items: T[] = [];
  while (items.length < count) items.push(take(tape));
  return items;
}

function takeAsked(tape: Tape): Asked {
  return { id: tape.optional(), name: tape.value() ?? "", input: tape.value(), providerRun: tape.number() > 0 };
}

function takeCall(tape: Tape): CallFacts {
  const rare = tape.value<Rare>();
  return {
    model: tape.value(),
    servedId: tape.value(),
    provider: tape.value(),
    tier: tape.value(),
    finish: tape.value(),
    responseId: tape.value(),
    text: tape.value(),
    counts: {
      input: tape.optional(),
      output: tape.optional(),
      total: tape.optional(),
      reasoning: tape.optional(),
      cacheRead: tape.optional(),
      cacheWrite: tape.optional(),
      cacheWrite1h: rare?.cacheWrite1h,
      inputAudio: rare?.inputAudio,
      outputAudio: rare?.outputAudio,
    },
    asked: takeList(tape, takeAsked),
    results: takeList(tape, takeTool),
    usage: rare?.usage,
    gateway: rare?.gateway,
    reasoning: rare?.reasoning,
    isPartial: rare?.isPartial,
    isAgentsReply: rare?.isAgentsReply,
  };
}

function putTool(tape: Tape, { name, callId, input, output, status }: ToolFacts): void {
  tape.putName(name);
  tape.putId(callId);
  tape.putValue(input);
  tape.putValue(output);
  tape.putName(status);
}

const takeTool = (tape: Tape): ToolFacts => ({
  name: tape.value(),
  callId: tape.optional(),
  input: tape.value(),
  output: tape.value(),
  status: tape.value(),
});

/** The spans by their trace. Those of one trace may be anywhere in the input, so millions are held until its end. */
export class Traces {
  readonly byId = new Map<string, Trace>();
  readonly #tape = new Tape();
  #latest: Trace | undefined;

  add(id: string, file: string, span: Span): void {
    const tape = this.#tape;
    let trace = this.#latest?.id === id ? this.#latest : this.byId.get(id);
    if (!trace) {
      trace = { id, file, isBare: true, last: -1 };
      this.byId.set(id, trace);
    }
    this.#latest = trace;
    const { call, tool } = span;
    const flags = (call ? CALL : 0) | (tool ? TOOL : 0) | (span.error === undefined ? 0 : FAILED);
    tape.putNumber(trace.last);
    trace.last = tape.length - 1;
    trace.isBare &&= span.kind === "other" || span.kind === "model" || span.kind === "embedding";
    tape.putNumber(KINDS.indexOf(span.kind) * FLAGS + flags);
    tape.putId(span.id);
    tape.putId(span.parent);
    tape.putNumber(plausible(span.start));
    if (!flags) return;
    tape.putNumber(plausible(span.end));
    tape.putName(span.name);
    if (call) putCall(tape, call);
    if (tool) putTool(tape, tool);
  }

  spanAt(place: number): Span {
    const tape = this.#tape;
    tape.position = place + 1;
    const bits = tape.number();
    const flags = bits % FLAGS;
    return {
      kind: KINDS[(bits - flags) / FLAGS] as Kind,
      id: tape.number(),
      parent: tape.optional(),
      start: tape.number(),
      end: flags ? tape.number() : Number.NaN,
      name: flags ? tape.value() : undefined,
      call: flags & CALL ? takeCall(tape) : undefined,
      tool: flags & TOOL ? takeTool(tape) : undefined,
      error: flags & FAILED ? "" : undefined,
    };
  }

  /** From the last span that was read to the first. */
  each({ last }: Trace, visit: (span: Span, place: number) => void): void {
    for (let place = last; place >= 0; place = this.#tape.number()) {
      visit(this.spanAt(place), place);
      this.#tape.position = place;
    }
  }

  /** In the order in which they were read. */
  spansOf(trace: Trace): Span[] {
    const spans: Span[] = [];
    this.each(trace, (span) => spans.push(span));
    return spans.reverse();
  }
}
