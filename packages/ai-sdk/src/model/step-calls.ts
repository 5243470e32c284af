import { here, type OwnCall } from "#core";
import { isClientCall, turnOf } from "../read/turn.ts";
import type { SdkRun } from "../run/sdk-run.ts";
import { backOffMs } from "./back-off.ts";
import type { Metered, Whole } from "./meter.ts";
import type { Model, Params } from "./model.ts";
import { portFor } from "./port.ts";

/** The request, with the signal by which we can end it. */
export function requestOf({ request, call }: OwnCall<Params>): Params {
  return call.watch ? { ...request, abortSignal: call.watch.signal } : request;
}

/** The calls of one step: none after a stop, and two or three when a last answer follows a call that fell short. */
export class StepCalls {
  readonly run: SdkRun;
  readonly model: Model;
  readonly params: Params;
  readonly #number: number;
  readonly #isStream: boolean;

  constructor(run: SdkRun, model: Model, params: Params, number: number, isStream: boolean) {
    this.run = run;
    this.model = model;
    this.params = params;
    this.#number = number;
    this.#isStream = isStream;
    run.attempt(number, params.abortSignal);
  }

  async next(): Promise<OwnCall<Params> | undefined> {
    const { run, model, params } = this;
    const { driver, pricer, servedModel } = run;
    params.abortSignal?.throwIfAborted();
    const port = portFor(pricer, model, servedModel, params, this.#isStream);
    // Our integration may have taken this call for an unguarded one.
    const own = await driver.nextCall({ ...port, beside: { branches: [], planned: here()?.planned } }, params);
    if (driver.hasStopped) this.#close();
    return own;
  }

  /** For a request that has failed: whether the error is for the SDK to see. */
  async failed(own: OwnCall<Params>, error: unknown): Promise<boolean> {
    await own.call.failed(error);
    return own.failed(error, backOffMs(error, this.run.tries, this.run.maxRetries));
  }

  metered({ call }: OwnCall<Params>): Metered {
    return { call, pricer: this.run.pricer, model: this.model };
  }

  /** Returns true for an ordinary reply, which the SDK goes on with and `stopWhen` counts. */
  async replied(own: OwnCall<Params>, { content, finishReason, response }: Whole): Promise<boolean> {
    this.run.servedModel = response?.modelId;
    if (own.closes(finishReason.unified)) {
      this.#close();
      await own.close(turnOf(content, finishReason, response?.headers));
      return false;
    }
    if (!content.some(isClientCall)) await this.run.driver.mayEnd();
    return true;
  }

  /** The SDK's step will not be a turn of its own, and holds no tool call. */
  #close(): void {
    this.run.counted = this.#number + 1;
    // The SDK checks the reply against this very object. A budget stops the run too late for `prepareStep` to set it.
    if (this.params.toolChoice) Object.assign(this.params.toolChoice, { type: "none" });
  }
}
