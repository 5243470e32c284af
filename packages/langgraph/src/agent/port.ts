import { AIMessage, type BaseMessage, HumanMessage } from "@langchain/core/messages";
import { type CallFacts, type Changes, type HistoryReader, plannedAt, type RequestPort } from "#core";
import {
  factsOf,
  findPlace,
  hintOfModel,
  type Pricer,
  type SizedRequest,
  sizeOfRequest,
  withOutputLimit,
} from "#langchain";

/** What we read and change of the request that `wrapModelCall` gets. */
export interface ModelRequest extends SizedRequest {
  model: object | string;
  state: { messages: BaseMessage[] };
  runtime: SizedRequest["runtime"] & { signal?: AbortSignal | undefined };
}

const ROLES: Record<string, string> = { human: "user", ai: "assistant" };

async function describe(pricer: Pricer, request: ModelRequest, reader: HistoryReader): Promise<CallFacts> {
  const { tools = [], modelSettings } = request;
  const hint = hintOfModel(request.model, modelSettings);
  const size = await sizeOfRequest(request, reader);
  return {
    ...factsOf(pricer, hint, size, [tools.map((tool) => Object(tool).extras), modelSettings]),
    canLower: Boolean(await withOutputLimit(request, (size.outputLimit ?? 1024) - 1)),
  };
}

async function change(
  request: ModelRequest,
  { outputLimit, keep, append = [], tools }: Changes,
): Promise<ModelRequest> {
  if (outputLimit) return (await withOutputLimit(request, outputLimit)) ?? request;
  const added = append.map(({ role, text }) => (role === "user" ? new HumanMessage(text) : new AIMessage(text)));
  const changed = { ...request, messages: [...request.messages.slice(0, keep), ...added], toolChoice: undefined };
  // Some clients drop `toolChoice: "none"`, so no tools at all is the surer way.
  if (tools === "off") return { ...changed, tools: [] };
  // A structured answer may be the call of a tool.
  return tools && !request.responseFormat ? { ...changed, toolChoice: "none" } : changed;
}

export function portFor(pricer: Pricer, { runtime }: ModelRequest): RequestPort<ModelRequest> {
  return {
    signal: runtime.signal,
    beside: plannedAt(findPlace()),
    describe: (request, reader) => describe(pricer, request, reader),
    roles: ({ messages }) => messages.map(({ type }) => ROLES[type] ?? type),
    change,
  };
}
