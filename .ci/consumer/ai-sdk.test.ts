import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { generateText, type ModelMessage, streamText, ToolLoopAgent } from "ai";
import { afterNTurns, costExceeds, createBudget, lastToolWas, never, type Outcome, outputMatches } from "loopstop";
import { callModel, guard, stopWhen } from "loopstop/ai-sdk";
import { z } from "zod";
import { agent, search } from "./ai-sdk-agent.ts";
import { inOrder, searchesForever } from "./provider.ts";

for (const [name, call] of Object.entries({ generateText, streamText })) {
  describe(name, () => {
    test("stopWhen ends the loop at a cost limit", async () => {
      const { settings, requests } = agent();
      const when = stopWhen(costExceeds(0.01));
      const { stoppedBy, totals } = await when.outcome(call({ ...settings, stopWhen: when }));
      assert.deepEqual([stoppedBy, totals.costUsd, requests.length], ["cost_exceeds", 0.0105, 3]);
    });

    test("wrapUp gets an answer with tools off", async () => {
      const { settings, requests } = agent();
      const guarded = guard(afterNTurns(2), { wrapUp: true });
      const result = await call({ ...settings, ...guarded });
      const { stoppedBy, totals } = await guarded.outcome(result);
      assert.deepEqual([stoppedBy, totals.turn, await result.text], ["max_turns", 3, "My best answer."]);
      assert.equal(requests.at(-1)?.toolsAllowed, false);
    });

    test("wrap counts a sub-agent's calls, ends it on the limit above it, and reports once", async () => {
      const { settings, requests } = agent();
      const outcomes: Outcome[] = [];
      const onOutcome = (outcome: Outcome) => outcomes.push(outcome);
      const execute = async () => ({ found: await (await call(guard(never(), { onOutcome }).wrap(settings))).text });
      const guarded = guard(costExceeds(0.01), { onOutcome });
      const outcome = await guarded.outcome(
        call(guarded.wrap({ ...settings, tools: { search: { ...search, execute } } })),
      );
      const ends = outcomes.map(({ stoppedBy, totals }) => `${stoppedBy} after ${totals.turn}`);
      assert.deepEqual(ends, ["cost_exceeds after 2", "cost_exceeds after 1"]);
      assert.deepEqual([outcome.totals.costUsd, requests.length], [0.0105, 3]);
    });

    for (const wrapUp of [false, true]) {
      test(`a budget holds when a tool call is required, with wrapUp ${wrapUp}`, async () => {
        const { settings, requests } = agent((request) => ({
          ...searchesForever(request),
          usage: { input: 20, output: Math.min(200, request.outputLimit ?? 200) },
        }));
        const budget = createBudget({ usd: 0.02 });
        const guarded = guard(afterNTurns(50), { budget, wrapUp });
        const result = await call({ ...settings, toolChoice: "required", ...guarded });
        const { stoppedBy, totals } = await guarded.outcome(result);
        const { spentUsd, reservedUsd } = await budget.status();
        assert.deepEqual([stoppedBy, totals.turn, totals.costUsd], ["budget", requests.length, spentUsd]);
        assert.ok(spentUsd > 0.01 && spentUsd <= 0.02 && reservedUsd === 0, `spent ${spentUsd}, holds ${reservedUsd}`);
        assert.equal((await result.text) === "My best answer.", wrapUp);
      });
    }

    test("a run that paused for an approval judges the approved tool when it resumes", async () => {
      const { settings, requests } = agent();
      const { prompt, ...rest } = { ...settings, tools: { search: { ...search, needsApproval: true } } };
      const first = guard(lastToolWas("search"));
      const result = await call({ ...rest, prompt, ...first });
      const paused = await first.outcome(result);
      const request = (await result.content).find((part) => part.type === "tool-approval-request");
      assert.equal(paused.stopReason, "paused");
      assert.ok(request);

      const messages: ModelMessage[] = [
        { role: "user", content: prompt },
        ...(await result.response).messages,
        { role: "tool", content: [{ type: "tool-approval-response", approvalId: request.approvalId, approved: true }] },
      ];
      const second = guard(lastToolWas("search"), { resume: paused.totals });
      const { stoppedBy, totals } = await second.outcome(call({ ...rest, messages, ...second }));
      assert.deepEqual([stoppedBy, totals.turn, requests.length], ["last_tool_was", 1, 1]);
    });
  });
}

test("a limit above ToolLoopAgent's default ends its run", async () => {
  const { settings, requests } = agent();
  const { prompt, ...rest } = settings;
  const guarded = guard(afterNTurns(25));
  const { stoppedBy } = await guarded.outcome(new ToolLoopAgent({ ...rest, ...guarded }).generate({ prompt }));
  assert.deepEqual([stoppedBy, requests.length], ["max_turns", 25]);
});

test("callModel keeps going until the reply fits a Zod schema", async () => {
  const { settings } = agent(inOrder({ text: '{"age":"old"}' }, { text: '{"age":3}' }));
  const reply = await callModel({ ...settings, stopConditions: outputMatches(z.object({ age: z.number() })) });
  assert.deepEqual([reply.stoppedBy, reply.totals.turn, reply.parsed], ["output_schema", 2, { age: 3 }]);
});
