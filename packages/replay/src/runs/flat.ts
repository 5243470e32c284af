import { fill, type Span } from "../formats/span.ts";
import { byTime, covers, endOf, follows, indexAt, lengthOf, SLACK_MS } from "./times.ts";

/**
 * OpenLLMetry gives all of LangChain's spans one parent, so only their times show what ran in a tool. A call that lies
 * within a tool is put under it. So are the tools that follow that call, while those that began beside the tool stay.
 */
export function nestFlatSpans(spans: readonly Span[]): void {
  const levels = new Map<unknown, Span[]>();
  for (const { kind, parent } of spans) if (kind === "flat_tool") levels.set(parent, []);
  if (!levels.size) return;
  for (const span of spans) if (span.kind !== "node" && (span.call || span.tool)) levels.get(span.parent)?.push(span);

  for (const level of levels.values()) {
    let longest: Span | undefined;
    let inner: Span | undefined;
    for (const span of level.sort((a, b) => a.start - b.start || lengthOf(b) - lengthOf(a))) {
      const tool = longest;
      const isWithin = tool && span.start < endOf(tool) && covers(tool, span);
      if (isWithin && (span.call || (inner && span.start > inner.start && follows(span, inner)))) {
        span.parent = tool.id;
        if (span.kind === "model") inner ??= span;
      } else if (span.kind === "flat_tool") {
        if (!tool || endOf(span) > endOf(tool)) longest = span;
      } else if (span.kind === "model") inner = undefined;
      if (span.kind === "flat_tool") span.kind = "tool";
    }
  }
}

/** Gives each call the reply that its node returned. Of the spans that began in the node, LangChain's is the longest. */
export function completeReplies(spans: readonly Span[]): void {
  const nodes = spans.filter(({ kind }) => kind === "node");
  if (!nodes.length) return;
  const calls = spans.filter(({ kind, error }) => kind === "model" && error === undefined).sort(byTime);
  const taken = new Set<Span>();
  const replyIds = new Set<string | undefined>();
  // A graph returns its last node's reply once more.
  for (const node of nodes.sort((a, b) => lengthOf(a) - lengthOf(b))) {
    const reply = node.call ?? {};
    if (reply.responseId && replyIds.has(reply.responseId)) continue;
    const from = node.start - SLACK_MS;
    const mayBeIt = (span: Span) =>
      span.start >= from &&
      !taken.has(span) &&
      (span.call?.counts?.output ?? reply.counts?.output) === reply.counts?.output;
    const within = calls.slice(indexAt(calls, from - 1), indexAt(calls, endOf(node)) + 1).filter(mayBeIt);
    const [call] = within.sort((a, b) => lengthOf(b) - lengthOf(a));
    if (!call) continue;
    call.call = fill({ ...reply, isPartial: false }, call.call);
    taken.add(call);
    replyIds.add(reply.responseId);
  }
}
