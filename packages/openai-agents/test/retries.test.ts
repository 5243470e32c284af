import { searchesForever } from "@loopstop/testing/provider";
import { afterNTurns, deadline } from "loopstop";
import { expect, test } from "vitest";
import { world } from "./world.ts";

const retry = { maxRetries: 1, backoff: { initialDelayMs: 1 }, policy: () => true };
const busy = (after) => ({ status: 429, headers: { "retry-after-ms": "", "retry-after": after } });
const WAITS = [
  ["seconds", "3600"],
  ["a date", new Date(Date.now() + 3_600_000).toUTCString()],
];

async function finish(script, stop) {
  const here = world({ api: "chat" }, { boss: script });
  const runner = here.guard(stop, { wrapUp: true }).wrap(here.runner());
  const { finalOutput } = await here.run(runner, here.agent("boss", { modelSettings: { retry } }));
  return [here.outcomes[0].stoppedBy, finalOutput];
}

test.each(WAITS)("a last answer does not wait an hour that is asked for in %s", async (_form, after) => {
  const script = (request) => (request.n === 2 ? busy(after) : searchesForever(request));
  expect(await finish(script, afterNTurns(1))).toEqual(["max_turns", "My best answer."]);
});

test.each(WAITS)("a deadline ends the runner's wait of an hour that is asked for in %s", async (_form, after) => {
  const script = (request) => (request.toolsAllowed ? busy(after) : searchesForever(request));
  expect(await finish(script, deadline(700))).toEqual(["deadline", "My best answer."]);
});
