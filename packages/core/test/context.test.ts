import { contextExceeds, createRun, parseConditions } from "loopstop";
import { expect, test, vi } from "vitest";

const turn = (inputTokens: number, output?: unknown) => ({
  inputTokens,
  outputTokens: 100,
  toolCalls: output === undefined ? [] : [{ name: "read", input: {}, output, status: "ok" as const }],
});
const stopsOn = (...turns: ReturnType<typeof turn>[]) => {
  const run = createRun(parseConditions({ type: "context_exceeds", tokens: "10000" }));
  return turns.findIndex((one) => run.record(one)) + 1 || undefined;
};

test("goes by the latest call, not by the sum", () => {
  expect(stopsOn(turn(6000), turn(9900), turn(2000), turn(9901))).toBe(4);
});

test.each([
  ["text", "word ".repeat(8000)],
  ["an object", { rows: Array.from({ length: 3000 }, (_, id) => ({ id, name: "x" })) }],
  ["Chinese", "字".repeat(9500)],
  ["base64 that is sent as text", "QUJD".repeat(10_000)],
])("counts a result that is %s before it is sent", (_, output) => {
  expect(stopsOn(turn(1000, "short"), turn(1000, output))).toBe(2);
});

test("does not take an image's bytes for text", () => {
  const image = [{ type: "image", mediaType: "image/png", data: "QUJD".repeat(250_000) }];
  expect(stopsOn(turn(1000, image), turn(9000, image))).toBe(2);
});

test("does not count a provider's own result twice", () => {
  const call = { name: "search", input: {}, output: "word ".repeat(7000), status: "ok" as const, providerRun: true };
  expect(createRun(contextExceeds(10_000)).record({ ...turn(9000), toolCalls: [call] })).toBeUndefined();
});

test("lets a run go on with its totals once the history is shorter", () => {
  const stop = contextExceeds(10_000);
  const resume = JSON.parse(JSON.stringify(createRun(stop).record(turn(20_000))?.totals));
  const run = createRun(stop, { resume });
  expect(run.check() ?? run.record(turn(500))).toBeUndefined();
  expect(run.state.inputTokens).toBe(20_500);
});

test("stops as unmeasurable after a reply without usage, with totals that can be resumed", () => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  const outcome = createRun(contextExceeds(10_000)).record({ text: "Hi" });
  expect(outcome).toMatchObject({ stoppedBy: "unmeasurable", message: expect.stringContaining("without token usage") });
  const run = createRun(contextExceeds(10_000), { resume: outcome?.totals });
  expect(run.check() ?? run.record(turn(500))).toBeUndefined();
  warn.mockRestore();
});
