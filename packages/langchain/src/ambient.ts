import type { BaseCallbackHandler } from "@langchain/core/callbacks/base";
import { AsyncLocalStorageProviderSingleton as contexts } from "@langchain/core/singletons";
import { addFinder, joinPlaces, type Place } from "#core";
import { fieldsOf, itemsOf } from "#pricing";

// What LangChain does not pass to a callback. All that rests on its private ways is in this file.

/** A meter's method, which says where code is that runs under one of LangChain's runs. */
export const METER: unique symbol = Symbol.for("loopstop.meter");

const VARIABLES = Symbol.for("lc:context_variables");
const HOOKS = "lc:configure_hooks";

/** The run of LangChain's whose code raised the latest event. */
const latest: { parentId: string | undefined; prefersStream: boolean } = { parentId: undefined, prefersStream: false };

export const ambient = (): Readonly<typeof latest> => latest;

function callbacksHere(): { parentId: string | undefined; handlers: Record<PropertyKey, unknown>[] } {
  const callbacks = contexts.getRunnableConfig()?.callbacks;
  return { parentId: callbacks?.getParentRunId?.(), handlers: itemsOf(fieldsOf(callbacks).handlers ?? callbacks) };
}

function note(): false {
  const { parentId, handlers } = callbacksHere();
  latest.parentId = parentId;
  latest.prefersStream = handlers.some((one) => !(METER in one) && (one.lc_prefer_streaming || one[SENDING]));
  return false;
}

/** LangChain looks for this on each handler once all have let a call through, just before it sends the request. */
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
  Object.defineProperties(handler, { ignoreLLM: flag, ignoreChain: flag, ignoreAgent: flag, ignoreRetriever: flag });
  Object.defineProperty(handler, SENDING, { get: sending });
  addFinder("langchain", findPlace);
}

/** Where the code that is running is, as far as meters have seen. */
export function findPlace(): Place | undefined {
  const { parentId, handlers } = callbacksHere();
  const places = handlers.map((one) => (typeof one[METER] === "function" ? one[METER](parentId) : undefined));
  return places.reduce(joinPlaces, undefined);
}

/**
 * Shows the handler all that `work` starts, also where a node passes `callbacks` of its own. It is what
 * `registerConfigureHook` does, without `enterWith`, which some runtimes lack, and for the CommonJS build too.
 */
export function withHandler<T>(handler: BaseCallbackHandler, work: () => T): T {
  const storage = contexts.getInstance();
  const store = storage.getStore();
  const variables = new Proxy(
    { ...store?.[VARIABLES], [handler.name]: handler },
    {
      get(own, key) {
        if (typeof key !== "symbol" || key.description !== HOOKS) return own[key];
        return [...(store?.[VARIABLES]?.[key] ?? []), { contextVar: handler.name }];
      },
    },
  );
  return storage.run(Object.assign(Object.create(store ?? {}), { [VARIABLES]: variables }), work);
}
