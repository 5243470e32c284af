import { LoopstopError } from "loopstop";
import { runOnRequest } from "../run/links.ts";
import type { SdkRun } from "../run/sdk-run.ts";
import type { Step } from "./step.ts";

interface StreamResult {
  readonly steps: PromiseLike<readonly Step[]>;
  readonly finishReason: PromiseLike<string>;
  /** Each reading starts from the first part. */
  readonly fullStream: AsyncIterable<{
    type: string;
    error?: unknown;
    usage?: object;
    request?: object;
  }>;
}

interface StreamEnd {
  /** Absent if the SDK gives none, as after an abort. The other fields then lead to the run. */
  steps?: readonly Step[];
  how?: "error" | "aborted" | undefined;
  run?: SdkRun | undefined;
  firstUsage?: object | undefined;
  error?: unknown;
}

const CLEAN = ["stop", "length", "content-filter", "tool-calls"];

export function isStreamResult(result: object): result is StreamResult {
  return "fullStream" in result;
}

/** Waits for a stream's end. The SDK says how it broke off only in its parts, so those are read again if it may have. */
export async function endOfStream(result: StreamResult): Promise<StreamEnd> {
  const end: StreamEnd = {};
  try {
    end.steps = await result.steps;
    if (end.steps.length && CLEAN.includes(await result.finishReason)) return end;
  } catch (error) {
    end.error = error;
  }
  if (end.steps?.length === 0) {
    throw new LoopstopError("outcome: a stream that keeps no steps has no outcome to read; use wrap and `onOutcome`");
  }
  let isFinished = false;
  try {
    for await (const { type, request, usage, error } of result.fullStream) {
      end.run ??= runOnRequest(request);
      end.firstUsage ??= usage;
      isFinished ||= type === "finish";
      if (type === "abort") end.how = "aborted";
      if (type === "error" && !end.how) end.error = error;
    }
  } catch (error) {
    end.error = error;
  }
  return { ...end, how: end.how ?? (isFinished && end.steps ? undefined : "error") };
}
