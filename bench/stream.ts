import assert from "node:assert";
import { aiModel } from "@loopstop/testing/ai-sdk";
import { contentOf } from "@loopstop/testing/content";
import { inOrder, scriptedProvider } from "@loopstop/testing/provider";
import { streamText } from "ai";
import { type Conditions, never, replyRepeats } from "loopstop";
import { guard } from "loopstop/ai-sdk";
import { interleaved, printTable } from "./measure.ts";

/** Reads a reply that comes word by word through the OpenAI client. */
function reading(text: string, stop: Conditions) {
  const guarded = guard(stop);
  return async () => {
    const model = aiModel(scriptedProvider(inOrder({ text, afterWords: 1 })));
    let length = 0;
    for await (const more of streamText(guarded.wrap({ model, prompt: "Go." })).textStream) length += more.length;
    assert(length === text.length);
  };
}

export async function benchStream(): Promise<void> {
  const rows: string[][] = [];
  for (const size of [3000, 30_000]) {
    const text = contentOf("prose", 1, size).trim();
    const { without, watched } = await interleaved({
      without: reading(text, never()),
      watched: reading(text, replyRepeats()),
    });
    rows.push([String(size), without.toFixed(1), (watched / without).toFixed(2)]);
  }
  printTable("Reading a stream under wrap", ["Characters", "CPU, ms", "With replyRepeats()"], rows);
}
