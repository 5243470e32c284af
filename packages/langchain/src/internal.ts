// What the router and the middleware build on, as `#langchain`. Users cannot import it.

export { createPricer, type Fields, fieldsOf, type Pricer, pricerAt, traitsOf } from "#pricing";
export { findPlace, withHandler } from "./ambient.ts";
export { type SizedRequest, sizeOfRequest, withOutputLimit } from "./call-size.ts";
export { type Node, withAncestors } from "./nodes.ts";
export { limitNameOf } from "./request-model.ts";
export { RunMeter } from "./run-meter.ts";
export { errorOrAbort, interruption, isOrWrapsRefusal, isPause, notRetried } from "./stop-error.ts";
export * from "./turn.ts";
export { turnReader } from "./turns-of.ts";
export { hintOfModel, quoteForHint, usageOfMessage } from "./usage.ts";
export { type End, WatchedRun } from "./watched-run.ts";
export type { StartingCall, Watcher } from "./watcher.ts";
