import { AIMessage, HumanMessage } from "@langchain/core/messages";
import { aiModel, aiTools } from "@loopstop/testing/ai-sdk";
import { billingProvider, PRICES } from "@loopstop/testing/billing";
import { contentOf } from "@loopstop/testing/content";
import { chatModel, chatTools } from "@loopstop/testing/langchain";
import { generateText } from "ai";
import { createAgent, createMiddleware } from "langchain";
import { afterNTurns, createBudget } from "loopstop";
import { guard } from "loopstop/ai-sdk";
import { StopCallbackHandler } from "loopstop/langchain";
import { guard as guardAgent } from "loopstop/langgraph";
import { expect, test } from "vitest";

// An object deep in the history grows in place, so that the next prompt alone would cost more than the cap.

const CAP_USD = 0.2;
const LARGE = contentOf("base64", 1, 40_000);
const options = () => ({ budget: createBudget({ usd: CAP_USD }), prices: PRICES });

function expectStopped(outcome, provider) {
  expect(outcome).toMatchObject({ stoppedBy: "budget", totals: { turn: 2 } });
  expect(provider.microUsd / 1e6).toBeLessThan(CAP_USD);
}

test.each([
  ["a call's input", ({ input }) => Object.assign(input, { query: LARGE })],
  ["a list in a result", ({ value }) => value.notes.push(LARGE)],
  ["a new key of a result", ({ value }) => Object.assign(value, { [LARGE]: 1 })],
  ["a URL in a result", ({ value }) => Object.assign(value.link, { search: LARGE })],
])("the AI SDK's budget sees an edit of %s", async (_part, edit) => {
  const provider = billingProvider("prose", 1);
  const [input, value] = [{ query: "a" }, { notes: ["a"], link: new URL("https://example.com") }];
  const call = { toolCallId: "first", toolName: "search" };
  const shown = { type: "json", value };
  const earlier = [
    { role: "assistant", content: [{ type: "tool-call", ...call, input }] },
    { role: "tool", content: [{ type: "tool-result", ...call, output: shown }] },
  ];
  function prepareStep({ stepNumber, messages }) {
    if (stepNumber === 2) edit({ input, value });
    return stepNumber ? undefined : { messages: [...messages, ...earlier] };
  }
  const guarded = guard(afterNTurns(5), options());
  const settings = { model: aiModel(provider, "gpt-dear"), tools: aiTools, prompt: "Go.", maxOutputTokens: 500 };
  expectStopped(await guarded.outcome(generateText(guarded.wrap({ ...settings, prepareStep }))), provider);
});

test("LangChain's budget sees an edit of a call's arguments", async () => {
  const provider = billingProvider("prose", 1);
  const edits = createMiddleware({
    name: "edits",
    beforeModel({ messages }) {
      if (messages.length === 5) messages[1].tool_calls[0].args.query = LARGE;
    },
  });
  const model = chatModel(provider, { model: "gpt-dear", maxTokens: 500 });
  const guarded = guardAgent(afterNTurns(5), options());
  const agent = guarded.wrap(createAgent({ model, tools: chatTools, middleware: [edits] }));
  expectStopped(await guarded.outcome(agent.invoke({ messages: "Go." })), provider);
});

test("a reply whose list of invalid calls is null is bounded all the same", async () => {
  const provider = billingProvider("prose", 1);
  const reply = Object.assign(new AIMessage("Hello."), { invalid_tool_calls: null });
  const model = chatModel(provider, { model: "gpt-dear", maxTokens: 500 });
  const handler = new StopCallbackHandler(afterNTurns(5), options());
  await model.invoke([new HumanMessage("Hi."), reply, new HumanMessage("Go.")], { callbacks: [handler] });
  expect((await handler.outcome()).totals.costUsd).toBeCloseTo(provider.microUsd / 1e6, 9);
});
