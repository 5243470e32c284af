// The model of a `createAgent` request: a client, a client inside bindings, or a stand-in from `initChatModel`.

import { isObject, textOf } from "#core";
import { type Fields, fieldsOf } from "#pricing";

/** What a client says of a call: the request's parameters, its call options, and its `ls_` metadata. */
export interface ClientCall {
  params: Fields;
  options: Fields;
  about: Fields;
  /** The name of its class. */
  client: string;
}

/** Calls a method that the object may lack. A client that throws here throws again in the call, where it belongs. */
export function ask(target: Fields, method: string, ...args: unknown[]): unknown {
  try {
    const found = target[method];
    return typeof found === "function" ? found.apply(target, args) : undefined;
  } catch {
    return undefined;
  }
}

function copyOf(original: Fields, changes: Fields): Fields {
  return Object.assign(Object.create(Object.getPrototypeOf(original)), original, changes);
}

/** The request's model, with the client that a stand-in would make in its place. */
export async function resolveModel(request: { model: unknown; runtime?: { configurable?: Fields } }): Promise<Fields> {
  const model = fieldsOf(request.model);
  if (isObject(model.bound)) {
    const configurable = { ...fieldsOf(fieldsOf(model.config).configurable), ...request.runtime?.configurable };
    return copyOf(model, { bound: await resolveModel({ model: model.bound, runtime: { configurable } }) });
  }
  if (!("_getModelInstance" in model)) return model;
  // The stand-in would keep a client for each thread's config for ever.
  const standIn = copyOf(model, { _modelInstanceCache: new Map(), _getCacheKey: () => "" });
  return fieldsOf(await ask(standIn, "_getModelInstance", { configurable: request.runtime?.configurable }));
}

/** The call as the agent makes it, but without the tools: it binds `settings` to the model, and invokes that. */
export function callOf(model: Fields, settings?: Fields): ClientCall {
  const options = { ...fieldsOf(model.config), ...settings, ...fieldsOf(model.kwargs) };
  if (isObject(model.bound)) return callOf(model.bound, options);
  const { tools: _tools, tool_choice: _choice, ...rest } = options;
  // Binding makes ChatOpenAI build itself anew, and it is the new one that calls.
  const rebound = fieldsOf(ask(model, "withConfig", {}));
  const client = "invocationParams" in rebound ? rebound : model;
  return {
    params: fieldsOf(ask(client, "invocationParams", rest)),
    options,
    about: fieldsOf(ask(client, "getLsParams", rest)),
    client: textOf([model.lc_id].flat().at(-1)),
  };
}

const privates = new WeakMap<object, boolean>();

function hasPrivates(level: object | null): boolean {
  if (!level) return false;
  const has =
    privates.get(level) ?? (String(level.constructor).includes("this.#") || hasPrivates(Object.getPrototypeOf(level)));
  privates.set(level, has);
  return has;
}

/** A copy lacks private members, and a method that is set on the instance may be tied to the original. */
function canCopy(model: Fields): boolean {
  const isTied = Object.keys(model).some((key) => /^(_generate|_stream|invoke$|bindTools$)/.test(key));
  return !isTied && !hasPrivates(Object.getPrototypeOf(model));
}

/** A copy of the model with another limit, or the model itself where a copy might not work. */
export function copyWithLimit(model: Fields, tokens: number): Fields {
  if (!canCopy(model)) return model;
  const changes: Record<string, unknown> = {};
  for (const key of ["maxTokens", "maxOutputTokens"]) if (key in model) changes[key] = tokens;
  // ChatOpenAI calls through two inner clients, and builds itself anew from `fields`.
  for (const key of ["bound", "completions", "responses"]) {
    if (isObject(model[key])) changes[key] = copyWithLimit(model[key], tokens);
  }
  if (isObject(model.fields)) changes.fields = { ...copyWithLimit(model.fields, tokens), maxCompletionTokens: tokens };
  return copyOf(model, changes);
}
