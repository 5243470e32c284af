import { AIMessage, type BaseMessage } from "@langchain/core/messages";
import type { ChatGeneration } from "@langchain/core/outputs";
import type { Outcome } from "loopstop";
import type { Driver, Ending, Flow } from "#core";
import { type Node, withAncestors } from "./nodes.ts";
import { StopError } from "./stop-error.ts";
import { type Exchange, exchangeAt, isReply, lastExchange, type Result, turnOf } from "./turn.ts";
import type { StartingCall, Watcher } from "./watcher.ts";

/** How an invocation ended. `stop`: on a refusal or a limit of the framework's. `left`: for another graph, by a command. */
export type End = Ending | "stop" | "left" | undefined;

/** A reply that is no turn yet, and the graph that is to run its tools. */
interface Open extends Exchange {
  graph?: Node | undefined;
}

/** Whether the reply's tools are still running, in another branch than this node's. */
function isBusy({ reply, results, graph }: Open, node: Node): boolean {
  if (!graph || graph.hasEnded || withAncestors(node).includes(graph)) return false;
  return Boolean(reply.tool_calls?.some(({ id }) => !results.has(id)));
}

/** A run that a meter only watches. A turn stays open until the next call shows that it is over. */
export class WatchedRun implements Watcher {
  readonly driver: Driver;
  readonly takesTurns = true;
  /** The request answers a pause and has come without totals, so its first call's messages must tell what came before. */
  answersPause = false;
  /** Replies that the totals have paid for, and that a process died before it could count as turns. */
  lostTurns = 0;
  isPaused = false;
  signal: (() => AbortSignal | undefined) | undefined;
  #open: Open[] = [];
  /** The latest recorded turn, while some of its results are still to come. */
  #unfinished: Exchange | undefined;

  constructor(driver: Driver) {
    this.driver = driver;
  }

  async beforeCall(call: StartingCall): Promise<void> {
    this.signal = () => call.signal;
    // A summary is made between two turns, so a limit that the first meets spares it.
    if (call.isTurn || (call.isByMiddleware && !call.node.isInTool)) await this.#judgeBefore(call);
  }

  async explain(call: StartingCall): Promise<unknown> {
    return (await this.hasStopped(call)) && new StopError(this.driver.outcome, call.messages);
  }

  /** After a refusal: waits for the calls under way, and says whether it is this run that has stopped. */
  protected async hasStopped(call: StartingCall): Promise<boolean> {
    if (!this.driver.refuses) return false;
    if (!call.cannotWait) await this.driver.callsEnded();
    await this.#judgeBefore(call);
    return this.driver.hasStopped;
  }

  replied({ message, text = "", generationInfo: info }: Partial<ChatGeneration>, call: Node): void {
    const reply = AIMessage.isInstance(message) ? message : new AIMessage(text);
    if (call.isTurn) this.#open.push({ reply, results: new Map(), info, graph: call.task?.parent });
  }

  toolEnded(callId: string, result: Result): void {
    this.#unfinished?.results.set(callId, result);
    for (const { results } of this.#open) results.set(callId, result);
  }

  /** The replies whose tools may be running. */
  protected get exchanges(): readonly Exchange[] {
    return this.#unfinished ? [this.#unfinished, ...this.#open] : this.#open;
  }

  interrupted(): void {
    this.isPaused = true;
  }

  /** `messages` are those that the run returned, if any. */
  async end(how: End, messages: readonly BaseMessage[] = []): Promise<Outcome> {
    const { driver } = this;
    const brokeOff = how === "error" || how === "aborted";
    if (brokeOff) driver.breakOff();
    await driver.callsEnded();
    try {
      if (brokeOff || how === "left")
        await driver.observe({ earlier: this.#open.splice(0).map(turnOf), flow: "ends", countedBy: "all" });
      else await this.judge(messages, this.isPaused ? "paused" : how === "stop" ? "goes_on" : "ends");
    } catch (error) {
      await driver.end("error");
      throw error;
    }
    this.signal = undefined;
    const outcome = await driver.end(brokeOff ? how : this.isPaused && !driver.hasStopped ? "paused" : undefined);
    // A handler keeps its latest run for `outcome()`, which needs none of its content.
    driver.forgetContent();
    return outcome;
  }

  /** The replies that are paid for, and are no turns yet. */
  get openTurns(): number {
    return this.lostTurns + this.#open.length;
  }

  #judgeBefore({ isTurn, messages, node }: StartingCall): Promise<void> {
    return this.judge(isTurn ? messages : [], "goes_on", node);
  }

  /** Reports the turns that are open: those that are over if a call comes `at` that node, and otherwise all. */
  async judge(messages: readonly BaseMessage[], flow: Flow, at?: Node): Promise<void> {
    const { driver } = this;
    // What the model is shown of a result outranks the tool's own event, which misses reviews and bad arguments.
    const shown = lastExchange(messages);
    for (const [id = "", result] of shown?.results ?? []) this.toolEnded(id, result);
    const busy = this.#open.filter((one) => at && isBusy(one, at));
    const open = this.#open.filter((one) => !busy.includes(one));
    const earlier = Array.from({ length: this.lostTurns }, () => ({}));
    // The latest of the lost turns is the one that the messages end on.
    if (shown && earlier.pop()) open.unshift(shown);
    this.#open = busy;
    this.lostTurns = 0;
    const late = driver.awaitsResults ? (this.#unfinished ?? shown) : undefined;
    const beforePause = this.answersPause && shown ? turnsSinceAsked(messages) : undefined;
    if (shown) this.answersPause = false;
    this.#unfinished = open.at(-1) ?? this.#unfinished;
    const turns = open.map(turnOf);
    await driver.observe({ beforePause, late: late && turnOf(late), earlier, turns, flow, countedBy: "all" });
    if (!driver.awaitsResults) this.#unfinished = undefined;
  }
}

function turnsSinceAsked(messages: readonly BaseMessage[]) {
  const asked = messages.findLastIndex(({ type }) => type === "human");
  return messages.flatMap((message, at) => (at > asked && isReply(message) ? turnOf(exchangeAt(messages, at)) : []));
}
