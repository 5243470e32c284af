import { setContextVariable } from "@langchain/core/context";
import { concat } from "@langchain/core/utils/stream";
import { Command, END, entrypoint, interrupt, MessagesAnnotation, START, StateGraph, task } from "@langchain/langgraph";
import { createReactAgent } from "@langchain/langgraph/prebuilt";
import { createSupervisor } from "@langchain/langgraph-supervisor";
import { createHandoffTool, createSwarm } from "@langchain/langgraph-swarm";
import { createDeepAgent, createSummarizationMiddleware, StateBackend } from "deepagents";
import { createAgent, humanInTheLoopMiddleware } from "langchain";
import { afterNTurns, costExceeds, createBudget, never } from "loopstop";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { billedUsd } from "../src/clients.ts";
import { chatTools } from "../src/langchain.ts";
import { searchesForever } from "../src/provider.ts";
import { ask, endless, expectSilence, fanOut, settle, thread, unanswered, world } from "./graphs.ts";

expectSilence();

const [search] = chatTools;
const react = (llm, name, tools = [search]) => createReactAgent({ llm, name, tools });
const summarised = ({ agent, summariser, checkpointer }) => agent({ middleware: [summariser()], checkpointer });
const loopOf = (node, checkpointer) =>
  new StateGraph(MessagesAnnotation)
    .addNode({ node })
    .addEdge(START, "node")
    .addEdge("node", "node")
    .compile({ checkpointer });

/** The researchers answer after one search. */
const researchers = (request) =>
  request.history.at(-1).role === "tool" && String(request.history.at(-1).content).startsWith("Results")
    ? { text: "Found." }
    : endless(request);

const approvals = {
  make: ({ agent, checkpointer }) =>
    agent({ middleware: [humanInTheLoopMiddleware({ interruptOn: { search: true } })], checkpointer }),
  resume: () => new Command({ resume: { decisions: [{ type: "approve" }] } }),
};

// `width` is how many calls can be under way at once. `resume` answers the shape's pauses.
const SHAPES = {
  createReactAgent: {
    make: ({ model, checkpointer }) => createReactAgent({ llm: model, tools: [search], checkpointer }),
  },
  "createAgent with a summariser": { make: summarised },
  "createAgent with a summariser and wrapUp": { make: summarised, options: { wrapUp: true } },
  "deepagents with parallel tasks": {
    make: ({ model, checkpointer }) => createDeepAgent({ model, tools: [search], checkpointer }),
    script: researchers,
    width: 3,
  },
  "deepagents with its summariser and wrapUp": {
    make: ({ model, checkpointer }) => {
      const when = { trigger: { type: "messages", value: 5 }, keep: { type: "messages", value: 2 } };
      const middleware = [createSummarizationMiddleware({ model, backend: new StateBackend(), ...when })];
      return createDeepAgent({ model, tools: [search], middleware, checkpointer });
    },
    script: (request) => (request.toolsAllowed ? searchesForever(request) : endless(request)),
    options: { wrapUp: true },
  },
  supervisor: {
    make: ({ model, checkpointer }) =>
      createSupervisor({ llm: model, agents: [react(model, "researcher")] }).compile({ checkpointer }),
    script: researchers,
  },
  swarm: {
    make: ({ model, checkpointer }) => {
      const handsTo = (name, agentName) => react(model, name, [createHandoffTool({ agentName })]);
      const agents = [handsTo("ann", "bob"), handsTo("bob", "ann")];
      return createSwarm({ agents, defaultActiveAgent: "ann" }).compile({ checkpointer });
    },
  },
  "map-reduce": {
    make: ({ model, checkpointer }) =>
      fanOut(40, async ({ messages }) => ({ messages: [await model.invoke(messages)] }), { checkpointer }),
    width: 40,
  },
  "a grader with structured output": {
    make: ({ model, checkpointer }) => {
      const grader = model.withStructuredOutput(z.object({ isGood: z.boolean() }));
      return new StateGraph(MessagesAnnotation)
        .addNode("write", async ({ messages }) => ({ messages: [await model.invoke(messages)] }))
        .addEdge(START, "write")
        .addConditionalEdges("write", async ({ messages }) => ((await grader.invoke(messages)).isGood ? END : "write"))
        .compile({ checkpointer });
    },
    // Half a JSON text is the grader's own error.
    script: (request) => ({ ...endless(request), cutShort: false }),
  },
  "a node that passes its own callbacks": {
    make: ({ model, checkpointer }) =>
      loopOf(async ({ messages }) => ({ messages: [await model.invoke(messages, { callbacks: [{}] })] }), checkpointer),
  },
  "a node that sets a context variable and passes its own callbacks": {
    make: ({ model, checkpointer }) =>
      loopOf(async ({ messages }) => {
        setContextVariable("user", 7);
        return { messages: [await model.invoke(messages, { callbacks: [{}] })] };
      }, checkpointer),
  },
  "a node that streams": {
    make: ({ model, checkpointer }) =>
      loopOf(
        async ({ messages }) => ({ messages: [(await Array.fromAsync(await model.stream(messages))).reduce(concat)] }),
        checkpointer,
      ),
  },
  "a node that catches every error": {
    make: ({ model, checkpointer }) =>
      loopOf(async ({ messages }) => ({ messages: [await model.invoke(messages).catch(String)] }), checkpointer),
  },
  "the functional API": {
    make: ({ model, checkpointer }) => {
      const write = task("write", async (prompt) => (await model.invoke(prompt)).text);
      return entrypoint({ name: "drafts", checkpointer }, async () => {
        for (;;) await Promise.all([write("One."), write("Two.")]);
      });
    },
    width: 2,
    hasNoState: true,
  },
  "an agent's approvals, each in a new process": approvals,
  "an agent's approvals and wrapUp": { ...approvals, options: { wrapUp: true } },
  "a graph's approvals, each in a new process": {
    make: ({ model, checkpointer }) =>
      createReactAgent({ llm: model, tools: [search], checkpointer, postModelHook: () => interrupt("Run it?") }),
    resume: () => new Command({ resume: { approved: true } }),
  },
  "breakpoints, each in a new process": {
    make: ({ graph, checkpointer }) => graph({ checkpointer, interruptBefore: ["tools"] }),
    resume: () => null,
  },
  "agents as parallel nodes": {
    make: ({ model, checkpointer }) => {
      const worker = createAgent({ model, tools: [search] });
      return fanOut(3, (state) => worker.invoke(state), { checkpointer });
    },
    width: 3,
  },
};

const LIMITS = {
  max_turns: () => ({ stop: afterNTurns(6) }),
  cost_exceeds: () => ({ stop: costExceeds(0.1) }),
  budget: () => ({ stop: never(), budget: createBudget({ usd: 0.15 }) }),
};

const WAYS = {
  invoked: async (runnable, input, config) => {
    const result = await runnable.invoke(input, config);
    return { result, state: result };
  },
  streamed: async (runnable, input, config) => {
    const result = await runnable.stream(input, { ...config, streamMode: ["messages", "values"] });
    const values = (await Array.fromAsync(result)).filter(([mode, state]) => mode === "values" && !state.__interrupt__);
    return { result, state: values.at(-1)?.[1] };
  },
};

const rows = Object.keys(LIMITS).flatMap((limit) => Object.keys(WAYS).map((way) => [limit, way]));

describe.each(Object.entries(SHAPES))("%s", (_shape, { make, script, options, resume, width = 1, hasNoState }) => {
  test.each(rows)("stops on %s, %s", async (limit, way) => {
    const here = world(script);
    const { requests, outcomes, provider } = here;
    const { stop, budget } = LIMITS[limit]();

    async function send(input, limits = stop, money = budget) {
      const guarded = here.guard(limits, { ...options, budget: money });
      const before = outcomes.length;
      const { result, state } = await WAYS[way](guarded.wrap(make(here)), input, thread);
      const calls = requests.length;
      if (result) expect(await guarded.outcome(result)).toEqual(outcomes.at(-1));
      await settle();
      expect([outcomes.length, requests.length]).toEqual([before + 1, calls]);
      if (money) expect((await money.status()).reservedUsd).toBe(0);
      const outcome = outcomes.at(-1);
      return outcome.stopReason === "paused" ? send(resume(), limits, money) : { ...outcome, state };
    }

    const { stoppedBy, totals, state } = await send(ask());
    expect(stoppedBy).toBe(limit);
    expect(totals).toMatchObject({ costUsd: here.bill(), modelCalls: requests.length });
    if (limit === "max_turns") expect(totals.turn).toBe(options?.wrapUp ? 7 : 6);
    if (limit === "cost_exceeds") expect(requests.length).toBeLessThan(7 + width + Number(Boolean(options?.wrapUp)));
    if (budget) expect([(await budget.status()).spentUsd, billedUsd(provider) <= 0.15]).toEqual([here.bill(), true]);
    if (budget) expect(billedUsd(provider)).toBeGreaterThan(0.1);
    if (hasNoState) expect(state).toBeUndefined();
    else expect([unanswered(state), state.__interrupt__]).toEqual([[], undefined]);
    if (options?.wrapUp) expect(state.messages.at(-1).text).toMatch(/^Text/);
    expect(JSON.stringify(state?.messages.filter(({ type }) => type !== "tool")) ?? "").not.toMatch(/Error|Interrupt/);

    const next = await send(ask("More."), afterNTurns(2), createBudget({ usd: 9 }));
    expect([next.stoppedBy, next.totals.turn, provider.refusals]).toEqual(["max_turns", options?.wrapUp ? 3 : 2, []]);
  });
});

describe.each(["graph", "agent"])("a fork of the %s", (kind) => {
  test.each(rows)("has a run of its own, and stops on %s, %s", async (limit, way) => {
    const here = world();
    const { checkpointer, provider, requests } = here;
    const first = here.guard(afterNTurns(3)).wrap(here[kind]({ checkpointer }));
    await first.invoke(ask(), thread);
    const history = await Array.fromAsync(first.getStateHistory(thread));
    const { config } = history.find(({ values }) => values.messages.length === 3);
    const [paid, calls] = [billedUsd(provider), requests.length];

    const { stop, budget } = LIMITS[limit]();
    const guarded = here.guard(stop, { budget });
    const { result, state } = await WAYS[way](guarded.wrap(here[kind]({ checkpointer })), null, config);
    const { stoppedBy, totals } = await guarded.outcome(result);
    expect([stoppedBy, totals.costUsd + paid, totals.turn]).toEqual([limit, here.bill(), requests.length - calls]);
    expect(requests[calls].history).toHaveLength(3);
    expect([unanswered(state), here.outcomes.length]).toEqual([[], 2]);
    if (budget) expect(await budget.status()).toMatchObject({ spentUsd: totals.costUsd, reservedUsd: 0 });
    await first.invoke(ask("More."), thread);
    expect(provider.refusals).toEqual([]);
  });
});
