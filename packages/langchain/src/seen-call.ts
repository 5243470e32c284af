import type { Serialized } from "@langchain/core/load/serializable";
import type { BaseMessage } from "@langchain/core/messages";
import type { LLMResult } from "@langchain/core/outputs";
import {
  admit,
  admitRetry,
  type Call,
  type Describe,
  here,
  isRefusal,
  joinPlaces,
  nextTask,
  type Place,
  processWide,
  type Refusal,
  refusalError,
  spendAt,
  textOf,
} from "#core";
import { type Fields, fieldsOf, itemsOf, type Pricer, pricerAt } from "#pricing";
import { sizeOfStart } from "./call-size.ts";
import { factsOf } from "./facts.ts";
import { reportRetries, type SentRequest } from "./retries.ts";
import { notRetried } from "./stop-error.ts";
import { free, usageOfCompletion, usageOfResult } from "./usage.ts";
import { hintOfCall, type ModelHint } from "./usage-hint.ts";

/** A model call as `handleChatModelStart` reports it. */
export interface ModelStart {
  llm: Serialized;
  messages: BaseMessage[];
  extra: Fields | undefined;
  metadata: Fields | undefined;
  /** It is a prompt of a text LLM, and not of a chat model. */
  isText: boolean;
  isStream: boolean;
  /** It is `model.stream()`, which shows nothing of being sent until its caller reads it. */
  isRead: boolean;
}

/** What one meter says of a call: where it is, and what to throw if it is refused. */
export interface View {
  place: Place;
  /** Resolves when the meter's run has judged all that came before. */
  judged: unknown;
  explain(cannotWait: boolean): Promise<unknown>;
}

/** A stream that nobody reads has no events. One that is read is seldom silent this long once it has begun. */
const QUIET_MS = 1000;

/** The prompts of one `generate` share their `extra`. */
const batches = new WeakMap<object, SeenCall[]>();

/** One of LangChain's model calls. However many meters see it, it is admitted and charged once. */
export class SeenCall {
  /** Resolves when the call may be made, and otherwise rejects with what its meters are to throw. */
  readonly admitted: Promise<void>;
  readonly signal: AbortSignal | undefined;
  readonly #views: View[] = [];
  readonly #start: ModelStart;
  readonly #hint: ModelHint;
  /** The calls of its `generate`, this one too. */
  readonly #batch: SeenCall[];
  readonly #isInOrder: boolean;
  #request: SentRequest | undefined;
  #pricer: Pricer | undefined;
  #call: Call | undefined;
  #isSent = false;
  #hasStreamed = false;
  #hasUsage = false;
  #lastEvent: unknown;
  #quiet: ReturnType<typeof setTimeout> | undefined;
  #ended: Promise<void> | undefined;

  private constructor(start: ModelStart, onJoined: () => void) {
    const { signal } = fieldsOf(start.extra?.options);
    this.#start = start;
    this.#hint = hintOfCall(start.llm, start.extra, start.metadata);
    this.signal = signal instanceof AbortSignal ? signal : undefined;
    this.#isInOrder = reportRetries(this).isInOrder;
    this.#batch = (start.extra && batches.get(start.extra)) ?? [];
    if (start.extra) batches.set(start.extra, this.#batch);
    const before = [...this.#batch];
    this.#batch.push(this);
    const joined = Promise.resolve().then(onJoined);
    this.admitted = (before[0] ? Promise.all([joined, before.at(-1)?.admitted]) : joined).then(() =>
      this.#admit(before),
    );
  }

  /** LangChain tells all of a call's handlers in one go, so the admission that follows knows of them all. */
  static join(id: string, start: ModelStart, view: View): SeenCall {
    const starting = processWide("langchain calls", () => new Map<string, SeenCall>());
    const seen = starting.get(id) ?? new SeenCall(start, () => starting.delete(id));
    starting.set(id, seen);
    seen.#views.push(view);
    return seen;
  }

  /** `before` are the prompts ahead of it in one `generate`, which sends all of them or none. */
  async #admit(before: readonly SeenCall[]): Promise<void> {
    const views = this.#views;
    await Promise.all(views.map(({ judged }) => judged));
    const place = views.map((view) => view.place).reduce(joinPlaces, here()) as Place;
    const { llm, messages, extra, metadata } = this.#start;
    const pricer = pricerAt(place);
    const describe: Describe = (reader) =>
      factsOf(pricer, this.#hint, sizeOfStart(messages, llm, extra, metadata, reader));
    const isStream = this.#start.isStream || fieldsOf(extra?.invocation_params).stream === true;
    const answer = await admit(place, { describe, signal: this.signal, isStream, cannotWait: before.length > 0 });
    if (isRefusal(answer)) {
      await Promise.all(before.map((one) => one.cancel()));
      throw await explained(answer, views);
    }
    this.#pricer = pricer;
    this.#call = answer;
    // LangChain sends the very options that it has shown us.
    if (answer.watch) Object.assign(fieldsOf(extra?.options), { signal: answer.watch.signal });
  }

  /** Whether another handler may yet refuse it, and `sending` is to tell if none does. */
  get isUnsent(): boolean {
    return !this.#isSent && !this.#start.isRead;
  }

  /** Every handler has let the call through. */
  sending(): void {
    this.#isSent = true;
    if (this.signal?.aborted) void this.cancel();
  }

  get hasEnded(): boolean {
    return Boolean(this.#call?.hasEnded);
  }

  handedOver(request: SentRequest): void {
    if (this.#start.isText) this.#request = request;
  }

  /** The client is sending the request. For a text LLM, nothing else shows that. */
  attempting(): void {
    this.#isSent = true;
  }

  /** The request will not leave. */
  cancel(): Promise<void> | undefined {
    return this.#call?.cancel();
  }

  attemptFailed(error: unknown): void {
    this.#call?.attemptFailed(error);
  }

  /** Resolves when the client may send the request again, and otherwise rejects as `admitted` does. */
  async retry(): Promise<void> {
    if (!this.#call) return;
    const cannotWait = this.#batch.length > 1;
    const answer = await admitRetry(this.#call, cannotWait);
    if (isRefusal(answer)) throw await explained(answer, this.#views, cannotWait);
    this.#call = answer;
  }

  /** `event` tells a chunk that another meter has already reported. */
  streamed(event: unknown, output: string): void {
    if (event && event === this.#lastEvent) return;
    this.#lastEvent = event;
    this.#isSent = true;
    this.#hasStreamed = true;
    this.#call?.streamed(output);
    if (this.#quiet) this.#mayBeLeft();
  }

  /** A chunk has the usage so far. Only its input is final. */
  reportedInput(usage: object): void {
    const usage_metadata = { ...usage, output_tokens: 0, total_tokens: undefined };
    const generations = [[{ text: "", message: { usage_metadata } }]];
    if (this.#pricer) this.#call?.reportedInput(usageOfResult(this.#pricer, { generations }, this.#hint));
  }

  done(result: LLMResult, extra: Fields | undefined): Promise<void> | undefined {
    const { message, text } = fieldsOf(result.generations[0]?.[0]);
    const { tool_calls: calls, content } = fieldsOf(message);
    clearTimeout(this.#quiet);
    if (!this.#call || !this.#pricer) return undefined;
    if (this.#ended) return this.#ended;
    const usage = usageOfResult(this.#pricer, result, this.#hint, extra);
    this.#hasUsage = Boolean(usage.inputTokens);
    // A text LLM reports the usage of a whole `generate` with its first prompt.
    const isPaidFor = !message && !this.#hasUsage && this.#batch.some((one) => one.#hasUsage);
    this.#ended = this.#call.done(isPaidFor ? free() : usage, {
      asksForTools: itemsOf(calls).length > 0,
      output: () => textOf(content ?? text) + textOf(calls),
    });
    return this.#ended;
  }

  failed(error: unknown): Promise<void> | undefined {
    clearTimeout(this.#quiet);
    const call = this.#call;
    const sharesError = this.#start.isText && this.#batch.length > (this.#request?.calls.length ?? 1);
    return call && sharesError && !call.hasEnded ? this.#failedWithOthers(call, error) : call?.failed(error);
  }

  /** A text LLM tells every prompt of one request's error, and drops the replies to its other requests. */
  async #failedWithOthers(call: Call, error: unknown): Promise<void> {
    if (!this.#request) {
      if (this.#isInOrder && this.#batch.some((one) => one.#request)) return call.cancel();
      // Nothing shows whose error it is. One prompt is taken to have had it, and the others to have broken off.
      const isLast = this.#batch.findLast((one) => !one.hasEnded) === this;
      return call.failed(isLast ? error : undefined);
    }
    const { calls, reply } = this.#request;
    const usage = this.#pricer && usageOfCompletion(this.#pricer, reply, this.#hint);
    // The call knows of an error that its own request has thrown. A bare `fetch` throws none for a status.
    if (!usage) return call.failed(fieldsOf(reply).ok === false ? reply : undefined);
    // A reply that nobody gets is no turn. It counts for the call's runs, also if its tool has returned since.
    const branches = call.branches.map(({ member, role, depth }) => ({ member, role, depth }));
    await Promise.all([spendAt({ branches }, calls[0] === this ? usage : free()), call.cancel()]);
  }

  /**
   * Whoever made the call has gone on without its end. If it was never sent, another handler refused it. If it is a
   * stream, its reader may have left. LangChain has an event for neither.
   */
  async leftAlone(): Promise<void> {
    // An abort that comes later is the graph's own, for the error of the handler that refused the call.
    const wasAborted = this.signal?.aborted;
    // One that was not awaited may be about to go.
    if (this.isUnsent) await new Promise<void>(nextTask);
    if (!this.isUnsent) this.#mayBeLeft();
    else if (!wasAborted) await this.cancel();
  }

  /** Gives up a stream, unless it has another event soon. A reply that still comes is charged then. */
  #mayBeLeft(): void {
    clearTimeout(this.#quiet);
    const mayBeOver = this.#hasStreamed || this.#start.isRead;
    if (mayBeOver && !this.#call?.hasEnded) this.#quiet = setTimeout(() => this.failed(undefined), QUIET_MS);
  }

  /** No event can come any more. */
  giveUp(): Promise<void> | undefined {
    return this.isUnsent ? this.cancel() : this.failed(undefined);
  }
}

async function explained(refusal: Refusal, views: View[], cannotWait = false): Promise<unknown> {
  const errors = await Promise.all(views.map((view) => view.explain(cannotWait)));
  return errors.findLast(Boolean) ?? notRetried(refusalError(refusal));
}
