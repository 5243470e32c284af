import { type AIMessage, type BaseMessage, ToolMessage } from "@langchain/core/messages";
import type { ChatGeneration } from "@langchain/core/outputs";
import type { Driver, Flow, Permit, Place, SeenTurn } from "#core";
import {
  answersForMalformed,
  type Exchange,
  exchangeAt,
  isReply,
  type Pricer,
  pricerAt,
  RunMeter,
  resultOf,
  type StartingCall,
  turnOf,
  type Watcher,
} from "#langchain";
import type { Config } from "../invocation.ts";
import { write } from "../state.ts";

/** The latest reply, while its tools are still to run. Its call is in the totals, and its turn is not. */
export interface OpenTurn {
  id?: string | undefined;
}

/** A run of `createAgent` during one invocation. */
export class AgentRun implements Watcher {
  readonly driver: Driver;
  readonly pricer: Pricer;
  readonly meter: RunMeter;
  open: OpenTurn | undefined;
  asked: Place | undefined;
  /** What the meter has seen since the run last asked for a call. */
  seen: { reply?: Partial<ChatGeneration>; wasRefused?: boolean } = {};
  /** Whether the run has ended on a note or a last answer. */
  hasClosed = false;
  /** The tool calls that have been let through, by id, and how often the tool of each has started. */
  readonly permitted = new Map<string | undefined, { starts: number; signal: AbortSignal | undefined }>();
  #reply: AIMessage | undefined;
  #step: { number?: unknown; added: BaseMessage[] } = { added: [] };
  /** Results for malformed calls, which the next model step is to add. */
  #owed: BaseMessage[] = [];

  constructor(driver: Driver, open: OpenTurn | undefined) {
    this.driver = driver;
    this.pricer = pricerAt(driver.place("inner"));
    this.meter = new RunMeter(this);
    this.open = open;
  }

  explain({ node }: StartingCall): unknown {
    if (this.driver.refuses && !node.isInTool) this.seen.wasRefused = true;
    return undefined;
  }

  /** Middleware behind ours may run one call's tool again and again. */
  beforeTool(name: string, id: string | undefined): Promise<Permit | undefined> | undefined {
    const call = this.permitted.get(id);
    if (!call || !call.starts++) return undefined;
    return (async () => this.driver.beforeTool(name, call.signal, true))();
  }

  replied(reply: Partial<ChatGeneration>): void {
    this.seen.reply = reply;
  }

  /** Keeps a reply whose tools run next. Its turn is judged when it is whole. */
  keep(reply: AIMessage): void {
    reply.id ??= crypto.randomUUID();
    this.open = { id: reply.id };
    this.#reply = reply;
  }

  /** Reports the open turn, if there is one. Without a `flow` it is counted, and not judged. */
  async close(messages: readonly BaseMessage[], flow?: Flow, ms?: number): Promise<void> {
    const { open } = this;
    const exchange = open && this.#find(messages, open.id);
    const turns: SeenTurn[] = open ? [{ ...(exchange && turnOf(exchange)), ms }] : [];
    this.open = undefined;
    this.#reply = undefined;
    if (exchange && flow) this.#owed = answersForMalformed(exchange);
    await this.driver.observe({
      [exchange && flow ? "turns" : "earlier"]: turns,
      flow: flow ?? "ends",
      countedBy: "all",
    });
  }

  /** Begins a model step. Middleware that retries comes back to the same one. */
  enter(config: Config): void {
    const number = config.metadata?.langgraph_step;
    if (this.#step.number !== number) this.#step = { number, added: [] };
    this.add(config, this.#owed.splice(0));
  }

  /** The messages that we have added in this step, which the request does not have. */
  get added(): readonly BaseMessage[] {
    return this.#step.added;
  }

  /** Adds messages to the thread, ahead of the one that the step ends on. */
  add(config: Config, messages: BaseMessage[]): void {
    if (!messages.length) return;
    for (const message of messages) message.id ??= crypto.randomUUID();
    this.#step.added.push(...messages);
    write(config, "messages", messages);
  }

  /** A reviewer may have edited the reply, so the thread's copy comes first. Trimming may have left only its results. */
  #find(messages: readonly BaseMessage[], id: string | undefined): Exchange | undefined {
    const index = messages.findLastIndex((message) => message.id === id && isReply(message));
    if (index >= 0) return exchangeAt(messages, index);
    const results = messages.filter(ToolMessage.isInstance).map((one) => [one.tool_call_id, resultOf(one)] as const);
    return this.#reply && { reply: this.#reply, results: new Map(results) };
  }
}
