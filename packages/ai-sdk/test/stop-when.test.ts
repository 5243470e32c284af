import { aiModel, aiTools as tools } from "@loopstop/testing/ai-sdk";
import { survivors } from "@loopstop/testing/memory";
import { inOrder, scriptedProvider, searchesForever } from "@loopstop/testing/provider";
import { generateText, streamText, tool } from "ai";
import { afterNToolCalls, afterNTurns, costExceeds, lastToolWas, stuck, tokensExceed } from "loopstop";
import { stopWhen } from "loopstop/ai-sdk";
import { expect, test, vi } from "vitest";
import { z } from "zod";

const prompt = "Go.";
const run = (script, settings) =>
  generateText({ model: aiModel(scriptedProvider(script)), tools, prompt, ...settings });

test("answers with a plain boolean, also to an agent that copies the steps", async () => {
  const { steps } = await run(searchesForever, { stopWhen: stopWhen(afterNTurns(3)) });
  const onTurn = vi.fn();
  const when = stopWhen(afterNTurns(3), { onTurn });
  expect([1, 2, 2, 3].map((count) => when({ steps: steps.slice(0, count) }))).toEqual([false, false, false, true]);
  expect(onTurn).toHaveBeenCalledTimes(3);
});

test("gives the outcome of anything with steps, even ones that were stored", async () => {
  const { steps } = await run(inOrder({ calls: [["submit", { answer: 1 }]] }), { stopWhen: stopWhen(afterNTurns(2)) });
  const stored = JSON.parse(JSON.stringify({ steps }));
  const outcome = await stopWhen(afterNToolCalls(2)).outcome(stored);
  expect(outcome).toMatchObject({ stoppedBy: "max_tool_calls", totals: { turn: 2, costUsd: 0.007 } });
  const slim = steps.map(({ text, toolCalls, toolResults }) => ({ text, toolCalls, toolResults }));
  expect((await stopWhen(lastToolWas("submit")).outcome({ steps: slim })).goalMet).toBe(true);
  await expect(stopWhen(afterNTurns(1)).outcome({})).rejects.toThrow(/the result of generateText/);
});

test("judges a hidden last turn once, however often it is asked", async () => {
  const onStop = vi.fn();
  const when = stopWhen(afterNTurns(1), { onStop });
  const result = await run(inOrder({ text: "Done." }), { stopWhen: when });
  expect(onStop).not.toHaveBeenCalled();
  const [first, second] = await Promise.all([when.outcome(result), when.outcome(result)]);
  expect([first, onStop.mock.calls]).toEqual([second, [[first]]]);
});

test.each([
  ["an approval", { needsApproval: true, execute: async () => "Sent" }],
  ["a client", {}],
])("is paused, even past a limit, while a call awaits %s", async (_case, rest) => {
  const when = stopWhen([afterNTurns(1), lastToolWas("send")]);
  const send = tool({ inputSchema: z.object({}), ...rest });
  const result = await run(inOrder({ calls: [["send"]] }), { tools: { send }, stopWhen: when });
  expect(await when.outcome(result)).toMatchObject({ stopReason: "paused", triggered: [], totals: { turn: 1 } });
});

test("is not paused by a call that the output limit cut off", async () => {
  const when = stopWhen(afterNToolCalls(1));
  const result = await run(inOrder({ calls: [["search", { query: "a" }]], cutShort: true }), { stopWhen: when });
  expect((await when.outcome(result)).stopReason).toBe("model_finished");
});

test("counts a tool that the provider ran, which does not keep the loop going", async () => {
  const [call] = (await run(inOrder({ calls: [["search", { query: "a" }]] }), {})).steps;
  const content = call.content.map((part) => ({ ...part, providerExecuted: true }));
  const outcome = await stopWhen(afterNToolCalls(1, { tool: "search" })).outcome({ steps: [{ ...call, content }] });
  expect(outcome.stoppedBy).toBe("max_tool_calls");
});

test("is paused while a tool that the provider runs awaits an approval", async () => {
  const toolCall = { type: "tool-call", toolCallId: "a", toolName: "mcp", providerExecuted: true };
  const content = [toolCall, { type: "tool-approval-request", toolCall }];
  const { stopReason } = await stopWhen(afterNTurns(9)).outcome({ steps: [{ content, finishReason: "stop" }] });
  expect(stopReason).toBe("paused");
});

test("an unmeasurable stop leaves a UI stream whole", async () => {
  vi.spyOn(console, "warn").mockImplementation(() => {});
  const model = aiModel(scriptedProvider(inOrder({ calls: [["search", { query: "a" }]], usage: null })));
  const result = streamText({ model, tools, prompt, stopWhen: stopWhen(tokensExceed(10)) });
  const parts = await Array.fromAsync(result.toUIMessageStream());
  expect(parts.at(-1).type).toBe("finish");
  expect(parts.filter(({ type }) => type === "error")).toEqual([]);
});

test("a result that is circular, or holds a bigint or bytes, is judged like any other", async () => {
  const output = { big: 1n, bytes: new Uint8Array(1e6) };
  output.self = output;
  const odd = tool({
    inputSchema: z.object({}),
    execute: async () => output,
    toModelOutput: () => ({ type: "text", value: "ok" }),
  });
  const when = stopWhen(stuck());
  const outcome = await when.outcome(run(inOrder({ calls: [["odd"]] }), { tools: { odd }, stopWhen: when }));
  expect(JSON.parse(JSON.stringify(outcome))).toMatchObject({ stoppedBy: "stuck", totals: { turn: 4 } });
});

test("1,000 concurrent runs on one predicate keep their own totals, and leave nothing behind", async () => {
  const states = [];
  const when = stopWhen(tokensExceed(3000), { onTurn: (state) => states.push(new WeakRef(state)) });
  const totals = await Promise.all(
    Array.from({ length: 1000 }, async (_, n) => {
      const script = inOrder({ calls: [["search", { query: "a" }]], usage: { input: 1001 + n, output: 1 } });
      return (await when.outcome(await run(script, { stopWhen: when }))).totals.tokensUsed;
    }),
  );
  expect(totals).toEqual(totals.map((_, n) => (1002 + n) * (1002 + n > 1500 ? 2 : 3)));
  expect(await survivors(states)).toBe(0);
  expect(when).toBeDefined();
});

test.each([
  [{ wrapUp: true }, /unknown key "wrapUp"/],
  [{ prices: { a: { input: -1, output: 1 } } }, /prices/],
  [{ extend: {} }, /extend must be a function/],
])("refuses the options %j", (options, message) => {
  expect(() => stopWhen(costExceeds(1), options)).toThrow(message);
});
