import type { BaseMessage } from "@langchain/core/messages";
import type { Outcome } from "loopstop";
import { type Ending, isObject } from "#core";
import { answersForCutOff, breakageOf, fieldsOf, isRefusal, lastExchange, withHandler } from "#langchain";
import { type Config, defaultModesOf, RUN_KEY, threadOf } from "../invocation.ts";
import { messagesIn } from "../state.ts";
import { type Chunk, interruptsIn, Shape } from "./chunks.ts";
import type { Graph, StreamOptions } from "./graph.ts";
import { type GuardedRun, keptOf } from "./runs.ts";
import { type Setup, start } from "./start.ts";

/** One invocation of a wrapped graph, however it was called. */
export class Invocation {
  readonly outcome: Promise<Outcome>;
  hasStarted = false;
  readonly #setup: Setup;
  readonly #onState: (state: unknown) => void;
  #resolve: (outcome: Outcome | Promise<Outcome>) => void = () => {};
  /** The latest `values` of the graph itself. */
  #state: Chunk | undefined;

  constructor(setup: Setup, onState: (state: unknown) => void) {
    this.#setup = setup;
    this.#onState = onState;
    this.outcome = new Promise((resolve) => (this.#resolve = resolve));
    // The caller gets the same error.
    this.outcome.catch(() => {});
  }

  async run(
    graph: Graph,
    stream: Graph["_streamIterator"],
    given: unknown,
    options: StreamOptions,
    send: (chunks: unknown[]) => void,
  ) {
    this.hasStarted = true;
    const started = start(this.#setup, graph, given, options);
    started.catch((error: unknown) => this.#resolve(Promise.reject(error)));
    const { run, record, input } = await started;
    const shape = new Shape(options, defaultModesOf(graph, options));
    const configurable = { ...options.configurable, ...(this.#setup.isAgent && { [RUN_KEY]: run }) };
    const ours = { ...options, ...shape.ours, callbacks: run.meter.among(options.callbacks), configurable };
    // The last write has its error.
    run.onReply = record && (() => void record.write(() => keptOf(run)).catch(() => {}));

    let failure: { error: unknown; how: Ending | "left" | undefined } | undefined;
    try {
      await withHandler(run.meter, async () => {
        for await (const raw of stream.call(graph, input, ours)) {
          const chunk = shape.read(raw);
          if (this.#take(run, chunk)) send(shape.write(chunk));
        }
      });
    } catch (error) {
      const how = endingOf(run, error, options);
      if (how !== "stop") failure = { error, how };
    }

    const messages = messagesIn(this.#state?.payload, "messages");
    const ended = run.end(failure?.how, messages).then(async (outcome) => {
      if (!failure && run.driver.hasStopped && !run.isPaused)
        await this.#answer(graph, options, messages, outcome, (chunk) => send(shape.write(chunk)));
      await record?.write(() => keptOf(run, outcome));
      return outcome;
    });
    this.#resolve(ended);
    // A caller that gets an error need not wait for the calls that are still under way.
    if (failure && failure.how !== "aborted" && failure.how !== "paused" && run.driver.hasCallsUnderWay)
      throw failure.error;
    await (failure ? ended.catch(() => {}) : ended);
    if (failure) throw failure.error;
  }

  /** Notes what the chunk shows, and says whether it is the caller's to see. */
  #take(run: GuardedRun, chunk: Chunk): boolean {
    const interrupts = interruptsIn(chunk);
    if (interrupts && run.hasHalted && !interrupts.length) return false;
    if (interrupts) run.isPaused = true;
    if (interrupts || chunk.mode !== "values") return true;
    if (run.isTainted) return false;
    // The first values are the graph's own, and a subgraph's have a longer namespace.
    if (this.#state && chunk.namespace?.length !== this.#state.namespace?.length) return true;
    this.#state = chunk;
    this.#onState(chunk.payload);
    return true;
  }

  /** Gives results to the calls of a reply whose tools the stop has kept from running, or from finishing. */
  async #answer(
    graph: Graph,
    options: Config,
    messages: readonly BaseMessage[],
    { message }: Outcome,
    send: (chunk: Chunk) => void,
  ) {
    const state = this.#state;
    const last = lastExchange(messages);
    const answers = last && /^(ai|tool)$/.test(messages.at(-1)?.type ?? "") ? answersForCutOff(last, message) : [];
    if (!state || !isObject(state.payload) || !answers.length) return;
    const { saver, namespace } = threadOf(graph, options);
    if (saver && !namespace) {
      const config = { configurable: { ...options.configurable, checkpoint_id: undefined } };
      const [node] = (await graph.getState(config)).next;
      if (node) await graph.updateState(config, { messages: answers }, node);
    }
    const payload = { ...state.payload, messages: [...messages, ...answers] };
    this.#onState(payload);
    send({ ...state, payload });
  }
}

/** What an error that leaves the graph means for its run. A `stop` is no error to the caller. */
function endingOf(
  run: GuardedRun,
  error: unknown,
  { signal, recursionLimit }: StreamOptions,
): Ending | "left" | "stop" {
  const { name, interrupts, is_bubble_up: isControl } = fieldsOf(error);
  if (Array.isArray(interrupts) && !interrupts.length && run.hasHalted) return "stop";
  if (isControl) return name === "ParentCommand" ? "left" : "paused";
  if (signal?.aborted) return "aborted";
  if (isRefusal(error) && run.driver.refuses) return "stop";
  if (name !== "GraphRecursionError") return breakageOf(error, signal);
  run.driver.interrupt("recursion_limit", `the graph reached LangGraph's recursionLimit of ${recursionLimit} steps`);
  return "stop";
}
