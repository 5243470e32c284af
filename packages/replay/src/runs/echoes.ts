import type { Id, Span } from "../formats/span.ts";
import { wasRefused } from "./calls.ts";
import { indexAt, overlap } from "./times.ts";
import type { Trace, Traces } from "./traces.ts";
import { absorb, areTwins, distance, mayBeTwins, NEARBY } from "./twins.ts";

const APART_MS = 1000;

/** A call in a bare trace. The rest of it stays on the tape, since every trace may be bare. */
interface BareCall extends Pick<Span, "id" | "name" | "start" | "end"> {
  trace: Trace;
  place: number;
  responseId: string | undefined;
}

/**
 * Where context is not passed on, a client's span of a call is not in the framework's trace. It has a trace of its own,
 * or is in that of the HTTP request. Such an echo is moved to the call that it repeats.
 */
export class Echoes {
  /** The order in which to make runs of the traces: that of an echo comes after that of its call. */
  readonly order: Trace[];
  readonly #traces: Traces;
  readonly #bareCalls: BareCall[] = [];
  readonly #taken = new Map<Trace, Set<Id>>();
  /** The bare traces of which no run has been made yet. */
  readonly #unread = new Set<Trace>();

  constructor(traces: Traces) {
    this.#traces = traces;
    const all = [...traces.byId.values()];
    for (const trace of all.filter(({ isBare }) => isBare)) {
      traces.each(trace, (span, place) => {
        const { id, name, start, end = Number.NaN, call } = span;
        if (!call || !(start >= 0) || wasRefused(span)) return;
        this.#bareCalls.push({ id, name, start, end, trace, place, responseId: call.responseId });
      });
    }
    this.#bareCalls.sort((a, b) => a.start - b.start);
    const calls = new Map<Trace, number>();
    for (const { trace } of this.#bareCalls) calls.set(trace, (calls.get(trace) ?? 0) + 1);
    // Among bare traces, the one with more calls is the run, and else the one that began first.
    for (const [trace] of [...calls].sort(([, a], [, b]) => b - a)) this.#unread.add(trace);
    this.order = [...all.filter((trace) => !calls.has(trace)), ...this.#unread];
  }

  hadEchoes(trace: Trace): boolean {
    return this.#taken.has(trace);
  }

  /** The trace's spans, without those that were echoes. */
  spansOf(trace: Trace): Span[] {
    this.#unread.delete(trace);
    const [spans, taken] = [this.#traces.spansOf(trace), this.#taken.get(trace)];
    return taken ? spans.filter(({ id }) => !taken.has(id)) : spans;
  }

  /** Moves the echoes of this call out of their traces, and adds what they know to it. */
  claimFor(call: Span, { isBare }: Trace): void {
    if (!this.#unread.size) return;
    // Some servers give every response one id, so it is proof only at the same time, and between unlike traces.
    const ownId = isBare ? undefined : call.call?.responseId;
    const hasItsId = (one: BareCall) =>
      ownId !== undefined && one.responseId === ownId && overlap(call, one) && !call.alsoNamed?.includes(one.name);
    const mayBeEcho = (one: BareCall) => hasItsId(one) || (mayBeTwins(call, one) && distance(call, one) <= APART_MS);
    const at = indexAt(this.#bareCalls, call.start);
    const from = Math.max(at - NEARBY, indexAt(this.#bareCalls, call.start - 2 * APART_MS));
    const to = Math.min(at + NEARBY, indexAt(this.#bareCalls, call.start + 2 * APART_MS));
    const near = this.#bareCalls.slice(from, to + 1).filter((one) => mayBeEcho(one) && this.#unread.has(one.trace));
    for (const one of near.sort((a, b) => distance(call, a) - distance(call, b))) {
      const { id, trace, place } = one;
      const [echo, taken] = [this.#traces.spanAt(place), this.#taken.get(trace)];
      if (taken?.has(id) || !(hasItsId(one) || areTwins(call, echo))) continue;
      absorb(call, echo);
      this.#taken.set(trace, (taken ?? new Set<Id>()).add(id));
    }
  }
}
