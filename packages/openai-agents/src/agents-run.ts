import type { AgentInputItem, RunState } from "@openai/agents";
import { LoopstopError, type Outcome } from "loopstop";
import {
  Driver,
  type Ending,
  type Flow,
  here,
  liveBranches,
  type Place,
  type Policy,
  processWide,
  type Snapshot,
} from "#core";
import { fieldsOf, type Pricer, pricerAt } from "#pricing";
import { type ReplyItems, type ToolRun, turnOf } from "./read/turn.ts";
import type { AnyAgent } from "./views.ts";

export type State = RunState<unknown, AnyAgent>;

const runs = () => processWide("openai agents runs", () => new WeakMap<object, AgentsRun>());

// A run's totals lie in its last response, since that is a part of a state that its text keeps. A stored format.

const snapshotIn = (state: State | undefined) =>
  fieldsOf(state?._modelResponses.at(-1)?.providerData).loopstop as Snapshot | undefined;

function storeIn(state: State | undefined, driver: Driver): void {
  const last = state?._modelResponses.at(-1);
  if (last) last.providerData = { ...last.providerData, loopstop: driver.snapshot() };
}

/** One invocation of `run`. */
export class AgentsRun {
  readonly driver: Driver;
  readonly place: Place;
  /** Where all of the run is but its tools, such as its guardrails. */
  readonly review: ReturnType<Driver["enterReview"]>;
  readonly pricer: Pricer;
  /** What has come of the open turn's function calls, by id. */
  readonly toolRuns = new Map<string, ToolRun>();
  agent: AnyAgent | undefined;
  /** It has stopped without a reply that could be its output. */
  hasNoAnswer = false;
  /** Why an agent inside the run was refused its call. A tool or a guardrail may swallow that, so the run ends with it. */
  unguardedError: unknown;
  /** How often the latest call has failed. */
  failures = 0;
  /** The tokens of the conversation that the provider holds, as far as this run's calls show. */
  storedTokens = 0;
  /** The latest reply, while its tools are still to run. Its call is in the totals. */
  #open: ReplyItems | undefined;
  #ended: Promise<Outcome> | undefined;
  readonly #MaxTurnsError: ErrorConstructor;

  /** The run whose loop the code that is running belongs to. */
  static current(): AgentsRun | undefined {
    return runs().get(liveBranches(here()).findLast(({ member }) => runs().has(member))?.member ?? {});
  }

  constructor(policy: Policy, paused: State | undefined, MaxTurnsError: ErrorConstructor) {
    const replies = paused?._modelResponses ?? [];
    const from = policy.options.resume ? undefined : snapshotIn(paused);
    this.driver = new Driver(policy, { from, place: here() });
    this.place = this.driver.place("inner");
    this.review = this.driver.enterReview();
    this.pricer = pricerAt(this.place);
    this.agent = paused?._currentAgent;
    this.#MaxTurnsError = MaxTurnsError;
    runs().set(this.place.branches.at(-1)?.member as object, this);
    if (!paused?.getInterruptions().length) return;
    void this.driver.observe({ beforePause: replies.map((reply) => turnOf(reply)), flow: "paused" });
    this.#open = replies.at(-1);
  }

  /** A reply that the runner is to act on. */
  async replied(reply: ReplyItems): Promise<void> {
    const turn = turnOf(reply);
    // After a reply without a message the runner calls the model again.
    const flow = reply.output.some(({ type }) => type === "message") ? "ends" : "goes_on";
    if (turn.toolCalls?.some(({ providerRun }) => !providerRun)) this.#open = reply;
    else await this.driver.observe({ turns: [turn], flow, countedBy: "all" });
  }

  /** Reports the open turn, with its results in these items. Without a `flow` it is counted, and not judged. */
  async closeTurn(items: readonly AgentInputItem[], flow: Flow): Promise<void> {
    const { driver } = this;
    const turn = this.#open && turnOf(this.#open, { items, toolRuns: this.toolRuns, isPaused: flow === "paused" });
    this.#open = undefined;
    this.toolRuns.clear();
    if (!turn && flow === "goes_on") await driver.observe({});
    if (!turn) return;
    const seen = driver.awaitsResults ? { late: turn } : { [flow ? "turns" : "earlier"]: [turn] };
    await driver.observe({ ...seen, flow: flow ?? "ends", countedBy: "all" });
  }

  /** The error that ends the runner's loop when the run has stopped, and has no answer. */
  stopError(): Error {
    const [parent, own] = [this.place.branches.at(-2), this.place.branches.at(-1)];
    // A guardrail would take the empty output for a verdict. A run in a tool lies deeper than its parent.
    if (parent?.reviews && parent.depth === own?.depth) {
      return new LoopstopError(`an agent in a guardrail was stopped without a verdict: ${this.driver.outcome.message}`);
    }
    this.hasNoAnswer = true;
    return new this.#MaxTurnsError(this.driver.outcome.message);
  }

  end(how: Ending | undefined, state?: State): Promise<Outcome> {
    this.#ended ??= this.#end(how ?? (state?.getInterruptions().length ? "paused" : undefined), state);
    return this.#ended;
  }

  async #end(how: Ending | undefined, state: State | undefined): Promise<Outcome> {
    const items = this.#open ? (state?._generatedItems.map(({ rawItem }) => rawItem as AgentInputItem) ?? []) : [];
    if (how === "error" || how === "aborted") this.driver.breakOff();
    this.review.close();
    const closed = this.closeTurn(items, how === "paused" ? how : how ? undefined : "ends");
    // The reader of a stream may store its state as soon as it has ended.
    const store = () => how && storeIn(state, this.driver);
    store();
    try {
      await closed;
    } catch (error) {
      await this.driver.end("error");
      throw error;
    }
    return this.driver.end(how).finally(store);
  }
}
