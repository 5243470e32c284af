export { type Guard, type GuardOptions, guard } from "./guard/guard.ts";
export type { StopRouterOptions } from "./options.ts";
export { recursionLimitFor } from "./recursion.ts";
export { type StopRouter, stopRouter } from "./stop-router.ts";
