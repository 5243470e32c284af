// Compiled, never run: our types must leave the SDK's inference of tools as it is.
import { generateText, Output, streamText, ToolLoopAgent } from "ai";
import { afterNTurns } from "loopstop";
import { callModel, guard, stopWhen } from "loopstop/ai-sdk";
import { z } from "zod";
import { agent } from "./ai-sdk-agent.ts";

const { model, tools, prompt } = agent().settings;
const stop = afterNTurns(3);

const results = [
  await generateText({ model, tools, prompt, stopWhen: stopWhen(stop) }),
  await generateText({ model, tools, prompt, ...guard(stop) }),
  await generateText({ model, tools, prompt, ...guard(stop, { prepareStep: () => ({ activeTools: ["search"] }) }) }),
] as const;

type Equal<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
type Inferred<N extends 0 | 1 | 2> = Equal<
  (typeof results)[N]["staticToolResults"][number]["output"],
  { found: string }
>;
[true, true, true] satisfies [Inferred<0>, Inferred<1>, Inferred<2>];

const reply = await callModel({ model, tools, prompt, activeTools: ["search"], stopConditions: stop });
true satisfies Equal<typeof reply.totals.costUsd, number | null>;

// @ts-expect-error There is no such tool.
await callModel({ model, tools, prompt, activeTools: ["submit"], stopConditions: stop });
// @ts-expect-error The key is `maxTurns`.
await callModel({ model, tools, prompt, stopConditions: [{ type: "max_turns", turns: 3 }] });
// @ts-expect-error A budget needs `guard`.
stopWhen(stop, { budget: undefined });

const { wrap } = guard(stop);
const output = Output.object({ schema: z.object({ city: z.string() }) });
type Found<Step extends { staticToolResults: { output: unknown }[] }> = Equal<
  Step["staticToolResults"][number]["output"],
  { found: string }
>;

const wrapped = await generateText(
  wrap({
    model,
    tools,
    prompt,
    output,
    toolChoice: { type: "tool", toolName: "search" },
    activeTools: ["search"],
    prepareStep: ({ stepNumber }) => (stepNumber ? { toolChoice: "none", activeTools: ["search"] } : undefined),
    stopWhen: ({ steps }) => true satisfies Found<(typeof steps)[number]>,
    onStepFinish: (step) => void (true satisfies Found<typeof step>),
    onFinish: (event) => void (true satisfies Found<typeof event>),
  }),
);
[true, true] satisfies [Found<typeof wrapped>, Equal<typeof wrapped.output, { city: string }>];

streamText(
  wrap({
    model,
    tools,
    prompt,
    prepareStep: () => ({ activeTools: ["search"] }),
    onChunk: ({ chunk }) => void chunk.type,
  }),
);

const planned = await new ToolLoopAgent(
  wrap({
    model,
    tools,
    output,
    callOptionsSchema: z.object({ isPaid: z.boolean() }),
    prepareCall: ({ options, ...call }) => ({ ...call, activeTools: options.isPaid ? ["search"] : [] }),
    onStepFinish: (step) => void (true satisfies Found<typeof step>),
    onFinish: (event) => void (true satisfies Found<typeof event>),
  }),
).generate({ prompt, options: { isPaid: true } });
[true, true] satisfies [Found<typeof planned>, Equal<typeof planned.output, { city: string }>];

// @ts-expect-error There is no such tool.
await generateText(wrap({ model, tools, prompt, activeTools: ["submit"] }));
// @ts-expect-error There is no such choice.
await generateText(wrap({ model, tools, prompt, toolChoice: "always" }));
// @ts-expect-error There is no such setting.
await generateText(wrap({ model, tools, prompt, maxSteps: 3 }));
