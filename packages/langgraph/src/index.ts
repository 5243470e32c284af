export { type Guard, type GuardOptions, guard } from "./guard/guard.ts";
export { recursionLimitFor } from "./recursion.ts";
export type { StopRouterOptions } from "./router/options.ts";
export { type StopRouter, stopRouter } from "./router/stop-router.ts";
