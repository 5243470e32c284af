import type { CallFacts, CallSize, Prompt } from "#core";
import { type Pricer, type Quoted, traitsOf } from "#pricing";
import type { ModelHint } from "./usage-hint.ts";

/** What the core asks of a call before it is made. `settings` are those that the hint has not seen. */
export function factsOf(pricer: Pricer, hint: ModelHint, size: CallSize, settings?: unknown): CallFacts {
  return {
    model: hint.id,
    size,
    ...quoteForHint(pricer, hint, size.prompt, settings),
    traits: traitsOf(hint, size.prompt.settings),
    limitName: `the model's ${limitFieldOf(hint)}`,
  };
}

export function quoteForHint(pricer: Pricer, hint: ModelHint, prompt?: Prompt, settings?: unknown): Quoted {
  return pricer.quote({
    model: hint,
    fallbackIds: hint.fallbackIds,
    request: { prompt, settings: [settings, hint.params] },
  });
}

function limitFieldOf({ provider = "" }: ModelHint): string {
  return /google/i.test(provider) ? "maxOutputTokens" : /ollama/i.test(provider) ? "numPredict" : "maxTokens";
}
