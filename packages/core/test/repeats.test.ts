import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { createRun, parseConditions, replyRepeats } from "loopstop";
import { expect, test } from "vitest";

const isMet = (response: string) => replyRepeats().check({ response });
const lines = (count: number, line: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => line(n)).join("\n");
const prose = readFileSync(new URL("../../../README.md", import.meta.url), "utf8");

test.each([
  ["a sentence", "Let me check the file again. ".repeat(600)],
  ["one word", "the ".repeat(4096)],
  ["one letter", "a".repeat(4096)],
  ["a numbered step", "Step 1: read the file.\n".repeat(300)],
  ["a rule without end", `| a |\n|${"-".repeat(4000)}`],
  ["blank lines", "\n".repeat(5000)],
  ["a paragraph", prose.slice(0, 380).repeat(12)],
  ["Chinese", "我再检查一下。".repeat(600)],
  ["an emoji", "😀".repeat(2000)],
  ["a loop after a good start", prose + "I will fix it. ".repeat(300)],
  ["a loop that was cut in a word", `${"I will fix it. ".repeat(300)}I wi`],
  ["a loop with words after it", "I will fix it. ".repeat(300) + prose],
])("is met by %s", (_, text) => {
  expect(isMet(text)).toBe(true);
});

test.each([
  ["no text", ""],
  ["prose", prose],
  ["a short refrain", "Na na na hey. ".repeat(60)],
  ["a long table", lines(3000, (n) => `| ${n} | open | none | 0.00 | | | |`)],
  ["a table whose rows differ seldom", lines(3000, (n) => `| ${n >> 4} | open | none |`)],
  ["a list of numbers", lines(20_000, String)],
  ["a row of zeros", `[${"0, ".repeat(5000)}0]`],
  ["a matrix of zeros", lines(200, () => `[${"0.0, ".repeat(19)}0.0],`)],
  ["an array of zero bytes", `{ ${"0x00, ".repeat(512)}}`],
  ["a matrix of floats", lines(25, () => `{${"0.0f, ".repeat(25)}},`)],
  ["a matrix of booleans", lines(20, () => `[${"false, ".repeat(25)}],`)],
  ["a blank form", lines(60, () => `|${"          |".repeat(5)}`)],
  ["a map of tiles", lines(64, () => `#${".".repeat(40)}#`)],
  ["generated code", lines(2000, (n) => `export function get${n}(row) {\n  return row[${n}];\n}\n`)],
  ["a rule of dashes", `Title\n${"-".repeat(200)}\n${prose}`],
])("is not met by %s", (_, text) => {
  expect(isMet(text)).toBe(false);
});

test("any short stretch with a word is found, wherever it begins", async () => {
  const property = fc.property(fc.string({ maxLength: 398 }), fc.nat(3000), fc.nat(3000), (stretch, before, after) => {
    const loop = ` x${stretch}`.repeat(Math.ceil(2700 / (stretch.length + 2)));
    expect(isMet(prose.slice(0, before) + loop + prose.slice(0, after))).toBe(true);
  });
  await fc.assert(property, { seed: 1 });
});

test("reasoning is judged, is not kept, and does not stop the resumed run", () => {
  const stop = parseConditions(JSON.parse(JSON.stringify(replyRepeats())));
  const outcome = createRun(stop).record({ text: "Done.", reasoning: "Wait, no. ".repeat(500) });
  expect(outcome).toMatchObject({ stoppedBy: "reply_repeats", message: "the reply's reasoning repeats itself" });
  expect(JSON.stringify(outcome)).not.toContain("Wait");
  const resumed = createRun(stop, { resume: outcome?.totals });
  expect(resumed.check() ?? resumed.record({ text: "Done.", reasoning: "Easy." })).toBeUndefined();
});
