import type { Agent } from "@mastra/core/agent";
import type { MastraModelOutput } from "@mastra/core/stream";
import { LoopstopError, type Outcome } from "loopstop";
import type { Caller, Whole } from "#ai-sdk";
import {
  Driver,
  type Ending,
  type Flow,
  here,
  type Next,
  nextTask,
  onAbort,
  type Place,
  type Policy,
  processWide,
  type Snapshot,
} from "#core";
import { type Pricer, pricerAt } from "#pricing";
import { QUIET_END } from "./model.ts";
import { keepPause } from "./pauses.ts";
import type { Loop } from "./read/loop.ts";
import { turnOfReply, turnsBeforePause } from "./read/turns.ts";

const runs = () => processWide("mastra runs", () => new WeakMap<object, MastraRun>());

/** The run whose own code is running, as in its processors, and not in a tool. It may have ended. */
export function runAround(): MastraRun | undefined {
  const { member, depth } = here()?.branches.at(-1) ?? {};
  const run = member && runs().get(member);
  return run?.review.branches.at(-1)?.depth === depth ? run : undefined;
}

/** One invocation of a wrapped agent. */
export class MastraRun implements Caller {
  readonly driver: Driver;
  readonly pricer: Pricer;
  readonly agent: Agent;
  readonly above: Place | undefined;
  /** Where all of it runs but its tools and the user's hooks. */
  readonly review: ReturnType<Driver["enterReview"]>;
  readonly endsSteps = QUIET_END;
  servedModel: string | undefined;
  retryInMs: Caller["retryInMs"] = () => undefined;
  /** The thread's title, which Mastra makes in the background. */
  title: Promise<unknown> | undefined;
  /** Whether Mastra is done with it. Its outcome may still be to come. */
  isOver = false;
  /** Whether `structuredOutput.model` is being called. */
  isStructuring = false;
  hasToolThrown = false;
  #loop: Loop | undefined;
  #output: MastraModelOutput | undefined;
  /** The latest reply, until it is judged with its tools' results. */
  #reply: Whole | undefined;
  /** Whether the messages that the run began with are still to be read. */
  #isNew = true;
  #turnsAtStop: number | undefined;
  #guardError: { error: unknown } | undefined;
  #ended: Promise<Outcome> | undefined;
  #onEnd: ((paused: Snapshot | undefined) => Promise<void>) | undefined;
  #stopWatching: (() => void) | undefined;

  constructor(policy: Policy, agent: Agent, start: { from: Snapshot | undefined; place: Place | undefined }) {
    this.driver = new Driver(policy, start);
    this.agent = agent;
    this.above = start.place;
    this.review = this.driver.enterReview();
    this.pricer = pricerAt(this.review);
    runs().set(this.review.branches.at(-1)?.member ?? this, this);
  }

  /** Nothing until its loop has begun. */
  get runId(): string | undefined {
    return this.#loop?.runId;
  }

  get hasLastAnswer(): boolean {
    return this.driver.state.turn > (this.#turnsAtStop ?? Infinity) && Boolean(this.driver.state.response);
  }

  begin(loop: Loop, start: () => MastraModelOutput): MastraModelOutput {
    this.#loop = loop;
    this.#onEnd = keepPause(this.agent, loop.runId ?? "", Boolean(loop.resumeContext));
    this.#stopWatching = onAbort(loop.options?.abortSignal, () => this.driver.breakOff());
    this.#output = start();
    void this.#output._waitUntilFinished().then(() => Object.assign(this, { isOver: true }));
    // Only now has Mastra put a paused run's messages back. The caps on its approved tools need the calls before them.
    if (loop.resumeContext) void this.driver.observe({ beforePause: turnsBeforePause(loop), flow: "paused" });
    return this.#output;
  }

  replied(reply: Whole | undefined): void {
    this.#reply = reply;
    if (!reply) this.#turnsAtStop ??= this.driver.state.turn;
  }

  /** Judges the latest reply, or else the results that have come since a pause. */
  judge(flow: Flow): Next | PromiseLike<Next> {
    const [{ driver }, loop, reply, isNew] = [this, this.#loop, this.#reply, this.#isNew];
    [this.#reply, this.#isNew] = [undefined, false];
    if (loop && reply) return driver.observe({ turns: [turnOfReply(reply, loop)], flow, countedBy: "all" });
    if (!loop || !isNew) return driver.next;
    const beforePause = turnsBeforePause(loop);
    return driver.observe({ beforePause, late: beforePause.at(-1), flow: flow === "goes_on" ? undefined : flow });
  }

  /**
   * Mastra takes any error in a step for the model's, and tries its fallback model. After an error of the guard's, each
   * fallback gets the same error. `isAllOurs` is for work that calls no model, so that any error is the guard's.
   */
  async withoutFallback<T>(work: () => T | PromiseLike<T>, isAllOurs = false): Promise<T> {
    if (this.#guardError) throw this.#guardError.error;
    try {
      return await work();
    } catch (error) {
      if (isAllOurs || LoopstopError.isInstance(error)) this.#guardError = { error };
      throw error;
    }
  }

  /** A run that has met a limit leaves the title to the thread's next. */
  async makeTitle<T>(work: () => Promise<T>): Promise<T | undefined> {
    const title = this.driver.refuses ? undefined : this.driver.inHook(work);
    this.title = title;
    return title;
  }

  end(how?: Ending): Promise<Outcome> {
    this.isOver = true;
    this.#ended ??= this.#end(how);
    return this.#ended;
  }

  /** A tripwire ends Mastra's stream at once. The reply behind it is still read to its end and billed, so it is a turn. */
  async #replyEnded(): Promise<void> {
    await this.driver.callsEnded();
    await new Promise<void>(nextTask);
  }

  async #end(given: Ending | undefined): Promise<Outcome> {
    const { driver } = this;
    const { status, error } = this.#output ?? {};
    const isAborted = status === "canceled" || (this.#loop?.options?.abortSignal?.aborted && status !== "success");
    let how = isAborted ? "aborted" : (given ?? (error ? "error" : status === "suspended" ? "paused" : undefined));
    let failure: { error: unknown } | undefined;
    await this.title;
    if (status === "tripwire") await this.#replyEnded();
    try {
      await this.judge(how === "paused" ? how : how ? "went_on" : "ends");
    } catch (error) {
      [failure, how] = [{ error }, "error"];
    }
    this.review.close();
    this.#stopWatching?.();
    // What a tool that threw has left running, such as the rest of a `Promise.all`, ends with the run.
    if (this.hasToolThrown) driver.breakOff();
    const outcome = await driver.end(how);
    await this.#onEnd?.(how === "paused" ? driver.snapshot() : undefined);
    if (failure) throw failure.error;
    return outcome;
  }
}
