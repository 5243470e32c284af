import type { generateText, InferSchema, Output, streamText, ToolLoopAgentSettings, ToolSet } from "ai";

// The type of `wrap`. It cannot know which call it is for, so it only gives callbacks and literals their types, and
// leaves the checking to that call.

type Context = Record<string, unknown>;
type IsAi7 = "runtimeContext" extends keyof Parameters<typeof generateText>[0] ? true : false;

// biome-ignore-start lint/suspicious/noTsIgnore: only one version's type arguments fit, and a user's compiler reads both.
/** @ts-ignore */
type Stream7<T extends ToolSet, C extends Context, O extends Output.Output> = Parameters<typeof streamText<T, C, O>>[0];
/** @ts-ignore */
type Stream6<T extends ToolSet, O extends Output.Output> = Parameters<typeof streamText<T, O>>[0];
/** @ts-ignore */
type Agent7<T extends ToolSet, C extends Context, O extends Output.Output, Call> = ToolLoopAgentSettings<Call, T, C, O>;
/** @ts-ignore */
type Agent6<T extends ToolSet, O extends Output.Output, Call> = ToolLoopAgentSettings<Call, T, O>;
// biome-ignore-end lint/suspicious/noTsIgnore: as above.

/** `streamText` has every callback that `generateText` has. In early ai 6, an agent's `onFinish` gets less. */
type Hints<T extends ToolSet, C extends Context, O extends Output.Output, Call> = IsAi7 extends true
  ? Stream7<T, C, O> | Pick<Agent7<T, C, O, Call>, "prepareCall">
  : Omit<Stream6<T, O>, "onFinish"> | Pick<Agent6<T, O, Call>, "prepareCall" | "onFinish">;

/** The settings from which the SDK infers the types of all the others. */
interface Inferred<T, C, O, Schema> {
  tools?: T | undefined;
  runtimeContext?: C | undefined;
  output?: O | undefined;
  callOptionsSchema?: Schema | undefined;
}

type Known =
  keyof Parameters<typeof generateText>[0] | keyof Parameters<typeof streamText>[0] | keyof ToolLoopAgentSettings;

/** The compiler looks for a misspelt key only in a literal, and what the call gets is no longer one. */
type NoOthers<Given> = { [Key in keyof Given as Exclude<Key, Known>]: never };

// With a default, a type parameter would widen the names of tools in what a `prepareStep` without parameters returns. The
// indexed return type keeps the call around `wrap` from widening them too.
export type Wrap = <
  Given extends object | Hints<Tools, RuntimeContext, Out, InferSchema<CallSchema>>,
  Tools extends ToolSet,
  RuntimeContext extends Context,
  Out extends Output.Output,
  CallSchema,
>(
  settings: Given & Inferred<Tools, RuntimeContext, Out, CallSchema> & NoInfer<NoOthers<Given>>,
) => [Given][Given extends unknown ? 0 : never];
