import type { Usage } from "loopstop";
import type { Driver } from "#core";
import type { OpenTurn } from "./agent-run.ts";

/** How the name of each `stopMiddleware` begins. */
export const MIDDLEWARE_NAME = "StopMiddleware";

/** Where the middleware without a name keeps its run in an agent's state. */
export const STATE_KEY = "_loopstop";

/** The open turn of a stored run. Version 1 keeps that turn's usage beside the totals, which must take it in. */
export function resumeSaved(driver: Driver, saved: { open?: (OpenTurn & { usage?: Usage }) | undefined } | undefined) {
  const { id, usage } = saved?.open ?? {};
  if (usage) void driver.observe({ called: usage, flow: "ends" });
  return saved?.open && { id };
}
