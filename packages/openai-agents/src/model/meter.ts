import {
  Agent,
  type Model,
  ModelBehaviorError,
  type ModelRequest,
  type ModelResponse,
  RunContext,
  Runner,
  type StreamEvent,
  Usage,
} from "@openai/agents";
import { type OwnCall, textOf } from "#core";
import { type Fields, fieldsOf, itemsOf, type Pricer } from "#pricing";
import { modelNameOf, servedIds } from "../read/model-name.ts";
import { finishReasonOf, isClientCall, textIn } from "../read/turn.ts";
import { servedIdOf, usageOfCounts } from "../read/usage.ts";
import type { Target } from "./models.ts";
import { Attempts, watchClientOf } from "./retries.ts";

// Sends one request, and tells the core what comes of it.

export interface Reply {
  response: ModelResponse;
  /** A stream's last event, which is held back, since the runner acts on it. */
  done?: Extract<StreamEvent, { type: "response_done" }> | undefined;
  finishReason?: string | undefined;
  /** Its input and output. */
  tokens: number;
  /** What the client has thrown for a reply that was billed, such as one that its output limit cut short. */
  error?: unknown;
}

type Sending = Pick<OwnCall<unknown>, "call" | "send"> & Partial<Pick<OwnCall<unknown>, "read">>;

/** The client of the Responses API throws away a reply that is cut short, which may be all that the run can pay for. */
function showingBodies(model: Model, onBody: (body: Fields, output: () => ModelResponse["output"]) => void): Model {
  if (model.constructor.name !== "OpenAIResponsesModel") return model;
  const call = (method: string, ...args: unknown[]) => Reflect.get(model, method).apply(model, args);
  const value = (body: Fields | undefined, event: unknown) => {
    if (body) onBody(body, () => call("_convertResponseOutputItems", itemsOf(body.output)));
    return call("_getUnsuccessfulResponseTerminalType", body, event);
  };
  return Object.create(model, { _getUnsuccessfulResponseTerminalType: { value } });
}

/** A client ties the usage of a reply that it refuses to its error, where only a runner can read it. */
async function usageBehind(error: unknown): Promise<Usage> {
  const [context, model] = [new RunContext(), { getResponse: () => Promise.reject(error) } as unknown as Model];
  await new Runner({ tracingDisabled: true }).run(new Agent({ name: "probe", model }), "", { context }).catch(() => {});
  return context.usage;
}

/** What a provider's own event adds that the SDK's text events do not show: reasoning, and the arguments of tool calls. */
function deltasIn({ type, delta, choices }: Fields): { reasoning: string; other: string } {
  if (String(type).includes("reasoning")) return { reasoning: textOf(delta), other: "" };
  const { reasoning, reasoning_content, tool_calls } = fieldsOf(itemsOf(choices)[0]?.delta);
  const ofResponses = type === "response.output_text.delta" ? "" : textOf(delta);
  const ofChat = argumentsIn(itemsOf(tool_calls).map((call) => call.function));
  return { reasoning: textOf(reasoning ?? reasoning_content ?? ""), other: ofResponses + ofChat };
}

const argumentsIn = (calls: unknown) =>
  itemsOf(calls)
    .map((call) => textOf(call.arguments))
    .join("");

/** One request, and what has been seen of its reply. */
export class Exchange {
  readonly #pricer: Pricer;
  readonly #target: Target;
  readonly #request: ModelRequest;
  readonly #sending: Sending;
  readonly #attempts: Attempts;
  /** The provider's body, or those of its fields that a stream has shown. */
  #body: Fields = {};
  /** The items of a reply that the client has thrown away. */
  #cutOutput: (() => ModelResponse["output"]) | undefined;
  #reply: Pick<Reply, "response" | "done" | "error"> | undefined;

  constructor(pricer: Pricer, target: Target, asked: ModelRequest, sending: Sending) {
    this.#attempts = new Attempts(sending.call, sending.call.watch?.signal ?? asked.signal);
    const { signal } = this.#attempts;
    const modelSettings = { ...asked.modelSettings, preserveRawUsage: true };
    // With a copy of `_internal`, the client ties usage to its error, and does not report it past us.
    const _internal = { ...Reflect.get(asked, "_internal") };
    this.#pricer = pricer;
    this.#target = target;
    this.#request = { ...asked, signal, modelSettings, _internal } as ModelRequest;
    this.#sending = sending;
  }

  async *run(isStream: boolean): AsyncGenerator<StreamEvent, Reply> {
    const { send } = this.#sending;
    const attempts = this.#attempts;
    const model = showingBodies(this.#target.model, (body, output) => {
      [this.#body, this.#cutOutput] = [body, output];
    });
    let reply: Reply | undefined;
    try {
      watchClientOf(this.#target.model);
      if (isStream) yield* this.#stream(model.getStreamedResponse(this.#request)[Symbol.asyncIterator]());
      else this.#reply = { response: await send(() => model.getResponse(this.#request)) };
    } catch (error) {
      const usage = fieldsOf(error).name === "ModelBehaviorError" ? await usageBehind(error) : undefined;
      const response = usage?.totalTokens ? { usage, output: this.#cutOutput?.() ?? [] } : undefined;
      this.#reply = response && { response, error };
      if (!response) {
        await attempts.call.failed(error);
        throw attempts.refusal ?? error;
      }
    } finally {
      if (this.#reply) reply = await this.#count(this.#reply);
      // Without a reply or an error, the runner has left the stream.
      else await attempts.call.failed(undefined);
    }
    return reply as Reply;
  }

  async *#stream(events: AsyncIterator<StreamEvent>): AsyncGenerator<StreamEvent> {
    const next = () => this.#sending.send(() => events.next());
    try {
      for (let step = await next(); !step.done; step = await next()) {
        const event = step.value;
        if (event.type !== "response_done") yield this.#see(event);
        else this.#reply = { done: event, response: { ...event.response, usage: new Usage(event.response.usage) } };
      }
    } finally {
      events.return?.().catch(() => {});
    }
    // OpenAI's client ends a stream in silence when it is aborted.
    if (!this.#reply?.response.usage.totalTokens) this.#request.signal?.throwIfAborted();
    if (!this.#reply) throw new ModelBehaviorError("the model's stream ended without a reply");
  }

  #see(event: StreamEvent): StreamEvent {
    const raw = fieldsOf(event.type === "model" && event.event);
    const [choice] = itemsOf(raw.choices);
    // Chat Completions has the finish reason in one chunk, and the usage in the next.
    if (raw.response ?? raw.usage ?? choice?.finish_reason) {
      this.#body = { ...this.#body, ...fieldsOf(raw.response ?? raw), ...(!choice && { choices: this.#body.choices }) };
    }
    const { reasoning, other } = deltasIn(raw);
    const text = event.type === "output_text_delta" ? event.delta : "";
    this.#attempts.call.streamed(text + reasoning + other);
    if (text || reasoning) this.#sending.read?.(text ? "text" : "reasoning", text || reasoning);
    return event;
  }

  async #count(reply: Pick<Reply, "response" | "error">): Promise<Reply> {
    const { output, usage: counts, rawUsage, providerData } = reply.response;
    const body = { ...providerData, ...this.#body };
    const usage = usageOfCounts(this.#pricer, await modelNameOf(this.#target, this.#request), counts, body, rawUsage);
    const asksForTools = output.some(isClientCall);
    if (servedIdOf(body)) servedIds.set(this.#target.model, servedIdOf(body));
    await this.#attempts.call.done(usage, { asksForTools, output: () => textIn(output) + argumentsIn(output) });
    const finishReason = finishReasonOf(body) ?? (reply.error ? "length" : asksForTools ? "tool-calls" : "stop");
    return { ...reply, finishReason, tokens: (usage.inputTokens ?? 0) + (usage.outputTokens ?? 0) };
  }
}
