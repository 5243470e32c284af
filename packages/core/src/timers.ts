/** A timer that keeps no process alive. Outside Node a timer is a number, and keeps none alive anyway. */
export function inBackground(task: () => unknown, ms: number): ReturnType<typeof setTimeout> {
  const timer = setTimeout(task, ms);
  Object(timer).unref?.();
  return timer;
}

/** How long a client or a tool has, after an abort, to say how it ended. */
export const ABORT_GRACE_MS = 20;

const listeners = /* @__PURE__ */ new WeakMap<AbortSignal, Set<() => void>>();

/**
 * Calls `listener` when the signal fires, or now if it has, and returns the way to stop listening. All share one real
 * listener, since a server may give one signal to thousands of runs.
 */
export function onAbort(signal: AbortSignal | undefined, listener: () => void): (() => void) | undefined {
  if (signal?.aborted) listener();
  if (!signal || signal.aborted) return undefined;
  const all = listeners.get(signal) ?? listen(signal);
  all.add(listener);
  return () => void all.delete(listener);
}

function listen(signal: AbortSignal): Set<() => void> {
  const all = new Set<() => void>();
  listeners.set(signal, all);
  const fire = () => {
    for (const listener of all) listener();
  };
  signal.addEventListener("abort", fire, { once: true });
  return all;
}

const queued: (() => void)[] = [];
/** Taken now, since an outcome waits for it, and a user's tests may put fake timers in its place. */
const soon = /* @__PURE__ */ (() => Reflect.get(globalThis, "setImmediate") ?? setTimeout)();

/** Runs `task` once all the promises that can go on now have done so. */
export function nextTask(task: () => void): void {
  if (queued.push(task) > 1) return;
  soon(() => {
    for (const one of queued.splice(0)) one();
  });
}
