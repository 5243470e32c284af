import type { Step } from "../read/step.ts";
import { links, runOnRequest } from "../run/links.ts";
import type { SdkRun } from "../run/sdk-run.ts";
import type { Hooks } from "./hooks.ts";

type Output = NonNullable<Hooks["output"]>;

/** By a step's `usage`, so that a schema runs once on its text. */
const parsings = new WeakMap<object, { text: string; parsed: Promise<unknown> }>();

/** A stop is no error, also when its last answer does not fit the output's schema. */
export function lenient(output: Output): Output {
  const parseCompleteOutput: Output["parseCompleteOutput"] = (reply, about) => {
    const known = parsings.get(about.usage);
    return (known?.text === reply.text ? known.parsed : output.parseCompleteOutput(reply, about)).catch((error) => {
      if (!links().byObject.get(about.usage)?.driver.hasStopped) throw error;
    });
  };
  return Object.assign(Object.create(Object.getPrototypeOf(output)), output, { parseCompleteOutput });
}

/** Whether `generateText` is about to reject. It parses the reply only after its last hook. */
export async function failsOutput(run: SdkRun, output: Output, steps: readonly Step[]): Promise<boolean> {
  const { text = "", finishReason, usage, response, request } = steps.at(-1) ?? {};
  const isParsed = finishReason === "stop" || (finishReason !== "tool-calls" && text);
  if (!usage || !isParsed || runOnRequest(request)) return false;
  await run.catchUp(steps, "ends");
  if (run.driver.hasStopped) return false;
  const parsed = output.parseCompleteOutput({ text }, { response, usage, finishReason });
  parsings.set(usage, { text, parsed });
  return parsed.then(
    () => false,
    () => true,
  );
}
