import type { BaseMessage } from "@langchain/core/messages";
import type { ModelRequest } from "langchain";
import { StopError } from "loopstop/langchain";
import { type OldCall as Call, type Gate, type Run, samePrompt, type Ticket } from "#core";
import { hintOfModel, type Pricer, quoteForHint, sizeOfRequest, withOutputLimit } from "#langchain";

/** A request's hold on the budget. Middleware later in the list may still retry, or change the model or the prompt. */
export interface Reservation {
  /** The request, with its output limit lowered to what the hold covers. */
  request: ModelRequest;
  /** Whether a call that really started did not fit. */
  refused: boolean;
  /** Gives each call that really starts the hold if it is the call that we saw, and otherwise one of its own. */
  admit(call: Call, messages: BaseMessage[]): Promise<Ticket>;
  /** Gives the hold back if no call has taken it. */
  close(): Promise<void>;
}

/** Returns nothing if the request does not fit. The run's `next` then says what to do instead. */
export async function reserve(
  run: Run,
  gate: Gate,
  pricer: Pricer,
  request: ModelRequest,
  hasFallback: boolean,
): Promise<Reservation | undefined> {
  const { systemMessage, messages, tools, modelSettings } = request;
  const hint = hintOfModel(request.model);
  const size = await sizeOfRequest(request);
  const canLower = Boolean(size.outputLimit && (await withOutputLimit(request, size.outputLimit - 1)));
  let unused = await gate.admit({
    model: hint.id,
    size,
    quote: quoteForHint(pricer, hint, [systemMessage, messages, tools, modelSettings]),
    canLower,
    hasFallback,
    signal: request.runtime.signal,
  });
  if (!unused) return undefined;
  const { loweredTo } = unused;

  const reservation: Reservation = {
    request: (loweredTo && (await withOutputLimit(request, loweredTo))) || request,
    refused: false,
    async admit(call, messages) {
      const sameLimit = call.size.outputLimit === (loweredTo ?? size.outputLimit);
      const isSame = sameLimit && call.model === hint.id && samePrompt(call.size, size);
      let ticket = isSame ? unused : undefined;
      if (!ticket) await reservation.close();
      unused = undefined;
      if (!reservation.refused) ticket ??= await gate.admit(call);
      run.lowered = loweredTo !== undefined && sameLimit;
      if (ticket) return ticket;
      reservation.refused = true;
      throw new StopError(run.outcome, messages);
    },
    close: async () => unused?.settle({ costUsd: 0 }),
  };
  return reservation;
}
