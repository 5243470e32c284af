// A middleware is not shown the agent's list, so only the stack tells whether other hooks wrap its tools. A hook is
// called through a wrapper of the agent's, and through one more function if further hooks follow it:
//
//   ours, the only one:   hook < wrapper < runTool
//   ours, then ours:      hook < wrapper < chain < runTool
//                         hook < wrapper < inner < inner's wrapper < loopstopNext
//
// Both names are those of properties, which minifiers keep.

/** For each tool call, where our hooks have been called from. A stack is only read after a tool's error. */
const traces = new WeakMap<object, Error[]>();

/** How many frames lie between the wrapper and each caller, if the hook is the last. */
const CALLERS = [
  ["runTool", 0],
  ["loopstopNext", 2],
] as const;

function standingOf({ stack = "" }: Error): "last" | "followed" | "behind another's" {
  // Without `watchHooks`, the hook and its wrapper.
  const frames = stack
    .split("\n")
    .filter((line) => /^\s+at |@/.test(line))
    .slice(3);
  const isCalled = (more: number) => CALLERS.some(([name, at]) => frames[at + more]?.includes(name));
  if (!frames.length || isCalled(0)) return "last";
  return isCalled(1) ? "followed" : "behind another's";
}

/** Call this first in `wrapToolCall`, and hand the request on through its `loopstopNext`. */
export function watchHooks<Request extends { toolCall: object }, Result>(
  request: Request,
  handler: (request: Request) => Result,
) {
  const { toolCall } = request;
  const trace = new Error();
  const ours = [...(traces.get(toolCall) ?? []), trace];
  traces.set(toolCall, ours);
  return {
    loopstopNext: () => handler(request),
    /** Whether all the agent's hooks are ours, and this is the last. */
    isAlone: () => standingOf(trace) === "last" && ours.every((one) => standingOf(one) !== "behind another's"),
  };
}
