// Puts each run's outcome on the OpenTelemetry span that was active when the run began.

import { createOpenAI } from "@ai-sdk/openai";
import { trace } from "@opentelemetry/api";
import { InMemorySpanExporter, NodeTracerProvider, SimpleSpanProcessor } from "@opentelemetry/sdk-trace-node";
import { ToolLoopAgent, tool } from "ai";
import { afterNTurns, anyOf, costExceeds, type Outcome } from "loopstop";
import { guard } from "loopstop/ai-sdk";
import { z } from "zod";
import { scripted } from "./support/scripted.ts";
import { searchWeb } from "./support/search-web.ts";

const search = tool({
  description: "Search the web",
  inputSchema: z.object({ query: z.string() }),
  execute: searchWeb,
});

// An app has its own provider and exporter. This one sends nothing anywhere.
const exporter = new InMemorySpanExporter();
const provider = new NodeTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] });
provider.register();

/** It is called in the caller's async context, however the run ends. OpenTelemetry has no standard names for these. */
function onOutcome({ stopReason, stoppedBy, totals }: Outcome): void {
  trace.getActiveSpan()?.setAttributes({
    "loopstop.stop_reason": stopReason,
    "loopstop.stopped_by": stoppedBy,
    "loopstop.turns": totals.turn,
    "loopstop.cost_usd": totals.costUsd ?? undefined,
  });
}

const guarded = guard(anyOf(afterNTurns(20), costExceeds(0.1)), { onOutcome });
const model = createOpenAI(scripted("research")).chat("gpt-4o");
const agent = new ToolLoopAgent(guarded.wrap({ model, tools: { search } }));

function handle(name: string, abortSignal?: AbortSignal): Promise<unknown> {
  return trace
    .getTracer("example")
    .startActiveSpan(name, (span) =>
      agent.generate({ prompt: "Research solid-state batteries.", abortSignal }).finally(() => span.end()),
    );
}

// One agent serves both requests at once, and each outcome finds its own span.
await Promise.allSettled([handle("research"), handle("cancelled", AbortSignal.abort())]);

await provider.forceFlush();
for (const { name, attributes } of exporter.getFinishedSpans()) console.log(JSON.stringify({ name, attributes }));
