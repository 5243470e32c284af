import type { Mastra } from "@mastra/core/mastra";
import { wrapMastra } from "@mastra/core/observability";
import { type Fields, fieldsOf } from "#pricing";
import { copyWith, withMethods } from "../copies.ts";

/** Gives what to use in the place of a thing of Mastra's, so that its model calls count. The thing is left as it is. */
export type Reach = <T>(thing: T, mastra?: Mastra) => T;

const GETTER = /^(get|list)(Agent|Workflow|Scorer|Processor)(s|ById)?$/;

/** The `Mastra` that tools and steps get, which hands out agents, workflows, scorers and processors that count. */
export function reachMastra(mastra: Mastra, reach: Reach): Mastra {
  return withMethods(mastra, (method, key) => {
    if (!GETTER.test(key)) return method;
    return (...given: unknown[]) => {
      const found = method(...given);
      if (found instanceof Promise) return found.then((one) => reach(one, mastra));
      // Of a list, only what is taken from it can be refused.
      const get = (all: Fields, name: string) => reach(all[name], mastra);
      return key.startsWith("list") ? new Proxy(fieldsOf(found), { get }) : reach(found, mastra);
    };
  });
}

/** The same function, which finds that instance in its context. Mastra's tracing goes around it, as around the real one. */
export function withReachedMastra(work: unknown, self: unknown, mastra: Mastra | undefined, reach: Reach): unknown {
  if (typeof work !== "function" || !mastra) return work;
  return (...given: object[]) => {
    const context = given.at(-1) ?? {};
    const { tracingContext = {}, mastra: theirs } = fieldsOf(context);
    const ours = wrapMastra(reachMastra(mastra, reach), tracingContext as object);
    return work.apply(self, theirs ? given.with(-1, copyWith(context, { mastra: ours })) : given);
  };
}

/** A tool or a workflow's step, likewise. */
export function reachExecute<T extends object>(owner: T, mastra: Mastra | undefined, reach: Reach): T {
  const { execute } = fieldsOf(owner);
  return execute ? copyWith(owner, { execute: withReachedMastra(execute, owner, mastra, reach) }) : owner;
}
