import { createOpenAI } from "@ai-sdk/openai";
import { aiModel, aiTools } from "@loopstop/testing/ai-sdk";
import { billedUsd, RATES } from "@loopstop/testing/clients";
import { agentGraph, chatModel, toChatTools } from "@loopstop/testing/langchain";
import { survivors } from "@loopstop/testing/memory";
import { scriptedProvider, searchesForever } from "@loopstop/testing/provider";
import { embed, embedMany, generateObject, generateText, stepCountIs, streamObject, streamText } from "ai";
import {
  afterNModelCalls,
  afterNToolCalls,
  afterNTurns,
  costExceeds,
  createBudget,
  memoryStore,
  never,
  outside,
  timeExceeds,
  tokensExceed,
} from "loopstop";
import { guard } from "loopstop/ai-sdk";
import { guard as guardGraph } from "loopstop/langgraph";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import {
  answers,
  approving,
  delegates,
  entries,
  failOnPrint,
  forTurns,
  goOnFrom,
  nextTask,
  onAi6,
  prices,
  read,
  SEE_TOOLS,
  searches,
  team,
  toolOf,
  user,
} from "./entries.ts";

const printed = failOnPrint();
const once = forTurns(1, delegates);
const times = (length, work) => Promise.allSettled(Array.from({ length }, work));
/** The least that makes an entry see a call in its tool. */
const visible = (settings) => (onAi6 ? guard(never()).wrap(settings) : settings);
const REFUSE = onAi6 ? /wrapped|callModel/ : /wrapped|callModel|spread/;

describe.each(entries(REFUSE))("a child of %s", (_entry, run) => {
  describe.each(entries(/wrapped (generate|stream)Text|callModel|spread/))("in %s", (_child, runChild) => {
    async function family(stop, options, childStop, childOptions, lead = once) {
      const { agent, ...all } = team({ lead, sub: searches });
      let child: typeof parent;
      const delegate = toolOf(async () => {
        child = await runChild(agent("sub"), childStop, childOptions);
        return child.text;
      });
      const parent = await run(agent("lead", { delegate }), stop, options);
      await Promise.all([parent, child].map(({ messages }) => goOnFrom(messages)));
      return { ...all, parent, child };
    }

    test("ends alone on its own limit, and its turns and tools are not its parent's", async () => {
      const stop = [afterNTurns(3), afterNToolCalls(2)];
      const { parent, child, billed } = await family(stop, {}, afterNTurns(4), { wrapUp: true });
      expect(child).toMatchObject({
        text: "My best answer.",
        outcome: { stoppedBy: "max_turns", totals: { turn: 5 } },
      });
      expect(parent.outcome).toMatchObject({ stopReason: "model_finished", totals: { ...billed(), turn: 2 } });
    });

    test.each([
      ["max_model_calls", afterNModelCalls(3)],
      ["tokens_exceed", tokensExceed(500)],
    ])("ends on its parent's %s, and only the parent gives a last answer", async (stoppedBy, stop) => {
      const { parent, child, billed, callsOf } = await family(stop, { wrapUp: true }, never(), { wrapUp: true });
      expect(child).toMatchObject({ text: "", outcome: { stoppedBy, totals: { modelCalls: 2 } } });
      expect(parent).toMatchObject({ text: "My best answer.", outcome: { stoppedBy, totals: billed() } });
      expect([callsOf("lead"), callsOf("sub")]).toEqual([2, 2]);
    });

    test.each([
      ["its own prices, if it has any", { "gpt-4o": { input: 0, output: 0 } }, 0],
      ["its parent's otherwise", undefined, 1],
    ])("counts at %s", async (_case, own, share) => {
      const { parent, child, provider } = await family(never(), {}, afterNTurns(2), { prices: own });
      const { inputTokens, outputTokens, costUsd } = child.outcome.totals;
      const childUsd = (inputTokens * RATES.input + outputTokens * RATES.output) / 1e6;
      expect(costUsd).toBeCloseTo(share * childUsd, 9);
      expect(parent.outcome.totals.costUsd).toBeCloseTo(billedUsd(provider) - childUsd + costUsd, 9);
    });

    test.each(["team", "other"])("pays once on each ledger, when its budget's key is %s", async (key) => {
      const store = memoryStore();
      const [budget, own] = ["team", key].map((key) => createBudget({ usd: 1, key, store }));
      const { parent, child } = await family(never(), { budget }, afterNTurns(2), { budget: own });
      const payer = key === "team" ? parent : child;
      expect([await budget.status(), await own.status()]).toMatchObject(
        [parent, payer].map(({ outcome }) => ({ spentUsd: expect.closeTo(outcome.totals.costUsd, 9), reservedUsd: 0 })),
      );
    });
  });
});

describe.each(entries(SEE_TOOLS))("in a tool of %s", (entry, run) => {
  /** `work` is the tool of the second turn, since `stopWhen` can refuse nothing in the first. */
  async function second(work, stop = never(), options?, sub = answers) {
    const { agent, ...all } = team({ lead: forTurns(2, delegates), sub });
    const delegate = toolOf(
      async ({ turn }, { messages }) => (turn === 2 && (await work(agent("sub"), messages))) || "",
    );
    const ended = await run(agent("lead", { delegate }), stop, options);
    return { ...all, ...ended };
  }

  test("work that is outside is neither counted nor refused", async () => {
    const work = (sub) => outside(() => times(3, () => generateText(visible(sub))));
    const { outcome, callsOf } = await second(work, afterNModelCalls(2));
    expect([outcome.totals.modelCalls, callsOf("sub")]).toEqual([2, 3]);
  });

  test.each(Object.entries({ generateText, streamText }))(
    "a %s that is not awaited is counted before the outcome",
    async (_name, call) => {
      const slowly = () => ({ text: "Done.", fault: new Promise((resolve) => setTimeout(resolve, 20)) });
      const { outcome, billed } = await second((sub) => void read(call(visible(sub))), never(), {}, slowly);
      expect(outcome.totals).toMatchObject({ ...billed(), modelCalls: 4 });
    },
  );

  test.each([
    [generateText, 1],
    [generateText, 3],
    [streamText, 1],
    [streamText, 3],
  ])("call %# that the first turn does not await is counted before the outcome", async (call, turns) => {
    const slowly = () => ({ text: "Done.", fault: new Promise((resolve) => setTimeout(resolve, 20)) });
    const { agent, billed } = team({ lead: forTurns(turns, delegates), sub: slowly });
    const delegate = toolOf(async ({ turn }) => (turn === 1 && void read(call(visible(agent("sub"))))) || "");
    const { outcome } = await run(agent("lead", { delegate }), never());
    expect(outcome.totals).toMatchObject({ ...billed(), modelCalls: turns + 2 });
  });

  test("a call that the last turn does not await is counted or refused, and never follows the outcome", async () => {
    const { outcome, billed } = await second((sub) => void times(1, () => generateText(visible(sub))), afterNTurns(2));
    await nextTask();
    expect(outcome.totals).toMatchObject(billed());
  });

  test("a call that starts after the tool has returned belongs to no run", async () => {
    const gate = Promise.withResolvers();
    const later = [];
    const work = (sub) => later.push(gate.promise.then(() => generateText(visible(sub))));
    const { outcome } = await second(work, afterNModelCalls(2));
    gate.resolve();
    expect([(await later[0]).text, outcome.totals.modelCalls]).toEqual(["Done.", 2]);
  });

  test("a sub-agent that is given its parent's messages takes none of its turns", async () => {
    const work = (sub, messages) => generateText(visible({ ...sub, messages })).then(() => "");
    const { outcome, billed } = await second(work);
    expect(outcome.totals).toMatchObject({ ...billed(), turn: 3 });
  });

  test.each(Object.entries({ generateText, streamText }))(
    "40 parallel calls of %s do not pass a limit of 6",
    async (_name, call) => {
      const work = (sub) => times(40, () => read(call(visible(sub)))).then(() => "");
      const { outcome, billed, messages } = await second(work, afterNModelCalls(6));
      expect(outcome).toMatchObject({ stoppedBy: "max_model_calls", totals: { ...billed(), modelCalls: 6 } });
      await goOnFrom(messages);
    },
  );

  test("no call starts once the time is up", async () => {
    const work = async (sub) => {
      await generateText(visible(sub));
      vi.spyOn(performance, "now").mockReturnValue(performance.now() + 60_000);
      await generateText(visible(sub));
    };
    const { outcome, billed } = await second(work, timeExceeds(60_000));
    expect(outcome).toMatchObject({ stoppedBy: "time_exceeds", totals: { ...billed(), modelCalls: 3 } });
  });

  test("a call that the provider refuses adds nothing", async () => {
    const work = (sub) => generateText(visible({ ...sub, maxRetries: 1 }));
    const { outcome, billed, callsOf } = await second(work, never(), {}, () => ({ status: 429 }));
    expect([outcome.totals, callsOf("sub")]).toMatchObject([{ ...billed(), modelCalls: 3 }, 2]);
  });

  describe.skipIf(onAi6)("an unguarded", () => {
    const endless = (sub) => generateText({ ...sub, stopWhen: () => false }).then(() => "");

    test.runIf(/generateText/.test(entry)).each([
      ["stops the root after 100 asks", afterNTurns(9), {}, "backstop", 100],
      ["or after as many as `backstop` says", afterNTurns(9), { backstop: 7 }, "backstop", 7],
      ["goes on while a limit bounds it", afterNModelCalls(112), {}, "max_model_calls", 110],
      ["and under `backstop: false`", afterNTurns(2), { backstop: false }, "max_turns", 111],
    ])("agent without an end %s", async (_case, stop, options, stoppedBy, calls) => {
      const { outcome, billed, callsOf } = await second(endless, stop, options, forTurns(110, searches));
      expect([outcome, callsOf("sub")]).toMatchObject([{ stoppedBy, totals: billed() }, calls]);
    });

    test("batch of completions never meets the backstop", async () => {
      const work = (sub) => times(12, () => generateText(sub)).then(() => "");
      const { outcome, billed } = await second(work, never(), { backstop: 5 });
      expect(outcome).toMatchObject({ stopReason: "model_finished", totals: { ...billed(), modelCalls: 15 } });
    });

    test.each(Object.entries({ generateObject, streamObject }))("%s is counted", async (_name, call) => {
      const work = async ({ model, messages }) => {
        const result = await call({ model, messages, schema: z.object({}) });
        await Array.fromAsync(result.textStream ?? []);
      };
      const { outcome, billed } = await second(work, never(), {}, () => ({ text: "{}" }));
      expect(outcome.totals).toMatchObject({ ...billed(), modelCalls: 4 });
    });

    const object = (call, { model, messages }, more?) =>
      Promise.resolve(call({ model, messages, schema: z.object({}), onError() {}, ...more })).then(async (result) => {
        await Array.fromAsync(result.textStream ?? []);
        await result.object;
      });
    const empty = () => ({ text: "{}" });

    test.each(Object.entries({ generateObject, streamObject }))("%s is refused after a limit", async (_name, call) => {
      const work = async (sub) => {
        for (let made = 0; made < 20; made++) await object(call, sub);
      };
      const { outcome, billed, messages } = await second(work, afterNModelCalls(5), {}, empty);
      expect(outcome).toMatchObject({ stoppedBy: "max_model_calls", totals: { ...billed(), modelCalls: 5 } });
      await goOnFrom(messages);
    });

    test("generateObject, 40 times in parallel, does not pass a limit of 6", async () => {
      const work = (sub) => times(40, () => object(generateObject, sub)).then(() => "");
      const { outcome, billed } = await second(work, afterNModelCalls(6), {}, empty);
      expect(outcome).toMatchObject({ stoppedBy: "max_model_calls", totals: { ...billed(), modelCalls: 6 } });
    });

    test.skipIf(entry.startsWith("stopWhen"))(
      "generateObject, 40 times in parallel, stays within a budget",
      async () => {
        const budget = createBudget({ usd: 0.05 });
        const work = (sub) => times(40, () => object(generateObject, sub, { maxOutputTokens: 1000 })).then(() => "");
        const { outcome, provider } = await second(work, never(), { budget }, () => ({
          ...empty(),
          usage: { input: 20, output: 1000 },
        }));
        expect(outcome.stoppedBy).toBe("budget");
        expect(billedUsd(provider)).toSatisfy((usd) => usd > 0.03 && usd <= 0.05);
        expect(await budget.status()).toMatchObject({
          reservedUsd: 0,
          spentUsd: expect.closeTo(billedUsd(provider), 9),
        });
      },
    );

    test.each([
      ["is dropped is charged", { fault: "dropped" }, 4],
      ["the provider refuses adds nothing", { status: 400 }, 3],
    ])("generateObject that %s", async (_case, reply, modelCalls) => {
      const work = (sub) => object(generateObject, sub, { maxRetries: 0 });
      const { outcome } = await second(work, never(), {}, () => reply);
      expect(outcome).toMatchObject({ stopReason: "model_finished", totals: { modelCalls } });
    });

    const embedder = (id) => {
      const fetch = async (_url, { body }) => {
        const data = JSON.parse(body).input.map(() => ({ embedding: [1] }));
        return Response.json({ data, usage: { prompt_tokens: 50_000 * data.length } });
      };
      return createOpenAI({ apiKey: "test", fetch }).embedding(id);
    };

    test("embedding is charged, and is no model call", async () => {
      const model = embedder("text-embedding-3-small");
      const work = () => Promise.all([embed({ model, value: "a" }), embedMany({ model, values: ["b", "c"] })]);
      const budget = entry.startsWith("stopWhen") ? undefined : createBudget({ usd: 1 });
      const { outcome, provider } = await second(() => work().then(() => ""), never(), budget && { budget });
      const costUsd = expect.closeTo(billedUsd(provider) + 0.003, 9);
      expect(outcome.totals).toMatchObject({ costUsd, modelCalls: 3 });
      if (budget) expect(await budget.status()).toMatchObject({ spentUsd: costUsd });
    });

    test("embedding in the first step has the run's own price", async () => {
      const { agent, provider } = team({ lead: once });
      const delegate = toolOf(() => embed({ model: embedder("mine"), value: "a" }).then(() => ""));
      const own = { prices: { ...prices, mine: { input: 1, output: 0 } } };
      const { outcome } = await run(agent("lead", { delegate }), never(), own);
      expect(outcome.totals.costUsd).toBeCloseTo(billedUsd(provider) + 0.05, 9);
    });

    test("embedding without a price warns once, and is left out", async () => {
      const model = embedder(`home-made for ${entry}`);
      const { outcome, billed } = await second(() => times(2, () => embed({ model, value: "a" })).then(() => ""));
      expect(outcome.totals).toMatchObject(billed());
      expect(printed()).toEqual([expect.stringMatching(/embedding is not counted.*home-made.*`prices`/)]);
    });
  });
});

test.runIf(onAi6).each(entries())("on ai 6, %s leaves out what it cannot see", async (entry, run) => {
  const { agent } = team({ lead: once, sub: answers });
  const delegate = toolOf(async () => {
    await Promise.all([agent("sub"), visible(agent("sub"))].map(generateText));
  });
  const { outcome } = await run(agent("lead", { delegate }), never());
  expect(outcome.totals.modelCalls).toBe(SEE_TOOLS.test(entry) ? 3 : 2);
});

describe.each(entries(REFUSE))("%s", (_entry, run) => {
  test.each([
    ["guarded", (settings) => guard(afterNTurns(5)).wrap(settings)],
    ...(onAi6 ? [] : [["unguarded", (settings) => ({ ...settings, stopWhen: stepCountIs(5) })]]),
  ])("stops an agent that only delegates to itself, %s, at a depth of 10", async (_case, how) => {
    const { agent, billed } = team({ lead: delegates });
    const tools = { delegate: toolOf(async () => (await generateText(how(agent("lead", tools)))).text) };
    const { outcome, messages } = await run(agent("lead", tools), afterNTurns(5));
    expect(outcome).toMatchObject({ stoppedBy: "backstop", totals: { ...billed(), modelCalls: 11 } });
    await goOnFrom(messages);
  });

  test("gives its outcome under fake timers", async () => {
    const lead = { ...team({}).agent("lead"), model: aiModel(scriptedProvider(searchesForever)) };
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    expect((await run(lead, afterNTurns(2))).outcome.stoppedBy).toBe("max_turns");
  });

  test("keeps nothing of a tree that has ended", async () => {
    const held = [];
    const onTurn = (state) => held.push(new WeakRef(state));
    const { agent } = team({ lead: once, sub: forTurns(1, searches) });
    const child = guard(never(), { onTurn });
    const { signal: abortSignal } = new AbortController();
    const delegate = toolOf(async (_input, { messages }) => {
      held.push(new WeakRef(messages));
      await Promise.all([child.wrap, visible].map((how) => streamText(how(agent("sub"))).text));
    });
    const options = { onTurn, wrapUp: true, budget: createBudget({ usd: 1 }) };
    await times(5, async () => {
      // The user's own callbacks may lead back to the steps.
      const seen = [];
      const lead = { ...agent("lead", { delegate }), abortSignal, prepareStep: (step) => void seen.push(step) };
      await run(lead, never(), { ...options, onStop: () => seen });
    });
    vi.clearAllMocks();
    expect([held.length, await survivors(held), child, abortSignal]).toMatchObject([25, 0, {}, {}]);
  });
});

test.skipIf(onAi6)(
  "an unguarded stream that loses its reader after a tool does not keep its tree for ever",
  async () => {
    const [[, run]] = entries(/callModel/);
    const { agent } = team({ lead: once, sub: () => ({ calls: Array(20).fill(["search", { query: "a" }]) }) });
    const delegate = toolOf(async () => {
      for await (const { type } of streamText(agent("sub")).fullStream) if (type === "tool-result") break;
    });
    const held = [];
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    await run(agent("lead", { delegate }), never(), { onTurn: (state) => held.push(new WeakRef(state)) });
    await vi.runAllTimersAsync();
    vi.useRealTimers();
    expect(await survivors(held)).toBe(0);
  },
);

describe.each(entries(/wrapped|callModel|spread/))(
  "a request to %s that answers a pause without totals",
  (_entry, run) => {
    const withResult = (messages) => {
      const { toolCallId, toolName } = messages.at(-1).content[0];
      const output = { type: "text", value: "Yes." };
      return [...messages, { role: "tool", content: [{ type: "tool-result", toolCallId, toolName, output }] }];
    };

    describe.each([
      ["an approval", toolOf(async () => "Sent.", { needsApproval: true }), approving],
      ["a tool without execute", toolOf(undefined), withResult],
    ])("for %s", (_case, delegate, answer) => {
      test.each([
        ["max_turns", afterNTurns(4)],
        ["max_tool_calls", afterNToolCalls(4)],
      ])("counts since the last user message, up to %s", async (stoppedBy, stop) => {
        const { agent, callsOf } = team({ lead: delegates });
        const earlier = [user("Hello."), { role: "assistant", content: "Hello." }];
        let ended = await run({ ...agent("lead", { delegate }), messages: [...earlier, user("lead")] }, stop);
        while (ended.outcome.stopReason === "paused" && callsOf("lead") < 9) {
          ended = await run({ ...agent("lead", { delegate }), messages: answer(ended.messages) }, stop);
        }
        expect([ended.outcome, callsOf("lead")]).toMatchObject([{ stoppedBy, totals: { turn: 4 } }, 4]);
      });

      test("warns that a cost limit counts from zero", async () => {
        const lead = team({ lead: once }).agent("lead", { delegate });
        const { messages } = await run(lead, costExceeds(1));
        await run({ ...lead, messages: answer(messages) }, costExceeds(1));
        expect(printed()).toEqual([expect.stringMatching(/count from zero.*`resume`/)]);
      });
    });

    test("is not one that ends on the result of a tool that ran", async () => {
      const lead = team({ lead: searches }).agent("lead", aiTools);
      const { messages } = await run(lead, afterNTurns(2));
      expect((await run({ ...lead, messages }, afterNTurns(2))).outcome.totals.modelCalls).toBe(2);
    });
  },
);

describe.each(entries(/wrapped (generate|stream)Text|callModel/))("%s and LangGraph", (_entry, run) => {
  const graphOf = (provider, tools?) => agentGraph(chatModel(provider, { maxTokens: 50 }), { tools });

  test.each([
    ["max_model_calls", afterNModelCalls(4), 1],
    ["budget", never(), 0.005],
  ])("a graph in a tool ends on %s above it", async (stoppedBy, stop, usd) => {
    const { provider, agent, billed } = team({ lead: delegates, sub: searches });
    const [budget, onOutcome] = [createBudget({ usd }), vi.fn()];
    const graph = guardGraph(never(), { onOutcome }).wrap(graphOf(provider));
    const delegate = toolOf(() => graph.invoke({ messages: [user("sub")] }).then(() => ""));
    const { outcome } = await run(agent("lead", { delegate }), stop, { budget });
    expect(outcome).toMatchObject({ stoppedBy, totals: { ...billed(), turn: 1 } });
    expect(onOutcome.mock.calls).toMatchObject([[{ stoppedBy, totals: { turn: provider.requests.length - 1 } }]]);
    expect(await budget.status()).toMatchObject({ spentUsd: billed().costUsd, reservedUsd: 0 });
  });

  test.each([
    ["guarded", (sub) => run(sub, never())],
    ...(onAi6 ? [] : [["unguarded", (sub) => generateText({ ...sub, stopWhen: () => false })]]),
  ])("an agent in a graph's tool, %s, ends on the graph's limit", async (_case, runSub) => {
    const { provider, agent, billed } = team({ lead: delegates, sub: searches });
    const budget = createBudget({ usd: 1 });
    const delegate = { name: "delegate", schema: z.object({}), run: async () => (await runSub(agent("sub"))).text };
    const guarded = guardGraph(afterNModelCalls(4), { prices, budget });
    const result = await guarded.wrap(graphOf(provider, toChatTools([delegate]))).invoke({ messages: [user("lead")] });
    await nextTask();
    const totals = { ...billed(), modelCalls: 4, turn: 1 };
    expect(await guarded.outcome(result)).toMatchObject({ stoppedBy: "max_model_calls", totals });
    expect(await budget.status()).toMatchObject({ spentUsd: billed().costUsd, reservedUsd: 0 });
  });
});
