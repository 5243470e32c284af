// A lead agent hands topics to workers. Each worker has its own turn limit, and the lead's cost limit covers them all.

import { createOpenAI } from "@ai-sdk/openai";
import { generateText, ToolLoopAgent, tool } from "ai";
import { afterNTurns, costExceeds } from "loopstop";
import { guard } from "loopstop/ai-sdk";
import { z } from "zod";
import { scripted } from "./support/scripted.ts";
import { searchWeb } from "./support/search-web.ts";

const search = tool({
  description: "Search the web",
  inputSchema: z.object({ query: z.string() }),
  execute: searchWeb,
});

const worker = new ToolLoopAgent(
  guard(afterNTurns(3), {
    wrapUp: true,
    onOutcome: ({ stoppedBy, totals }) => console.log(`worker: ${stoppedBy} after ${totals.turn} turns`),
  }).wrap({ model: createOpenAI(scripted("research")).chat("gpt-4o"), tools: { search } }),
);

// Nothing is passed down: a run that starts in a tool is a child of the run that called the tool.
const delegate = tool({
  description: "Have a worker research a topic",
  inputSchema: z.object({ topic: z.string() }),
  execute: async ({ topic }, { abortSignal }) => (await worker.generate({ prompt: topic, abortSignal })).text,
});

const lead = guard(costExceeds(0.1), { wrapUp: true });
const model = createOpenAI(scripted("lead")).chat("gpt-4o");
const result = await generateText(
  lead.wrap({ model, tools: { delegate }, prompt: "Report on solid-state batteries." }),
);

const { stoppedBy, totals } = await lead.outcome(result);
console.log(`lead: ${stoppedBy} after ${totals.turn} turns, ${totals.modelCalls} model calls and $${totals.costUsd}`);
console.log(result.text);
