import { TripWire } from "@mastra/core/agent";
import type { MastraModelOutput } from "@mastra/core/stream";
import { enterCheck, here, within } from "#core";
import { fieldsOf } from "#pricing";
import { type Method, withMethods } from "../copies.ts";

// A processor takes a call that we refuse or cut for a failure of its model, and lets the content pass.

const withheld = (what: string) =>
  `loopstop withheld ${what}, since its check was refused a model call or was cut short`;
const [CONTENT_WITHHELD, REPLY_WITHHELD] = [withheld("this content"), withheld("this reply")];

/** A processor's hooks, and the ways to run a workflow that is one. */
const HOOK = /^(process[A-Z]|execute$|start$)/;

const ours = new WeakSet<object>();

/** The same hook, which trips the wire if it has had no verdict. */
export function checked(hook: Method, id: string, name?: string): Method {
  return async (...given) => {
    const check = enterCheck(here() ?? { branches: [] });
    const result = within(check, async () => hook(...given));
    await Promise.allSettled([result]);
    if (!check.isUnchecked) return result;
    const isOnReply = name === "processOutputResult" || fieldsOf(fieldsOf(given[0]).inputData).phase === "outputResult";
    throw new TripWire(isOnReply ? REPLY_WITHHELD : CONTENT_WITHHELD, {}, id);
  };
}

/** The same processor, which fails closed. Observational memory checks nothing, and can do without its calls. */
export function failClosed<T extends object>(processor: T, id = String(Reflect.get(processor, "id"))): T {
  if (id === "observational-memory") return processor;
  const closed = withMethods(processor, (method, key): Method => {
    if (key === "createRun") return async (...given) => failClosed(Object(await method(...given)), id);
    return HOOK.test(key) ? checked(method, id, key) : method;
  });
  ours.add(closed);
  return closed;
}

export const failsClosed = (processor: object): boolean => ours.has(processor);

/**
 * After a tripwire on a whole reply, Mastra still gives its text and object. The user of a processor that only redacts
 * has no cause to look for a tripwire, so after ours they are empty. `generate` reads these two getters as well.
 */
export function withholdUnchecked(output: MastraModelOutput): MastraModelOutput {
  const orEmpty = (key: string, empty: unknown) => ({
    configurable: true,
    async get(this: MastraModelOutput) {
      // `output` is a proxy, and Mastra's own getters need the object behind it.
      const own = (name: string): Promise<unknown> => Reflect.get(Object.getPrototypeOf(this), name, this);
      // The object is there before the processors have run, and the text only after.
      const [value] = await Promise.all([own(key), own("text").catch(() => {})]);
      return output.tripwire?.reason === REPLY_WITHHELD ? empty : value;
    },
  });
  return Object.defineProperties(output, { text: orEmpty("text", ""), object: orEmpty("object", undefined) });
}
