// What the other packages build on, as `#core`. Users cannot import it.

export { Book } from "./budget/book.ts";
export { periodEnd, periodName } from "./budget/period.ts";
export { admit, isRefusal, isRefusalError, type Refusal, refusalError } from "./call/admit.ts";
export { type Call, type Request, spendAt } from "./call/call.ts";
export type { CallFacts, Describe, Traits } from "./call/facts.ts";
export { admitRetry } from "./call/retry.ts";
export { retryAfterMs } from "./call/retry-after.ts";
export { toCondition } from "./conditions/condition.ts";
export { toRule } from "./conditions/parse.ts";
export { isUnknown, NOT_MET, type Reason, type Rule } from "./conditions/rule.ts";
export { fingerprint } from "./conditions/stuck/fingerprint.ts";
export { resultPrint } from "./conditions/stuck/trace.ts";
export { addFinder, here, isHidden, newStorage, processWide, within } from "./driver/context.ts";
export { Driver } from "./driver/driver.ts";
export type { Changes } from "./driver/last-answer.ts";
export type { OwnCall, RequestPort } from "./driver/own-call.ts";
export {
  beforeRunOf,
  enterCall,
  enterCheck,
  enterTool,
  inner,
  inToolsOf,
  joinPlaces,
  liveBranches,
  type Place,
  plannedAt,
  pricesAt,
} from "./driver/place.ts";
export type { Seen, SeenTurn } from "./driver/report.ts";
export type { Snapshot } from "./driver/snapshot.ts";
export { gatesTools, isToolResult, type Permit, refuseCapsOn, refuseOtherNames } from "./driver/tool-gate.ts";
export { unseen, warnOnce } from "./driver/unseen.ts";
export type { Watch } from "./driver/watch.ts";
export { addUsd } from "./money.ts";
export { limitsOnTotals } from "./run/between-turns.ts";
export { asReported } from "./run/memory.ts";
export type { Next } from "./run/next.ts";
export {
  ALL_POWERS,
  COMMON_OPTIONS,
  createPolicy,
  deadlinesOf,
  honoured,
  type Options,
  type Policy,
} from "./run/policy.ts";
export { readTurn } from "./run/read-turn.ts";
export { DEFAULT_BACKSTOP, type Ending } from "./run/reasons.ts";
export { leaves, turnLimitOf } from "./run/rules.ts";
export type { Flow } from "./run/run.ts";
export { readTotals, totalsOf } from "./run/totals.ts";
export * from "./size/index.ts";
export { originalOf, standIn } from "./stand-in.ts";
export { inBackground, nextTask, onAbort } from "./timers.ts";
export * from "./validate.ts";
export { BALANCE_HEADER } from "./watch-balance.ts";
