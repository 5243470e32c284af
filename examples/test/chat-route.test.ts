import { createOpenAI } from "@ai-sdk/openai";
import { type Script, scriptedProvider, searchesForever } from "@loopstop/testing/provider";
import { expect, test, vi } from "vitest";
import { chatRoute } from "../chat/route.ts";

const question = { id: "q", role: "user", parts: [{ type: "text", text: "What is new?" }] };
const timeZoneCall = { type: "tool-timeZone", toolCallId: "call_1", input: {} };
const withTimeZone = {
  id: "a",
  role: "assistant",
  parts: [{ ...timeZoneCall, state: "output-available", output: "UTC" }],
};
const pausesAtThree: Script = (request) => (request.n === 3 ? { calls: [["timeZone"]] } : searchesForever(request));
const STOPPED = {
  type: "finish",
  finishReason: "tool-calls",
  messageMetadata: {
    stopReason: "stop_condition_met",
    stoppedBy: "max_turns",
    message: "turn 5 reached the turn limit of 5",
  },
};

function setUp(script: Script) {
  const { fetch, requests } = scriptedProvider(script);
  const route = chatRoute(createOpenAI({ apiKey: "test", fetch }).chat("gpt-4o"));
  async function post(body: object | string) {
    const json = typeof body === "string" ? body : JSON.stringify(body);
    const response = await route(new Request("http://127.0.0.1/api/chat", { method: "POST", body: json }));
    const text = await response.text();
    const parts = (text.match(/(?<=^data: )\{.*/gm) ?? []).map((part) => JSON.parse(part));
    return { status: response.status, text, parts };
  }
  return { post, requests };
}

test("the stream ends on one finish part, which has the reason and no totals", async () => {
  const { post, requests } = setUp(searchesForever);
  const { text, parts } = await post({ id: "chat", messages: [question] });

  expect(requests).toHaveLength(5);
  expect(parts.at(-1)).toEqual(STOPPED);
  expect(parts.filter(({ type }) => type === "finish")).toHaveLength(1);
  expect(text).not.toMatch(/costUsd|tokensUsed/);
});

test("a paused run goes on from the totals on the server, whatever the client sends", async () => {
  const { post, requests } = setUp(pausesAtThree);
  const first = await post({ id: "chat", messages: [question] });
  expect(first.parts.at(-1).messageMetadata.stopReason).toBe("paused");

  const second = await post({
    id: "chat",
    messages: [question, { ...withTimeZone, metadata: { totals: { turn: 0 } } }],
  });
  expect(second.parts.at(-1)).toEqual(STOPPED);
  expect(requests).toHaveLength(5);
});

test("a stopped run cannot be restarted, but its chat takes a new question", async () => {
  const { post, requests } = setUp(searchesForever);
  await post({ id: "chat", messages: [question] });

  expect((await post({ id: "chat", messages: [question, withTimeZone] })).status).toBe(409);
  expect(requests).toHaveLength(5);
  await post({ id: "chat", messages: [question, withTimeZone, question] });
  expect(requests).toHaveLength(10);
});

test("a chat that was stopped during a tool takes a new question", async () => {
  const { post } = setUp(searchesForever);
  const open = { id: "a", role: "assistant", parts: [{ ...timeZoneCall, state: "input-available" }] };

  expect((await post({ id: "chat", messages: [question, open, question] })).parts.at(-1)).toEqual(STOPPED);
});

test("a model that fails gives an error part, and no reason that claims otherwise", async () => {
  vi.spyOn(console, "error").mockImplementation(() => {});
  const { post } = setUp((request) => (request.n === 2 ? { status: 400 } : searchesForever(request)));
  const { parts } = await post({ id: "chat", messages: [question] });

  expect(parts.map(({ type }) => type)).toContain("error");
  expect(parts.filter((part) => part.messageMetadata)).toEqual([]);
});

test.each([["{"], [{ messages: [question] }], [{ id: "chat", messages: [] }], [{ id: "chat", messages: [{}] }]])(
  "the body %j is refused without a call",
  async (body) => {
    const { post, requests } = setUp(searchesForever);
    expect((await post(body)).status).toBe(400);
    expect(requests).toEqual([]);
  },
);
