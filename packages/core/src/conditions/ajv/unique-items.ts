import type { FuncKeywordDefinition, SchemaValidateFunction } from "ajv";
import { isObject } from "../../validate.ts";

const kindOf = (value: unknown) => (value === null ? "null" : Array.isArray(value) ? "array" : typeof value);

const ascending = <T>(a: T, b: T) => (a < b ? -1 : a > b ? 1 : 0);

/** A total order of JSON values, in which only equal ones tie. It reads no further than their first difference. */
function jsonOrder(): (a: unknown, b: unknown) => number {
  const sortedKeys = new Map<object, string[]>();
  function keysOf(object: object): string[] {
    const keys = sortedKeys.get(object) ?? Object.keys(object).sort();
    sortedKeys.set(object, keys);
    return keys;
  }
  function compareLists(a: readonly unknown[], b: readonly unknown[]): number {
    let order = a.length - b.length;
    for (let index = 0; !order && index < a.length; index++) order = compare(a[index], b[index]);
    return order;
  }
  function compare(a: unknown, b: unknown): number {
    if (kindOf(a) !== kindOf(b)) return ascending(kindOf(a), kindOf(b));
    if (Array.isArray(a) && Array.isArray(b)) return compareLists(a, b);
    if (!isObject(a) || !isObject(b)) return ascending(a, b);
    const keys = keysOf(a);
    let order = compareLists(keys, keysOf(b));
    for (const key of keys) {
      if (order) break;
      order = compare(a[key], b[key]);
    }
    return order;
  }
  return compare;
}

const validate: SchemaValidateFunction = (unique: boolean, items: unknown[]) => {
  if (!unique || items.length < 2) return true;
  const compare = jsonOrder();
  let message: string | undefined;
  // A sort cannot place two equal items without comparing some two that are equal.
  [...items.keys()].sort((i, j) => {
    if (message) return 0;
    const order = compare(items[i], items[j]);
    if (!order && i !== j) {
      message = `must NOT have duplicate items (items ## ${Math.min(i, j)} and ${Math.max(i, j)} are identical)`;
    }
    return order;
  });
  if (message) validate.errors = [{ keyword: "uniqueItems", message, params: {} }];
  return !message;
};

/** ajv's own compares every pair. Hashing would read a nested list once more for each list around it, so this sorts. */
export const uniqueItems: FuncKeywordDefinition = {
  keyword: "uniqueItems",
  type: "array",
  schemaType: "boolean",
  validate,
};
