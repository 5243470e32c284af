import { toBalance } from "../conditions/balance.ts";
import { LoopstopError } from "../error.ts";
import { addUsd } from "../money.ts";
import type { Totals, TurnState, Usage } from "../types.ts";
import { amount, isAmount, isObject, refuse, show, whole } from "../validate.ts";

const VERSION = 1;
const SUMS = ["costUsd", "tokensUsed", "inputTokens", "outputTokens"] as const;
const TURN_FIELDS = ["response", "toolCalls", "lastTool", "finishReason"];
const OWN_FIELDS = ["version", "turn", "modelCalls", "estimated", "elapsedMs", "memory", ...SUMS, ...TURN_FIELDS];
const TABLES = ["callsByTool", "counted", "started"];
const UNKNOWABLE = ["context", "callTokens"];
const MAX_EXTRAS_LENGTH = 1_000_000;

export const ZERO: Totals = {
  version: VERSION,
  turn: 0,
  modelCalls: 0,
  costUsd: 0,
  tokensUsed: 0,
  inputTokens: 0,
  outputTokens: 0,
  elapsedMs: 0,
};

/** The totals alone, without the latest turn. */
export function totalsOf({
  response,
  toolCalls,
  lastTool,
  finishReason,
  balance,
  ...totals
}: Partial<TurnState>): Totals {
  for (const key in totals) if (typeof totals[key] === "number" && !Number.isFinite(totals[key])) totals[key] = null;
  return totals as Totals;
}

/** Checks totals that come back from a store or a user. */
export function readTotals(value: unknown, where: string): Totals {
  if (!isObject(value)) refuse(where, "the totals of an outcome", value);
  if (isObject(value.totals) && "stopReason" in value) refuse(where, "an outcome's `totals`, not the outcome", value);
  if ((value.version ?? VERSION) !== VERSION) {
    refuse(`${where}.version`, `${VERSION} (totals of a later version need a later loopstop)`, value.version);
  }
  const turn = whole(value.turn, `${where}.turn`);
  // Totals without a count of calls have had at least one for each turn.
  const modelCalls = whole(value.modelCalls ?? turn, `${where}.modelCalls`);
  amount(value.elapsedMs, `${where}.elapsedMs`);
  for (const field of SUMS) if (value[field] !== null) amount(value[field], `${where}.${field}`);
  if (value.memory !== undefined) checkMemory(value.memory, `${where}.memory`);
  return { ...totalsOf(value), modelCalls, version: VERSION };
}

/** Memory is counts, alone or in a table. A history of `stuck` is checked where it is read. */
function checkMemory(memory: unknown, where: string): void {
  if (!isObject(memory) || Array.isArray(memory)) refuse(where, "an object", memory);
  for (const [key, value] of Object.entries(memory)) {
    if (value === undefined || key.startsWith("stuck") || (value === null && UNKNOWABLE.includes(key))) continue;
    if (!TABLES.includes(key)) whole(value, `${where}.${key}`);
    else if (!isObject(value)) refuse(`${where}.${key}`, "a table of counts", value);
    else for (const [name, count] of Object.entries(value)) whole(count, `${where}.${key}.${name}`);
  }
}

export type Sums = Pick<Totals, (typeof SUMS)[number]>;

export function sumsOf({ costUsd, tokensUsed, inputTokens, outputTokens }: Sums): Sums {
  return { costUsd, tokensUsed, inputTokens, outputTokens };
}

/** Totals whose sums are what has been added since `before`. */
export function growth(now: Sums, before: Sums): Totals {
  const grown = { ...ZERO };
  for (const sum of SUMS) grown[sum] = now[sum] === null || before[sum] === null ? null : now[sum] - before[sum];
  return grown;
}

/** Adds the usage of that many calls. A sum that once lacked a number stays unknown. */
export function withUsage(state: TurnState, usage: Usage, calls: number): TurnState {
  const add = (sum: number | null, more: unknown) => (sum !== null && isAmount(more) ? sum + more : null);
  return {
    ...state,
    ...(usage.estimated && { estimated: true }),
    modelCalls: state.modelCalls + calls,
    costUsd: state.costUsd !== null && isAmount(usage.costUsd) ? addUsd(state.costUsd, usage.costUsd) : null,
    tokensUsed: add(add(state.tokensUsed, usage.inputTokens), usage.outputTokens),
    inputTokens: add(state.inputTokens, usage.inputTokens),
    outputTokens: add(state.outputTokens, usage.outputTokens),
  };
}

/** Joins users' fields to the state. They pass through JSON, so they are the same after a checkpoint as before. */
export function withExtras(state: TurnState, fields: unknown, where: string): TurnState {
  if (fields === undefined || fields === null) return state;
  if (!isObject(fields) || Array.isArray(fields)) refuse(where, "an object of fields", fields);
  const next = { ...state };
  for (const [key, value] of Object.entries(fields)) {
    // `{ ...state, more }` hands our own fields back unchanged.
    if (value === state[key] || key === "__proto__") continue;
    if (OWN_FIELDS.includes(key)) throw new LoopstopError(`${where} may not set ${show(key)}, which the run keeps`);
    if (key === "balance") next.balance = toBalance(value) ?? null;
    else if (value === undefined) delete next[key];
    // As `null`, a score that is NaN or infinite would compare as zero.
    else if (typeof value === "number") next[key] = value;
    else next[key] = throughJson(value, `the field ${show(key)} of ${where}`);
  }
  return next;
}

function throughJson(value: unknown, where: string): unknown {
  let json: string | undefined;
  try {
    json = JSON.stringify(value);
  } catch (cause) {
    throw new LoopstopError(`${where} must be JSON, since totals are stored: ${(cause as Error).message}`, { cause });
  }
  if (json === undefined) refuse(where, "JSON, since totals are stored", value);
  if (json.length > MAX_EXTRAS_LENGTH) refuse(`the size of ${where}`, `${MAX_EXTRAS_LENGTH} or less`, json.length);
  return JSON.parse(json);
}
