import { isPromise, processWide } from "#core";
import { withStepLimit } from "../invocation.ts";
import { stepsFor } from "../recursion.ts";
import { buffered } from "./chunks.ts";
import type { Graph, StreamOptions } from "./graph.ts";
import { Invocation } from "./invocation.ts";
import type { Setup } from "./start.ts";

/** LangGraph passes its options down to where a stream starts, and keys that it does not know no further. */
type Linked = StreamOptions & { loopstop: Invocation };

const guardedGraphs = () => processWide("guarded graphs", () => new WeakSet<object>());

export const isGuarded = (graph: object): boolean => guardedGraphs().has(graph);

/** Guards a graph in place, so it must be a copy. Every way to run one ends in `_streamIterator`. */
export function guardGraph(graph: Graph, setup: Setup): Graph {
  const { invoke, stream, streamEvents, batch, withConfig, _streamIterator: iterate } = graph;
  const lifted = stepsFor(setup.policy.rule, Object.keys(graph.nodes).length);

  /** One method calls another, and the first begins the invocation. */
  function begun(options: Partial<Linked> = {}): Linked {
    if (options.loopstop) return options as Linked;
    return { ...withStepLimit(options, graph.config?.recursionLimit, lifted), loopstop: new Invocation(setup) };
  }

  /** Calls a method so that what it returns leads to the outcome. */
  function linked<Result>(options: Linked, call: (options: Linked) => Result): Result {
    const link = (value: unknown) => options.loopstop.link(value);
    const result = call(options);
    link(result);
    if (isPromise(result)) result.then(link, () => {});
    return result;
  }

  const methods: Partial<Graph> & ThisType<Graph> = {
    async invoke(input, given) {
      const options = begun(given);
      try {
        return await linked(options, (all) => invoke.call(this, input, all));
      } catch (error) {
        // An abort reaches the caller ahead of the graph's own end.
        if (options.loopstop.hasStarted && options.signal?.aborted) await options.loopstop.outcome.catch(() => {});
        throw error;
      }
    },
    stream(input, options) {
      return linked(begun(options), (all) => stream.call(this, input, all));
    },
    streamEvents(input, options, more) {
      return linked(begun(options), (all) => streamEvents.call(this, input, all, more));
    },
    batch(inputs, options, more) {
      return batch.call(
        this,
        inputs,
        Array.isArray(options) ? options.map(begun) : inputs.map(() => begun(options)),
        more,
      );
    },
    withConfig(config) {
      return guardGraph(withConfig.call(this, config), setup);
    },
    _streamIterator(input, given) {
      const { loopstop: invocation, ...options } = begun(given);
      return buffered((send) => invocation.run(this, iterate, input, options, send));
    },
  };
  // LangGraph copies a graph by its enumerable members.
  for (const [name, value] of Object.entries(methods)) {
    Object.defineProperty(graph, name, { value, writable: true, configurable: true });
  }
  guardedGraphs().add(graph);
  return graph;
}
