import type { ModelMessage } from "ai";
import { isObject, isPromise, type Place, within } from "#core";
import type { SdkRun } from "../run/sdk-run.ts";

export interface ToolOptions {
  toolCallId?: string;
  messages?: ModelMessage[];
  abortSignal?: AbortSignal;
}

export type Tools = Record<string, { execute?: (input: never, options: ToolOptions) => unknown }>;

/** Each step of a generator runs in the context of whoever asks for it, so the place is set for each. */
async function* iterate(place: Place & { close(): void }, results: AsyncIterable<unknown>): AsyncGenerator<unknown> {
  const iterator = results[Symbol.asyncIterator]();
  const next = () => within(place, () => iterator.next());
  try {
    for (let read = await next(); !read.done; read = await next()) yield read.value;
  } finally {
    place.close();
    await iterator.return?.();
  }
}

function runIn(run: SdkRun, execute: () => unknown): unknown {
  const place = run.enterTool();
  let isLasting = false;
  try {
    const result = within(place, execute);
    const isIterable = isObject(result) && Symbol.asyncIterator in result;
    isLasting = isIterable || isPromise(result);
    if (isIterable) return iterate(place, result as AsyncIterable<unknown>);
    return isLasting ? Promise.resolve(result).finally(place.close) : result;
  } finally {
    if (!isLasting) place.close();
  }
}

/** The same tools, each running inside the run that calls it. */
export function wrapTools(tools: Tools, runOf: (options: ToolOptions) => SdkRun | undefined): Tools {
  const entries = Object.entries(tools).map(([name, tool]) => {
    if (!tool?.execute) return [name, tool];
    const execute = (input: never, options: ToolOptions) => {
      const run = runOf(options ?? {});
      const own = () => tool.execute?.(input, options);
      return run ? runIn(run, own) : own();
    };
    // A tool may be an instance of a class.
    return [name, Object.assign(Object.create(Object.getPrototypeOf(tool)), tool, { execute })];
  });
  return Object.fromEntries(entries);
}
