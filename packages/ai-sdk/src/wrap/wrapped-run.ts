import type { Outcome } from "loopstop";
import { type Ending, isObject, onAbort } from "#core";
import { SdkRun } from "../run/sdk-run.ts";

/** In ai 7 a steering message aborts a call too, and the step then starts again at once. */
const STEERING_MS = 30;

/** A run under `wrap`, which must notice its own end, since nobody may ask for its outcome. */
export class WrappedRun extends SdkRun {
  override hasOwnTools = true;
  /** ai 6 has no hook for an error, so there the retries that are left tell which failure is the last. */
  retries: number | undefined;
  #stopWatching: (() => void) | undefined;
  #aborting: ReturnType<typeof setTimeout> | undefined;

  /** The SDK says nothing of an abort while a tool hangs, or while nobody reads its stream. */
  watch(signal: AbortSignal | undefined): void {
    this.#unwatch();
    this.signal = signal;
    this.#stopWatching = onAbort(signal, () => {
      if (this.retries === undefined) this.#aborting = setTimeout(() => this.end("aborted"), STEERING_MS);
      else void this.end("aborted");
    });
  }

  override attempt(step: number, signal: AbortSignal | undefined): void {
    super.attempt(step, signal);
    this.watch(signal);
  }

  override async failed(error: unknown): Promise<void> {
    await super.failed(error);
    if (this.retries === undefined) return;
    const isRetried = isObject(error) && error.isRetryable === true && this.retries-- > 0 && !this.signal?.aborted;
    if (!isRetried) await this.end(this.breakage);
  }

  override async streamBroke(thrown: { error: unknown } | undefined): Promise<void> {
    await super.streamBroke(thrown);
    if (thrown && this.retries !== undefined) await this.end(this.breakage);
  }

  override end(how?: Ending): Promise<Outcome> {
    this.#unwatch();
    return super.end(how);
  }

  #unwatch(): void {
    this.#stopWatching?.();
    clearTimeout(this.#aborting);
  }
}
