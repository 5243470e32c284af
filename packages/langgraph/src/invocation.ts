import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import { LoopstopError } from "loopstop";
import { fingerprint, here, inToolsOf, type Snapshot } from "#core";
import { ThreadRecord } from "./records.ts";

export type Config = LangGraphRunnableConfig;

/** Where in a thread a node or an edge is running. */
export interface Position {
  /** Counts over the whole thread, not from the invocation. */
  step: number;
  /** The namespace of the graph: empty at the root. A subgraph's has the id of the task that entered it. */
  namespace: string;
  depth: number;
  /** Short, and the same for one graph on one thread in every process. */
  graph: number;
  /** LangGraph says so only during a resume's first step, and not whether that is of the run last seen. */
  resuming: boolean;
}

export function positionOf({ configurable = {}, metadata }: Config): Position {
  const parents = String(configurable.checkpoint_ns ?? "")
    .split("|")
    .slice(0, -1);
  const namespace = parents.join("|");
  const graph = fingerprint([String(configurable.thread_id), namespace]) ?? 0;
  const step = Number(metadata?.langgraph_step ?? Number.NaN);
  return { step, namespace, depth: parents.length, graph, resuming: Boolean(configurable.__pregel_resuming) };
}

const invocations = new WeakMap<object, Map<string, unknown>>();

/** What one entry into one graph keeps between its steps. It is collected with the invocation. */
export function slotOf<T>(
  config: Config,
  position: Position,
  name: string,
): { get(): T | undefined; set(value: T): void } {
  // LangGraph makes one `writer` for each invocation. `control` is as lasting, but callers may share theirs.
  const invocation = config.writer ?? config.control ?? (Number.isNaN(position.step) && {});
  if (!invocation)
    throw new LoopstopError("a router needs the config that LangGraph passes: call router(state, config)");
  const slots = invocations.get(invocation) ?? new Map<string, unknown>();
  invocations.set(invocation, slots);
  // A subgraph with its own checkpointer has one namespace for all its entries. Its parent's checkpoint tells them apart.
  const parents = Object.entries(config.configurable?.checkpoint_map ?? {}).filter(
    ([key]) => key !== position.namespace,
  );
  const key = JSON.stringify([name, position.graph, parents]);
  return { get: () => slots.get(key) as T | undefined, set: (value) => void slots.set(key, value) };
}

// Our keys in `configurable` are symbols, since streams and remote graphs are sent the others.

/** The run of a wrapped agent, for the middleware that `wrap` has given it. */
export const RUN_KEY = Symbol("loopstop.run");
/** The recursion limit that `wrap` has put in place of the default, and that is handed down as any other is. */
const LIFTED_KEY = Symbol.for("loopstop.steps");

/** The thread that a graph is about to run on. Inside another graph, that is the outer one's. */
export function threadOf(graph: { checkpointer?: unknown; config?: Config | undefined }, config: Config) {
  const configurable = { ...graph.config?.configurable, ...config.configurable };
  const isSubgraph = "__pregel_read" in configurable;
  return {
    saver: graph.checkpointer === false ? undefined : (configurable.__pregel_checkpointer ?? graph.checkpointer),
    id: configurable.thread_id as unknown,
    namespace: isSubgraph ? String(configurable.checkpoint_ns ?? "") : "",
    isResuming: isSubgraph && Boolean(configurable.__pregel_resuming),
  };
}

/**
 * The record of the graph that a node is running in. One for the whole thread is shared by all graphs that are not in a
 * tool, such as a swarm's agents.
 */
export function recordAt<Stored extends Snapshot>(
  config: Config,
  position: Position,
  name: string,
  wholeThread: boolean,
) {
  const { saver, id } = threadOf({}, config);
  const isInTool = inToolsOf(here())?.branches.length;
  const key = wholeThread ? ["thread", isInTool ? withoutTasks(position.namespace) : ""] : ["run", position.namespace];
  return ThreadRecord.in<Stored>(saver, id, name, ...key);
}

/** A subgraph's namespace has the id of the task that entered it, which is another in each request. */
export const withoutTasks = (namespace: string): string => namespace.replace(/:[^|]*/g, "");

const DEFAULT_STEP_LIMIT = 25;

/** The config with a recursion limit that somebody wrote, there or on the graph, or else with the `lifted` one. */
export function withStepLimit<Given extends Config>(config: Given, onGraph: number | undefined, lifted: number): Given {
  const { recursionLimit, callbacks, configurable, tags } = config;
  // A graph or a chain around this one has filled in the default. Without a run id, it shows by its empty list of tags.
  const hasParent = configurable?.__pregel_read || (!Array.isArray(callbacks) && callbacks?.getParentRunId());
  const isFilledIn = recursionLimit === DEFAULT_STEP_LIMIT && (hasParent || tags?.length === 0);
  const isLifted = recursionLimit === Reflect.get(configurable ?? {}, LIFTED_KEY);
  const written = (isFilledIn || isLifted ? undefined : recursionLimit) ?? onGraph;
  if (written !== undefined) return { ...config, recursionLimit: written };
  return { ...config, recursionLimit: lifted, configurable: { ...configurable, [LIFTED_KEY]: lifted } };
}

export function defaultModesOf(graph: { streamMode: string[] }, { configurable }: Config): string[] {
  return configurable?.__pregel_task_id === undefined ? graph.streamMode : ["values"];
}

/** A node's own signal lasts one step. */
export function invocationSignalOf({ configurable, signal }: Config): AbortSignal | undefined {
  return configurable?.__pregel_abort_signals?.externalAbortSignal ?? signal;
}

/** Inside another graph, LangGraph heeds the outermost one's signal, and not the one that it is given. */
export function withSignal<Given extends Config>(config: Given, signal: AbortSignal): Given {
  const outer = config.configurable?.__pregel_abort_signals;
  const signals = outer && { __pregel_abort_signals: { ...outer, externalAbortSignal: signal } };
  return { ...config, signal, configurable: { ...config.configurable, ...signals } };
}
