import { createOpenAI } from "@ai-sdk/openai";
import {
  generateText,
  type LanguageModel,
  Output,
  stepCountIs,
  streamText,
  ToolLoopAgent,
  type ToolLoopAgentSettings,
  type ToolSet,
  tool,
} from "ai";
import { afterNTurns, custom, type Outcome } from "loopstop";
import { callModel, guard, stopWhen } from "loopstop/ai-sdk";
import { expectTypeOf } from "vitest";
import { z } from "zod";

declare const model: LanguageModel;
const prompt = "Go.";
const stop = afterNTurns(3);
const tools = { add: tool({ inputSchema: z.object({ a: z.number() }), execute: async ({ a }) => ({ sum: a }) }) };

const when = stopWhen(stop);
const result = await generateText({ model, tools, prompt, stopWhen: when });
expectTypeOf(result.staticToolResults[0]?.output).toEqualTypeOf<{ sum: number } | undefined>();
expectTypeOf(when.outcome(result)).toEqualTypeOf<Promise<Outcome>>();
await when.outcome(streamText({ model, tools, prompt, stopWhen: [when] }));
await when.outcome(new ToolLoopAgent({ model, tools, stopWhen: when }).generate({ prompt }));

const guarded = await generateText({ model, tools, prompt, ...guard(stop, { wrapUp: true }) });
expectTypeOf(guarded.staticToolCalls[0]?.input).toEqualTypeOf<{ a: number } | undefined>();
const own = guard(stop, { prepareStep: ({ stepNumber }) => (stepNumber ? { activeTools: ["add"] } : undefined) });
streamText({ model, tools, prompt, ...own });
new ToolLoopAgent({ model, tools, ...own });

stopWhen(
  custom((state: { retries: number }) => state.retries > 3),
  { extend: (state) => ({ retries: (state.retries ?? 0) + 1 }) },
);
// @ts-expect-error only a guard can make a last call
stopWhen(stop, { wrapUp: true });

await callModel({
  model,
  tools,
  prompt,
  temperature: 0,
  toolChoice: { type: "tool", toolName: "add" },
  stopConditions: [{ type: "max_turns", maxTurns: 3 }],
  dynamicParams: async (state) => ({ model, stopConditions: state.turn ? [stop] : [] }),
  onStepFinish: (step) =>
    void expectTypeOf(step.staticToolResults[0]?.output).toEqualTypeOf<{ sum: number } | undefined>(),
});
// @ts-expect-error no such tool
await callModel({ model, tools, prompt, activeTools: ["subtract"] });
// @ts-expect-error no such setting
await callModel({ model, prompt, maxTurns: 3 });

const { wrap } = guard(stop);
const output = Output.object({ schema: z.object({ city: z.string() }) });
type Sum = { sum: number } | undefined;

const wrapped = await generateText(
  wrap({
    model,
    tools,
    output,
    messages: [{ role: "user", content: [{ type: "text", text: prompt }] }],
    runtimeContext: { user: "Ada" },
    toolChoice: { type: "tool", toolName: "add" },
    activeTools: ["add"],
    prepareStep({ runtimeContext, steps }) {
      expectTypeOf(runtimeContext).toEqualTypeOf<{ user: string }>();
      return steps.length ? { toolChoice: "none", activeTools: ["add"], runtimeContext: { user: "Bob" } } : undefined;
    },
    stopWhen: [
      stepCountIs(3),
      ({ steps }) => expectTypeOf(steps[0]?.staticToolResults[0]?.output).toEqualTypeOf<Sum>(),
    ],
    onStepFinish: (step) => void expectTypeOf(step.staticToolResults[0]?.output).toEqualTypeOf<Sum>(),
    onFinish: ({ runtimeContext }) => void expectTypeOf(runtimeContext).toEqualTypeOf<{ user: string }>(),
  }),
);
expectTypeOf(wrapped.output).toEqualTypeOf<{ city: string }>();
expectTypeOf(wrapped.staticToolResults[0]?.output).toEqualTypeOf<Sum>();
expectTypeOf(wrapped.finalStep.runtimeContext).toEqualTypeOf<{ user: string }>();

const streamed = streamText(
  wrap({
    model,
    prompt,
    output,
    tools: { add: tool({ inputSchema: z.object({ a: z.number() }), execute: async ({ a }) => ({ sum: a }) }) },
    toolChoice: "required",
    onChunk: ({ chunk }) => void (chunk.type === "text-delta" && expectTypeOf(chunk.text).toBeString()),
    onEnd: (event) => void expectTypeOf(event.output).toEqualTypeOf<{ city: string } | undefined>(),
  }),
);
expectTypeOf((await streamed.staticToolResults)[0]?.output).toEqualTypeOf<Sum>();

const agent = new ToolLoopAgent(
  wrap({
    model,
    tools,
    output,
    callOptionsSchema: z.object({ plan: z.enum(["free", "paid"]) }),
    prepareCall: ({ options, ...call }) => ({ ...call, activeTools: options.plan === "paid" ? ["add"] : [] }),
    onFinish: (event) => void expectTypeOf(event.staticToolResults[0]?.output).toEqualTypeOf<Sum>(),
  }),
);
expectTypeOf((await agent.generate({ prompt, options: { plan: "free" } })).output).toEqualTypeOf<{ city: string }>();
// @ts-expect-error no such plan
await agent.generate({ prompt, options: { plan: "gold" } });

const shared = wrap({ model, tools, toolChoice: "auto", prepareStep: () => ({ activeTools: ["add"] }) });
expectTypeOf((await generateText({ ...shared, prompt })).staticToolResults[0]?.output).toEqualTypeOf<Sum>();
expectTypeOf((await generateText(wrap({ model, prompt }))).output).toBeString();
await new ToolLoopAgent(wrap({ model, onStepFinish: ({ text }) => void text.trim() })).generate({ prompt });
await generateText(wrap({ model: "openai/gpt-5", prompt, providerOptions: { openai: { reasoningEffort: "low" } } }));
await generateText(
  wrap({ model: createOpenAI()("gpt-5"), prompt, providerOptions: { openai: { reasoningEffort: "low" } } }),
);

const lookUp = tool({
  inputSchema: z.object({}),
  contextSchema: z.object({ key: z.string() }),
  execute: async (_input, { context }) => context.key,
});
await generateText(wrap({ model, prompt, tools: { lookUp }, toolsContext: { lookUp: { key: "k" } } }));
// @ts-expect-error the tool's context is missing
await generateText(wrap({ model, prompt, tools: { lookUp } }));
// @ts-expect-error no such tool
await generateText(wrap({ model, tools, prompt, activeTools: ["subtract"] }));
// @ts-expect-error no such tool
await generateText(wrap({ model, tools, prompt, prepareStep: () => ({ activeTools: ["subtract"] }) }));
// @ts-expect-error no such choice
await generateText(wrap({ model, tools, prompt, toolChoice: "always" }));
// @ts-expect-error no such setting
await generateText(wrap({ model, tools, prompt, maxSteps: 3 }));
// @ts-expect-error an agent is wrapped before it is made
wrap(agent);
// @ts-expect-error there is no prompt
await generateText(wrap({ model, tools }));

await generateText(wrap({ model, tools, prompt, toolApproval: () => "user-approval" }));
await generateText(wrap({ model, tools, prompt, toolApproval: { add: ({ a }) => (a > 9 ? "denied" : "approved") } }));
await generateText(wrap({ model, tools, prompt, toolOrder: ["add"], prepareStep: () => ({ activeTools: ["add"] }) }));
await generateText(wrap({ model, prompt, onStart: ({ output }) => void output, onFinish: ({ text }) => void text }));
await new ToolLoopAgent(wrap({ model, tools, prepareCall: (call) => call })).generate({ prompt });

declare const ofCall: Parameters<typeof generateText<typeof tools>>[0];
declare const ofAgent: ToolLoopAgentSettings<{ plan: string }, typeof tools>;
expectTypeOf(wrap(ofCall)).toEqualTypeOf(ofCall);
expectTypeOf(wrap(ofAgent)).toEqualTypeOf(ofAgent);
export const generic = <Tools extends ToolSet>(tools: Tools) => generateText(wrap({ model, tools, prompt }));
