import type { TurnState } from "../types.ts";
import type { MicroUnits } from "./balance.ts";
import type { StopCondition } from "./condition.ts";
import type { FinishReason } from "./reply.ts";
import type { Kind } from "./rule.ts";
import type { Schema } from "./schema.ts";
import type { TokenKind } from "./totals.ts";

/** A number, or its text from an environment variable. */
type Numeric = number | string;
type Part = ConditionData | StopCondition<never>;

/** A condition as data: what `JSON.stringify` writes and `parseConditions` reads. */
export type ConditionData = { name?: string } & (
  | { type: "max_turns"; maxTurns: Numeric }
  | { type: "max_model_calls"; maxModelCalls: Numeric }
  | { type: "cost_exceeds"; usd: Numeric }
  | { type: "tokens_exceed"; tokens: Numeric; of?: TokenKind }
  | { type: "context_exceeds"; tokens: Numeric }
  | { type: "time_exceeds" | "deadline"; ms: Numeric }
  | { type: "max_tool_calls"; maxToolCalls: Numeric; tool?: string }
  | { type: "max_failed_turns"; maxFailedTurns: Numeric }
  | { type: "balance_below"; threshold: MicroUnits }
  | { type: "stuck"; patience?: Numeric; ignoreTools?: readonly string[]; ignoreFields?: readonly string[] }
  | { type: "finish_reason_is"; reasons: readonly FinishReason[] }
  | { type: "response_contains"; text: string; caseSensitive?: boolean }
  | { type: "response_matches"; pattern: string | RegExp; flags?: string }
  | { type: "last_tool_was"; tools: readonly string[] }
  | { type: "output_schema"; schema: Schema }
  | { type: "custom"; check(state: TurnState & { output: string }): boolean; kind?: Kind }
  | { type: "no_tool_calls" | "reply_repeats" | "always" | "never" }
  | { type: "any_of" | "all_of"; conditions: readonly Part[] }
  | { type: "not"; condition: Part }
);

/**
 * A condition, its data form, an array (any of them), or a record (any of them, each named by its key). `State` is
 * what they may read; by default, anything.
 */
export type Conditions<State = never> =
  // Without `check`, whose signature would hide that of the data form's `check` from inference.
  | Omit<StopCondition<State>, "check">
  | ConditionData
  | readonly Conditions<State>[]
  | { readonly [name: string]: Conditions<State> };
