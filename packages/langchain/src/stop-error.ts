import { stampRetryable } from "@langchain/core/errors";
import type { BaseMessage } from "@langchain/core/messages";
import type { Outcome } from "loopstop";
import { isObject, isRefusalError } from "#core";

const marker: unique symbol = Symbol.for("loopstop.stop-error");
const MAX_WRAPPERS = 8;

/**
 * What `StopCallbackHandler` throws to refuse a model call. It has the reason, and the conversation so far.
 *
 * @example
 * ```ts
 * import { StopError } from "loopstop/langchain";
 *
 * function explain(error: unknown) {
 *   if (!StopError.isInstance(error)) throw error;
 *   console.log(error.outcome.stoppedBy, error.messages.length);
 * }
 * ```
 */
export class StopError extends Error {
  override readonly name = "StopError";
  readonly outcome: Outcome;
  /** The messages of the call that was refused. Not enumerable, so that logging the error does not log them. */
  declare readonly messages: BaseMessage[];

  constructor(outcome: Outcome, messages: BaseMessage[]) {
    super(outcome.message);
    this.outcome = outcome;
    Object.defineProperty(this, "messages", { value: messages });
    notRetried(this);
  }

  /** Works across copies of the package, where `instanceof` does not. */
  static isInstance(error: unknown): error is StopError {
    return marker in Object(error);
  }

  get [marker](): true {
    return true;
  }
}

/**
 * Whether the error is a refusal, or wraps one, as LangGraph's `AggregateError` and LangChain's
 * `MiddlewareError` do. Such a wrapper is made to pass for `stop`.
 */
export function asStopError(error: unknown, stop: StopError): boolean {
  if (!isOrWrapsRefusal(error)) return false;
  if (StopError.isInstance(error)) return true;
  const fields = { [marker]: { value: true }, outcome: { value: stop.outcome }, messages: { value: stop.messages } };
  Object.defineProperties(error, fields);
  return true;
}

export function isOrWrapsRefusal(error: unknown, depth = 0): boolean {
  if (StopError.isInstance(error) || isRefusalError(error)) return true;
  if (!isObject(error) || depth > MAX_WRAPPERS) return false;
  const inner = Array.isArray(error.errors) ? error.errors : [error.cause];
  return inner.some((one) => isOrWrapsRefusal(one, depth + 1));
}

/** What LangGraph takes for an interrupt that asks nothing: the graph halts, and keeps none of that node's writes. */
export function interruption(): Error {
  const fields = { name: "GraphInterrupt", interrupts: [], is_bubble_up: true };
  // That is the one kind of error which `withRetry` does not retry.
  return notRetried(Object.assign(new TypeError("the run was stopped"), fields));
}

/** Whether a tool has thrown this to pause the graph, and so will run again. */
export const isPause = (error: unknown): boolean => Boolean(Object(error).is_bubble_up && Object(error).interrupts);

/** LangGraph's `retryPolicy` does not know LangChain's stamp, but spares an error that says a quota is used up. */
export function notRetried<Refusal extends Error>(error: Refusal): Refusal {
  stampRetryable(error, false);
  return Object.defineProperty(error, "error", { value: { code: "insufficient_quota" } });
}

/** LangGraph also aborts its nodes' signal after an error, so a signal that has fired does not settle it. */
export function errorOrAbort(error: unknown, signal: AbortSignal | undefined): "aborted" | "error" {
  const { name, message } = Object(error);
  const saysAbort = /Abort/.test(String(name)) || /^Abort(ed)?$/.test(String(message));
  return saysAbort || (signal?.aborted && error === signal.reason) ? "aborted" : "error";
}

/** LangChain prints what a handler throws. It first makes a text of it, and a throw from there is not printed. */
export function silently(error: unknown): unknown {
  return {
    toString() {
      throw error;
    },
  };
}
