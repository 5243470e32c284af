import { createWriteStream, existsSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { pipeline } from "node:stream/promises";
import { parseArgs } from "node:util";
import { LoopstopError } from "loopstop";
import { FORMATS } from "./formats/read.ts";
import type { Bytes } from "./input/bytes.ts";
import { POLICY_HELP } from "./input/shorthand.ts";
import { causeOf } from "./input/sources.ts";
import { Progress } from "./progress.ts";
import { type Job, replay } from "./replay.ts";
import { html } from "./report/html.ts";
import { json } from "./report/json.ts";
import { printable, terminal } from "./report/terminal.ts";

export interface Streams {
  stdin: Bytes & { isTTY?: boolean };
  stdout: NodeJS.WritableStream;
  stderr: NodeJS.WritableStream;
}

const HELP = `Usage: loopstop replay [files and folders] [options]

Says which recorded runs a policy would have stopped, and what that would have
saved. With no file, it reads standard input. So does - in place of any file.

Options:
  --policy <file>  The conditions to try, as JSON or YAML. Without it, the
                   suggested ones are tried.
  --good <file>    The ids of the runs that succeeded, one on a line.
  --prices <file>  Your own prices in dollars per million tokens, as JSON or
                   YAML: { "my-model": { "input": 1, "output": 4 } }
  --html <file>    Also write a report in which the limits can be moved.
  --json           Print the result as JSON, and nothing else.
  -h, --help       Print this.
  -v, --version    Print the version.

${POLICY_HELP}

Formats, gzipped or not:
${FORMATS.map((format) => `  ${format}`).join("\n")}

Example:
  loopstop replay traces/ --good succeeded.txt --html report.html
`;

const OPTIONS = {
  policy: { type: "string" },
  good: { type: "string" },
  prices: { type: "string" },
  html: { type: "string" },
  json: { type: "boolean" },
  help: { type: "boolean", short: "h" },
  version: { type: "boolean", short: "v" },
} as const;

/** As in `--html traces/*`, where the report's name is forgotten. */
const wouldDestroy = (path: string) => !/\.html?$/i.test(path) && existsSync(path) && statSync(path).isFile();

function mistakeIn(job: Job): string | undefined {
  const piped = (["policy", "good", "prices"] as const).filter((name) => job[name] === "-").map((name) => `--${name}`);
  if (job.traces.includes("-")) piped.push("the traces");
  if (piped.length > 1) return `standard input can be read only once, but is given for ${piped.join(" and ")}`;
  if (job.html === undefined || !wouldDestroy(job.html)) return undefined;
  return `--html would overwrite ${job.html}, which is no HTML file; name the report to write`;
}

/** Joins small pieces, each of which would be a write of its own. */
function* joined(pieces: Iterable<string>): Iterable<string> {
  let text = "";
  for (const piece of pieces) {
    text += piece;
    if (text.length < 1 << 16) continue;
    yield text;
    text = "";
  }
  yield text;
}

/** Runs the command, and returns its exit code: 1 if it failed, and 2 if it was called wrongly. */
export async function main(args: string[], { stdin, stdout, stderr }: Streams): Promise<number> {
  const print = async (pieces: Iterable<string>) => pipeline(joined(pieces), stdout, { end: false }).then(() => 0);
  const progress = new Progress(stderr);
  function fail(code: number, message: string): number {
    progress.end();
    const hint = code === 2 ? "\nSee loopstop replay --help." : "";
    stderr.write(`loopstop: ${message.split("\n").map(printable).join("\n")}${hint}\n`);
    return code;
  }

  try {
    const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
    const [command, ...paths] = positionals;
    if (values.version) return await print([`${createRequire(import.meta.url)("loopstop/package.json").version}\n`]);
    if (values.help || !args.length) return await print([HELP]);
    if (command !== "replay") return fail(2, `the command is "replay", but got ${JSON.stringify(command ?? "")}`);
    if (!paths.length && stdin.isTTY) return fail(2, "name the files or folders that hold the traces, or pipe them in");

    const job = { ...values, traces: paths.length ? paths : ["-"] };
    const mistake = mistakeIn(job);
    if (mistake) return fail(2, mistake);

    const result = await replay(job, stdin, progress);
    progress.end();
    const path = values.html;
    // The report comes first, since the reader of standard output may leave. If it fails, the result is still printed.
    const failure =
      path === undefined
        ? undefined
        : await pipeline(joined(html(result, progress)), createWriteStream(path)).then(() => undefined, causeOf);
    progress.end();
    const written = path && !failure ? `\nThe report is in ${printable(path)}\n` : "";
    await print(values.json ? json(result) : [terminal(result), written]);
    const failures = [...result.unreadable, ...(failure ? [`--html ${path} cannot be written: ${failure}`] : [])];
    return failures.length ? fail(1, failures.join("\n")) : 0;
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    // As after `| head`.
    if (code === "EPIPE") return 0;
    if (code.startsWith("ERR_PARSE_ARGS")) return fail(2, message.replace(/\. To specify a positional.*/s, ""));
    if (LoopstopError.isInstance(error)) return fail(1, message);
    throw error;
  }
}
