import { isObject } from "../../validate.ts";
import { hashBytes, hashList, hashText, mix } from "./hash.ts";
import { withoutNoise } from "./noise.ts";

const MAX_DEPTH = 500;
const MAX_PARSED = 16_384;
const CIRCULAR = 0;

/** The value that a short JSON text spells, so that it reads like the object. Anything else is returned as it is. */
export function parsed(value: unknown): unknown {
  if (typeof value !== "string" || value.length > MAX_PARSED || !/^\s*[[{]/.test(value)) return value;
  // Parsing would round two long ids to one number. A failed parse is slow, so most prose is turned away first.
  if (!/[\]}]$/.test(value.trimEnd()) || /[:,[]\s*-?\d{16}/.test(value)) return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}

/** One pass over a value. It reads each object once, however often it is shared. */
class Walk {
  readonly #exact = new Map<object, number>();
  readonly #quiet = new Map<object, number>();
  readonly #ignored: ReadonlySet<string> | undefined;

  constructor(ignored: ReadonlySet<string> | undefined) {
    this.#ignored = ignored;
  }

  /** With a `label`, which is the key that the value stands under, clocks and ids are left out. */
  hash(value: unknown, depth: number, label?: string): number {
    if (!isObject(value)) {
      const text = String(value);
      const kept = label === undefined ? text : withoutNoise(text, label);
      return mix(hashText(kept), typeof value === "string" ? 0 : 1);
    }
    const known = label === undefined ? this.#exact : this.#quiet;
    let hash = known.get(value);
    if (hash === undefined) {
      if (depth > MAX_DEPTH) throw new RangeError("too deep to compare");
      known.set(value, CIRCULAR);
      hash = this.#object(value, depth + 1, label);
      known.set(value, hash);
    }
    return hash;
  }

  #object(value: Record<string, unknown>, depth: number, label: string | undefined): number {
    if (Array.isArray(value)) {
      // In a list, times and ids are what tells the items apart. A reply's blocks of text are no such items.
      const isItem = (item: unknown) =>
        isObject(item) ? item.type !== "text" && (value.length > 1 || "id" in item) : value.length > 1;
      return hashList(Array.from(value, (item) => this.hash(item ?? null, depth, isItem(item) ? undefined : label)));
    }
    const prototype = Object.getPrototypeOf(value);
    if (!prototype || !Object.getPrototypeOf(prototype)) return this.#fields(value, depth, label);

    if (ArrayBuffer.isView(value)) return hashBytes(new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
    if (value instanceof ArrayBuffer) return hashBytes(new Uint8Array(value));
    if (value instanceof Map || value instanceof Set) return this.hash([...value], depth, label);
    if (value instanceof Error) {
      // Without the stack, which tells how the tool was called.
      return this.#fields({ ...value, name: value.name, message: value.message, cause: value.cause }, depth, label);
    }
    if (typeof value.toJSON === "function") return this.hash(value.toJSON(), depth, label);
    if (!Object.keys(value).length) throw new TypeError("its content is hidden");
    return this.#fields(value, depth, label);
  }

  /** A sum, so that the order of keys does not matter. */
  #fields(value: Record<string, unknown>, depth: number, label: string | undefined): number {
    let sum = 0;
    for (const key of Object.keys(value)) {
      const field = value[key];
      if (field === undefined || this.#ignored?.has(key)) continue;
      const hash = this.hash(field, depth, label === undefined ? undefined : key);
      sum = (sum + mix(0, mix(hashText(key), hash))) | 0;
    }
    return mix(4, sum);
  }
}

/**
 * Hashes any value in linear time, whatever the order of its keys. Returns `undefined` for one that cannot be read in
 * full, such as a stream or a getter that throws, since two of those may differ unseen. Keys in `ignored` are left out.
 */
export function fingerprint(
  value: unknown,
  { ignoreNoise, ignored }: { ignoreNoise?: boolean; ignored?: ReadonlySet<string> } = {},
): number | undefined {
  try {
    return new Walk(ignored).hash(value, 0, ignoreNoise ? "" : undefined);
  } catch {
    return undefined;
  }
}
