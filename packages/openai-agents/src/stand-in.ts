import { originalOf, standIn } from "#core";

const kept = new WeakMap<object, object>();

/** One stand-in for all runs, for an object that the SDK knows by its identity. */
export function keptStandIn<T extends object>(original: T, members: () => object): T {
  if (originalOf(original) !== original) return original;
  if (!kept.has(original)) kept.set(original, standIn(original, members()));
  return kept.get(original) as T;
}
