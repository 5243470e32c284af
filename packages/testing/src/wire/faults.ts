import { type Body, FAULT, type Format } from "./format.ts";

/**
 * - `hang`: nothing more comes until the request is aborted.
 * - `overloaded`: an error event ends the stream.
 * - `dropped`: the connection is lost.
 * - A promise: the reply waits for it, and then goes on to its end.
 */
export type Fault = "hang" | "overloaded" | "dropped" | PromiseLike<unknown>;

/** What Node's `fetch` throws when the other side closes the socket: before the headers, or in the body. */
function lostConnection(message: "fetch failed" | "terminated"): TypeError {
  const cause = Object.assign(new Error("other side closed"), { name: "SocketError", code: "UND_ERR_SOCKET" });
  return new TypeError(message, { cause });
}

/** Lets the client read what has been sent. A stream that fails discards what is still queued in it. */
const delivered = () => new Promise((resolve) => setTimeout(resolve, 2));

/** Rejects as `fetch` would under that fault, or resolves if the reply goes on. */
export async function suffer(fault: Fault, signal: AbortSignal | undefined, inBody = false): Promise<void> {
  await delivered();
  signal?.throwIfAborted();
  if (fault === "dropped") throw lostConnection(inBody ? "terminated" : "fetch failed");
  await new Promise((resolve, reject) => {
    signal?.addEventListener("abort", () => reject(signal.reason));
    if (typeof fault === "object") fault.then(resolve, reject);
  });
}

const serverSent = (event: Body): Uint8Array =>
  new TextEncoder().encode(`${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`);

/** A stream's body. The fault comes at `FAULT`, or else first. `onEnd` is called if the whole reply is sent. */
export function eventStream(
  format: Format,
  events: object[],
  { fault, signal, onEnd }: { fault: Fault | undefined; signal: AbortSignal | undefined; onEnd(): void },
): ReadableStream<Uint8Array> {
  const frame = format.framing?.frame ?? serverSent;
  const before = events.slice(0, Math.max(0, events.indexOf(FAULT)));
  const after = events.slice(before.length).filter((event) => event !== FAULT);
  let cancelled = false;

  async function play(controller: ReadableStreamDefaultController<Uint8Array>): Promise<void> {
    for (const event of before) controller.enqueue(frame(event));
    if (fault) await (fault === "overloaded" ? delivered() : suffer(fault, signal, true));
    if (cancelled) return;
    for (const event of fault === "overloaded" ? [format.overloaded] : after) controller.enqueue(frame(event));
    if (fault !== "overloaded") onEnd();
    controller.close();
  }

  return new ReadableStream({
    start: (controller) => void play(controller).catch((error) => controller.error(error)),
    cancel() {
      cancelled = true;
    },
  });
}
