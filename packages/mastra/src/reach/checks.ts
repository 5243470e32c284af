import { TripWire } from "@mastra/core/agent";
import { enterCheck, here, within } from "#core";
import { type Method, withMethods } from "../copies.ts";

// A processor takes a call that we refuse or cut for a failure of its model, and lets the content pass.

const WITHHELD = "loopstop withheld this content, since its check was refused a model call or was cut short";

/** A processor's hooks, and the ways to run a workflow that is one. */
const HOOK = /^(process[A-Z]|execute$|start$)/;

const ours = new WeakSet<object>();

/** The same hook, which trips the wire if it has had no verdict. */
export function checked(hook: Method, id: string): Method {
  return async (...given) => {
    const check = enterCheck(here() ?? { branches: [] });
    const result = within(check, async () => hook(...given));
    await Promise.allSettled([result]);
    if (check.isUnchecked) throw new TripWire(WITHHELD, {}, id);
    return result;
  };
}

/** The same processor, which fails closed. Observational memory checks nothing, and can do without its calls. */
export function failClosed<T extends object>(processor: T, id = String(Reflect.get(processor, "id"))): T {
  if (id === "observational-memory") return processor;
  const closed = withMethods(processor, (method, key): Method => {
    if (key === "createRun") return async (...given) => failClosed(Object(await method(...given)), id);
    return HOOK.test(key) ? checked(method, id) : method;
  });
  ours.add(closed);
  return closed;
}

export const failsClosed = (processor: object): boolean => ours.has(processor);
