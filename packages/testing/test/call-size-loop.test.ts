import { createOpenAI } from "@ai-sdk/openai";
import { ChatOpenAI } from "@langchain/openai";
import * as ai from "ai";
import { createAgent, createMiddleware, tool } from "langchain";
import { expect, test } from "vitest";
import { z } from "zod";
import { type Anchor, boundInput, type CallSize } from "#core";
import { sizeOfCall } from "../../ai-sdk/src/read/call-size.ts";
import { sizeOfRequest, sizeOfStart } from "../../langchain/src/call-size.ts";
import { contentOf, KINDS } from "../src/content.ts";
import { billed } from "./call-size-wire.ts";

const TURNS = 32;
const schema = z.object({ page: z.number() });
const read = ({ page }: { page: number }) => contentOf(KINDS[page % KINDS.length] ?? "prose", page, 600);

type Loop = (fetch: typeof globalThis.fetch, see: (size: CallSize) => void) => Promise<unknown>;

const agent = (fetch: typeof globalThis.fetch, middleware: ReturnType<typeof createMiddleware>[] = []) =>
  createAgent({
    model: new ChatOpenAI({ model: "gpt-4.1", apiKey: "test", configuration: { fetch } }),
    systemPrompt: "Read on.",
    tools: [tool(read, { name: "read", schema })],
    middleware,
  });

const LOOPS: Record<string, Loop> = {
  "the AI SDK": (fetch, see) =>
    ai.generateText({
      model: ai.wrapLanguageModel({
        model: createOpenAI({ apiKey: "test", fetch }).chat("gpt-4.1"),
        middleware: {
          async transformParams({ model, params }) {
            see(sizeOfCall(model, params));
            return params;
          },
        },
      }),
      prompt: "Go",
      tools: { read: ai.tool({ inputSchema: schema, execute: read }) },
      stopWhen: () => false,
    }),
  middleware: (fetch, see) =>
    agent(fetch, [
      createMiddleware({
        name: "sizing",
        async wrapModelCall(request, handler) {
          see(await sizeOfRequest(request));
          return handler(request);
        },
      }),
    ]).invoke({ messages: "Go" }, { recursionLimit: 99 }),
  "a callback": (fetch, see) =>
    agent(fetch).invoke(
      { messages: "Go" },
      {
        recursionLimit: 99,
        callbacks: [
          {
            awaitHandlers: true,
            handleChatModelStart: (llm, [all], _id, _parent, extra, _tags, metadata) =>
              see(sizeOfStart(all, llm, extra, metadata)),
          },
        ],
      },
    ),
};

test.each(Object.entries(LOOPS))(
  "in a real loop with %s, the slack does not grow with the history",
  async (_, loop) => {
    const slack: number[] = [];
    let bound: ReturnType<typeof boundInput>;
    let anchor: Anchor | undefined;
    await loop(
      async (_url, init) => {
        const tokens = billed(JSON.parse(String(init?.body)));
        anchor = bound.anchorAt(tokens);
        const page = slack.push(bound.tokens - tokens);
        const call = {
          id: `call_${page}`,
          type: "function",
          function: { name: "read", arguments: `{"page":${page}}` },
        };
        const message = { role: "assistant", content: "Next.", tool_calls: page < TURNS ? [call] : undefined };
        const choice = { index: 0, message, finish_reason: page < TURNS ? "tool_calls" : "stop" };
        return Response.json({ id: `reply_${page}`, choices: [choice] });
      },
      (size) => {
        bound = boundInput(size.prompt, anchor);
      },
    );
    expect(slack).toHaveLength(TURNS);
    expect(Math.min(...slack)).toBeGreaterThanOrEqual(0);
    expect(Math.max(...slack)).toBeLessThan(1200);
  },
);
