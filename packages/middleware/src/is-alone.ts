/** The tool calls that a middleware of ours is wrapping, and whether a second one has too. */
const wrapped = new WeakMap<object, { count: number }>();

/**
 * Call this first in `wrapToolCall`. It gives a way to tell later whether the agent has no such hook but ours.
 *
 * A middleware is not shown the list. But with one hook, the agent's `runTool` calls its wrapper, which calls the hook;
 * with more, the function that chains them stands in between. The stack is only read after a tool's error.
 */
export function watchChain(toolCall: object): () => boolean {
  const trace = new Error();
  const ours = wrapped.get(toolCall) ?? { count: 0 };
  const isOutermost = ours.count++ === 0;
  wrapped.set(toolCall, ours);
  return () => {
    // This function, the hook, its wrapper, and the wrapper's caller.
    const caller = trace.stack?.split("\n").filter((line) => /^\s+at |@/.test(line))[3];
    return isOutermost && (ours.count > 1 || caller === undefined || caller.includes("runTool"));
  };
}
