import { enterTool, isHidden, joinPlaces, type Permit, type Place } from "#core";
import { type Context, runIdOf } from "./ambient.ts";
import type { SeenCall } from "./seen-call.ts";
import type { Watcher } from "./watcher.ts";

/** The ids of an invocation's nodes, open or not: work may outlast the node that began it. */
interface NodeIds {
  ids: string[];
  /** How many are open. All are forgotten when none is. */
  open: number;
}

/** A chain, tool, retriever or model call of LangChain's, as a point in one run. */
export interface Node {
  /** Absent for work that `outside` has taken out of the run. */
  readonly watcher: Watcher | undefined;
  /** Where the calls that it makes are. */
  readonly place: Place;
  readonly parent?: Node | undefined;
  readonly invocation?: NodeIds | undefined;
  /** The node of a graph that it is or is in. */
  task?: Node | undefined;
  isInTool?: boolean | undefined;
  /** This node and all above it only retry or fall back. */
  wrapsOnly?: boolean | undefined;
  hasEnded?: boolean;
  /** For a task or a root: what it starts from now on is in no run. After an error or a stop, that stays in the run. */
  hasReturned?: boolean;
  /** For a tool: the same. */
  onReturn?: (() => void) | undefined;
  toolCallId?: string | undefined;
  permit?: Permit | undefined;
  call?: SeenCall;
  isTurn?: boolean;
  /** For a call: the run in whose context it is made. */
  callerId?: string | undefined;
  /** For a task: the refusal that it must end on, though it has caught it. */
  mustThrow?: unknown;
}

export function under(parent: Node): Node {
  const { watcher, place, invocation, task, isInTool } = parent;
  return { watcher, place, invocation, task, isInTool, parent };
}

export function toolUnder(parent: Node): Node {
  const place = enterTool(parent.place);
  return { ...under(parent), isInTool: true, place, onReturn: place.close };
}

/** The node and those above it. */
export function withAncestors(node: Node): Node[] {
  return node.parent ? [node, ...withAncestors(node.parent)] : [node];
}

/** Whether the graph's node that began this work has returned, or its root. A tool's place says that for itself. */
function hasReturned(node: Node): boolean {
  const line = withAncestors(node);
  return !node.isInTool && Boolean((line.findLast((one) => one.task === one) ?? line.at(-1))?.hasReturned);
}

/** The node as the parent of what starts now. */
export function visible(node: Node): Node {
  const isOut = node.watcher && (isHidden(node.watcher.driver) || hasReturned(node));
  return isOut ? { ...node, watcher: undefined } : node;
}

/** While a run waits for the call that it asked for, the calls that start outside its tools are that call, or for it. */
export function placeOf({ watcher, place, isInTool }: Node): Place | undefined {
  return watcher && joinPlaces(isInTool ? undefined : watcher.asked, place);
}

/** The nodes that one meter has seen, by LangChain's run id. */
export class Nodes {
  readonly #nodes = new Map<string, Node>();
  /** A branch may outlast its whole invocation. Its context lasts exactly as long as it does. */
  readonly #byContext = new WeakMap<object, Node>();
  /** The model calls under way. */
  readonly calls = new Set<Node>();
  // No event follows a consumer that breaks out of a stream. A run's `tags` live as long as LangChain can send one.
  readonly #abandoned = new FinalizationRegistry<string>((id) => void this.close(id)?.call?.giveUp());

  get(id: string | undefined): Node | undefined {
    return id === undefined ? undefined : this.#nodes.get(id);
  }

  /** The node whose code has that context. */
  at(context: Context): Node | undefined {
    const node = context && (this.get(runIdOf(context)) ?? this.#byContext.get(context));
    if (node) this.#byContext.set(context, node);
    return node;
  }

  open(id: string, node: Node, tags: object | undefined): void {
    this.#nodes.set(id, node);
    if (node.call) this.calls.add(node);
    if (node.invocation) {
      node.invocation.ids.push(id);
      node.invocation.open++;
    }
    if (tags) this.#abandoned.register(tags, id, node);
  }

  close(id: string): Node | undefined {
    const node = this.#nodes.get(id);
    if (!node || node.hasEnded) return undefined;
    const { invocation } = node;
    node.hasEnded = true;
    this.calls.delete(node);
    this.#abandoned.unregister(node);
    // Nothing starts under a model call, and it holds a whole history.
    if (!invocation || node.call) this.#nodes.delete(id);
    if (invocation && --invocation.open === 0) for (const one of invocation.ids) this.#nodes.delete(one);
    return node;
  }
}
