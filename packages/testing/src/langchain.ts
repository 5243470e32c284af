import { ChatAnthropic } from "@langchain/anthropic";
import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { type StructuredToolInterface, tool } from "@langchain/core/tools";
import {
  type BaseCheckpointSaver,
  END,
  type LangGraphRunnableConfig,
  MessagesAnnotation,
  type RetryPolicy,
  START,
  StateGraph,
} from "@langchain/langgraph";
import { ToolNode, toolsCondition } from "@langchain/langgraph/prebuilt";
import { ChatOpenAICompletions, ChatOpenAIResponses } from "@langchain/openai";
import { type TestTool, TOOLS } from "./tools.ts";

export type Client = "completions" | "responses" | "anthropic";

interface Fields {
  client?: Client;
  model?: string;
  maxTokens?: number;
}

export function chatModel(
  { fetch }: { fetch: typeof globalThis.fetch },
  { client, ...fields }: Fields = {},
): BaseChatModel {
  const common = { apiKey: "test", maxRetries: 0 };
  if (client === "anthropic") {
    return new ChatAnthropic({
      ...common,
      model: "claude-haiku-4-5",
      maxTokens: 1024,
      ...fields,
      clientOptions: { fetch },
    });
  }
  const settings = { ...common, model: "gpt-4o", ...fields, configuration: { fetch } };
  const chat = client === "responses" ? new ChatOpenAIResponses(settings) : new ChatOpenAICompletions(settings);
  // The real one downloads a tokenizer.
  chat.getNumTokens = async () => 0;
  return chat;
}

export const toChatTools = (tools: TestTool[]): StructuredToolInterface[] =>
  tools.map(({ name, schema, run }) => tool(run, { name, description: name, schema }));

export const chatTools = toChatTools(TOOLS);

type Router = (state: typeof MessagesAnnotation.State, config: LangGraphRunnableConfig) => Promise<string>;

interface GraphOptions {
  /** The router on the edge out of the model, and that out of the tools. Each edge is the usual one without. */
  afterModel?: Router;
  afterTools?: Router;
  tools?: StructuredToolInterface[];
  checkpointer?: BaseCheckpointSaver;
  interruptBefore?: "tools"[];
  /** That of the model's node. */
  retryPolicy?: RetryPolicy;
}

/** The usual graph of a model and its tools. */
export function agentGraph(
  model: BaseChatModel,
  { afterModel, afterTools, tools = chatTools, retryPolicy, ...options }: GraphOptions = {},
) {
  const bound = model.bindTools?.(tools) ?? model;
  const builder = new StateGraph(MessagesAnnotation)
    .addNode("agent", async ({ messages }) => ({ messages: [await bound.invoke(messages)] }), { retryPolicy })
    .addNode("tools", new ToolNode(tools))
    .addEdge(START, "agent")
    .addConditionalEdges("agent", afterModel ?? toolsCondition, ["tools", END]);
  return (
    afterTools ? builder.addConditionalEdges("tools", afterTools, ["agent", END]) : builder.addEdge("tools", "agent")
  ).compile(options);
}
