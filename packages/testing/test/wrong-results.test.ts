import { Command, MemorySaver } from "@langchain/langgraph";
import { generateText, streamText, tool } from "ai";
import { createAgent, createMiddleware, humanInTheLoopMiddleware } from "langchain";
import {
  afterNFailedTurns,
  afterNToolCalls,
  afterNTurns,
  costExceeds,
  createBudget,
  createRun,
  LoopstopError,
  lastToolWas,
  never,
} from "loopstop";
import { callModel, guard } from "loopstop/ai-sdk";
import { StopCallbackHandler } from "loopstop/langchain";
import { stopMiddleware } from "loopstop/langchain/middleware";
import { stopRouter } from "loopstop/langgraph";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { aiModel, aiTools } from "../src/ai-sdk.ts";
import { billedUsd, CLIENTS, SAME_PRICES } from "../src/clients.ts";
import { agentGraph, chatModel, chatTools } from "../src/langchain.ts";
import { inOrder, scriptedProvider, searchesForever } from "../src/provider.ts";
import { withSearch } from "../src/tools.ts";
import { drivers, onAi6 } from "./drivers.ts";
import v1 from "./fixtures/stored-v1.json" with { type: "json" };
import { captureConsole } from "./printed.ts";

captureConsole();

const search = { calls: [["search", { query: "a" }]] };
const done = { text: "Done." };

/** The message of our error, which LangChain may have wrapped in its own. */
function refusalIn(error): string {
  if (LoopstopError.isInstance(error)) return error.message;
  return error?.cause ? refusalIn(error.cause) : expect.unreachable(`a LoopstopError, but got ${error}`);
}
const failureOf = (work) =>
  Promise.try(work).then(
    () => undefined,
    (error) => error,
  );

describe.each([
  ["generateText", generateText],
  ["streamText", streamText],
])("in %s, a guard that has lost its prepareStep", (_name, call) => {
  async function run(script, options, spread) {
    const [provider, guarded] = [scriptedProvider(script), guard(afterNTurns(5), options)];
    const settings = { model: aiModel(provider), tools: aiTools, prompt: "Go.", maxOutputTokens: 1000 };
    const error = await failureOf(async () => {
      const result = await call({ ...settings, ...spread(guarded) });
      for await (const part of result.fullStream ?? []) if (part.type === "error") throw part.error;
      await guarded.outcome(result);
    });
    return { error, calls: provider.requests.length };
  }

  describe.each([
    ["to another", (guarded) => ({ ...guarded, prepareStep: () => ({}) })],
    ["since only its stopWhen was passed", ({ stopWhen }) => ({ stopWhen })],
  ])("%s", (_how, spread) => {
    test.each([
      ["a budget", "by the end of the first step", searchesForever],
      ["a budget", "from outcome after a single reply", inOrder(done)],
      ["wrapUp", "by the end of the first step", searchesForever],
      ["wrapUp", "from outcome after a single reply", inOrder(done)],
    ])("throws with %s, %s", async (option, _when, script) => {
      const options = option === "wrapUp" ? { wrapUp: true } : { budget: createBudget({ usd: 1 }) };
      const { error, calls } = await run(script, options, spread);
      expect([refusalIn(error), calls]).toEqual([expect.stringContaining("prepareStep"), 1]);
    });

    test("still stops the run with neither", async () => {
      expect(await run(searchesForever, {}, spread)).toEqual({ error: undefined, calls: 5 });
    });
  });

  test("works when the other calls it", async () => {
    const spread = (guarded) => ({ ...guarded, prepareStep: (step) => guarded.prepareStep(step) });
    expect(await run(searchesForever, { wrapUp: true }, spread)).toEqual({ error: undefined, calls: 6 });
  });
});

test.each([
  ["guard", (budget) => guard(never(), { budget })],
  ["StopCallbackHandler", (budget) => new StopCallbackHandler(never(), { budget })],
  ["stopMiddleware", (budget) => stopMiddleware(never(), { budget })],
  [
    "callModel",
    (budget) =>
      callModel({ model: aiModel(scriptedProvider(inOrder(done))), prompt: "Go.", maxOutputTokens: 100, budget }),
  ],
])("%s refuses a hand-written budget when it is made", async (_entry, make) => {
  const real = createBudget({ usd: 1 });
  const error = await failureOf(() => make({ status: () => real.status(), reserve: (usd) => real.reserve(usd) }));
  expect(refusalIn(error)).toMatch(/budget.*createBudget/);
  expect(await failureOf(() => make({ ...real }))).toBeUndefined();
});

describe.each(drivers(/in generateText|callModel|after the tools$|(handler|middleware|graph|agent)$/))(
  "%s",
  (driver, drive) => {
    // Only output has a price, and only the first reply has any. Turn 150 ends a run that the backstop misses.
    const paidOnce = (request) =>
      request.n === 150
        ? done
        : { ...searchesForever(request), usage: { input: 10, output: request.n === 1 ? 100 : 0 } };
    const setup = { prices: { "gpt-4o": { input: 0, output: 100 } }, maxTokens: 1000 };

    test.each([
      ["a cost limit", costExceeds(2), () => ({})],
      ...(/stopWhen|router/.test(driver) ? [] : [["a budget", never(), () => ({ budget: createBudget({ usd: 2 }) })]]),
    ])("ends as backstop after 100 turns that bring %s no nearer", async (_case, stop, options) => {
      const { outcome } = await drive(scriptedProvider(paidOnce), stop, { ...setup, ...options() });
      expect(outcome).toMatchObject({ stoppedBy: "backstop", totals: { turn: 101, costUsd: 0.01 } });
    });
  },
);

describe.each(drivers(/stopWhen|guard|callModel/))("in %s, an MCP result", (_driver, drive) => {
  test.each([
    ["with isError does not meet lastToolWas, and is a failed call", true, "max_failed_turns", 2],
    ["without it is a success", false, "last_tool_was", 1],
  ])("%s", async (_case, isError, stoppedBy, turn) => {
    const tools = withSearch(async () => ({ content: [{ type: "text", text: "No such page" }], isError }));
    const stop = [lastToolWas("search"), afterNFailedTurns(2), afterNTurns(5)];
    const { outcome } = await drive(scriptedProvider(searchesForever), stop, { tools });
    expect(outcome).toMatchObject({ triggered: [stoppedBy], totals: { turn } });
  });
});

describe.each(drivers())("in %s, Claude's pause_turn", (_driver, drive) => {
  test("is a pause, and no answer", async () => {
    const provider = scriptedProvider(inOrder(search, { text: "Still searching.", paused: true }));
    const { outcome } = await drive(provider, afterNTurns(9), { client: CLIENTS.Anthropic, prices: SAME_PRICES });
    expect(outcome).toMatchObject({ stopReason: "paused", triggered: [], totals: { turn: 2 } });
  });
});

describe.each(["guard", "callModel"])("under %s, a turn whose approved call fails", (entry) => {
  const send = tool({
    inputSchema: z.object({}),
    needsApproval: true,
    execute: () => Promise.reject(new Error("Down")),
  });

  async function ask(settings, messages, resume?) {
    const stop = afterNFailedTurns(1);
    if (entry === "callModel") return callModel({ ...settings, messages, stopConditions: stop, resume });
    const guarded = guard(stop, { resume });
    const result = await generateText({ ...settings, messages, ...guarded });
    return { ...(await guarded.outcome(result)), messages: [...messages, ...result.response.messages] };
  }

  test.each([
    ["is no failed turn beside a call that worked", search.calls, undefined],
    ["is one beside a call that failed", [["broken"]], "max_failed_turns"],
  ])("%s", async (_case, beside, stoppedBy) => {
    const provider = scriptedProvider(inOrder({ calls: [...beside, ["send"]] }, done));
    const settings = { model: aiModel(provider), tools: { ...aiTools, send } };
    const { stopReason, messages, totals } = await ask(settings, [{ role: "user", content: "Go." }]);
    expect(stopReason).toBe("paused");
    const { approvalId } = messages[1].content.find(({ type }) => type === "tool-approval-request");
    const approval = { role: "tool", content: [{ type: "tool-approval-response", approvalId, approved: true }] };
    const resumed = await ask(settings, [...messages, approval], JSON.parse(JSON.stringify(totals)));
    expect(resumed.stoppedBy).toBe(stoppedBy);
  });
});

describe.each([
  [{ calls: -1000 }],
  [{ calls: "many" }],
  [{ calls: null }],
  [{ "calls:search": -1 }],
  [{ failedTurns: -1 }],
  [{ callsByTool: { search: -5 } }],
  [{ reminders: "none" }],
])("totals with the memory %j are refused", (memory) => {
  const stop = [afterNToolCalls(3), afterNToolCalls(3, { tool: "search" }), afterNFailedTurns(3), afterNTurns(5)];
  const resume = { ...v1.totals, memory };

  test("by createRun", async () => {
    expect(refusalIn(await failureOf(() => createRun(stop, { resume })))).toMatch(/resume\.memory/);
  });

  test.each(drivers(/in generateText|callModel|handler$/))("by %s, before any call", async (_driver, drive) => {
    const provider = scriptedProvider(searchesForever);
    const { error } = await drive.attempt(provider, stop, { resume });
    expect([refusalIn(error), provider.requests]).toEqual([expect.stringMatching(/resume\.memory/), []]);
  });
});

describe.skipIf(onAi6)("LangChain", () => {
  describe.each(drivers(/middleware/))("%s counts both calls when later middleware asks twice", (_driver, drive) => {
    const twice = createMiddleware({
      name: "twice",
      async wrapModelCall(request, handler) {
        await handler(request);
        return handler(request);
      },
    });

    test.each([
      ["with nothing attached", () => ({})],
      ["with a callback", () => ({ watched: true })],
      ["with a budget", () => ({ budget: createBudget({ usd: 1 }) })],
    ])("%s", async (_case, options) => {
      const provider = scriptedProvider(searchesForever);
      const setup = { prices: SAME_PRICES, maxTokens: 1000, middleware: (ours) => [...ours, twice], ...options() };
      const { outcome } = await drive(provider, afterNTurns(2), setup);
      expect(outcome.totals.costUsd).toBe(billedUsd(provider));
      expect(outcome.totals).toMatchObject({ turn: 2, modelCalls: 4, tokensUsed: 4400 });
    });
  });

  const stop = afterNToolCalls(3);
  const config = { configurable: { thread_id: "damaged" } };
  const RESUMES = {
    router(model, checkpointer) {
      const router = stopRouter(stop, { continueTo: "agent" });
      return router.outcome(agentGraph(model, { afterTools: router, checkpointer }).invoke(null, config));
    },
    middleware(model, checkpointer) {
      const middleware = [stopMiddleware(stop), humanInTheLoopMiddleware({ interruptOn: { search: true } })];
      const agent = createAgent({ model, tools: chatTools, middleware, checkpointer });
      return middleware[0].outcome(agent.invoke(new Command({ resume: { decisions: [{ type: "approve" }] } }), config));
    },
  };

  describe.each(Object.entries(RESUMES))("the %s names a damaged stamp in a checkpoint", (entry, resume) => {
    test.each([
      ["that is text", () => "damaged"],
      ["that is a number", () => 7],
      ["whose totals are null", (stamp) => ({ ...stamp, totals: null })],
      ["whose totals lack a sum", (stamp) => ({ ...stamp, totals: { ...stamp.totals, costUsd: undefined } })],
      ["with a negative count", (stamp) => ({ ...stamp, totals: { ...stamp.totals, memory: { calls: -1000 } } })],
      ["whose step is text", (stamp) => ({ ...stamp, step: "four" })],
      ["whose end is no outcome", (stamp) => ({ ...stamp, end: 7 })],
      ...(entry === "middleware"
        ? [["whose open turn has no usage", (stamp) => ({ ...stamp, open: { id: "r6", usage: null } })]]
        : []),
    ])("%s", async (_case, damage) => {
      const saver = new MemorySaver();
      const json = JSON.stringify(v1[entry], (_key, value) => (value?.run && value.totals ? damage(value) : value));
      const { checkpoint, metadata } = await saver.serde.loadsTyped("json", json);
      await saver.put(config, checkpoint, metadata);
      const provider = scriptedProvider(searchesForever);
      const error = await failureOf(() => resume(chatModel(provider), saver));
      expect([refusalIn(error), provider.requests]).toEqual([expect.stringMatching(/stamp|[._]loopstop/), []]);
    });
  });
});
