// OpenLLMetry's spans of LangChain lack the cached tokens of a reply, its tool calls and the names of tools. The
// messages that the graph's nodes and tools return have them.

import { type Fields, fieldsOf, itemsOf, nameOf } from "#pricing";
import { readReply } from "./reply.ts";
import { toolMessageIn } from "./result.ts";
import type { Facts, ToolFacts } from "./span.ts";
import { type Attributes, objectOf } from "./values.ts";

const OUTPUT = "traceloop.entity.output";

export const isOfLangChain = (attributes: Attributes): boolean =>
  attributes.has("traceloop.span.kind") && attributes.get("gen_ai.provider.name") === "langchain";

/** The conventions have no total, and OpenLLMetry adds one. */
export const hasOpenLlmetryTotal = (attributes: Attributes): boolean =>
  attributes.has("gen_ai.usage.total_tokens") || attributes.has("llm.usage.total_tokens");

/** The span itself names only the tool's class. */
export function readFlatTool(attributes: Attributes, tool: ToolFacts): Facts {
  tool.name = nameOf(toolMessageIn(attributes.get(OUTPUT))?.name) ?? "";
  return { kind: "flat_tool", tool };
}

const isReply = (message: Fields) => "usage_metadata" in fieldsOf(message.kwargs);

/** A node's span, if the node adds a reply to the state. That of `createAgent` returns a list of `Command`s. */
export function readNode(attributes: Attributes): Facts | undefined {
  const text = attributes.get(OUTPUT);
  if (typeof text !== "string" || !text.includes('"usage_metadata"')) return undefined;
  const output = objectOf(text);
  const commands = itemsOf(output.output).filter(({ lg_name }) => lg_name === "Command");
  const reply = [output, ...commands].flatMap((one) => itemsOf(fieldsOf(one.update ?? one).messages)).findLast(isReply);
  return reply && { kind: "node", call: readReply(reply, { isAgentsReply: commands.length > 0 }) };
}
