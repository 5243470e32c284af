import { type Id, join, type Span } from "../formats/span.ts";
import { completeReplies, nestFlatSpans } from "./flat.ts";

/** Where a span stands in its trace. */
export interface Position {
  /** How many tools, hooks and loops within loops are around it. */
  level: number;
  inLoop: boolean;
  /** The outermost tool around it. */
  tool: Span | undefined;
  /** The nearest model span around it with no tool or agent between. That may be the same call, seen from outside. */
  call: Span | undefined;
  /** The span of the agent that it works for: the AI SDK's call, else the outermost agent, else the outermost group. */
  agent: Span | undefined;
}

const TOP: Position = { level: 0, inLoop: false, tool: undefined, call: undefined, agent: undefined };

function inside(span: Span, parent: Span | undefined, outer: Position): Position {
  const { level, inLoop, tool, call, agent } = outer;
  switch (span.kind) {
    case "tool":
      return { level: level + 1, inLoop: false, tool: tool ?? span, call: undefined, agent: undefined };
    case "hook":
      return { level: level + 1, inLoop: false, tool, call: undefined, agent: undefined };
    case "loop":
    case "step":
      return {
        level: inLoop ? level + 1 : level,
        inLoop: true,
        tool,
        call,
        agent: span.kind === "step" ? parent : span,
      };
    case "agent":
      return { level, inLoop, tool, call: undefined, agent: agent?.kind === "agent" ? agent : span };
    case "model":
    case "embedding":
      return { level, inLoop, tool, call: span, agent };
    case "group":
    case "node":
      return agent ? outer : { level, inLoop, tool, call, agent: span };
    default:
      return outer;
  }
}

/** A trace's spans, each once. A parent may be missing, and parents may form a ring. */
export class Tree {
  readonly spans: Span[];
  readonly #byId = new Map<Id | undefined, Span>();
  readonly #insides = new Map<Id | undefined, Position>();

  constructor(records: readonly Span[]) {
    for (const record of records) {
      const known = this.#byId.get(record.id);
      if (known) join(known, record);
      else this.#byId.set(record.id, record);
    }
    this.spans = [...this.#byId.values()];
    this.#findUntypedTools();
    completeReplies(this.spans);
    nestFlatSpans(this.spans);
  }

  parentOf(span: Span): Span | undefined {
    return this.#byId.get(span.parent);
  }

  positionOf(span: Span): Position {
    // Nearly always, a sibling or this span itself has been here before.
    return this.#insides.get(span.parent) ?? this.#climb(span);
  }

  #climb(span: Span): Position {
    const path: Span[] = [];
    let position = TOP;
    for (let above = this.parentOf(span); above; above = this.parentOf(above)) {
      const known = this.#insides.get(above.id);
      if (known) {
        position = known;
        break;
      }
      this.#insides.set(above.id, TOP);
      path.push(above);
    }
    for (const above of path.reverse()) {
      position = inside(above, this.parentOf(above), position);
      this.#insides.set(above.id, position);
    }
    return position;
  }

  /** The nearest span that has both below it. */
  around(first: Span, second: Span): Span | undefined {
    const above = this.#ancestors(first);
    for (const span of this.#ancestors(second)) if (above.has(span)) return span;
    return undefined;
  }

  #ancestors(span: Span): Set<Span> {
    const all = new Set<Span>();
    for (let above = this.parentOf(span); above && !all.has(above); above = this.parentOf(above)) all.add(above);
    return all;
  }

  #findUntypedTools(): void {
    const functions = this.spans.filter(({ kind }) => kind === "function");
    if (!functions.length) return;
    const wanted = new Set<unknown>(this.spans.flatMap(({ call }) => call?.asked?.map(({ name }) => name) ?? []));
    for (const { kind, name, tool } of this.spans) if (kind === "tool") wanted.delete(tool?.name ?? name);
    for (const span of functions) if (wanted.has(span.name)) span.kind = "tool";
  }
}
