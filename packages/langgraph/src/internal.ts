// What the middleware builds on, as `#langgraph`. Users cannot import it.

export { AgentRun, type OpenTurn } from "./agent/agent-run.ts";
export { type Handler, messagesOf, modelStep } from "./agent/model-step.ts";
export type { ModelRequest } from "./agent/port.ts";
export { MIDDLEWARE_NAME, resumeSaved, STATE_KEY } from "./agent/saved.ts";
export { toolStep } from "./agent/tool-step.ts";
export { type Beginning, beginningOf } from "./beginning.ts";
export { type Config, invocationSignalOf, type Position, positionOf, recordAt, slotOf } from "./invocation.ts";
export { readSnapshot, type ThreadRecord } from "./records.ts";
export { Steps } from "./recursion.ts";
export { endOf, lastStampIn, newRunId, type Stamp, setMark, stampOn } from "./stamp.ts";
export { isInterrupted, messagesIn, write } from "./state.ts";
