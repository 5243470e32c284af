// Ends a Mastra agent's loop with a guard, gets a last answer, and says why it ended.

import { createOpenAI } from "@ai-sdk/openai";
import { Agent } from "@mastra/core/agent";
import { createTool } from "@mastra/core/tools";
import { afterNTurns, anyOf, costExceeds } from "loopstop";
import { guard } from "loopstop/mastra";
import { z } from "zod";
import { scripted } from "./support/scripted.ts";
import { searchWeb } from "./support/search-web.ts";

// Mastra would otherwise report its use, and refresh its list of providers.
Object.assign(process.env, { MASTRA_TELEMETRY_DISABLED: "1", MASTRA_OFFLINE: "1" });

const search = createTool({
  id: "search",
  description: "Search the web",
  inputSchema: z.object({ query: z.string() }),
  execute: searchWeb,
});
const agent = new Agent({
  id: "researcher",
  name: "Researcher",
  instructions: "Research the topic.",
  model: createOpenAI(scripted("research")).chat("gpt-4o"),
  tools: { search },
});

const guarded = guard(anyOf(afterNTurns(20), costExceeds(0.1)), { wrapUp: true });
const result = await guarded.wrap(agent).generate("Solid-state batteries");

const { stoppedBy, message, totals } = await guarded.outcome(result);
console.log(`${stoppedBy}: ${message}`);
console.log(`Turn ${totals.turn}, with tools off: ${result.text}`);
