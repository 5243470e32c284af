import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import type { Outcome } from "loopstop";
import type { Agent } from "./resume-process.ts";

function inNewProcess(agent: Agent, action: "ask" | "resume"): { outcome: Outcome; calls: number } {
  return JSON.parse(execFileSync(process.execPath, ["out/resume-process.js", agent, action], { encoding: "utf8" }));
}

// Each turn costs $0.0035 and pauses before its tool, and the limit is $0.01. So no process sees more than one call.
// A router after the model cuts off the last turn's tool, which saves a pause.
const PROCESSES: Record<Agent, number[]> = {
  "router after the tools, with a breakpoint": [1, 1, 1, 0],
  "router after the tools, with an approval node": [1, 1, 1, 0],
  "router after the model, with an approval node": [1, 1, 1],
  "middleware, with a human in the loop": [1, 1, 1, 0],
  "wrapped graph, with an approval node": [1, 1, 1, 0],
  "wrapped agent, with a human in the loop": [1, 1, 1, 0],
};

for (const [agent, calls] of Object.entries(PROCESSES) as [Agent, number[]][]) {
  for (const request of ["first", "second"]) {
    test(`${agent}: a cost limit holds over processes, for a thread's ${request} request`, () => {
      const runs = calls.map((_, index) => inNewProcess(agent, index ? "resume" : "ask"));
      const seen = runs.map(({ outcome, calls }) => [
        calls,
        outcome.totals.turn,
        outcome.stoppedBy ?? outcome.stopReason,
      ]);
      const expected = calls.map((n, at) => [
        n,
        Math.min(at + 1, 3),
        at < calls.length - 1 ? "paused" : "cost_exceeds",
      ]);
      assert.deepEqual(seen, expected);
      assert.equal(runs.at(-1)?.outcome.totals.costUsd, 0.0105);
    });
  }
}
