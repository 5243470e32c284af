import { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { BaseLLM } from "@langchain/core/language_models/llms";
import { AsyncCaller } from "@langchain/core/utils/async_caller";
import { newStorage, processWide } from "#core";

// A model retries inside its `AsyncCaller` (`maxRetries`), which tells no callback, and a callback is not given the
// model. So their classes are wrapped, once in a process. A call that no meter has seen passes through as it is.

/** A model call that is told of each attempt. */
interface Retried {
  readonly hasEnded: boolean;
  handedOver(request: SentRequest): void;
  attempting(): void;
  attemptFailed(error: unknown): void;
  retry(): Promise<void>;
  cancel(): Promise<void> | undefined;
}

/** One request that a model has handed to its caller. A text LLM's may have several prompts. */
export interface SentRequest {
  readonly calls: readonly object[];
  /** What the model's client has made of the response. */
  reply?: unknown;
}

/** The calls of a `generate` or `stream`, one for each prompt, until the request of each is handed to a caller. */
type Unsent = Retried[] & { batchSize?: number | undefined };

type Attempt = (...args: unknown[]) => Promise<unknown>;

type Classes = Partial<Record<"BaseChatModel" | "BaseLLM" | "AsyncCaller", { prototype: object }>>;

interface Runtime {
  process?: {
    getBuiltinModule?(id: string): { createRequire(from: string): { cache: Record<string, { exports: Classes }> } };
  };
}

const shared = () =>
  processWide("langchain retries", () => ({ unsent: newStorage<Unsent>(), wrapped: new WeakSet<object>() }));

/**
 * Call it in the async context of the model's call, as a handler that is awaited is. It says whether the prompts go in
 * requests of a known size, one after another.
 */
export function reportRetries(call: Retried): { isInOrder: boolean } {
  const unsent = shared().unsent?.getStore();
  unsent?.push(call);
  return { isInOrder: Boolean(unsent?.batchSize) };
}

/** From now on, each retry of a call that a meter has seen is admitted and charged as a call of its own. */
export function watchRetries(): void {
  const { unsent, wrapped } = shared();
  if (!unsent || wrapped.has(BaseLLM)) return;
  const isNew = <Class extends object>(one: Class | undefined): one is Class =>
    Boolean(one && !wrapped.has(one) && wrapped.add(one));
  for (const classes of [{ BaseChatModel, BaseLLM, AsyncCaller }, ...requiredClasses()]) {
    if (isNew(classes.BaseChatModel)) wrapModel(classes.BaseChatModel.prototype);
    // OpenAI's client sends that many prompts in one request.
    if (isNew(classes.BaseLLM)) wrapModel(classes.BaseLLM.prototype, (llm) => Reflect.get(llm, "batchSize"));
    if (isNew(classes.AsyncCaller)) wrapCaller(classes.AsyncCaller.prototype);
  }
}

/** A program in CommonJS has LangChain's other build, with classes of its own. It has loaded them by now. */
function requiredClasses(): Classes[] {
  const { process } = globalThis as Runtime;
  const loaded = process?.getBuiltinModule?.("node:module").createRequire("/").cache ?? {};
  const isTheirs = (path: string) => /(language_models.(chat_models|llms)|utils.async_caller)\.cjs$/.test(path);
  return Object.entries(loaded).flatMap(([path, module]) => (isTheirs(path) ? module.exports : []));
}

function around<Result>(
  owner: object,
  name: string,
  wrapper: (run: (args: unknown[]) => Result, args: unknown[], self: object) => Result,
) {
  const original = Reflect.get(owner, name);
  Reflect.set(owner, name, function (this: object, ...args: unknown[]) {
    return wrapper((given) => original.apply(this, given), args, this);
  });
}

function wrapModel(prototype: object, batchSizeOf?: (model: object) => number | undefined): void {
  const collecting = (model: object, work: () => Promise<unknown>) => {
    const calls: Unsent = [];
    calls.batchSize = batchSizeOf?.(model);
    // A socket that is kept alive keeps the context too, and would keep the run of a model that has no caller.
    return (shared().unsent?.run(calls, work) ?? work()).finally(() => calls.splice(0));
  };
  around<Promise<unknown>>(prototype, "generate", (run, args, model) => collecting(model, () => run(args)));
  around<AsyncGenerator>(prototype, "_streamIterator", (run, args, model) => {
    const chunks = run(args);
    const { next } = chunks;
    // The request is sent before the first chunk.
    return Object.assign(chunks, { next: () => collecting(model, () => Object.assign(chunks, { next }).next()) });
  });
}

function wrapCaller(prototype: object): void {
  const { unsent, wrapped } = shared();
  for (const [name, at] of Object.entries({ call: 0, callWithOptions: 1 })) {
    around(prototype, name, (run, args) => {
      const attempt = args[at] as Attempt;
      // In some versions, one of the two methods calls the other.
      const calls = wrapped.has(attempt) ? [] : takeRequest(unsent?.getStore() ?? []);
      return calls.length ? send(calls, attempt, (reported) => run(args.with(at, reported))) : run(args);
    });
  }
}

/** The calls of the next request. Prompts are sent in order, but for those that the cache has answered. */
function takeRequest(unsent: Unsent): Retried[] {
  const calls: Retried[] = [];
  while (unsent.length && calls.length < (unsent.batchSize || 1)) {
    const call = unsent.shift() as Retried;
    if (!call.hasEnded) calls.push(call);
  }
  return calls;
}

/** The caller still decides whether and when to retry. A refusal goes past it, so that it is not retried in turn. */
async function send(calls: Retried[], attempt: Attempt, caller: (attempt: Attempt) => unknown): Promise<unknown> {
  const request: SentRequest = { calls };
  for (const call of calls) call.handedOver(request);
  let isRetry = false;
  let refused: { error: unknown } | undefined;
  const reported: Attempt = async (...args) => {
    if (isRetry) refused = await refusalOfRetry(calls);
    if (refused) return undefined;
    isRetry = true;
    for (const call of calls) call.attempting();
    return attempt(...args).catch((error: unknown) => {
      for (const call of calls) call.attemptFailed(error);
      throw error;
    });
  };
  shared().wrapped.add(reported);
  request.reply = await caller(reported);
  if (refused) throw refused.error;
  return request.reply;
}

/** A request is sent again with all of its calls, or not at all. */
async function refusalOfRetry(calls: Retried[]): Promise<{ error: unknown } | undefined> {
  for (const [at, call] of calls.entries()) {
    try {
      await call.retry();
    } catch (error) {
      await Promise.all(calls.slice(0, at).map((admitted) => admitted.cancel()));
      return { error };
    }
  }
  return undefined;
}
