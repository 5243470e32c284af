import { Annotation, entrypoint, StateGraph } from "@langchain/langgraph";
import { createAgent } from "langchain";
import { afterNTurns, type Outcome } from "loopstop";
import { guard } from "loopstop/langgraph";
import { expectTypeOf } from "vitest";
import { z } from "zod";

const guarded = guard(afterNTurns(3), { onOutcome: (outcome) => expectTypeOf(outcome).toEqualTypeOf<Outcome>() });

const graph = new StateGraph(Annotation.Root({ draft: Annotation<string> })).addNode("write", () => ({})).compile();
expectTypeOf(guarded.wrap(graph)).toEqualTypeOf(graph);
expectTypeOf((await guarded.wrap(graph).invoke({ draft: "" })).draft).toBeString();
// @ts-expect-error a draft is text
guarded.wrap(graph).invoke({ draft: 1 });

const double = entrypoint("double", async (n: number) => n * 2);
expectTypeOf(guarded.wrap(double)).toEqualTypeOf(double);

const contextSchema = z.object({ user: z.string() });
const agent = guarded.wrap(
  createAgent({ model: "gpt-4o", contextSchema, responseFormat: z.object({ n: z.number() }) }),
);
const result = agent.invoke({ messages: "Go." }, { context: { user: "ann" } });
expectTypeOf((await result).structuredResponse).toEqualTypeOf<{ n: number }>();
expectTypeOf(await guarded.outcome(result)).toEqualTypeOf<Outcome>();
// @ts-expect-error a user is text
agent.invoke({ messages: "Go." }, { context: { user: 7 } });

// @ts-expect-error the thread has the totals
guard(afterNTurns(3), { resume: (await guarded.outcome(result)).totals });
