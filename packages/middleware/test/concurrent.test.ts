import { tool } from "@langchain/core/tools";
import { MemorySaver } from "@langchain/langgraph";
import { billedUsd, SAME_PRICES } from "@loopstop/testing/clients";
import { agentGraph, chatModel } from "@loopstop/testing/langchain";
import { scriptedProvider } from "@loopstop/testing/provider";
import { createAgent } from "langchain";
import { afterNToolCalls } from "loopstop";
import { stopMiddleware } from "loopstop/langchain/middleware";
import { guard } from "loopstop/langgraph";
import { describe, expect, test } from "vitest";
import { z } from "zod";

const nextTask = () => new Promise(setImmediate);

/** Lets reads and writes of several requests overlap. */
class SlowSaver extends MemorySaver {
  override getTuple = (...args) => super.getTuple(...args).finally(nextTask);
  override put = (...args) => nextTask().then(() => super.put(...args));
}

describe.each(["wrapped graph", "wrapped agent", "middleware"])("with scope thread, the %s adds up", (entry) => {
  /** Each request calls a tool and then answers. It has a new entry, so that nothing but the store is shared. */
  function thread(work = () => {}) {
    const provider = scriptedProvider(({ history }) =>
      history.at(-1).role === "tool" ? { text: "Done." } : { calls: [["work"]] },
    );
    const tools = [tool(async () => (await work()) ?? "Worked.", { name: "work", schema: z.object({}) })];
    const [model, checkpointer] = [chatModel(provider), new SlowSaver()];
    async function send() {
      const make = entry === "middleware" ? stopMiddleware : guard;
      const ours = make(afterNToolCalls(100), { scope: "thread", prices: SAME_PRICES });
      const bare =
        entry === "wrapped graph"
          ? agentGraph(model, { tools, checkpointer })
          : createAgent({ model, tools, checkpointer, middleware: ours.wrap ? [] : [ours] });
      const result = (ours.wrap?.(bare) ?? bare).invoke({ messages: "Go." }, { configurable: { thread_id: "a" } });
      return (await ours.outcome(result)).totals;
    }
    async function expectAll(requests) {
      const { memory, ...totals } = await send();
      const calls = provider.requests.length;
      expect([calls, memory]).toEqual([2 * (requests + 1), { calls: requests + 1 }]);
      expect(totals).toMatchObject({ turn: calls, modelCalls: calls, tokensUsed: 1100 * calls });
      expect(totals.costUsd).toBeCloseTo(billedUsd(provider), 10);
    }
    return { send, expectAll };
  }

  test.each([0, 1])("requests that begin together, after %i", async (earlier) => {
    const { send, expectAll } = thread();
    if (earlier) await send();
    await Promise.all([send(), send(), send()]);
    await expectAll(earlier + 3);
  });

  test("a request that begins and ends while another's tool runs", async () => {
    let runs = 0;
    const [inTool, mayReturn] = [Promise.withResolvers(), Promise.withResolvers()];
    const { send, expectAll } = thread(() => (runs++ ? undefined : (inTool.resolve() ?? mayReturn.promise)));
    const first = send();
    await inTool.promise;
    for (let n = 0; n < 50; n++) await nextTask();
    await send();
    mayReturn.resolve();
    await first;
    await expectAll(2);
  });
});
