import { aiModel } from "@loopstop/testing/ai-sdk";
import { inOrder, searchesForever } from "@loopstop/testing/provider";
import { ModerationProcessor, ProcessorStepSchema } from "@mastra/core/processors";
import { createStep, createWorkflow } from "@mastra/core/workflows";
import { afterNModelCalls, afterNTurns, costExceeds, createBudget, deadline, never } from "loopstop";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { calls, METHODS, memoryOf, register, says, thread, toolOf, wholeOf, world } from "./world.ts";

const CLEAN = says(JSON.stringify({ category_scores: [], reason: null }));
const WITHHELD = { reason: expect.stringMatching(/^loopstop withheld/) };
/** No call with these instructions fits the budget of `small`. */
const LONG = "7 ".repeat(100_000);
const small = () => ({ budget: createBudget({ usd: 0.1 }), wrapUp: true });
const settings = { ...thread, modelSettings: { maxOutputTokens: 200 } };
const moderation = (model, more?) => new ModerationProcessor({ model, ...more });
const stored = async (memory) => JSON.stringify((await memory.recall({ threadId: "thread" })).messages);

beforeEach(() => void vi.spyOn(console, "warn").mockImplementation(() => {}));
afterEach(() => void vi.restoreAllMocks());

/** Each gives a guardrail whose call gets no answer, with the conditions and the options that cause it. */
const CAUSES = [
  ["budget", (here) => [moderation(here.model(CLEAN), { instructions: LONG }), never(), small()]],
  [
    "unmeasurable",
    (here) => {
      const model = Object.assign(aiModel(here.provider(CLEAN)), { modelId: "my-guard" });
      return [moderation(model), never(), small()];
    },
  ],
  ["deadline", (here) => [moderation(here.model(inOrder({ fault: "hang" }))), deadline(700), { wrapUp: true }]],
];

/** A processor that asks a wrapped agent, which only the context of its call leads to. */
class Private {
  id = "private";
  #judge;
  constructor(judge) {
    this.#judge = judge;
  }
  async processOutputResult({ messages, abort }) {
    return (await this.#judge.generate("Check.")).text === "BLOCK" ? abort("Blocked.") : messages;
  }
}

describe.each(METHODS)("under %s", (method) => {
  test.each(CAUSES)("a reply whose check fails for %s is withheld, and not saved", async (stoppedBy, make) => {
    const [here, memory] = [world(), memoryOf()];
    const [check, stop, options] = make(here);
    const guarded = here.guard(stop, options);
    const agent = guarded.wrap(here.agent(says("Secret."), { memory, outputProcessors: [check] }));
    const result = await agent[method]("Go.", settings);
    const chunks = await Array.fromAsync(result.fullStream ?? []);
    expect(await wholeOf(result)).toMatchObject({ text: "", tripwire: WITHHELD });
    expect((await guarded.outcome(result)).stoppedBy).toBe(stoppedBy);
    expect(JSON.stringify(chunks) + (await stored(memory))).not.toContain("Secret");
  });

  test.each(CAUSES)("a prompt whose check fails for %s reaches no model", async (stoppedBy, make) => {
    const here = world();
    const [[check, stop, options], provider] = [make(here), here.provider(says("Hi."))];
    const agent = here.agent(undefined, { model: aiModel(provider), inputProcessors: [check] });
    const { outcome, tripwire } = await here.run(method, agent, stop, options, settings);
    expect([outcome.stoppedBy, tripwire, provider.requests]).toMatchObject([stoppedBy, WITHHELD, []]);
  });

  test("no last answer follows a limit that skips the second check of a prompt", async () => {
    const here = world();
    const inputProcessors = ["a", "b"].map((id) => Object.assign(moderation(here.model(CLEAN)), { id }));
    const agent = here.agent(says("Hi."), { inputProcessors });
    const { outcome, tripwire } = await here.run(method, agent, afterNModelCalls(1), { wrapUp: true });
    expect([outcome.stoppedBy, tripwire]).toMatchObject(["max_model_calls", WITHHELD]);
    here.expectBill(outcome, 1);
  });

  test("no tool of a withheld reply runs, and no call follows it", async () => {
    const [here, execute] = [world(), vi.fn(async () => "Sent.")];
    const outputProcessors = [moderation(here.model(CLEAN), { instructions: LONG })];
    const agent = here.agent(inOrder({ text: "Secret.", ...calls("send") }), {
      tools: { send: toolOf("send", execute) },
      outputProcessors,
    });
    const { outcome } = await here.run(method, agent, never(), small(), settings);
    await new Promise((resolve) => setTimeout(resolve, 100));
    expect([outcome.stoppedBy, execute.mock.calls]).toEqual(["budget", []]);
    here.expectBill(outcome, 1);
  });

  test("buffered text is withheld", async () => {
    const here = world();
    const outputProcessors = [moderation(here.model(CLEAN), { instructions: LONG, bufferSize: 500 })];
    const result = await here.run(
      method,
      here.agent(says("Secret."), { outputProcessors }),
      never(),
      small(),
      settings,
    );
    expect(result).toMatchObject({ text: "", tripwire: WITHHELD, outcome: { stoppedBy: "budget" } });
  });

  const inWorkflow = (check) =>
    createWorkflow({ id: "checks", inputSchema: ProcessorStepSchema, outputSchema: ProcessorStepSchema })
      .then(createStep(check))
      .commit();
  describe.each([
    ["a processor", (check) => check, memoryOf],
    ["a workflow", inWorkflow, memoryOf],
    ["a workflow that is the only processor", inWorkflow, () => undefined],
  ])("a wrapped agent in %s trips the wire", (_case, place, makeMemory) => {
    test.each([
      ["the budget refuses it", (here) => here.agent(says("BLOCK"), { instructions: LONG }), "budget"],
      [
        "its own limit ends it",
        (here) => here.agent(searchesForever, { defaultOptions: { modelSettings: settings.modelSettings } }),
        undefined,
      ],
    ])("if %s", async (_cause, judgeOf, stoppedBy) => {
      const [here, memory] = [world(), makeMemory()];
      const outputProcessors = [place(new Private(here.guard(afterNTurns(1)).wrap(judgeOf(here))))];
      const agent = here.agent(says("Secret."), { memory, outputProcessors });
      const { text, tripwire, outcome } = await here.run(method, agent, never(), small(), settings);
      expect([text, tripwire, outcome.stoppedBy]).toMatchObject(["", WITHHELD, stoppedBy]);
      if (memory) expect(await stored(memory)).not.toContain("Secret");
    });
  });

  test("a sub-agent's reply whose check a limit refuses does not reach its parent", async () => {
    const here = world();
    const helper = here.agent(says("Secret."), { id: "helper", outputProcessors: [moderation(here.model(CLEAN))] });
    const lead = here.agent(inOrder(calls("agent-helper", { prompt: "Help." }), { text: "Done." }), {
      agents: { helper },
    });
    const { outcome, text } = await here.run(method, lead, afterNModelCalls(2), { wrapUp: true });
    expect([outcome.stoppedBy, text]).toEqual(["max_model_calls", "Done."]);
    expect(JSON.stringify(here.requests().map(({ body }) => body))).not.toContain("Secret");
  });

  test("a reply whose last check is refused is in no text or object, and does not reach a parent", async () => {
    const here = world();
    const outputProcessors = () => [
      new Private(here.guard(never()).wrap(here.agent(says("Fine."), { instructions: LONG }))),
    ];
    const script = inOrder(calls("search", { query: "a" }), { text: '{"answer":"Secret."}' });
    const structuredOutput = { schema: z.object({ answer: z.string() }) };
    const agent = here.guard(never(), small()).wrap(here.agent(script, { outputProcessors: outputProcessors() }));
    const result = await agent[method]("Go.", { modelSettings: settings.modelSettings, structuredOutput });
    expect([await result.object, await result.text]).toEqual([undefined, ""]);
    expect(await wholeOf(result)).toMatchObject({ text: "", object: undefined, tripwire: WITHHELD });

    const defaultOptions = { modelSettings: settings.modelSettings };
    const helper = here.agent(says("Secret."), { id: "helper", defaultOptions, outputProcessors: outputProcessors() });
    const parent = here.provider(inOrder(calls("agent-helper", { prompt: "Help." }), { text: "Done." }));
    const lead = here.agent(undefined, { model: aiModel(parent), agents: { helper }, defaultOptions });
    expect((await here.run(method, lead, never(), small())).text).toBe("Done.");
    expect(JSON.stringify(parent.requests.map(({ body }) => body))).not.toContain("Secret");
  });

  test.each([
    ["text-delta", { text: "Secret.", ...calls("send") }],
    ["tool-call", calls("send")],
    ["finish", { text: "Secret." }],
  ])("a reply that trips the wire at its %s is a turn", async (type, reply) => {
    const [here, execute] = [world(), vi.fn(async () => "Sent.")];
    const processOutputStream = ({ part, abort }) => (part.type === type ? abort("Blocked.") : part);
    const agent = here.agent(inOrder(reply), {
      tools: { send: toolOf("send", execute) },
      outputProcessors: [{ id: "block", processOutputStream }],
    });
    const { outcome, tripwire } = await here.run(method, agent, never());
    expect([tripwire.reason, outcome.totals.turn, execute.mock.calls]).toEqual(["Blocked.", 1, []]);
    here.expectBill(outcome, 1);
  });

  test("a reply that trips the wire while it is still coming is a turn", async () => {
    const [here, execute] = [world(), vi.fn(async () => "Sent.")];
    const provider = here.provider(inOrder({ text: "Secret.", ...calls("send") }));
    const slowly = () =>
      new TransformStream({
        async transform(chunk, stream) {
          for (const event of new TextDecoder().decode(chunk).split(/(?<=\n\n)/)) {
            stream.enqueue(new TextEncoder().encode(event));
            await new Promise((resolve) => setTimeout(resolve, 30));
          }
        },
      });
    const fetch = async (...request) => {
      const response = await provider.fetch(...request);
      return new Response(response.body.pipeThrough(slowly()), response);
    };
    const processOutputStream = ({ part, abort }) => (part.type === "text-delta" ? abort("Blocked.") : part);
    const agent = here.agent(undefined, {
      model: aiModel({ fetch }),
      tools: { send: toolOf("send", execute) },
      outputProcessors: [{ id: "block", processOutputStream }],
    });
    const { outcome, tripwire } = await here.run(method, agent, never());
    expect([tripwire.reason, outcome.totals.turn, execute.mock.calls]).toEqual(["Blocked.", 1, []]);
    here.expectBill(outcome, 1);
  });

  test("a refused call of the agent's own leaves its last answer to be checked, and let out", async () => {
    const here = world();
    const agent = here.agent(searchesForever, {
      outputProcessors: [new Private(here.guard(never()).wrap(here.agent(says("Fine."))))],
    });
    const { outcome, text, tripwire } = await here.run(method, agent, costExceeds(0.001), { wrapUp: true });
    expect([outcome.stoppedBy, tripwire, text]).toEqual(["cost_exceeds", undefined, expect.stringMatching(/\w/)]);
  });
});

test("a tool's result is checked after an approval past a limit", async () => {
  const here = world();
  const check = {
    id: "check",
    judge: here.agent(says("Fine.")),
    async processToolResult() {
      await this.judge.generate("Check.");
    },
  };
  const tools = { send: toolOf("send", async () => "Sent.", { requireApproval: true }) };
  const guarded = here.guard(costExceeds(0.001));
  const agent = guarded.wrap(here.agent(inOrder(calls("send")), { tools, outputProcessors: [check] }));
  register({ agent });
  const result = await agent.approveToolCallGenerate({ runId: (await agent.generate("Go.")).runId });
  expect(result.tripwire).toBeUndefined();
  here.expectBill(await guarded.outcome(result), 2);
});
