import type { Conditions, Outcome } from "loopstop";
import {
  createPolicy,
  Driver,
  type Ending,
  here,
  inToolsOf,
  isObject,
  joinPlaces,
  type Options,
  type Policy,
} from "#core";
import { createPricer, fieldsOf } from "#pricing";
import { ambient, findPlace } from "./ambient.ts";
import { Meter } from "./meter.ts";
import type { Node } from "./nodes.ts";
import { asStopError, errorOrAbort, interruption, StopError, silently } from "./stop-error.ts";
import type { PricingOptions } from "./turns-of.ts";
import { WatchedRun } from "./watched-run.ts";
import type { StartingCall, Watcher } from "./watcher.ts";

export type StopCallbackHandlerOptions = Pick<
  Options,
  "backstop" | "perTool" | "onTurn" | "onStop" | "onOutcome" | "resume" | "extend" | "balance" | "budget"
> &
  Pick<PricingOptions, "prices">;

const OPTIONS = ["resume", "extend", "balance", "budget", "prices", "onOutcome"];

/** One invocation of a runnable. */
class Invocation extends WatchedRun {
  /** All its refusals are one error, since LangGraph wraps several in an `AggregateError`. */
  refusal: StopError | undefined;
  hasRefusedSummary = false;
  #hasOwnMessages = false;
  ended: Promise<Outcome> | undefined;

  override async explain(call: StartingCall): Promise<unknown> {
    if (!(await this.hasStopped(call))) return undefined;
    // The error that reaches the caller has the run's own conversation, if a call of the run's own is refused.
    if (!this.refusal || (call.isTurn && !this.#hasOwnMessages)) {
      this.refusal = new StopError(this.refusal?.outcome ?? this.driver.outcome, call.messages);
    }
    this.#hasOwnMessages ||= call.isTurn;
    // A summariser catches the error, and would put its text in place of the history.
    if (call.isByMiddleware && call.node.task && !call.node.isInTool) {
      call.node.task.mustThrow = interruption();
      this.hasRefusedSummary = true;
    }
    return this.refusal;
  }

  endingOf(error: unknown): Ending | undefined {
    if (this.refusal && asStopError(error, this.refusal)) return undefined;
    return errorOrAbort(error, this.signal?.());
  }
}

/**
 * Stops any LangChain runnable by refusing its next model call with a `StopError`, so no paid reply is lost. A run is
 * one invocation, and one handler keeps any number of them apart.
 *
 * @example
 * ```ts
 * import { ChatOpenAI } from "@langchain/openai";
 * import { createAgent } from "langchain";
 * import { StopCallbackHandler, StopError } from "loopstop/langchain";
 *
 * const agent = createAgent({ model: new ChatOpenAI("gpt-4o") });
 * try {
 *   await agent.invoke({ messages: prompt }, { callbacks: [new StopCallbackHandler(stop)] });
 * } catch (error) {
 *   if (!StopError.isInstance(error)) throw error;
 *   console.log(error.outcome.message);
 * }
 * ```
 */
export class StopCallbackHandler extends Meter {
  readonly #policy: Policy;
  #shared: Node | undefined;
  #latest: WatchedRun | undefined;

  constructor(conditions: Conditions, options: StopCallbackHandlerOptions = {}) {
    super();
    this.#policy = createPolicy("StopCallbackHandler", conditions, options, OPTIONS);
    createPricer(options.prices, "StopCallbackHandler: prices");
  }

  /** The outcome of the latest run that called a model. With concurrent runs, use `onOutcome` or the `StopError`. */
  async outcome(): Promise<Outcome> {
    const run = this.#latest;
    if (!run) return new Driver(this.#policy).outcome;
    if (!(run instanceof Invocation)) {
      if (this.#shared) await this.leaveCalls(this.#shared);
      return run.end(undefined);
    }
    // A stream that is aborted may never say so.
    if (run.signal?.()?.aborted) run.ended ??= run.end("aborted");
    if (!run.ended) await run.judge([], "ends");
    return run.ended ?? run.driver.outcome;
  }

  /** Starts afresh the one run of the calls that belong to no invocation, such as those of a loop of your own. */
  reset(): void {
    this.#shared = undefined;
    this.#latest = undefined;
  }

  protected override looseNode(): Node {
    this.#shared ??= nodeOf(new WatchedRun(new Driver(this.#policy)));
    return this.#shared;
  }

  protected override rootNode(input: unknown): Node {
    const run = new Invocation(
      new Driver(this.#policy, { place: inToolsOf(joinPlaces(here(), findPlace(ambient()))) }),
    );
    const command = fieldsOf(fieldsOf(input).input ?? input);
    run.answersPause = command.lg_name === "Command" && command.resume !== undefined && !this.#policy.options.resume;
    return { ...nodeOf(run), invocation: { ids: [], open: 0 } };
  }

  protected override calling(run: Watcher): void {
    this.#latest = run as WatchedRun;
  }

  protected override async rootEnded(root: Node, end: { output: unknown } | { error: unknown }): Promise<void> {
    const run = root.watcher;
    if (!(run instanceof Invocation) || root.wrapsOnly) return;
    const how = "error" in end ? run.endingOf(end.error) : undefined;
    const { messages } = "output" in end && isObject(end.output) ? end.output : { messages: [] };
    const waits = run.driver.hasCallsUnderWay && how !== "aborted";
    run.ended ??= run.end(how, Array.isArray(messages) ? messages : []);
    if (run.driver.state.modelCalls) this.#latest = run;
    // Only the outcome waits for a call that the caller has not waited for.
    if (waits) run.ended.catch(() => {});
    else await run.ended;
    // Other branches have ended their turns since the refusal was made.
    if (run.refusal && !how) Object.assign(run.refusal.outcome, run.driver.outcome);
    if (run.hasRefusedSummary && "output" in end) throw silently(run.refusal);
  }
}

function nodeOf(run: WatchedRun): Node {
  return { watcher: run, place: run.driver.place("turn") };
}
