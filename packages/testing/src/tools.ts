import { z } from "zod";

export interface TestTool {
  name: string;
  schema: z.ZodObject;
  run(input: Record<string, unknown>): Promise<string>;
}

/** The same tools for every framework. */
export const TOOLS: TestTool[] = [
  { name: "search", schema: z.object({ query: z.string() }), run: async ({ query }) => `Results for ${query}` },
  { name: "submit", schema: z.object({ answer: z.number() }), run: async () => "Accepted" },
  { name: "broken", schema: z.object({}), run: () => Promise.reject(new Error("The tool is down")) },
];

/** The same, with a search that does something else. */
export const withSearch = (run: TestTool["run"]): TestTool[] =>
  TOOLS.map((tool) => (tool.name === "search" ? { ...tool, run } : tool));
