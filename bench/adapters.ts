import assert from "node:assert";
import { BaseCallbackHandler } from "@langchain/core/callbacks/base";
import { agentGraph } from "@loopstop/testing/langchain";
import { generateText, isStepCount, streamText } from "ai";
import { createAgent } from "langchain";
import { createBudget, deadline, type Outcome } from "loopstop";
import { callModel, guard, stopWhen } from "loopstop/ai-sdk";
import { StopCallbackHandler } from "loopstop/langchain";
import { stopMiddleware } from "loopstop/langchain/middleware";
import { guard as guardGraph, stopRouter } from "loopstop/langgraph";
import { interleaved, type Job, printTable } from "./measure.ts";
import { aiModel, aiTools, chatTools, InstantChat, policy } from "./workload.ts";

type Family = (turns: number, size: number) => { bare: Job } & Record<string, Job>;

function ranWhole({ stopReason, totals }: Outcome, turns: number): void {
  assert(stopReason === "model_finished" && totals.turn === turns && totals.costUsd);
}

const aiSdk: Family = (turns, size) => {
  const settings = { model: aiModel(turns), tools: aiTools(size), prompt: "Go.", maxOutputTokens: 1000 };
  const stop = policy(turns);
  const when = stopWhen(stop);
  const guarded = (made: ReturnType<typeof guard<undefined>>) => async () =>
    ranWhole(await made.outcome(generateText({ ...settings, ...made })), turns);
  const wrapped = (made: ReturnType<typeof guard<undefined>>) => async () =>
    ranWhole(await made.outcome(generateText(made.wrap(settings))), turns);
  return {
    bare: () => generateText({ ...settings, stopWhen: isStepCount(turns + 1) }),
    stopWhen: async () => ranWhole(await when.outcome(generateText({ ...settings, stopWhen: when })), turns),
    "a spread guard": guarded(guard(stop, { wrapUp: true })),
    wrap: wrapped(guard(stop, { wrapUp: true })),
    "wrap with a deadline": wrapped(guard([stop, deadline(1e9)])),
    "wrap with a budget": wrapped(guard(stop, { budget: createBudget({ usd: 1e9 }) })),
    callModel: async () => ranWhole(await callModel({ ...settings, stopConditions: stop, keepGoing: false }), turns),
  };
};

const streaming: Family = (turns, size) => {
  const settings = { model: aiModel(turns), tools: aiTools(size), prompt: "Go.", maxOutputTokens: 1000 };
  const when = stopWhen(policy(turns));
  const wrapped = (options: object) => {
    const made = guard(policy(turns), options);
    return async () => ranWhole(await made.outcome(streamText(made.wrap(settings))), turns);
  };
  return {
    bare: async () => streamText({ ...settings, stopWhen: isStepCount(turns + 1) }).steps,
    stopWhen: async () => ranWhole(await when.outcome(streamText({ ...settings, stopWhen: when })), turns),
    wrap: wrapped({}),
    "wrap with a budget": wrapped({ budget: createBudget({ usd: 1e9 }) }),
  };
};

const input = { messages: "Go." };
const config = { recursionLimit: 1e6 };

function wrappedGraph(runnable: { invoke(given: typeof input): Promise<unknown> }, turns: number): Job {
  const guarded = guardGraph(policy(turns));
  const made = guarded.wrap(runnable);
  return async () => ranWhole(await guarded.outcome(made.invoke(input)), turns);
}

const graph: Family = (turns, size) => {
  const [model, tools] = [new InstantChat(turns), chatTools(size)];
  const router = stopRouter(policy(turns), { continueTo: "agent" });
  const handler = new StopCallbackHandler(policy(turns));
  const edged = agentGraph(model, { tools, afterTools: async () => "agent" });
  const idle = Object.assign(BaseCallbackHandler.fromMethods({}), { awaitHandlers: true });
  const [bare, routed] = [agentGraph(model, { tools }), agentGraph(model, { tools, afterTools: router })];
  return {
    bare: () => bare.invoke(input, config),
    "an edge that does nothing": () => edged.invoke(input, config),
    stopRouter: async () => ranWhole(await router.outcome(routed.invoke(input, config)), turns),
    "a handler that does nothing": () => bare.invoke(input, { ...config, callbacks: [idle] }),
    async StopCallbackHandler() {
      await bare.invoke(input, { ...config, callbacks: [handler] });
      ranWhole(await handler.outcome(), turns);
    },
    wrap: wrappedGraph(bare, turns),
  };
};

const agent: Family = (turns, size) => {
  const settings = { model: new InstantChat(turns), tools: chatTools(size) };
  const bare = createAgent(settings);
  const withOurs = (options: object) => {
    const ours = stopMiddleware(policy(turns), options);
    const made = createAgent({ ...settings, middleware: [ours] });
    return async () => ranWhole(await ours.outcome(made.invoke(input, config)), turns);
  };
  return {
    bare: () => bare.invoke(input, config),
    stopMiddleware: withOurs({}),
    "stopMiddleware with a budget": withOurs({ budget: createBudget({ usd: 1e9 }) }),
    wrap: wrappedGraph(bare, turns),
  };
};

const FAMILIES = { generateText: aiSdk, streamText: streaming, "a StateGraph": graph, createAgent: agent };
const LOADS = [200, 1e6].flatMap((size) => [10, 100, 1000].map((turns) => ({ turns, size })));

export async function benchAdapters(): Promise<void> {
  const rows = new Map<string, string[]>();
  for (const [framework, family] of Object.entries(FAMILIES)) {
    for (const { turns, size } of LOADS) {
      const { bare = Number.NaN, ...ours } = await interleaved(family(turns, size));
      const cells = [
        [`**${framework}**, µs a turn`, ((1000 * bare) / turns).toFixed(0)],
        ...Object.entries(ours).map(([name, ms]) => [`${name}\0${framework}`, (ms / bare).toFixed(2)]),
      ];
      for (const [name = "", cell = ""] of cells)
        rows.set(name, [...(rows.get(name) ?? [name.replace(/\0.*/, "")]), cell]);
    }
  }
  const head = LOADS.map(({ turns, size }) => `${turns} turns, ${size < 1e6 ? `${size} B` : "1 MB"}`);
  printTable("CPU time over that of the bare framework", ["", ...head], [...rows.values()]);
}
