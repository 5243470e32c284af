import { AIMessage, HumanMessage } from "@langchain/core/messages";
import { generateText, stepCountIs, streamText } from "ai";
import { createAgent } from "langchain";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { aiTools } from "../src/ai-sdk.ts";
import { CLIENTS } from "../src/clients.ts";
import { chatTools } from "../src/langchain.ts";
import { inOrder, scriptedProvider } from "../src/provider.ts";

// The stand-in providers against the bare frameworks, with nothing of loopstop in between.

const system = "Be brief.";
const searches = { thinking: "I should look.", calls: ["a", "b"].map((query) => ["search", { query }]) };
const answers = { thinking: "That will do.", text: "One two three four five." };

const aiSdk = (streamed) => async (client, provider, earlier, abortSignal?, onText?) => {
  const messages = [...earlier, { role: "user", content: "Go." }];
  const model = client.aiModel(provider, client.model);
  const settings = { model, system, messages, tools: aiTools, stopWhen: stepCountIs(5), maxRetries: 0, abortSignal };
  const result = await (streamed ? streamText : generateText)({ ...settings, maxOutputTokens: 500 });
  for await (const part of result.fullStream ?? []) {
    if (part.type === "text-delta") onText?.(part.text);
    if (part.type === "error" || part.type === "abort") throw part.error ?? abortSignal.reason;
  }
  return { text: await result.text, messages: [...messages, ...(await result.responseMessages)] };
};

const langchain = (streamed) => async (client, provider, earlier, signal?, onText?) => {
  const model = client.chatModel(provider, { model: client.model, maxTokens: 500 });
  const agent = createAgent({ model, systemPrompt: system, tools: chatTools });
  const streamMode = streamed ? ["messages", "values"] : ["values"];
  let messages = [...earlier, new HumanMessage("Go.")];
  for await (const [mode, chunk] of await agent.stream({ messages }, { streamMode, signal })) {
    if (mode === "values") messages = chunk.messages;
    else if (AIMessage.isInstance(chunk[0])) onText?.(chunk[0].text);
  }
  return { text: messages.at(-1).text, messages };
};

const WHOLE = { generateText: aiSdk(false), "agent.invoke": langchain(false) };
const STREAMED = { streamText: aiSdk(true), "agent.stream": langchain(true) };

beforeEach(() => void vi.spyOn(console, "error").mockImplementation(() => {}));

describe.each(Object.entries(CLIENTS))("the stand-in for %s", (name, client) => {
  describe.each(Object.entries({ ...WHOLE, ...STREAMED }))("in %s", (_framework, run) => {
    test("serves two requests with thinking and tools, and bills them", async () => {
      const provider = scriptedProvider(inOrder(searches, answers, searches, answers));
      const { messages } = await run(client, provider, []);
      expect((await run(client, provider, messages)).text).toBe(answers.text);
      expect(provider.requests.at(-1)).toMatchObject({
        n: 4,
        model: client.model,
        outputLimit: 500,
        toolsAllowed: true,
      });
      expect(provider.bill).toEqual({ [client.model]: { input: 4000, output: 400, cacheRead: 0 } });
    });

    test("refuses what is larger than its window, and bills nothing", async () => {
      const provider = scriptedProvider(inOrder(answers), { window: 10 });
      await expect(run(client, provider, [])).rejects.toThrow(/too long|context|maximum/);
      expect(provider.bill).toEqual({});
    });
  });

  describe.each(Object.entries(STREAMED))("in %s", (framework, run) => {
    const billsOn = /Bedrock|Google|Mistral/.test(name);

    test.each(["hang", "dropped", "slow"])("sends three words before the fault: %s", async (kind) => {
      const [button, heard] = [new AbortController(), Promise.withResolvers()];
      const provider = scriptedProvider(
        inOrder({ ...answers, fault: kind === "slow" ? heard.promise : kind, afterWords: 3 }),
      );
      let seen = "";
      const ending = await run(client, provider, [], button.signal, (text) => {
        seen += text;
        if (seen !== "One two three") return;
        heard.resolve(undefined);
        if (kind === "hang") button.abort();
      }).catch(() => "broke off");
      expect([seen, ending.text ?? ending]).toEqual(
        kind === "slow" ? [answers.text, answers.text] : ["One two three", "broke off"],
      );
      expect(provider.bill[client.model].output).toBe(billsOn || kind === "slow" ? 100 : 3);
    });

    // These two do not understand an error inside a stream.
    if (framework === "agent.stream" && /Google|Mistral/.test(name)) return;

    test.each([
      [undefined, undefined],
      [3, { input: 1000, output: 3, cacheRead: 0 }],
    ])("says that it is overloaded after %s words", async (afterWords, bill) => {
      const provider = scriptedProvider(inOrder({ ...answers, fault: "overloaded", afterWords }));
      const error = await run(client, provider, []).catch((error) => error);
      expect(error.message ?? JSON.stringify(error)).toMatch(/Overloaded/);
      expect(provider.bill[client.model]).toEqual(bill);
    });
  });
});

describe("a history that breaks a provider's rule", () => {
  const lastOf = (body) => (body.messages ?? body.input).at(-1);
  const without = (key, drops) => (body) => {
    body[key] = body[key].filter((item) => !drops(item));
  };
  const isThinking = (block) => block.type === "thinking" || block.reasoningContent;
  const keepIn = (place, keeps) => (body) => {
    body.messages[place].content = body.messages[place].content.filter(keeps);
  };
  const bound = /bound to a different conversation/;
  const claude = (name) => [
    [name, "another system prompt", (body) => delete body.system, bound],
    [name, "other tools", (body) => (body.tools ?? body.toolConfig.tools).pop(), bound],
    [name, "another message", (body) => Object.assign(body.messages[0].content[0], { text: "Stop." }), bound],
    [name, "a gap in the thinking", keepIn(3, (block) => !isThinking(block)), bound],
    [name, "thinking alone", keepIn(3, isThinking), /final block/],
    [name, "an empty message", keepIn(3, () => false), /non-empty/],
  ];

  test.each([
    ...claude("Anthropic"),
    ...claude("Bedrock"),
    ["Bedrock", "tool blocks without toolConfig", (body) => delete body.toolConfig, /toolConfig/],
    ["OpenAI Responses", "reasoning alone", without("input", ({ id }) => id?.startsWith("msg_")), /following item/],
    ["OpenAI Responses", "no reasoning", without("input", ({ id }) => id?.startsWith("rs_")), /required 'reasoning'/],
    ["Mistral", "a user after a tool", (body) => body.messages.push({ role: "user", content: "Hi" }), /after role/],
    ["Mistral", "an empty message", (body) => body.messages.push({ role: "assistant", content: "" }), /not none/],
    ["Google", "a call without a result", (body) => body.contents.pop(), /no result/],
    ["OpenAI Chat", "a call without a result", (body) => Object.assign(lastOf(body), { role: "user" }), /no result/],
  ])("is refused by %s: %s", async (name, _case, edit, message) => {
    const provider = scriptedProvider(inOrder(searches, answers, searches, answers));
    function editsTheFourth(url, init) {
      const body = JSON.parse(init.body);
      if (provider.requests.length === 3) edit(body);
      return provider.fetch(url, { body: JSON.stringify(body) });
    }
    const { messages } = await WHOLE.generateText(CLIENTS[name], provider, []);
    await expect(WHOLE.generateText(CLIENTS[name], { fetch: editsTheFourth }, messages)).rejects.toThrow(message);
    expect(provider.refusals).toEqual([expect.stringMatching(message)]);
  });
});
