import { createOpenAI } from "@ai-sdk/openai";
import { type LanguageModel, type ToolSet, tool } from "ai";
import { type TestTool, TOOLS } from "./tools.ts";

export function aiModel({ fetch }: { fetch: typeof globalThis.fetch }, id = "gpt-4o"): Exclude<LanguageModel, string> {
  return createOpenAI({ apiKey: "test", fetch }).chat(id);
}

export const toAiTools = (tools: TestTool[]): ToolSet =>
  Object.fromEntries(
    tools.map(({ name, schema, run }) => [name, tool({ description: name, inputSchema: schema, execute: run })]),
  );

export const aiTools = toAiTools(TOOLS);
