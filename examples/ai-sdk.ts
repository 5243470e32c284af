// Ends a Vercel AI SDK loop with a guard, and says why it ended.

import { createOpenAI } from "@ai-sdk/openai";
import { generateText, tool } from "ai";
import { afterNTurns, anyOf, costExceeds, responseContains } from "loopstop";
import { guard } from "loopstop/ai-sdk";
import { z } from "zod";
import { scripted } from "./support/scripted.ts";
import { searchWeb } from "./support/search-web.ts";

const model = createOpenAI(scripted("research")).chat("gpt-4o");
const search = tool({
  description: "Search the web",
  inputSchema: z.object({ query: z.string() }),
  execute: searchWeb,
});

const stop = anyOf(afterNTurns(20), costExceeds(0.1), responseContains("FINAL ANSWER"));
const guarded = guard(stop);

const result = await generateText(
  guarded.wrap({ model, tools: { search }, prompt: "Research solid-state batteries." }),
);

const { stoppedBy, message, totals } = await guarded.outcome(result);
console.log(`${stoppedBy} after ${totals.turn} turns: ${message}`);
