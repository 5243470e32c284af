import type { Serialized } from "@langchain/core/load/serializable";
import type { BaseMessage } from "@langchain/core/messages";
import { type OldCall as Call, isObject } from "#core";
import type { Fields, Pricer } from "#pricing";
import { sizeOfStart } from "./call-size.ts";
import { hintOfCall, type ModelHint, quoteForHint } from "./usage.ts";

/** A model call as `handleChatModelStart` reports it. */
export interface ModelStart {
  hint: ModelHint;
  /** Sizing a call takes a pass over its messages, so it is done only for a budget. */
  call(): Call;
}

export function modelStart(
  pricer: Pricer,
  llm: Serialized,
  messages: BaseMessage[],
  extra: Fields | undefined,
  metadata: Fields | undefined,
): ModelStart {
  const hint = hintOfCall(llm, extra, metadata);
  const signal = isObject(extra?.options) ? extra.options.signal : undefined;
  return {
    hint,
    call: () => ({
      model: hint.id,
      size: sizeOfStart(messages, llm, extra, metadata),
      quote: quoteForHint(pricer, hint, messages),
      canLower: false,
      signal: signal instanceof AbortSignal ? signal : undefined,
    }),
  };
}
