// A live meter, a warning at 80% and a cheaper model near the end, all from `left`: in the AI SDK, and then in LangGraph.

import { createOpenAI } from "@ai-sdk/openai";
import { ChatOpenAI } from "@langchain/openai";
import { generateText, tool as sdkTool } from "ai";
import { tool as chainTool, createAgent, createMiddleware } from "langchain";
import { afterNTurns, costExceeds, type Left, type TurnState } from "loopstop";
import { guard } from "loopstop/ai-sdk";
import { guard as guardGraph } from "loopstop/langgraph";
import { z } from "zod";
import { scripted } from "./support/scripted.ts";
import { searchWeb } from "./support/search-web.ts";

const stop = [afterNTurns(8), costExceeds(0.1)];
const prompt = "Research solid-state batteries.";
const query = z.object({ query: z.string() });

const modelFor = ({ share }: Left) => (share > 0.2 ? "gpt-4o" : "gpt-4o-mini");

/** One for each run. */
function createMeter() {
  let hasWarned = false;
  return ({ turn }: TurnState, { share, costUsd }: Left) => {
    const bar = "#".repeat(Math.round(10 * share)).padEnd(10, ".");
    console.log(`turn ${turn} ${bar} $${costUsd?.toFixed(3)} left`);
    if (share <= 0.2 && !hasWarned) console.log("80% of a limit is used");
    hasWarned ||= share <= 0.2;
  };
}

async function inAiSdk() {
  const openai = createOpenAI(scripted("research"));
  const guarded = guard(stop, {
    onTurn: createMeter(),
    prepareStep: ({ left }) => ({ model: openai.chat(modelFor(left)) }),
  });
  const tools = { search: sdkTool({ inputSchema: query, execute: searchWeb }) };
  const { steps } = await generateText(guarded.wrap({ model: openai.chat("gpt-4o"), tools, prompt }));
  return steps.map(({ response }) => response.modelId);
}

async function inLangGraph() {
  const chat = (model: string) => new ChatOpenAI({ model, configuration: scripted("research") });
  const meter = createMeter();
  let model = chat("gpt-4o");
  const guarded = guardGraph(stop, {
    onTurn(state, left) {
      meter(state, left);
      model = chat(modelFor(left));
    },
  });
  const agent = createAgent({
    model,
    tools: [chainTool(searchWeb, { name: "search", description: "Search the web", schema: query })],
    middleware: [createMiddleware({ name: "cheaper", wrapModelCall: (request, next) => next({ ...request, model }) })],
  });
  const { messages } = await guarded.wrap(agent).invoke({ messages: prompt });
  return messages.flatMap(({ response_metadata }) => Reflect.get(response_metadata, "model_name") ?? []);
}

for (const run of [inAiSdk, inLangGraph]) console.log((await run()).join(" "));
