import { ChatOpenAICompletions } from "@langchain/openai";
import { createAgent, tool } from "langchain";
import { StopCallbackHandler, StopError } from "loopstop/langchain";
import { recursionLimitFor } from "loopstop/langgraph";
import { searchWeb } from "../support/search-web.ts";
import { PROMPT, type RunAgent, SEARCH } from "./task.ts";

export const runLangChain: RunAgent = async (stop, { model, client, prices }, onTurn) => {
  const agent = createAgent({
    model: new ChatOpenAICompletions({ model, configuration: client }),
    tools: [tool(searchWeb, SEARCH)],
  });
  const handler = new StopCallbackHandler(stop, { prices, onTurn });
  try {
    await agent.invoke({ messages: PROMPT }, { callbacks: [handler], recursionLimit: recursionLimitFor(stop) });
  } catch (error) {
    if (!StopError.isInstance(error)) throw error;
  }
  return handler.outcome();
};
