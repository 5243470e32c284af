// Invokes one agent once, on a thread in SQLite, and prints the outcome. Usage: node resume-process.js <agent> <action>
import { Command } from "@langchain/langgraph";
import { SqliteSaver } from "@langchain/langgraph-checkpoint-sqlite";
import { createAgent, humanInTheLoopMiddleware } from "langchain";
import { costExceeds } from "loopstop";
import { stopMiddleware } from "loopstop/langchain/middleware";
import { guard } from "loopstop/langgraph";
import { ask, chatModel, search } from "./chat.ts";
import { plainGraph, routedGraph } from "./graph.ts";

const [name = "", action] = process.argv.slice(2);
const stop = costExceeds(0.01);
const checkpointer = SqliteSaver.fromConnString("threads.sqlite");
const config = { configurable: { thread_id: name } };
const approval = new Command<unknown, never, never>({ resume: { decisions: [{ type: "approve" }] } });

async function graph(after: "agent" | "tools", pause: "breakpoint" | "approval") {
  const { graph, router, requests } = routedGraph(stop, { after, pause, checkpointer });
  const input = action === "ask" ? ask() : pause === "approval" ? approval : null;
  return { outcome: await router.outcome(graph.invoke(input, config)), calls: requests.length };
}

async function agent() {
  const { chat, requests } = chatModel();
  const limits = stopMiddleware(stop);
  const middleware = [limits, humanInTheLoopMiddleware({ interruptOn: { search: true } })] as const;
  const input = action === "ask" ? ask() : approval;
  const result = createAgent({ model: chat, tools: [search], middleware, checkpointer }).invoke(input, config);
  return { outcome: await limits.outcome(result), calls: requests.length };
}

async function wrappedGraph() {
  const { graph, requests } = plainGraph({ pause: "approval", checkpointer });
  const guarded = guard(stop);
  const result = guarded.wrap(graph).invoke(action === "ask" ? ask() : approval, config);
  return { outcome: await guarded.outcome(result), calls: requests.length };
}

async function wrappedAgent() {
  const { chat, requests } = chatModel();
  const middleware = [humanInTheLoopMiddleware({ interruptOn: { search: true } })] as const;
  const guarded = guard(stop);
  const agent = guarded.wrap(createAgent({ model: chat, tools: [search], middleware, checkpointer }));
  const result = agent.invoke(action === "ask" ? ask() : approval, config);
  return { outcome: await guarded.outcome(result), calls: requests.length };
}

const agents = {
  "router after the tools, with a breakpoint": () => graph("tools", "breakpoint"),
  "router after the tools, with an approval node": () => graph("tools", "approval"),
  "router after the model, with an approval node": () => graph("agent", "approval"),
  "middleware, with a human in the loop": agent,
  "wrapped graph, with an approval node": wrappedGraph,
  "wrapped agent, with a human in the loop": wrappedAgent,
};
export type Agent = keyof typeof agents;

console.log(JSON.stringify(await agents[name as Agent]()));
