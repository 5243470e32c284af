import { LoopstopError, type Outcome, type Usage } from "loopstop";
import {
  Driver,
  type Ending,
  enterTool,
  type Flow,
  inBackground,
  isPromise,
  type Next,
  type Place,
  type Policy,
  within,
} from "#core";
import { type Pricer, pricerAt } from "#pricing";
import { backOffMs } from "../model/back-off.ts";
import type { Whole } from "../model/meter.ts";
import type { Caller } from "../model/step-calls.ts";
import { isBroken, type Step, turnOfStep } from "../read/step.ts";
import { turnOf } from "../read/turn.ts";
import { isCountedEmbedding, priceAgain, usageOfStep } from "../read/usage.ts";
import type { InTool } from "../tree/placeholders.ts";
import { links, RUN } from "./links.ts";

type Answer = Next | PromiseLike<Next>;

/** A stream whose reader has taken no part for this long has probably lost it. */
const STALL_MS = 500;

const NOT_WRAPPED =
  "guard: its prepareStep did not run, so its budget and wrapUp have no say. Use guard(…).wrap(settings), or spread " +
  "the whole guard last and give it your own prepareStep as an option";

let toolsReturned = 0;

/** A run, and how far it has got through the SDK's steps. */
export class SdkRun implements Caller {
  readonly driver: Driver;
  readonly pricer: Pricer;
  /** The steps that are counted. The model's wrapper adds the coming one when that is no ordinary turn. */
  counted = 0;
  servedModel: string | undefined;
  /** Whether a `prepareStep` of ours runs before each step, and so the run's clock sees the first. */
  isPrepared = false;
  /** Whether its tools say for themselves where they run. */
  hasOwnTools = false;
  signal: AbortSignal | undefined;
  /** Whether the latest attempt at a step has failed. */
  hasFailed = false;
  /** How often the step under way has been tried, and how often the SDK tries one again. */
  tries = 0;
  /** The light hooks are not shown this setting. */
  maxRetries = 0;
  /** When the latest of its tools returned, in the order of all runs' tools. */
  lastReturn = 0;
  /** The runs of the call's other `stopWhen`s, for which its tools count too. */
  readonly beside: SdkRun[] = [];
  /** The steps whose calls have been counted as they were made. */
  #metered = 0;
  #isTimed = false;
  #toolsRunning = 0;
  #hasToolThrown = false;
  #stall: ReturnType<typeof setTimeout> | undefined;
  #ended: Promise<Outcome> | undefined;

  constructor(policy: Policy, place: Place | undefined) {
    this.driver = new Driver(policy, { place });
    this.pricer = pricerAt(this.driver.place("inner"));
  }

  get hasCalled(): boolean {
    return this.#metered > 0;
  }

  get hasEnded(): boolean {
    return this.#ended !== undefined;
  }

  get isInTool(): boolean {
    return this.#toolsRunning > 0;
  }

  /** Runs one of the run's own tools, so that the model calls in it count. */
  async inTool<T>(work: () => PromiseLike<T>): Promise<T> {
    const tool = this.enterTool();
    let hasReturned = false;
    try {
      const result = await within(tool, work);
      hasReturned = true;
      return result;
    } finally {
      tool.leave(hasReturned);
    }
  }

  /** What a tool that throws leaves running, such as the rest of a `Promise.all`, stays in the run and ends with it. */
  enterTool(): InTool {
    const { branches } = this.driver.place("inner");
    const others = this.beside.flatMap(({ driver }) => driver.place("inner").branches.slice(-1));
    const { close, ...place } = enterTool({ branches: [...branches, ...others] });
    this.#toolsRunning++;
    const leave = (hasReturned: boolean) => {
      this.#toolsRunning--;
      this.lastReturn = ++toolsReturned;
      if (hasReturned) close();
      else this.#hasToolThrown = true;
    };
    return { ...place, leave };
  }

  /** The model's wrapper is called, for the first time in this step or again. */
  attempt(step: number, signal: AbortSignal | undefined): void {
    this.#metered = step + 1;
    this.tries++;
    this.signal = signal;
    this.hasFailed = false;
    // A steering message can bring a run back that seemed to have ended.
    if (!signal?.aborted) this.#ended = undefined;
  }

  retryInMs(error: unknown, ownTries = 0): number | undefined {
    return backOffMs(error, this.tries + ownTries, this.maxRetries);
  }

  /** Our integration has seen the reply of a call that no wrapper stood before. Its tools must find its cost counted. */
  async replied(usage: Usage): Promise<void> {
    this.#metered = this.counted + 1;
    await this.driver.observe({ called: usage, flow: "went_on" });
  }

  /** The model's wrapper throws. The SDK may try again. */
  async failed(error: unknown): Promise<void> {
    this.hasFailed = true;
    links().linkError(error, this);
  }

  async streamBroke(thrown: { error: unknown } | undefined): Promise<void> {
    this.hasFailed = true;
    links().linkError(thrown?.error, this);
  }

  /**
   * The provider's stream has ended. If its reader has left, the SDK never says another word: a reply without tool calls
   * has then ended the run, and after any other, nothing may stay kept back.
   */
  streamEnded(reply: Whole | undefined): void {
    if (this.hasFailed) return;
    const step = this.#metered;
    clearTimeout(this.#stall);
    // A process must not end before an outcome that it is owed.
    this.#stall = (this.driver.policy.options.onOutcome ? setTimeout : inBackground)(async () => {
      if (reply?.content.some(({ type }) => type === "tool-call")) return this.isInTool || this.driver.mayEnd();
      if (reply && this.counted < step) {
        this.counted = step;
        const turns = [turnOf(reply.content, reply.finishReason, reply.response?.headers)];
        // The error of an `extend` is for `outcome` to give, and nobody may be left to ask.
        await Promise.resolve()
          .then(() => this.driver.observe({ turns, flow: "ends", countedBy: "all" }))
          .catch(() => this.end("error"));
      }
      return this.end();
    }, STALL_MS);
  }

  /** The request, with the way back to this run. */
  tagged<Request extends object>(request: Request | undefined): Request {
    return { ...request, [RUN]: new WeakRef(this) } as Request;
  }

  /** Counts and judges the steps that are new. `flow` is that of the last. */
  catchUp(steps: readonly Step[], flow: Flow): Answer {
    return this.#count(steps.slice(this.counted), flow, false);
  }

  /** `late`: the steps ended some time ago. */
  #count(fresh: readonly Step[], flow: Flow, late: boolean): Answer {
    const { driver } = this;
    if (!fresh.length || this.#ended) return driver.next;
    clearTimeout(this.#stall);
    const isMetered = this.#metered > this.counted;
    const { budget, wrapUp } = driver.policy.options;
    if (!isMetered && (budget || wrapUp)) throw new LoopstopError(NOT_WRAPPED);

    const { seenSteps, placeholders } = links();
    const turns = fresh.map((step) => {
      this.adopt(step.usage && seenSteps.get(step.usage));
      const ms = late || !(this.isPrepared || this.#isTimed) ? step.performance?.stepTimeMs : undefined;
      return { ...turnOfStep(step), ...(!isMetered && usageOfStep(this.pricer, step)), ms };
    });
    const [{ usage, callId = "" } = {}] = fresh;
    const isSeen = usage && seenSteps.has(usage);
    if (isSeen && !isMetered) {
      // The step's tools ran before the run was known. A call that one did not await may reach us until the next task.
      this.adopt(placeholders.take(callId));
      this.enterTool().leave(true);
    }
    this.counted += fresh.length;
    this.#isTimed = true;
    return driver.observe({ turns, flow, countedBy: isMetered ? "all" : isSeen ? "above" : undefined });
  }

  adopt(placeholder: Driver | undefined): void {
    if (!placeholder) return;
    this.driver.adopt(placeholder, (usage, calls) => {
      const priced = priceAgain(usage, this.pricer);
      return calls || isCountedEmbedding(priced) ? priced : undefined;
    });
  }

  /** What `stopWhen` answers: a plain boolean, unless `extend` is async. Some agents do not await it. */
  mustStop(steps: readonly Step[]): boolean | PromiseLike<boolean> {
    // The SDK would take a stop for the end of the run, and swallow the abort.
    const stops = ({ action }: Next) => action === "stop" && this.driver.hasStopped && !this.signal?.aborted;
    const next = this.catchUp(steps, "goes_on");
    return isPromise(next) ? next.then(stops) : stops(next);
  }

  /** The SDK's loop has ended on these steps. */
  finish(steps: readonly Step[], how?: Ending): Promise<Outcome> {
    return this.#finish(steps.slice(this.counted), how);
  }

  /** The SDK's loop is about to end on the step under way. */
  finishOn(step: Step): Promise<Outcome> {
    return this.#finish(this.counted < this.#metered ? [step] : [], undefined);
  }

  async #finish(fresh: readonly Step[], how: Ending | undefined): Promise<Outcome> {
    const last = fresh.at(-1);
    const isMetered = this.#metered > this.counted;
    const broken = last && (isMetered ? this.hasFailed : isBroken(last)) ? last : undefined;
    try {
      await this.#count(broken ? fresh.slice(0, -1) : fresh, broken || how ? "went_on" : "ends", true);
    } catch (error) {
      await this.end("error");
      throw error;
    }
    if (broken?.content?.length && !isMetered && !this.#ended) {
      await this.driver.observe({ spent: [usageOfStep(this.pricer, broken)], flow: "ends" });
    }
    return this.end(how ?? (broken || this.hasFailed ? this.breakage : undefined));
  }

  get breakage(): Ending {
    return this.signal?.aborted ? "aborted" : "error";
  }

  /** Only the first ending counts. */
  end(how?: Ending): Promise<Outcome> {
    clearTimeout(this.#stall);
    if (this.#hasToolThrown) this.driver.breakOff();
    this.#ended ??= this.driver.end(how);
    return this.#ended;
  }
}
