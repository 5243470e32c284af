// What `wrap`, the router and the middleware build on, as `#langchain`. Users cannot import it.

export { createPricer, type Fields, fieldsOf, itemsOf, type Pricer, pricerAt } from "#pricing";
export { findPlace, withHandler } from "./ambient.ts";
export { answersForCutOff, answersForMalformed, answersForOpen } from "./answers.ts";
export { type SizedRequest, sizeOfRequest, withOutputLimit } from "./call-size.ts";
export { factsOf, quoteForHint } from "./facts.ts";
export { type Node, withAncestors } from "./nodes.ts";
export { RunMeter } from "./run-meter.ts";
export { errorOrAbort, interruption, isOrWrapsRefusal, isPause, notRetried } from "./stop-error.ts";
export {
  asNote,
  type Exchange,
  exchangeAt,
  isNote,
  isReply,
  lastExchange,
  type Result,
  resultOf,
  stopNote,
  turnOf,
} from "./turn.ts";
export { turnReader } from "./turns-of.ts";
export { usageOfMessage } from "./usage.ts";
export { hintOfModel } from "./usage-hint.ts";
export { type End, WatchedRun } from "./watched-run.ts";
export type { StartingCall, Watcher } from "./watcher.ts";
