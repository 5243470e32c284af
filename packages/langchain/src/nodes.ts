import type { Place } from "#core";
import type { Watcher } from "./meter.ts";
import type { SeenCall } from "./seen-call.ts";

/** A chain, tool, retriever or model call of LangChain's, as a point in one run. */
export interface Node {
  /** Absent for work that `outside` has taken out of the run. */
  readonly watcher: Watcher | undefined;
  /** Where the calls that it makes are. */
  readonly place: Place;
  readonly parent?: Node | undefined;
  /** The ids of an invocation's nodes, open or not: work may outlast the node that began it. */
  readonly family?: { ids: string[]; open: number } | undefined;
  /** The node of a graph that it is or is in. */
  task?: Node | undefined;
  isInTool?: boolean | undefined;
  /** This node and all above it only retry or fall back. */
  wrapsOnly?: boolean | undefined;
  hasEnded?: boolean;
  /** For a task: what it starts from now on is in no run. After an error, that stays in the run, to be refused. */
  hasReturned?: boolean;
  onEnd?: (() => void) | undefined;
  toolCallId?: string | undefined;
  call?: SeenCall;
  isTurn?: boolean;
  /** For a task: the refusal that it must end on, though it has caught it. */
  mustThrow?: unknown;
}

/** The nodes that one meter has seen, by LangChain's run id. */
export class Nodes {
  readonly #nodes = new Map<string, Node>();
  /** The model calls under way. */
  readonly calls = new Set<Node>();
  // No event follows a consumer that breaks out of a stream. A run's `tags` live as long as LangChain can send one.
  readonly #abandoned = new FinalizationRegistry<string>((id) => void this.close(id)?.call?.giveUp());

  get(id: string | undefined): Node | undefined {
    return id === undefined ? undefined : this.#nodes.get(id);
  }

  open(id: string, node: Node, tags: object | undefined): void {
    this.#nodes.set(id, node);
    if (node.call) this.calls.add(node);
    if (node.family) {
      node.family.ids.push(id);
      node.family.open++;
    }
    if (tags) this.#abandoned.register(tags, id, node);
  }

  close(id: string): Node | undefined {
    const node = this.#nodes.get(id);
    if (!node || node.hasEnded) return undefined;
    const { family } = node;
    node.hasEnded = true;
    node.onEnd?.();
    this.calls.delete(node);
    this.#abandoned.unregister(node);
    // Nothing starts under a model call, and it holds a whole history.
    if (!family || node.call) this.#nodes.delete(id);
    if (family && --family.open === 0) for (const one of family.ids) this.#nodes.delete(one);
    return node;
  }
}
