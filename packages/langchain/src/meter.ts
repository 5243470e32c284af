import { BaseCallbackHandler } from "@langchain/core/callbacks/base";
import type { Serialized } from "@langchain/core/load/serializable";
import { type BaseMessage, HumanMessage, ToolMessage } from "@langchain/core/messages";
import type { LLMResult } from "@langchain/core/outputs";
import { inner, isObject, nextTask, type Permit, type Place } from "#core";
import { type Fields, fieldsOf, itemsOf } from "#pricing";
import { ambient, type Context, isModelStream, METER, prefersStream, runIdOf, watchAmbient } from "./ambient.ts";
import { readChunk, readEvent } from "./chunks.ts";
import { type Node, Nodes, placeOf, toolUnder, under, visible } from "./nodes.ts";
import { watchRetries } from "./retries.ts";
import { type ModelStart, SeenCall } from "./seen-call.ts";
import { isPause, silently } from "./stop-error.ts";
import { type Result, resultOf } from "./turn.ts";
import type { StartingCall, Watcher } from "./watcher.ts";

/** A call that has waited this long to be let through may be waiting for one that will never end. */
const WAIT_MS = 5000;

type CallStart = [id: string, parentId?: string, extra?: Fields, tags?: string[], metadata?: Fields];

/** Reports each model call and tool that LangChain shows it. The handler, the middleware and `wrap` all see through one. */
export abstract class Meter extends BaseCallbackHandler {
  // LangChain takes two handlers of one name for the same.
  name = `loopstop:${crypto.randomUUID()}`;
  // Both are needed for a throw to reach the caller.
  override raiseError = true;
  override awaitHandlers = true;
  protected readonly nodes = new Nodes();
  /** For a meter that serves one run: where all is that it has not seen start. */
  protected readonly home: Node | undefined;

  constructor() {
    super();
    watchAmbient(this, () => this.#sending());
    watchRetries();
  }

  /** The parent of a tool or a model call that has none which this meter has seen. */
  protected abstract looseNode(): Node;

  /** The node of a chain that has none. */
  protected abstract rootNode(input: unknown): Node;

  /** That run is about to call a model. */
  protected calling(_run: Watcher): void {}

  /** A chain without a parent has ended. */
  protected rootEnded(_root: Node, _end: { output: unknown } | { error: unknown }): Promise<void> | undefined {
    return undefined;
  }

  /** Where the code with this context is. */
  [METER](context: Context): Place | undefined {
    const node = this.nodes.at(context) ?? this.home;
    return node && placeOf(visible(node));
  }

  override copy(): this {
    return this;
  }

  // The fourth argument is the parent's id, whatever LangChain's types say.
  override handleChainStart(
    chain: Serialized,
    input: unknown,
    id: string,
    parentId?: string,
    tags?: string[],
    metadata?: Fields,
  ) {
    const parent = this.#parentOf(parentId);
    const wrapsOnly = !this.home && WRAPPERS.includes(chain.id.at(-1) ?? "") && (!parent || parent.wrapsOnly);
    const node = parent ? under(parent) : visible(this.rootNode(input));
    node.wrapsOnly = wrapsOnly;
    if (tags?.some((tag) => tag.startsWith("graph:step:"))) node.task = node;
    const open = () => this.nodes.open(id, node, tags);
    const checked = node.task === node && !node.isInTool && node.watcher?.beforeTask?.(node, metadata ?? {});
    return checked ? checked.then(open, (error) => Promise.reject(silently(error))) : open();
  }

  override handleChainEnd(output: unknown, id: string): Promise<void> | undefined {
    const node = this.nodes.get(id);
    if (node?.mustThrow) return this.#rethrow(id, node);
    if (node && (node.task === node || !node.parent) && !node.watcher?.driver.refuses) {
      // A call that the node began and did not await needs until the next task to reach us.
      nextTask(() => Object.assign(node, { hasReturned: true }));
    }
    return this.nodes.calls.size || !node?.parent ? this.#ended(id, { output }) : void this.nodes.close(id);
  }

  override handleChainError(error: unknown, id: string): Promise<void> {
    const node = this.nodes.get(id);
    // A node may have wrapped its refusal in an error of its own.
    if (node?.mustThrow && node.mustThrow !== error && !Object(error).is_bubble_up) return this.#rethrow(id, node);
    // An interrupt that asks nothing is how a run inside this one stops.
    if (itemsOf(fieldsOf(error).interrupts).length && !node?.isInTool) node?.watcher?.interrupted?.();
    return this.#ended(id, { error });
  }

  override handleToolStart(
    _tool: Serialized,
    _input: string,
    id: string,
    parentId?: string,
    tags?: string[],
    _metadata?: Fields,
    name = "",
    toolCallId?: string,
  ): Promise<void> | undefined {
    const parent = this.#callerOf(parentId);
    const open = (permit?: Permit) => void this.nodes.open(id, { ...toolUnder(parent), toolCallId, permit }, tags);
    const asked = parent.isInTool ? undefined : parent.watcher?.beforeTool?.(name, toolCallId);
    return asked ? asked.then(open, (error) => Promise.reject(silently(error))) : open();
  }

  override handleToolEnd(output: unknown, id: string): Promise<void> {
    this.nodes.get(id)?.onReturn?.();
    return this.#toolEnded(id, ToolMessage.isInstance(output) ? resultOf(output) : { status: "ok", output });
  }

  override handleToolError(error: unknown, id: string): Promise<void> {
    // LangGraph's interrupts and commands travel as errors.
    return this.#toolEnded(
      id,
      isObject(error) && error.is_bubble_up ? undefined : { status: "error", output: error },
      isPause(error),
    );
  }

  override handleRetrieverStart(
    _retriever: Serialized,
    _query: string,
    id: string,
    parentId?: string,
    tags?: string[],
  ) {
    this.nodes.open(id, toolUnder(this.#callerOf(parentId)), tags);
  }

  override handleRetrieverEnd(_documents: unknown, id: string): Promise<void> {
    this.nodes.get(id)?.onReturn?.();
    return this.#toolEnded(id, undefined);
  }

  override handleRetrieverError(_error: unknown, id: string): Promise<void> {
    return this.#toolEnded(id, undefined);
  }

  override handleChatModelStart(llm: Serialized, [messages = []]: BaseMessage[][], ...rest: CallStart): Promise<void> {
    return this.#callStarted({ llm, messages, isText: false }, rest);
  }

  override handleLLMStart(llm: Serialized, prompts: string[], ...rest: CallStart): Promise<void> {
    return this.#callStarted({ llm, messages: prompts.map((prompt) => new HumanMessage(prompt)), isText: true }, rest);
  }

  async #callStarted(
    { llm, messages, isText }: Pick<ModelStart, "llm" | "messages" | "isText">,
    [id, parentId, extra, tags, metadata]: CallStart,
  ): Promise<void> {
    const parent = this.#callerOf(parentId);
    const { watcher } = parent;
    if (!watcher) return;
    this.calling(watcher);
    const isByMiddleware = Boolean(metadata?.lc_source);
    const isTurn = Boolean(watcher.takesTurns) && !parent.isInTool && !isByMiddleware;
    const context = ambient();
    const isRead = isModelStream(parentId);
    const isStream = isRead || (runIdOf(context) === parentId && prefersStream(context));
    const starting: StartingCall = { messages, isTurn, isByMiddleware, node: parent };
    const call = SeenCall.join(
      id,
      { llm, messages, extra, metadata, isText, isStream, isRead },
      {
        place: isByMiddleware && watcher.takesTurns ? inner(parent.place) : (placeOf(parent) as Place),
        judged: watcher.beforeCall?.(starting),
        explain: async (cannotWait) => watcher.explain({ ...starting, cannotWait }),
      },
    );
    starting.signal = call.signal;
    await this.#admission(call, parent);
    this.nodes.open(id, { ...under(parent), call, isTurn, callerId: runIdOf(context) }, tags);
    // Another handler may have refused it while it was being let through.
    if (parent.hasEnded) void call.leftAlone();
  }

  override handleLLMNewToken(
    token: string,
    _at: unknown,
    id: string,
    _parent?: string,
    _tags?: string[],
    fields?: Fields,
  ) {
    const call = this.nodes.get(id)?.call;
    if (call) readChunk(call, token, fields?.chunk);
  }

  override handleChatModelStreamEvent(event: unknown, id: string): void {
    const call = this.nodes.get(id)?.call;
    if (call) readEvent(call, event);
  }

  override async handleLLMEnd(result: LLMResult, id: string, _parent?: string, _tags?: string[], extra?: Fields) {
    const node = this.nodes.close(id);
    // The run must have the turn by the time that it hears of the call's end.
    await Promise.all([
      node?.watcher?.replied?.(result.generations[0]?.[0] ?? {}, node),
      node?.call?.done(result, extra),
    ]);
  }

  override async handleLLMError(error: unknown, id: string): Promise<void> {
    await this.nodes.close(id)?.call?.failed(error);
  }

  /** A node that passes its own `callbacks` cuts the line of parents, which the async context still has. */
  #parentOf(parentId: string | undefined): Node | undefined {
    // Asked in any case, so that the context is known after its node is forgotten.
    const inContext = this.nodes.at(ambient());
    const found = this.nodes.get(parentId) ?? inContext;
    const parent = found && visible(found);
    // Work that is in no run, and has been given this handler itself, is a run of its own.
    return parent?.watcher || parentId || this.home ? parent : undefined;
  }

  #callerOf(parentId: string | undefined): Node {
    const parent = this.#parentOf(parentId);
    return parent && !parent.wrapsOnly ? parent : visible(this.looseNode());
  }

  /** The call may be waiting for a stream that its own node has left half read. */
  async #admission(call: SeenCall, parent: Node): Promise<void> {
    const before = [...this.nodes.calls].filter((node) => node.parent === parent);
    const waiting = before.length ? setTimeout(() => before.map((node) => node.call?.leftAlone()), WAIT_MS) : undefined;
    try {
      await call.admitted;
    } catch (error) {
      throw silently(error);
    } finally {
      clearTimeout(waiting);
    }
  }

  #sending(): void {
    const id = runIdOf(ambient());
    const node = [...this.nodes.calls].findLast(({ call, callerId }) => call?.isUnsent && callerId === id);
    node?.call?.sending();
  }

  async #rethrow(id: string, { mustThrow }: Node): Promise<void> {
    await this.#ended(id, undefined);
    throw silently(mustThrow);
  }

  async #toolEnded(id: string, result: Result | undefined, hasPaused = false): Promise<void> {
    const { toolCallId, watcher, parent, permit } = this.nodes.get(id) ?? {};
    if (permit) await permit.end(!hasPaused);
    if (toolCallId && result && !parent?.isInTool) watcher?.toolEnded?.(toolCallId, result);
    await this.#ended(id, undefined);
  }

  async #ended(id: string, end: { output: unknown } | { error: unknown } | undefined): Promise<void> {
    const node = this.nodes.close(id);
    if (!node) return;
    await this.leaveCalls(node);
    if (!node.parent && end) await this.rootEnded(node, end);
  }

  /** Tells the calls that this node has made, and that have not ended, that it has gone on without them. */
  protected async leaveCalls(parent: Node): Promise<void> {
    await Promise.all([...this.nodes.calls].map((node) => node.parent === parent && node.call?.leftAlone()));
  }
}

/** A model with retries or fallbacks is still one model, and calling it is no invocation of a loop. */
const WRAPPERS = ["RunnableRetry", "RunnableWithFallbacks"];
