import assert from "node:assert/strict";
import { test } from "node:test";
import { MemorySaver } from "@langchain/langgraph";
import { afterNTurns, costExceeds } from "loopstop";
import { guard } from "loopstop/langgraph";
import { ask } from "./chat.ts";
import { plainGraph } from "./graph.ts";

test("wrap counts the calls in tools, and goes beyond the default recursion limit", async () => {
  const { graph, requests } = plainGraph({ nests: true });
  const guarded = guard(afterNTurns(10));
  const result = await guarded.wrap(graph).invoke(ask());
  const { stoppedBy, totals } = await guarded.outcome(result);
  assert.deepEqual([stoppedBy, totals.turn, totals.costUsd, requests.length], ["max_turns", 10, 0.07, 20]);
  assert.deepEqual([Object.keys(result), result.messages.at(-1)?.type], [["messages"], "tool"]);
});

test("a stream ends without an error on a stop, and the thread goes on from there", async () => {
  const { graph, requests } = plainGraph({ nests: true, checkpointer: new MemorySaver() });
  const guarded = guard(costExceeds(0.012));
  for (const [input, calls] of [
    [ask(), 4],
    [null, 8],
  ] as const) {
    const stream = await guarded.wrap(graph).stream(input, { configurable: { thread_id: "thread" } });
    for await (const update of stream) assert.ok(!("__interrupt__" in update));
    const { stoppedBy, totals } = await guarded.outcome(stream);
    assert.deepEqual([stoppedBy, totals.costUsd, requests.length], ["cost_exceeds", 0.014, calls]);
  }
});
