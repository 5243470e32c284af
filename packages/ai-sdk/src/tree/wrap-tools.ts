import type { ModelMessage } from "ai";
import { isObject, isPromise, type Permit, type Policy, refuseCapsOn, standIn, within } from "#core";
import { recallPause } from "../run/prepare-step.ts";
import type { SdkRun } from "../run/sdk-run.ts";
import { callbacksInRun, linkInput } from "./in-run.ts";

export interface ToolOptions {
  toolCallId?: string;
  messages?: ModelMessage[];
  abortSignal?: AbortSignal | undefined;
}

export type Tools = Record<string, { execute?: (input: never, options: ToolOptions) => unknown }>;

type Execute = (signal: AbortSignal | undefined) => unknown;

const isIterable = (value: unknown): value is AsyncIterable<unknown> =>
  isObject(value) && Symbol.asyncIterator in value;

/** One call of a tool, inside its run. */
class ToolRun {
  readonly #place: ReturnType<SdkRun["enterTool"]>;
  readonly #permit: Permit | undefined;
  #hasReturned = false;

  constructor(run: SdkRun, permit: Permit | undefined) {
    this.#place = run.enterTool();
    this.#permit = permit;
  }

  start(execute: Execute): unknown {
    let result: unknown;
    try {
      result = within(this.#place, () => execute(this.#permit?.signal));
    } catch (error) {
      result = Promise.reject(error);
    }
    if (isIterable(result)) return this.#iterate(result[Symbol.asyncIterator]());
    if (this.#permit || isPromise(result)) return this.#settle(result);
    this.#place.leave(true);
    return result;
  }

  #await<T>(work: T | PromiseLike<T>): Promise<T> {
    return this.#permit?.race(work) ?? Promise.resolve(work);
  }

  #end(): Promise<void> | undefined {
    this.#place.leave(this.#hasReturned);
    return this.#permit?.end(true);
  }

  async #settle(work: unknown): Promise<unknown> {
    try {
      const result = await this.#await(work);
      this.#hasReturned = true;
      return result;
    } finally {
      await this.#end();
    }
  }

  /** Each step of a generator runs in the context of whoever asks for it, so the place is set for each. */
  async *#iterate(iterator: AsyncIterator<unknown>): AsyncGenerator<unknown> {
    const next = () => this.#await(within(this.#place, () => iterator.next()));
    try {
      for (let read = await next(); !read.done; read = await next()) yield read.value;
      this.#hasReturned = true;
    } finally {
      await this.#end();
      await this.#await(iterator.return?.());
    }
  }
}

async function* allOf(later: Promise<unknown>): AsyncGenerator<unknown> {
  yield* (await later) as AsyncIterable<unknown>;
}

async function lastOf(later: Promise<unknown>): Promise<unknown> {
  let result = await later;
  if (isIterable(result)) for await (const value of result) result = value;
  return result;
}

function runIn(run: SdkRun, name: string, isGenerator: boolean, { abortSignal }: ToolOptions, execute: Execute) {
  const permit = run.driver.beforeTool(name, abortSignal);
  if (!(permit instanceof Promise)) return new ToolRun(run, permit).start(execute);
  // The SDK must be told at once whether a tool streams, and the tool must wait for its money.
  const later = permit.then((given) => new ToolRun(run, given).start(execute));
  return isGenerator ? allOf(later) : lastOf(later);
}

/** The same tools, each running inside the run that calls it. */
export function wrapTools(tools: Tools, policy: Policy, runOf: (options: ToolOptions) => SdkRun | undefined): Tools {
  refuseCapsOn(policy, (name) => Object.hasOwn(tools, name) && !tools[name]?.execute);
  const entries = Object.entries(tools).map(([name, tool]) => {
    if (!tool?.execute) return [name, tool];
    const isGenerator = tool.execute.constructor.name === "AsyncGeneratorFunction";
    const execute = (input: never, options: ToolOptions) => {
      const run = runOf(options ?? {});
      const own: Execute = (abortSignal) => tool.execute?.(input, abortSignal ? { ...options, abortSignal } : options);
      if (!run) return own(undefined);
      if ("toModelOutput" in tool) linkInput(input, run);
      if (!run.isPrepared) recallPause(run, options.messages ?? [], tools);
      return runIn(run, name, isGenerator, options ?? {}, own);
    };
    return [name, standIn(tool, { ...tool, execute, ...callbacksInRun(tool) })];
  });
  return Object.fromEntries(entries);
}
