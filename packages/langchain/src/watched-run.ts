import { AIMessage, type BaseMessage } from "@langchain/core/messages";
import type { ChatGeneration } from "@langchain/core/outputs";
import type { Outcome } from "loopstop";
import type { Driver, Ending, Flow } from "#core";
import type { Coming, Watcher } from "./meter.ts";
import { StopError } from "./stop-error.ts";
import { type Exchange, exchangeAt, isReply, lastExchange, type Result, turnOf } from "./turn.ts";

/** A run that a meter only watches. A turn stays open until the next call shows that it is over. */
export class WatchedRun implements Watcher {
  readonly driver: Driver;
  readonly takesTurns = true;
  /** The request answers a pause and has come without totals, so its first call's messages must tell what came before. */
  answersPause = false;
  isPaused = false;
  signal: (() => AbortSignal | undefined) | undefined;
  #open: Exchange[] = [];
  /** The latest recorded turn, while some of its results are still to come. */
  #unfinished: Exchange | undefined;

  constructor(driver: Driver) {
    this.driver = driver;
  }

  async beforeCall(call: Coming): Promise<void> {
    this.signal = () => call.signal;
    // A summary is made between two turns, so a limit that the first meets spares it.
    if (call.isTurn || (call.isAside && !call.node.isInTool))
      await this.judge(call.isTurn ? call.messages : [], "goes_on");
  }

  async explain({ messages, isTurn }: Coming): Promise<unknown> {
    return (await this.hasStopped(isTurn ? messages : [])) && new StopError(this.driver.outcome, messages);
  }

  /** After a refusal: waits for the calls under way, and says whether it is this run that has stopped. */
  protected async hasStopped(messages: readonly BaseMessage[]): Promise<boolean> {
    if (!this.driver.refuses) return false;
    await this.driver.callsEnded();
    await this.judge(messages, "goes_on");
    return this.driver.hasStopped;
  }

  replied({ message, text = "", generationInfo: info }: Partial<ChatGeneration>, isTurn: boolean): void {
    const reply = AIMessage.isInstance(message) ? message : new AIMessage(text);
    if (isTurn) this.#open.push({ reply, results: new Map(), info });
  }

  toolEnded(callId: string, result: Result): void {
    this.#unfinished?.results.set(callId, result);
    for (const { results } of this.#open) results.set(callId, result);
  }

  interrupted(): void {
    this.isPaused = true;
  }

  /** `left`: a command has taken the run to another graph. `messages` are those that the run returned, if any. */
  async end(how: Ending | "left" | undefined, messages: readonly BaseMessage[] = []): Promise<Outcome> {
    const { driver } = this;
    const brokeOff = how === "error" || how === "aborted";
    if (brokeOff) driver.breakOff();
    await driver.callsEnded();
    try {
      if (brokeOff || how === "left")
        await driver.observe({ earlier: this.#open.splice(0).map(turnOf), flow: "ends", countedBy: "all" });
      else await this.judge(messages, this.isPaused ? "paused" : "ends");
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

  /** Reports the turns that are open. */
  async judge(messages: readonly BaseMessage[], flow: Flow): Promise<void> {
    const { driver } = this;
    // What the model is shown of a result outranks the tool's own event, which misses reviews and bad arguments.
    const shown = lastExchange(messages);
    for (const [id = "", result] of shown?.results ?? []) this.toolEnded(id, result);
    const open = this.#open.splice(0);
    const late = driver.awaitsResults ? (this.#unfinished ?? shown) : undefined;
    const beforePause = this.answersPause && shown ? turnsSinceAsked(messages) : undefined;
    if (shown) this.answersPause = false;
    this.#unfinished = open.at(-1) ?? this.#unfinished;
    await driver.observe({ beforePause, late: late && turnOf(late), turns: open.map(turnOf), flow, countedBy: "all" });
    if (!driver.awaitsResults) this.#unfinished = undefined;
  }
}

function turnsSinceAsked(messages: readonly BaseMessage[]) {
  const asked = messages.findLastIndex(({ type }) => type === "human");
  return messages.flatMap((message, at) => (at > asked && isReply(message) ? turnOf(exchangeAt(messages, at)) : []));
}
