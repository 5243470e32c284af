const originals = /* @__PURE__ */ new WeakMap<object, object>();

/**
 * The same object but for these members, for an adapter that must not change what it was given. The original may be
 * frozen, or have private fields: the methods of its class run on the original itself.
 */
export function standIn<T extends object>(original: T, members: object): T {
  const ownerOf = (key: PropertyKey) => (Object.hasOwn(members, key) ? members : original);
  // A proxy may not differ from a frozen target, so its target is an empty object.
  const proxy = new Proxy({} as T, {
    get(_, key) {
      const owner = ownerOf(key);
      const member: unknown = Reflect.get(owner, key);
      const isMethod = typeof member === "function" && key !== "constructor" && !Object.hasOwn(owner, key);
      return isMethod ? member.bind(original) : member;
    },
    // A member that is only a getter is a view of the original's, which takes the value.
    set: (_, key, value) => Reflect.set(ownerOf(key), key, value) || Reflect.set(original, key, value),
    has: (_, key) => key in ownerOf(key),
    ownKeys: () => [...new Set([...Reflect.ownKeys(original), ...Reflect.ownKeys(members)])],
    getPrototypeOf: () => Object.getPrototypeOf(original),
    getOwnPropertyDescriptor(_, key) {
      const own = Reflect.getOwnPropertyDescriptor(ownerOf(key), key);
      return own && { ...own, configurable: true };
    },
  });
  originals.set(proxy, originalOf(original));
  return proxy;
}

/** What a stand-in stands for. Any other value is given back. */
export const originalOf = <T>(value: T): T => (originals.get(Object(value)) as T) ?? value;
