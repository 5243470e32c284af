// The replay command on 1 GB of OTLP lines, against reading the same lines with JSON.parse.
import { spawnSync } from "node:child_process";
import { appendFileSync, mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { printTable } from "./measure.ts";

const SIZE = Number(process.env.REPLAY_BYTES ?? 1e9);
const root = join(import.meta.dirname, "..");

const PARSE = `
let rest = Buffer.alloc(0);
for await (const chunk of fs.createReadStream(process.argv[1], { highWaterMark: 1 << 20 })) {
  const bytes = Buffer.concat([rest, chunk]);
  let from = 0;
  for (let end; (end = bytes.indexOf(10, from)) >= 0; from = end + 1) JSON.parse(bytes.toString("utf8", from, end));
  rest = bytes.subarray(from);
}`;

const REPORT = `data:text/javascript,process.on("exit", () => console.error(JSON.stringify(process.resourceUsage())))`;

function measure(...args: string[]): { seconds: number; cpu: number; mb: number } {
  const began = performance.now();
  const { stderr, status } = spawnSync(process.execPath, ["--import", REPORT, ...args], {
    stdio: ["ignore", "ignore", "pipe"],
    encoding: "utf8",
  });
  if (status !== 0) throw new Error(stderr);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stderr);
  return { seconds: (performance.now() - began) / 1000, cpu: (userCPUTime + systemCPUTime) / 1e6, mb: maxRSS / 1024 };
}

const PROSE = 'The order "A-1042" left the depot on Monday, and its carrier has not scanned it since.\n';

interface Span extends Record<"name" | "spanId" | "parentSpanId", string> {
  attributes: { key: string; value: { stringValue: string } }[];
}

/** Each line is one trace. */
function editSpans(lines: string, edit: (spans: Span[]) => Span[]): string {
  const reviver = (key: string, value: Span[]) => (key === "spans" ? edit(value) : value);
  return lines.replace(/.+/g, (line) => JSON.stringify(JSON.parse(line, reviver)));
}

const isTool = ({ name }: Span) => name.startsWith("execute_tool");
const message = (role: string, part: object) => ({ role, parts: [part] });
const question = (lines: number) => message("user", { type: "text", content: PROSE.repeat(lines) });

/** Gives each call a prompt of 4,000 characters that ends with the latest tool call and its result, and each result 1,000. */
function withContent(spans: Span[]): Span[] {
  let prompt = [question(46)];
  for (const span of spans) {
    const attribute = (name: string) => span.attributes.find(({ key }) => key === name)?.value;
    if (span.name.startsWith("chat")) {
      span.attributes.push({ key: "gen_ai.input.messages", value: { stringValue: JSON.stringify(prompt) } });
    } else if (isTool(span)) {
      const [id, result] = [attribute("gen_ai.tool.call.id")?.stringValue, attribute("gen_ai.tool.call.result")];
      const response = PROSE.repeat(12) + (result?.stringValue ?? "");
      if (result) result.stringValue = JSON.stringify(response);
      const asked = message("assistant", { type: "tool_call", id, name: "search", arguments: {} });
      prompt = [question(34), asked, message("tool", { type: "tool_call_response", id, response })];
    }
  }
  return spans;
}

/** As in a loop whose tools are not instrumented, so that each result has to be taken from the next prompt. */
function withoutTools(spans: Span[]): Span[] {
  const tools = new Map(spans.filter(isTool).map((tool) => [tool.spanId, tool]));
  for (const span of spans) span.parentSpanId = (tools.get(span.parentSpanId) ?? span).parentSpanId;
  return spans.filter((span) => !isTool(span));
}

/** Writes the lines again and again, each time as other traces. Returns the number of runs. */
function multiply(lines: string, file: string): number {
  let copies = 0;
  do appendFileSync(file, lines.replace(/(?<="traceId":")\w{6}/g, (copies++).toString(16).padStart(6, "0")));
  while (statSync(file).size < SIZE);
  return copies * (lines.split("\n").length - 1);
}

export async function benchReplay(): Promise<void> {
  const lines = gunzipSync(readFileSync(join(root, "examples/traces/support-agent.otlp.jsonl.gz"))).toString();
  const withPrompts = editSpans(lines, withContent);
  const shapes = {
    "with prompts": withPrompts,
    "with prompts, and no spans of tools": editSpans(withPrompts, withoutTools),
    "without prompts": lines,
  };
  const rows = Object.entries(shapes).map(([name, shape]) => {
    const folder = mkdtempSync(join(tmpdir(), "loopstop-replay-"));
    try {
      const file = join(folder, "traces.jsonl");
      const runs = multiply(shape, file);
      const parse = measure("--input-type=module", "--eval", PARSE, file);
      const replay = measure(join(root, "dist/replay/src/bin.js"), "replay", file, "--json");
      const times = (key: "seconds" | "cpu") =>
        `${replay[key].toFixed(1)} s against ${parse[key].toFixed(1)} s: ${(replay[key] / parse[key]).toFixed(1)}×`;
      return [name, String(runs), times("seconds"), times("cpu"), `${Math.round(replay.mb)} MB`];
    } finally {
      rmSync(folder, { recursive: true });
    }
  });
  const title = `Replaying ${SIZE / 1e9} GB of OTLP lines, against JSON.parse on them`;
  printTable(title, ["Traces", "Runs", "Time", "CPU time", "Peak memory"], rows);
}
