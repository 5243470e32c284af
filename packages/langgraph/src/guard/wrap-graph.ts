import type { Outcome } from "loopstop";
import { isObject, isPromise } from "#core";
import { type Config, isNested } from "../invocation.ts";
import { stepsFor } from "../recursion.ts";
import { buffered } from "./chunks.ts";
import type { Graph, StreamOptions } from "./graph.ts";
import { Invocation } from "./invocation.ts";
import type { Setup } from "./start.ts";

/** By what a call returned. */
export type Outcomes = WeakMap<object, Promise<Outcome>>;

/** LangGraph passes its options down to where a stream starts, and keys that it does not know no further. */
type Linked = StreamOptions & { loopstop?: Invocation | undefined };

const DEFAULT_RECURSION_LIMIT = 25;

/** Guards a graph in place, so it must be a copy. Every way to run one ends in `_streamIterator`. */
export function guardGraph(graph: Graph, setup: Setup, outcomes: Outcomes): Graph {
  const { invoke, stream, streamEvents, batch, withConfig, _streamIterator: iterate } = graph;
  const recursionLimit = graph.config?.recursionLimit ?? stepsFor(setup.policy.rule, Object.keys(graph.nodes).length);
  const limited = <Options extends Config>(options: Options | undefined) =>
    ({ ...options, recursionLimit: options?.recursionLimit ?? recursionLimit }) as Options;

  function begin(): Invocation & { link(value: unknown): void } {
    const link = (value: unknown) => void (isObject(value) && outcomes.set(value, invocation.outcome));
    const invocation = Object.assign(new Invocation(setup, link), { link });
    return invocation;
  }

  /** Calls a method so that what it returns leads to the outcome. */
  function linked<Result>(options: Linked | undefined, call: (options: Linked) => Result): Result {
    const invocation = (options?.loopstop as ReturnType<typeof begin> | undefined) ?? begin();
    const result = call({ ...limited(options), loopstop: invocation });
    invocation.link(result);
    if (isPromise(result)) result.then(invocation.link, () => {});
    return result;
  }

  const methods: Partial<Graph> & ThisType<Graph> = {
    async invoke(input, options) {
      const invocation = begin();
      try {
        return await linked({ ...options, loopstop: invocation }, (all) => invoke.call(this, input, all));
      } catch (error) {
        // An abort reaches the caller ahead of the graph's own end.
        if (invocation.hasStarted && options?.signal?.aborted) await invocation.outcome.catch(() => {});
        throw error;
      }
    },
    stream(input, options) {
      return linked(options, (all) => stream.call(this, input, all));
    },
    streamEvents(input, options, more) {
      return linked(options, (all) => streamEvents.call(this, input, all, more));
    },
    batch(inputs, options, more) {
      return batch.call(this, inputs, Array.isArray(options) ? options.map(limited) : limited(options), more);
    },
    withConfig(config) {
      return guardGraph(withConfig.call(this, config), setup, outcomes);
    },
    _streamIterator(input, given) {
      const { loopstop: invocation = begin(), ...options }: Linked = limited(given);
      // A graph or a chain around this one hands its own default down.
      if (options.recursionLimit === DEFAULT_RECURSION_LIMIT && isNested(options))
        options.recursionLimit = recursionLimit;
      return buffered((send) => invocation.run(this, iterate, input, options, send));
    },
  };
  // LangGraph copies a graph by its enumerable members.
  for (const [name, value] of Object.entries(methods)) {
    Object.defineProperty(graph, name, { value, writable: true, configurable: true });
  }
  return graph;
}
