import { tool } from "@langchain/core/tools";
import { type BaseCheckpointSaver, END, interrupt, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { ToolNode, toolsCondition } from "@langchain/langgraph/prebuilt";
import type { Conditions } from "loopstop";
import { stopRouter } from "loopstop/langgraph";
import { chatModel, search } from "./chat.ts";

interface Layout {
  /** The node whose edge has the router. */
  after?: "agent" | "tools";
  /** Where each turn waits for a person: at a breakpoint before the tools, or in a node between the model and them. */
  pause?: "breakpoint" | "approval";
  checkpointer?: BaseCheckpointSaver;
}

function approval() {
  interrupt("Run the tool?");
  return {};
}

export function routedGraph(stop: Conditions, { after = "tools", pause, checkpointer }: Layout = {}) {
  const { chat, requests } = chatModel();
  const model = chat.bindTools([search]);
  const next = pause === "approval" ? "approval" : "tools";
  const router = stopRouter(stop, { continueTo: after === "tools" ? "agent" : next });
  const builder = new StateGraph(MessagesAnnotation)
    .addNode("agent", async ({ messages }) => ({ messages: [await model.invoke(messages)] }))
    .addNode("tools", new ToolNode([search]))
    .addEdge(START, "agent");
  if (pause === "approval") builder.addNode("approval", approval).addEdge("approval", "tools");
  if (after === "agent") builder.addConditionalEdges("agent", router).addEdge("tools", "agent");
  else {
    builder.addConditionalEdges("agent", (state) => (toolsCondition(state) === END ? END : next));
    builder.addConditionalEdges("tools", router);
  }
  const graph = builder.compile({ checkpointer, interruptBefore: pause === "breakpoint" ? ["tools"] : [] });
  return { graph, router, requests };
}

/** A loop with no hook of ours in it. Its model's node passes callbacks of its own, and its tool may call the model. */
export function plainGraph({ pause, checkpointer, nests }: Omit<Layout, "after"> & { nests?: boolean }) {
  const { chat, requests } = chatModel();
  const { name, description, schema } = search;
  const askModel = tool(async ({ query }) => (await chat.invoke(query)).text, { name, description, schema });
  const tools = [nests ? askModel : search];
  const model = chat.bindTools(tools);
  const graph = new StateGraph(MessagesAnnotation)
    .addNode("agent", async ({ messages }) => ({ messages: [await model.invoke(messages, { callbacks: [] })] }))
    .addNode("approval", pause === "approval" ? approval : () => ({}))
    .addNode("tools", new ToolNode(tools))
    .addEdge(START, "agent")
    .addEdge("agent", "approval")
    .addEdge("approval", "tools")
    .addEdge("tools", "agent")
    .compile({ checkpointer });
  return { graph, requests };
}
