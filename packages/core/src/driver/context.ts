import { callback } from "../validate.ts";
import { joinPlaces, type Place } from "./place.ts";

// Which runs the code that is running belongs to. All copies of the package in a process share the answer.

interface Context {
  place?: Place | undefined;
  /** The runs that began before `outside` was called: those with an `order` up to this. */
  hidden: number;
}

interface Storage<Value = Context> {
  getStore(): Value | undefined;
  run<T>(value: Value, work: () => T): T;
}

type Reenter = (work: () => void) => void;

interface Runtime {
  process?: { getBuiltinModule?(id: string): Runtime };
  AsyncLocalStorage?: { new <Value = Context>(): Storage<Value>; snapshot(): Reenter };
}

const values = Symbol.for("loopstop.process.1");

/** One value for the process, made on first use. */
export function processWide<T>(name: string, make: () => T): T {
  const all: Map<string, T> = Reflect.get(globalThis, values) ?? new Map();
  if (!all.size) Reflect.set(globalThis, values, all);
  if (!all.has(name)) all.set(name, make());
  return all.get(name) as T;
}

interface Shared {
  AsyncLocalStorage: Runtime["AsyncLocalStorage"];
  storage: Storage | undefined;
  finders: Map<string, () => Place | undefined>;
  runs: number;
}

let known: Shared | undefined;

function shared(): Shared {
  known ??= processWide("context", () => {
    // An import of Node's module would break bundles for edge runtimes, which have the class as a global.
    const runtime = globalThis as Runtime;
    const { AsyncLocalStorage } = runtime.process?.getBuiltinModule?.("node:async_hooks") ?? runtime;
    return { AsyncLocalStorage, storage: AsyncLocalStorage && new AsyncLocalStorage(), finders: new Map(), runs: 0 };
  });
  return known;
}

/** An async context for an adapter's own use, if the runtime has any. */
export function newStorage<Value>(): Storage<Value> | undefined {
  const { AsyncLocalStorage } = shared();
  return AsyncLocalStorage && new AsyncLocalStorage<Value>();
}

/** The place of a new run in the order in which runs began. */
export function nextOrder(): number {
  return ++shared().runs;
}

/** A way back into the async context of now, with its trace and its request. */
export function snapshotContext(): Reenter {
  return shared().AsyncLocalStorage?.snapshot() ?? ((work) => work());
}

/** Lets a framework that has a context of its own say where in a run its code is. */
export function addFinder(framework: string, find: () => Place | undefined): void {
  shared().finders.set(framework, find);
}

/** Whether `outside` keeps the code that is running from that run. */
export function isHidden(run: { order: number }): boolean {
  return run.order <= (shared().storage?.getStore()?.hidden ?? 0);
}

/** Where the code that is running is, if it is in any run. */
export function here(): Place | undefined {
  const { storage, finders } = shared();
  let place = storage?.getStore()?.place;
  for (const find of finders.values()) place = joinPlaces(place, find());
  return place;
}

/** A place that is made only if someone asks where they are. */
class OnDemand implements Context {
  readonly #make: () => Place | undefined;
  readonly hidden: number;

  constructor(make: () => Place | undefined, hidden: number) {
    this.#make = make;
    this.hidden = hidden;
  }

  get place(): Place | undefined {
    return this.#make();
  }
}

export function within<T>(place: Place | undefined | (() => Place | undefined), work: () => T): T {
  const { storage } = shared();
  const hidden = storage?.getStore()?.hidden ?? 0;
  if (storage) return storage.run(typeof place === "function" ? new OnDemand(place, hidden) : { place, hidden }, work);
  processWide("blind", () =>
    console.warn("loopstop: this runtime has no AsyncLocalStorage, so model calls inside tools are not counted"),
  );
  return work();
}

/**
 * Runs work that belongs to no run, though a tool starts it: a background job, or a queue that users share. Its model
 * calls do not count for the runs around it, and their limits do not refuse them.
 *
 * @example
 * ```ts
 * import { generateText } from "ai";
 * import { outside } from "loopstop";
 *
 * const title = outside(() => generateText({ model, prompt: "Name this conversation." }));
 * ```
 */
export function outside<T>(work: () => T): T {
  callback(work, "outside: work");
  const { storage, runs } = shared();
  return storage ? storage.run({ hidden: runs }, work) : work();
}
