import type { BaseMessage } from "@langchain/core/messages";
import type { Turn } from "loopstop";
import type { Prices } from "loopstop/pricing";
import { isObject, knownKeys, refuse } from "#core";
import { createPricer } from "#pricing";
import { type Exchange, exchangeAt, isReply, turnOf } from "./turn.ts";
import { usageOfMessage } from "./usage.ts";
import { hintOfModel } from "./usage-hint.ts";

export interface PricingOptions {
  /** Dollars per million tokens by model id, ahead of the built-in table. */
  prices?: Prices | undefined;
  /** A chat model or its id, to price messages that carry no model id. */
  model?: object | string | undefined;
}

/** Reads exchanges as priced turns. */
export function turnReader({ prices, model }: PricingOptions, entry: string): (exchange: Exchange) => Turn {
  if (model !== undefined && typeof model !== "string" && !isObject(model)) {
    refuse(`${entry}: model`, "a chat model or its id", model);
  }
  const pricer = createPricer(prices, `${entry}: prices`);
  const hint = model ? hintOfModel(model) : undefined;
  return (exchange) => ({ ...turnOf(exchange), ...usageOfMessage(pricer, exchange.reply, hint) });
}

/**
 * Reads LangChain messages as turns: one for each AI message, with the tool results that follow it.
 *
 * @example
 * ```ts
 * import { AIMessage } from "@langchain/core/messages";
 * import { createRun } from "loopstop";
 * import { turnsOf } from "loopstop/langchain";
 *
 * const run = createRun(stop);
 * for (const turn of turnsOf([new AIMessage("FINAL ANSWER: 42")])) run.record(turn);
 * ```
 */
export function turnsOf(messages: readonly BaseMessage[], options: PricingOptions = {}): Turn[] {
  if (!Array.isArray(messages)) refuse("turnsOf: messages", "a list of messages", messages);
  const read = turnReader(knownKeys(options, ["prices", "model"], "turnsOf: options"), "turnsOf");
  return messages.flatMap((message, index) => (isReply(message) ? read(exchangeAt(messages, index)) : []));
}
