import type { AIMessage, BaseMessage } from "@langchain/core/messages";
import type { ChatGeneration } from "@langchain/core/outputs";
import type { Outcome } from "loopstop";
import { type Driver, isToolResult, onAbort, type Permit, type Snapshot, type Watch } from "#core";
import {
  type End,
  type Exchange,
  type Fields,
  interruption,
  type Node,
  notRetried,
  type Result,
  RunMeter,
  type StartingCall,
  WatchedRun,
  withAncestors,
} from "#langchain";
import { AgentRun, type OpenTurn } from "../agent/agent-run.ts";

/** What `wrap` keeps in a thread. This is a stored format. */
export interface Saved extends Snapshot {
  /** An agent's latest reply, or how many of a graph's, that the totals have paid for and not counted as turns. */
  open?: OpenTurn | undefined;
  openTurns?: number | undefined;
  /** The run is over: by a stop, by one that has ended an agent on a message of ours, or by itself. */
  over?: "stopped" | "closed" | "finished" | undefined;
}

/** What the invocation of a wrapped graph or agent asks of its run. */
export interface GuardedRun {
  readonly driver: Driver;
  readonly meter: RunMeter;
  isPaused: boolean;
  /** Called when there is more to keep. */
  onChange: (() => void) | undefined;
  /** For a run that only an abort of the whole graph can end at a deadline. */
  watch?(signal: AbortSignal | undefined): Watch | undefined;
  /** What tools have given, by call id, though their node may not have returned. */
  readonly results?: Exchange["results"];
  end(how: End, messages: readonly BaseMessage[]): Promise<Outcome>;
  /** With its outcome, once the invocation has ended. */
  saved(outcome?: Outcome): Saved;
}

const OVER: Record<string, Saved["over"]> = { stop_condition_met: "stopped", model_finished: "finished" };

/**
 * A graph is stopped by an interrupt that asks nothing. Unlike an error it lets parallel nodes finish and keeps their
 * writes, is not retried, and leaves a thread that `invoke(null)` goes on with. Any node on its way may catch it.
 */
function halt({ node }: Pick<StartingCall, "node">): unknown {
  const error = interruption();
  for (const { task } of withAncestors(node)) if (task) task.mustThrow = error;
  return error;
}

const GIVEN_UP: Result = { status: "error", output: "Given up without a result: the deadline has passed." };

export class GraphRun extends WatchedRun implements GuardedRun {
  readonly meter: RunMeter = new RunMeter(this);
  readonly results: Exchange["results"] = new Map();
  onChange: (() => void) | undefined;
  /** The step in which each node last ran, since the latest reply. */
  readonly #steps = new Map<unknown, unknown>();
  #signal: AbortSignal | undefined;
  #watch: Watch | undefined;

  /** A call in a tool gets a plain error, which becomes the tool's result. The graph halts at its next call. */
  override async explain(call: StartingCall): Promise<unknown> {
    return !call.node.isInTool && (await this.hasStopped(call)) && halt(call);
  }

  /** A loop of nodes that calls no model is checked at each lap, since we have lifted the limit that would end it. */
  beforeTask(node: Node, { langgraph_node: name, langgraph_step: step }: Fields): Promise<void> | undefined {
    const isLap = (this.#steps.get(name) ?? step) !== step;
    this.#steps.set(name, step);
    if (!isLap || this.driver.hasCallsUnderWay) return undefined;
    return this.judge([], "goes_on", node).then(() => {
      if (this.driver.hasStopped) throw halt({ node });
    });
  }

  /** A callback can keep a tool from running only by a throw, which the tools' node makes its result. */
  async beforeTool(name: string, id: string | undefined): Promise<Permit | undefined> {
    const asked = this.exchanges.flatMap(({ reply }) => reply.tool_calls ?? []);
    // A tool that a node calls on its own account is in no turn.
    if (id === undefined && !asked.some((call) => call.name === name)) return undefined;
    try {
      const permit = await this.driver.beforeTool(name, this.#signal);
      if (id && this.#watch) this.results.set(id, GIVEN_UP);
      return permit;
    } catch (error) {
      if (id) this.toolEnded(id, { status: "error", output: error });
      throw isToolResult(error) ? notRetried(error) : error;
    }
  }

  override toolEnded(id: string, result: Result): void {
    if (this.#watch?.ours.aborted) return;
    super.toolEnded(id, result);
    if (this.#watch) this.results.set(id, result);
  }

  watch(signal: AbortSignal | undefined): Watch | undefined {
    const watch = this.driver.watch(signal);
    this.#signal = signal;
    // A graph that is aborted before it starts has no state to give. Its first call is refused instead.
    this.#watch = watch?.ours.aborted ? undefined : watch;
    onAbort(this.#watch?.ours, () => {
      for (const [id = "", result] of this.results) super.toolEnded(id, result);
    });
    return this.#watch;
  }

  override replied(generation: Partial<ChatGeneration>, call: Node): void {
    super.replied(generation, call);
    this.#steps.clear();
    this.onChange?.();
  }

  saved(outcome?: Outcome): Saved {
    return { ...this.driver.snapshot(), openTurns: this.openTurns || undefined, over: OVER[outcome?.stopReason ?? ""] };
  }
}

export class GuardedAgentRun extends AgentRun implements GuardedRun {
  isPaused = false;
  isSummarising = false;
  onChange: (() => void) | undefined;
  /** The run as it was before an open turn was counted for its outcome. */
  #unjudged: Saved | undefined;

  /** Our middleware deals with a refusal in a tool, a model step or a summary. Any other halts the graph. */
  override explain(call: StartingCall): unknown {
    super.explain(call);
    return this.driver.refuses && !call.node.isInTool && !this.asked && !this.isSummarising && halt(call);
  }

  override replied(reply: Partial<ChatGeneration>): void {
    super.replied(reply);
    this.onChange?.();
  }

  override keep(reply: AIMessage): void {
    super.keep(reply);
    this.onChange?.();
  }

  async end(how: End, messages: readonly BaseMessage[]): Promise<Outcome> {
    const { driver } = this;
    const brokeOff = how === "error" || how === "aborted";
    const ending = brokeOff ? how : this.isPaused ? "paused" : undefined;
    if (brokeOff) driver.breakOff();
    await driver.callsEnded();
    // A turn whose tools are still to run counts in the outcome, and stays open for the invocation that runs them.
    if (ending && this.open) this.#unjudged = { ...this.saved(), purse: undefined };
    try {
      await this.close(messages, ending || how === "left" ? undefined : how === "stop" ? "goes_on" : "ends");
    } catch (error) {
      await driver.end("error");
      throw error;
    }
    return driver.end(ending);
  }

  saved(outcome?: Outcome): Saved {
    const over = OVER[outcome?.stopReason ?? ""];
    const isClosed = over === "stopped" && (this.hasClosed || this.driver.awaitsResults);
    if (this.#unjudged && outcome) this.#unjudged.totals.elapsedMs = outcome.totals.elapsedMs;
    return this.#unjudged ?? { ...this.driver.snapshot(), open: this.open, over: isClosed ? "closed" : over };
  }
}
