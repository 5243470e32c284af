import { nameOf } from "#pricing";
import { type FlatNames, readFlatReply } from "./flat-reply.ts";
import { hasOpenLlmetryTotal, isOfLangChain, readFlatTool, readNode } from "./openllmetry.ts";
import { readReply } from "./reply.ts";
import { readTool } from "./result.ts";
import type { CallFacts, Facts, Kind } from "./span.ts";
import { type Attributes, countsOf, decoded, firstAmong, firstOf } from "./values.ts";

const KINDS = new Map<unknown, Kind>([
  ["chat", "model"],
  ["completion", "model"],
  ["text_completion", "model"],
  ["generate_content", "model"],
  ["embeddings", "embedding"],
  ["embedding", "embedding"],
  ["execute_tool", "tool"],
  ["tool", "tool"],
  ["invoke_agent", "agent"],
  ["invoke_workflow", "agent"],
  ["create_agent", "agent"],
  ["agent", "agent"],
  ["agent_step", "step"],
]);

const usage = (...names: string[]) => names.map((name) => `gen_ai.usage.${name}`);
const INPUT = usage("input_tokens", "prompt_tokens");
const OUTPUT = usage("output_tokens", "completion_tokens");
const TOTAL = [...usage("total_tokens"), "llm.usage.total_tokens"];
const CACHE_READ = usage(
  ...["cache_read.input_tokens", "cache_read_input_tokens", "cached_tokens", "input_tokens.cached"],
  ...["details.cache_read_tokens", "details.cache_read_input_tokens"],
);
const CACHE_WRITE = usage(
  ...["cache_creation.input_tokens", "cache_write.input_tokens", "cache_creation_input_tokens"],
  ...["input_tokens.cache_write", "details.cache_write_tokens", "details.cache_creation_input_tokens"],
);

const COMPLETION: FlatNames = {
  text: "gen_ai.completion.0.content",
  call(index) {
    const call = `gen_ai.completion.0.tool_calls.${index}`;
    return { id: `${call}.id`, name: `${call}.name`, input: `${call}.arguments` };
  },
};

/** The messages, where each of their fields is an attribute. */
function flatPrompt(attributes: Attributes): unknown[] | undefined {
  if (!attributes.has("gen_ai.prompt.0.role")) return undefined;
  const messages = [];
  for (let at = 0; attributes.has(`gen_ai.prompt.${at}.role`); at++) {
    const get = (field: string) => attributes.get(`gen_ai.prompt.${at}.${field}`);
    messages.push({ role: get("role"), content: get("content"), tool_call_id: get("tool_call_id") });
  }
  return messages;
}

function readCall(attributes: Attributes): CallFacts {
  const get = (...names: string[]) => firstAmong(attributes, names);
  const finish = decoded(get("gen_ai.response.finish_reasons", "gen_ai.completion.0.finish_reason"));
  const facts: CallFacts = {
    model: nameOf(get("gen_ai.request.model")),
    servedId: nameOf(get("gen_ai.response.model")),
    provider: nameOf(get("gen_ai.provider.name", "gen_ai.system")),
    responseId: nameOf(get("gen_ai.response.id")),
    tier: nameOf(get("openai.response.service_tier", "gen_ai.openai.response.service_tier")),
    counts: countsOf({
      input: firstAmong(attributes, INPUT),
      output: firstAmong(attributes, OUTPUT),
      total: firstAmong(attributes, TOTAL),
      cacheRead: firstAmong(attributes, CACHE_READ),
      cacheWrite: firstAmong(attributes, CACHE_WRITE),
    }),
    finish: nameOf(Array.isArray(finish) ? finish[0] : finish),
    isPartial: hasOpenLlmetryTotal(attributes),
    text: undefined,
    asked: undefined,
    prompt: get("gen_ai.input.messages", "gcp.vertex.agent.llm_request", "gen_ai.prompt") ?? flatPrompt(attributes),
  };
  const output = get("gen_ai.output.messages", "gcp.vertex.agent.llm_response", "gen_ai.completion");
  if (output !== undefined) return withReply(facts, output);
  return attributes.has("gen_ai.completion.0.role") ? readFlatReply(attributes, COMPLETION, facts) : facts;
}

function withReply(facts: CallFacts, output: unknown): CallFacts {
  const { counts } = facts;
  facts.counts = undefined;
  // Google's response has the cache and the thoughts, which its attributes lack.
  readReply(output, facts).counts ??= counts;
  return facts;
}

function kindOf(attributes: Attributes): Kind | undefined {
  const operation = firstOf(attributes, "gen_ai.operation.name", "llm.request.type", "traceloop.span.kind");
  if (operation !== undefined) return KINDS.get(operation) ?? "group";
  if (attributes.has("gen_ai.tool.name")) return "tool";
  const hasModel = attributes.has("gen_ai.request.model") || attributes.has("gen_ai.response.model");
  return hasModel && firstAmong(attributes, INPUT) !== undefined ? "model" : undefined;
}

/** OpenTelemetry's GenAI conventions, in the spellings of their versions and of OpenLLMetry, Google's ADK and Pydantic. */
export function readGenAi(attributes: Attributes): Facts | undefined {
  const kind = kindOf(attributes);
  if (kind === "model" || kind === "embedding") return { kind, call: readCall(attributes) };
  if (kind === "group" && isOfLangChain(attributes)) return readNode(attributes) ?? { kind };
  if (kind !== "tool") return kind && { kind };
  const get = (...names: string[]) => firstAmong(attributes, names);
  const tool = readTool(
    get("gen_ai.tool.name", "traceloop.entity.name"),
    get("gen_ai.tool.call.id"),
    get("gen_ai.tool.call.arguments", "tool_arguments", "gcp.vertex.agent.tool_call_args", "traceloop.entity.input"),
    get("gen_ai.tool.call.result", "tool_response", "gcp.vertex.agent.tool_response", "traceloop.entity.output"),
  );
  return isOfLangChain(attributes) ? readFlatTool(attributes, tool) : { kind, tool };
}
