import { onAbort } from "../timers.ts";
import { admit, isRefusal, type Refusal } from "./admit.ts";
import type { Call, Held } from "./call.ts";
import type { CallFacts } from "./facts.ts";

/** The request as it was sent, which a client that retries will not let us change. */
function asSent({ facts, holds }: Held): CallFacts {
  const size = facts.size && { ...facts.size, outputLimit: holds.loweredTo ?? facts.size.outputLimit };
  return { ...facts, size, canLower: false, wasLowered: facts.wasLowered || holds.loweredTo !== undefined };
}

/**
 * For a client that is about to send a request again by itself, after `attemptFailed`. The retry is a call of its own:
 * the attempt before it is charged, or hands on its hold if it was free, and a limit can refuse it. It rejects as
 * `admit` does. It `cannotWait` if other calls under way end only when it does.
 */
export async function admitRetry(before: Call, cannotWait = false): Promise<Call | Refusal> {
  const { branches, request, held, watch } = before;
  const isFree = before.wasFree;
  if (!isFree) await before.failed(undefined);
  const describe = held ? () => asSent(held) : request.describe;
  const place = { branches, planned: isFree ? before : undefined };
  const retry = await admit(place, { ...request, describe, cannotWait, retries: before });
  if (isRefusal(retry)) return retry;
  // The client keeps the signal of its first attempt.
  onAbort(retry.watch?.ours, () => {
    watch?.end(retry.watch?.ours.reason);
    watch?.release();
  });
  return retry;
}
