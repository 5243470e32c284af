// Ends any LangChain runnable with `StopCallbackHandler`, which refuses the next model call.

import { ChatOpenAI } from "@langchain/openai";
import { createAgent, tool } from "langchain";
import { afterNTurns, anyOf, costExceeds, responseContains } from "loopstop";
import { StopCallbackHandler, StopError } from "loopstop/langchain";
import { recursionLimitFor } from "loopstop/langgraph";
import { z } from "zod";
import { scripted } from "./support/scripted.ts";
import { searchWeb } from "./support/search-web.ts";

const model = new ChatOpenAI({ model: "gpt-4o", configuration: scripted("research") });
const search = tool(searchWeb, {
  name: "search",
  description: "Search the web",
  schema: z.object({ query: z.string() }),
});
const agent = createAgent({ model, tools: [search] });

const stop = anyOf(afterNTurns(20), costExceeds(0.1), responseContains("FINAL ANSWER"));

try {
  const { messages } = await agent.invoke(
    { messages: "Research solid-state batteries." },
    { callbacks: [new StopCallbackHandler(stop)], recursionLimit: recursionLimitFor(stop) },
  );
  console.log(messages.at(-1)?.text);
} catch (error) {
  if (!StopError.isInstance(error)) throw error;
  const { stoppedBy, message, totals } = error.outcome;
  console.log(`${stoppedBy} after ${totals.turn} turns: ${message}`);
  console.log(`${error.messages.length} messages are kept`);
}
