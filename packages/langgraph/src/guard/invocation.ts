import type { BaseMessage } from "@langchain/core/messages";
import type { Outcome } from "loopstop";
import { Driver, here, isObject, type Watch } from "#core";
import {
  answersForCutOff,
  type End,
  errorOrAbort,
  fieldsOf,
  isOrWrapsRefusal,
  lastExchange,
  stopNote,
  withHandler,
} from "#langchain";
import { type Config, defaultModesOf, RUN_KEY, threadOf, withSignal } from "../invocation.ts";
import { type Chunk, ChunkShape, interruptsIn } from "./chunks.ts";
import { type Conversation, conversationIn } from "./conversation.ts";
import type { Graph, StreamOptions } from "./graph.ts";
import type { GuardedRun } from "./runs.ts";
import { type Setup, start } from "./start.ts";

/** One invocation of a wrapped graph, however it was called. */
export class Invocation {
  readonly outcome: Promise<Outcome>;
  hasStarted = false;
  readonly #setup: Setup;
  /** Taken in the caller's context, which LangGraph's stream does not have. */
  readonly #place = here();
  #resolve: (outcome: Promise<Outcome>) => void = () => {};
  /** The latest `values` of the graph itself. */
  #state: Chunk | undefined;
  #hasHalted = false;

  constructor(setup: Setup) {
    this.#setup = setup;
    this.outcome = new Promise((resolve) => (this.#resolve = resolve));
    // The caller gets the same error.
    this.outcome.catch(() => {});
  }

  /** Lets the guard's `outcome` take this value. */
  link(value: unknown): void {
    if (isObject(value)) this.#setup.outcomes.set(value, this.outcome);
  }

  async run(
    graph: Graph,
    stream: Graph["_streamIterator"],
    given: unknown,
    options: StreamOptions,
    send: (chunks: unknown[]) => void,
  ): Promise<void> {
    this.hasStarted = true;
    const { run, record, input } = await start(this.#setup, graph, given, options, this.#place).catch(
      async (error: unknown) => {
        this.#resolve(new Driver(this.#setup.policy).end("error"));
        await this.outcome;
        throw error;
      },
    );
    const shape = new ChunkShape(options, defaultModesOf(graph, options));
    // These writes are for a process that dies. If the store is down, the last one says so.
    run.onChange = record && (() => void record.write(() => run.saved()).catch(() => {}));

    const isRoot = !threadOf(graph, options).namespace;
    const take = (chunk: Chunk) => this.#take(run, chunk, isRoot) && send(shape.write(chunk));
    const { how, failure } = await this.#stream(run, (ours) => stream.call(graph, input, ours), options, shape, take);
    run.isPaused ||= how === "paused";

    const conversation = conversationIn(graph, this.#state?.payload);
    const ended = run.end(how, conversation.messages).then(async (outcome) => {
      run.onChange = undefined;
      if (!failure && run.driver.hasStopped && !run.isPaused) {
        const answered = await this.#answer(run, graph, options, conversation, outcome);
        if (answered) send(shape.write(answered));
      }
      await record?.write(() => run.saved(outcome));
      return outcome;
    });
    this.#resolve(ended);
    if (!failure) return void (await ended);
    // A caller that gets an error need not wait for the calls that are still under way.
    if (how !== "error" || !run.driver.hasCallsUnderWay) await ended.catch(() => {});
    throw failure.error;
  }

  /** Runs the graph under the meter, to its end. A `failure` is for the caller. */
  async #stream(
    run: GuardedRun,
    stream: (options: StreamOptions) => AsyncIterable<unknown>,
    options: StreamOptions,
    shape: ChunkShape,
    take: (chunk: Chunk) => void,
  ): Promise<{ how: End; failure?: { error: unknown } }> {
    const configurable = { ...options.configurable, ...(this.#setup.isAgent && { [RUN_KEY]: run }) };
    const ours = { ...options, ...shape.ours, callbacks: run.meter.among(options.callbacks), configurable };
    let watch: Watch | undefined;
    try {
      watch = run.watch?.(options.signal);
      await withHandler(run.meter, async () => {
        for await (const raw of stream(watch ? withSignal(ours, watch.signal) : ours)) take(shape.read(raw));
      });
      return { how: this.#hasHalted ? "stop" : undefined };
    } catch (error) {
      const isPastDeadline = watch?.ours.aborted && run.driver.refuses && !options.signal?.aborted;
      const how = isPastDeadline ? "stop" : endingOf(run, error, options);
      return how === "stop" ? { how } : { how, failure: { error } };
    } finally {
      watch?.release();
    }
  }

  /** Notes what the chunk shows, and says whether it is the caller's to see. */
  #take(run: GuardedRun, chunk: Chunk, isRoot: boolean): boolean {
    const interrupts = interruptsIn(chunk);
    if (interrupts && isHalt(run, interrupts)) {
      this.#hasHalted = true;
      return false;
    }
    if (interrupts) run.isPaused = true;
    if (interrupts || chunk.mode !== "values") return true;
    // A subgraph's values have a longer namespace, and come after the first of its parent's.
    const depth = isRoot ? 0 : (this.#state ?? chunk).namespace?.length;
    if (chunk.namespace && chunk.namespace.length !== depth) return true;
    this.#state = chunk;
    this.link(chunk.payload);
    return true;
  }

  /** Gives results to the calls of a reply whose tools the stop has kept from running, or from finishing. */
  async #answer(run: GuardedRun, graph: Graph, options: Config, { key, messages }: Conversation, { message }: Outcome) {
    const state = this.#state;
    const last = lastExchange(messages);
    const isOpen = last && /^(ai|tool)$/.test(messages.at(-1)?.type ?? "");
    const answers: BaseMessage[] = isOpen ? answersForCutOff(last, message, run.results) : [];
    // A supervisor takes only its worker's last message, and no provider accepts a result without its call.
    const isWorker = graph.name !== undefined && graph.name === options.metadata?.langgraph_node;
    if (isWorker && (answers.at(-1) ?? messages.at(-1))?.type === "tool") answers.push(stopNote(message));
    if (!state || !isObject(state.payload) || !answers.length) return undefined;
    const { saver, namespace } = threadOf(graph, options);
    if (saver && !namespace) {
      const config = { configurable: { ...options.configurable, checkpoint_id: undefined } };
      // The thread also has the writes of parallel nodes that had returned.
      const { next, values } = await graph.getState(config);
      const { results } = lastExchange(conversationIn(graph, values).messages) ?? {};
      const owed = answers.filter((one) => !results?.has(Reflect.get(one, "tool_call_id")));
      if (next[0] && owed.length) await graph.updateState(config, { [key]: owed }, next[0]);
    }
    const payload = { ...state.payload, [key]: [...messages, ...answers] };
    this.link(payload);
    return { ...state, payload };
  }
}

/** Whether an interrupt is this run's stop, or that of a run above it. A breakpoint asks nothing either. */
function isHalt({ driver }: GuardedRun, interrupts: unknown): boolean {
  return Array.isArray(interrupts) && !interrupts.length && driver.refuses;
}

/** What an error that leaves the graph means for its run. A `stop` is no error to the caller. */
function endingOf(run: GuardedRun, error: unknown, { signal, recursionLimit }: StreamOptions): End {
  const { name, interrupts, is_bubble_up: isControl } = fieldsOf(error);
  if (isHalt(run, interrupts)) return "stop";
  if (isControl) return name === "ParentCommand" ? "left" : "paused";
  if (signal?.aborted) return "aborted";
  if (isOrWrapsRefusal(error) && run.driver.refuses) return "stop";
  if (name !== "GraphRecursionError") return errorOrAbort(error, signal);
  run.driver.interrupt("recursion_limit", `the graph reached LangGraph's recursionLimit of ${recursionLimit} steps`);
  return "stop";
}
