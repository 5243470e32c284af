import { dollars, exceeds } from "../money.ts";
import { amount, count, knownKeys, oneOf, optional } from "../validate.ts";
import { define, type StopCondition } from "./condition.ts";
import { type Form, numeric } from "./form.ts";
import { measured, SOME_TURN } from "./rule.ts";

/**
 * A limit: met at turn `n`. A turn is one model reply and the results of its tool calls.
 *
 * @example
 * ```ts
 * import { afterNTurns } from "loopstop";
 *
 * afterNTurns(20).check({ turn: 20 }); // true
 * ```
 */
export function afterNTurns(n: number): StopCondition<{ turn: number }> {
  count(n, "afterNTurns: n");
  return define({
    type: "max_turns",
    kind: "limit",
    data: { maxTurns: n },
    bound: ({ turn }) => (turn ? n : Infinity),
    allowance: { of: "turns", limit: n, used: (state) => state.turn },
    test: (state) => measured("turn", state.turn, (turn) => turn >= n && `turn ${turn} reached the turn limit of ${n}`),
  });
}

export const maxTurnsForm: Form = (field) => afterNTurns(field("maxTurns", numeric(count)));

/**
 * A limit: met when the run has made `n` model calls, those in its tools, nodes and middleware included.
 *
 * @example
 * ```ts
 * import { afterNModelCalls } from "loopstop";
 *
 * afterNModelCalls(50).check({ modelCalls: 50 }); // true
 * ```
 */
export function afterNModelCalls(n: number): StopCondition<{ modelCalls: number }> {
  count(n, "afterNModelCalls: n");
  const test = (calls: number) => calls >= n && `${calls} model calls reached the limit of ${n}`;
  return define({
    type: "max_model_calls",
    kind: "limit",
    data: { maxModelCalls: n },
    bound: () => n,
    allowance: { of: "modelCalls", limit: n, used: (state) => state.modelCalls },
    test: (state) => measured("modelCalls", state.modelCalls, test),
  });
}

export const maxModelCallsForm: Form = (field) => afterNModelCalls(field("maxModelCalls", numeric(count)));

/**
 * A limit: met when the run has cost more than `usd`. The turn that crosses it completes; for a hard cap, see
 * `createBudget`.
 *
 * @example
 * ```ts
 * import { costExceeds } from "loopstop";
 *
 * costExceeds(2).check({ costUsd: 2.04 }); // true
 * ```
 */
export function costExceeds(usd: number): StopCondition<{ costUsd: number | null }> {
  amount(usd, "costExceeds: usd");
  const test = (cost: number, estimated: unknown) =>
    exceeds(cost, usd) && `${estimated ? "estimated " : ""}cost ${dollars(cost, usd)} exceeds ${dollars(usd, cost)}`;
  return define<{ costUsd: number | null; estimated?: unknown }>({
    type: "cost_exceeds",
    kind: "limit",
    data: { usd },
    bound: (totals) => (totals.costUsd ? SOME_TURN : Infinity),
    allowance: { of: "costUsd", limit: usd, used: (state) => state.costUsd },
    test: (state) => measured("costUsd", state.costUsd, (cost) => test(cost, state.estimated)),
  });
}

export const costExceedsForm: Form = (field) => costExceeds(field("usd", numeric(amount)));

const TOKEN_FIELDS = { total: "tokensUsed", input: "inputTokens", output: "outputTokens" } as const;
export type TokenKind = keyof typeof TOKEN_FIELDS;
const tokenKind = /* @__PURE__ */ optional(/* @__PURE__ */ oneOf("total", "input", "output"));

/**
 * A limit: met when the run has used more than `n` tokens. Input includes cached input, and output includes reasoning.
 *
 * @example
 * ```ts
 * import { tokensExceed } from "loopstop";
 *
 * tokensExceed(50_000, { of: "output" }).check({ outputTokens: 50_001 }); // true
 * ```
 */
export function tokensExceed<Of extends TokenKind = "total">(
  n: number,
  options: { of?: Of | undefined } = {},
): StopCondition<Record<(typeof TOKEN_FIELDS)[NoInfer<Of>], number | null>> {
  amount(n, "tokensExceed: n");
  const of = tokenKind(knownKeys(options, ["of"], "tokensExceed: options").of, "tokensExceed: of");
  const field = TOKEN_FIELDS[of ?? "total"];
  const test = (tokens: number) => tokens > n && `${tokens} ${of ?? "total"} tokens exceed the limit of ${n}`;
  return define<Record<string, unknown>>({
    type: "tokens_exceed",
    kind: "limit",
    data: { tokens: n, of },
    bound: (totals) => (totals[field] ? SOME_TURN : Infinity),
    allowance: { of: "tokens", limit: n, used: (state) => state[field] },
    test: (state) => measured(field, state[field], test),
  });
}

export const tokensExceedForm: Form = (field) =>
  tokensExceed(field("tokens", numeric(amount)), { of: field("of", tokenKind) });
