import type { BaseMessage } from "@langchain/core/messages";
import type { ChatGeneration } from "@langchain/core/outputs";
import type { Outcome } from "loopstop";
import type { Driver, Ending, Snapshot } from "#core";
import { type Coming, interruption, RunMeter, WatchedRun } from "#langchain";
import { AgentRun, type OpenTurn } from "../agent/agent-run.ts";

/** What `wrap` keeps in a thread. This is a stored format. */
export interface Kept extends Snapshot {
  open?: OpenTurn | undefined;
  /** The run is over, by a stop or by itself. A run that has paused or broken off is not. */
  over?: "stopped" | "closed" | "finished" | undefined;
}

/** What the invocation of a wrapped graph or agent asks of its run. */
export interface GuardedRun {
  readonly driver: Driver;
  readonly meter: RunMeter;
  readonly open?: OpenTurn | undefined;
  readonly hasClosed?: boolean;
  isPaused: boolean;
  /** Whether we have halted the graph with an interrupt of our own. */
  hasHalted: boolean;
  /** Whether the state that LangGraph shows from now on has the writes of a node that was refused. */
  isTainted: boolean;
  onReply?: (() => void) | undefined;
  end(how: Ending | "left" | undefined, messages: readonly BaseMessage[]): Promise<Outcome>;
}

/**
 * A graph is stopped by an interrupt that asks nothing. Unlike an error it lets parallel nodes finish and keeps their
 * writes, is not retried, and leaves a thread that `invoke(null)` goes on with.
 */
function halt(run: GuardedRun, { node }: Coming): unknown {
  const error = interruption();
  run.hasHalted = true;
  if (node.task) node.task.mustThrow = error;
  return error;
}

export class GraphRun extends WatchedRun implements GuardedRun {
  readonly meter: RunMeter = new RunMeter(this);
  hasHalted = false;
  isTainted = false;
  onReply: (() => void) | undefined;

  /** A call in a tool gets a plain error, which becomes the tool's result. The graph halts at its next call. */
  override async explain(call: Coming): Promise<unknown> {
    return !call.node.isInTool && (await this.hasStopped(call.isTurn ? call.messages : [])) && halt(this, call);
  }

  override replied(generation: Partial<ChatGeneration>, isTurn: boolean): void {
    super.replied(generation, isTurn);
    this.onReply?.();
  }

  swallowed(): void {
    this.isTainted = true;
  }
}

export class GuardedAgentRun extends AgentRun implements GuardedRun {
  isPaused = false;
  hasHalted = false;
  isTainted = false;
  isSummarising = false;
  /** The run as it was before an open turn was counted for its outcome. */
  unjudged: Kept | undefined;
  onReply: (() => void) | undefined;

  /** Our middleware deals with a refusal in a tool, a model step or a summary. Any other halts the graph. */
  override explain(call: Coming): unknown {
    super.explain(call);
    return this.driver.refuses && !call.node.isInTool && !this.asked && !this.isSummarising && halt(this, call);
  }

  override replied(reply: Partial<ChatGeneration>): void {
    super.replied(reply);
    this.onReply?.();
  }

  interrupted(): void {
    this.isPaused = true;
  }

  swallowed(): void {
    this.isTainted = true;
  }

  async end(how: Ending | "left" | undefined, messages: readonly BaseMessage[]): Promise<Outcome> {
    const { driver, open } = this;
    const ending = how === "left" ? undefined : (how ?? (this.isPaused && !this.hasHalted ? "paused" : undefined));
    if (ending === "error" || ending === "aborted") driver.breakOff();
    await driver.callsEnded();
    // A turn whose tools are still to run counts in the outcome, and stays open for the invocation that runs them.
    if (ending && open) this.unjudged = { ...driver.snapshot(), purse: undefined, open };
    try {
      await this.close(messages, ending || how ? undefined : "ends");
    } catch (error) {
      await driver.end("error");
      throw error;
    }
    return driver.end(ending);
  }
}

export function keptOf(run: GuardedRun, outcome?: Outcome): Kept {
  if (run instanceof GuardedAgentRun && run.unjudged) return run.unjudged;
  const stopped = run.hasClosed ? "closed" : "stopped";
  const overBy: Record<string, Kept["over"]> = { stop_condition_met: stopped, model_finished: "finished" };
  return { ...run.driver.snapshot(), open: run.open, over: outcome && overBy[outcome.stopReason] };
}
