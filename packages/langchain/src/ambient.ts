import type { BaseCallbackHandler } from "@langchain/core/callbacks/base";
import { AsyncLocalStorageProviderSingleton as contexts, MockAsyncLocalStorage } from "@langchain/core/singletons";
import { addFinder, joinPlaces, type Place } from "#core";
import { fieldsOf, itemsOf } from "#pricing";

// What LangChain does not pass to a callback. All that rests on its private ways is in this file.

/** A meter's method, which says where code is that runs under one of LangChain's runs. */
export const METER: unique symbol = Symbol.for("loopstop.meter");

const VARIABLES = Symbol.for("lc:context_variables");
const HOOKS = "lc:configure_hooks";
const OUTER_CONTEXT = Symbol.for("loopstop.context");

type Variables = Record<PropertyKey, unknown>;

/** The callbacks in LangChain's async context. All the code that one of its runs starts has the same object. */
export type Context = object | undefined;

const ownContext = (): Context => contexts.getRunnableConfig()?.callbacks;

/** A stream, which every graph is inside, begins without a context. That of its caller may have been handed down. */
const contextHere = (): Context => ownContext() ?? contexts.getInstance().getStore()?.[VARIABLES]?.[OUTER_CONTEXT];

const hooked = new WeakSet<object>();
let latest: WeakRef<object> | undefined;
let isInStream = false;

/** The context of the code that raised the latest event. */
export const ambient = (): Context => latest?.deref();

/** Keeps the context of now for `ambient`. It stands in for flags that must be false. */
function note(): false {
  const context = contextHere();
  if (context !== ambient()) latest = context && new WeakRef(context);
  isInStream = !ownContext() && !(contexts.getInstance() instanceof MockAsyncLocalStorage);
  return false;
}

/** The id of the run whose code has that context. */
export const runIdOf = (context: Context): string | undefined => Object(context).getParentRunId?.();

const handlersOf = (context: Context): Record<PropertyKey, unknown>[] => itemsOf(fieldsOf(context).handlers ?? context);

/** Whether a model that is invoked with these callbacks streams its reply. */
export function prefersStream(context: Context): boolean {
  return handlersOf(context).some((one) => !(METER in one) && (one.lc_prefer_streaming || one[SENDING]));
}

/** Whether the latest event is known to be of `model.stream()`: it has no context of its own, though it is in a run. */
export const isModelStream = (parentId: string | undefined): boolean => isInStream && Boolean(parentId ?? ambient());

/** LangChain looks for this on each handler once all have let a call through, just before `invoke` sends it. */
const SENDING = "lc_prefer_chat_model_stream_events";

/**
 * LangChain calls a handler outside the caller's async context, but reads these flags inside it, just before. So
 * `ambient()` is right at the start of each event.
 */
export function watchAmbient(handler: BaseCallbackHandler, onSending: () => void): void {
  const flag = { get: note };
  const sending = () => {
    note();
    onSending();
    return false;
  };
  const toolFlag = { get: () => handDown(handler) ?? note() };
  Object.defineProperties(handler, {
    ignoreLLM: flag,
    ignoreChain: flag,
    ignoreAgent: toolFlag,
    ignoreRetriever: toolFlag,
  });
  Object.defineProperty(handler, SENDING, { get: sending });
  addFinder("langchain", findPlace);
}

/** Lets a graph in a tool find the tool's context, though it is given other callbacks, such as a handler of its own. */
function handDown(handler: object): undefined {
  const store = contexts.getInstance().getStore();
  if (!store || hooked.has(store[VARIABLES]) || !handlersOf(ownContext()).some((one) => one === handler)) return;
  store[VARIABLES] = withHook({ ...store[VARIABLES] }, "loopstop", store[VARIABLES]);
}

/** Where the code with that context is, as far as meters have seen. */
export function findPlace(context = contextHere()): Place | undefined {
  const places = handlersOf(context).map((one) => (typeof one[METER] === "function" ? one[METER](context) : undefined));
  return places.reduce(joinPlaces, undefined);
}

/**
 * Shows the handler all that `work` starts, also where a node passes `callbacks` of its own. It is what
 * `registerConfigureHook` does, without `enterWith`, which some runtimes lack, and for the CommonJS build too.
 */
export function withHandler<T>(handler: BaseCallbackHandler, work: () => T): T {
  const storage = contexts.getInstance();
  const store = storage.getStore();
  const variables = withHook({ ...store?.[VARIABLES], [handler.name]: handler }, handler.name, store?.[VARIABLES]);
  return storage.run(Object.assign(Object.create(store ?? {}), { [VARIABLES]: variables }), work);
}

/** The key of LangChain's hooks is private, and shows only when it is read. */
function withHook(own: Variables, name: string, outer: Variables | undefined): Variables {
  const variables: Variables = new Proxy(own, {
    get(_own, key) {
      if (typeof key !== "symbol" || key.description !== HOOKS) return own[key];
      const others = itemsOf(own[key] ?? outer?.[key]).filter(({ contextVar }) => contextVar !== name);
      // As a real key, the hooks survive the copy that `setContextVariable` makes.
      own[key] = [...others, { contextVar: name }];
      // They are read just before a new context is entered, into which only the variables are taken.
      const [store, context] = [contexts.getInstance().getStore(), ownContext()];
      if (context && context !== own[OUTER_CONTEXT] && store[VARIABLES] === variables) {
        store[VARIABLES] = withHook({ ...own, [OUTER_CONTEXT]: context }, name, outer);
      }
      return own[key];
    },
  });
  hooked.add(variables);
  return variables;
}
