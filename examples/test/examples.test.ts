import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { runExample } from "./run-example.ts";

// Turn n reads 1,500n tokens and writes 120, so at gpt-4o's prices six turns cost $0.0860 and seven $0.1134.
const COST_STOP = "cost_exceeds after 7 turns: cost $0.113 exceeds $0.10";

async function outputOf(file: string): Promise<string[]> {
  const { code, lines, stderr } = await runExample(file);
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  return lines;
}

test.each(["ai-sdk.ts", "langgraph.ts", "own-loop.ts"])(
  "%s stops on the turn that crosses its cost limit",
  async (file) => {
    expect(await outputOf(file)).toEqual([COST_STOP]);
  },
);

test("langchain.ts catches the stop, and keeps the question and seven whole turns", async () => {
  expect(await outputOf("langchain.ts")).toEqual([COST_STOP, "15 messages are kept"]);
});

test("create-agent.ts gets an answer from one more turn after its limit", async () => {
  expect(await outputOf("create-agent.ts")).toEqual([
    "max_turns: turn 5 reached the turn limit of 5",
    expect.stringMatching(/^Turn 6, with tools off: From what I found so far/),
  ]);
});

test.each(["mastra.ts", "openai-agents.ts"])(
  "%s stops on the turn that crosses its cost limit, and then answers",
  async (file) => {
    expect(await outputOf(file)).toEqual([
      "cost_exceeds: cost $0.113 exceeds $0.10",
      expect.stringMatching(/^Turn 8, with tools off: From what I found so far/),
    ]);
  },
);

test("policy-file.ts reports the name that the file gives to the condition", async () => {
  expect(await outputOf("policy-file.ts")).toEqual([expect.stringMatching(/^too_many_searches after 4 turns: /)]);
});

test("policy-file.ts fails on a mistaken limit, and names its path", async () => {
  const dir = mkdtempSync(join(tmpdir(), "loopstop-policy-"));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  const file = join(dir, "policy.yaml");
  writeFileSync(file, "turn_limit: { type: max_turns, maxTurns: ten }");

  expect(await runExample("policy-file.ts", { args: [file] })).toEqual({
    code: 1,
    lines: [],
    stderr: expect.stringMatching(/LoopstopError: .*turn_limit.*maxTurns.*"ten"/),
  });
});

test("supervisor.ts ends each concurrent worker for its own reason, and the supervisor on its phrase", async () => {
  const lines = await outputOf("supervisor.ts");
  expect(lines.slice(0, 3).sort()).toEqual([
    "worker on chemistry: last_tool_was after 3 turns",
    "worker on factories: max_turns after 15 turns",
    "worker on patents: cost_exceeds after 4 turns",
  ]);
  expect(lines.slice(3)).toEqual([
    "supervisor: response_contains after 2 turns",
    "1 of 3 workers delivered findings. SYNTHESIS COMPLETE",
  ]);
});

test("extraction.ts tells the model of both bad fields, and ends on the valid reply", async () => {
  expect(await outputOf("extraction.ts")).toEqual([
    'turn 1: {"number":"INV-204","total":"$1,280.50","due":"1 March 2027"}',
    'turn 2: {"number":"INV-204","total":1280.5,"due":"2027-03-01"}',
    "output_schema: { number: 'INV-204', total: 1280.5, due: '2027-03-01' }",
  ]);
});

test("sub-agents.ts ends two workers on their own limit and the third on the lead's, and the lead still answers", async () => {
  expect(await outputOf("sub-agents.ts")).toEqual([
    "worker: max_turns after 4 turns",
    "worker: max_turns after 4 turns",
    "worker: cost_exceeds after 1 turns",
    "lead: cost_exceeds after 4 turns, 13 model calls and $0.10355",
    expect.stringMatching(/^From the reports so far/),
  ]);
});

test("open-telemetry.ts finds each run's outcome on that run's own span, in the exporter", async () => {
  expect((await outputOf("open-telemetry.ts")).map((line) => JSON.parse(line))).toEqual([
    {
      name: "cancelled",
      attributes: { "loopstop.stop_reason": "aborted", "loopstop.turns": 0, "loopstop.cost_usd": 0 },
    },
    {
      name: "research",
      attributes: {
        "loopstop.stop_reason": "stop_condition_met",
        "loopstop.stopped_by": "cost_exceeds",
        "loopstop.turns": 7,
        "loopstop.cost_usd": 0.1134,
      },
    },
  ]);
});

test("meter.ts warns once, and moves to the cheaper model, the same in both frameworks", async () => {
  const run = [
    "turn 1 #########. $0.095 left",
    "turn 2 ########.. $0.086 left",
    "turn 3 ######.... $0.074 left",
    "turn 4 #####..... $0.058 left",
    "turn 5 ####...... $0.038 left",
    "turn 6 #......... $0.014 left",
    "80% of a limit is used",
    "turn 7 #......... $0.012 left",
    "turn 8 .......... $0.011 left",
    `${"gpt-4o ".repeat(6)}gpt-4o-mini gpt-4o-mini`,
  ];
  expect(await outputOf("meter.ts")).toEqual([...run, ...run]);
});
