import type { Fields } from "#pricing";

// Ways to change a thing of Mastra's for one run, and leave the thing as it is.

/** The same object, with its state. Unlike in a `standIn`, its own methods find these members too, and no private field. */
export function withMembers<T extends object>(original: T, members: Fields): T {
  const get = (_: T, key: string, self: T) =>
    Object.hasOwn(members, key) ? members[key] : Reflect.get(original, key, self);
  return new Proxy(original, { get });
}

export type Method = (...given: unknown[]) => unknown;

/** The same object, with every method changed. They run on the object itself, and so find its private fields. */
export function withMethods<T extends object>(original: T, change: (method: Method, key: string) => unknown): T {
  return new Proxy(original, {
    get(_, key) {
      const member: unknown = Reflect.get(original, key);
      return typeof member === "function" && key !== "constructor"
        ? change(member.bind(original), String(key))
        : member;
    },
    set: (_, key, value) => Reflect.set(original, key, value),
  });
}

/** A copy, of the same class and with the same getters. */
export function copyWith<T extends object>(original: T, members: Fields): T {
  const all = { ...Object.getOwnPropertyDescriptors(original), ...Object.getOwnPropertyDescriptors(members) };
  return Object.create(Object.getPrototypeOf(original), all);
}

export const mapValues = <T>(record: Record<string, T>, change: (value: T, key: string) => T): Record<string, T> =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));
