import type { AgentInputItem, ModelRequest } from "@openai/agents";
import { LoopstopError } from "loopstop";
import {
  type CallFacts,
  type Changes,
  deadlinesOf,
  type HistoryReader,
  type Policy,
  type RequestPort,
  refuseCapsOn,
} from "#core";
import { fallbackIdsIn, type Pricer, traitsOf } from "#pricing";
import type { AgentsRun } from "../agents-run.ts";
import { messagesIn, sizeOf } from "../read/call-size.ts";
import { modelNameOf, servedIds } from "../read/model-name.ts";
import type { Target } from "./models.ts";

export async function factsOf(
  pricer: Pricer,
  target: Target,
  request: ModelRequest,
  reader: HistoryReader,
  storedTokens = 0,
): Promise<CallFacts> {
  const model = await modelNameOf(target, request);
  const size = sizeOf(model, request, reader, storedTokens);
  const fallbackIds = fallbackIdsIn(request.modelSettings.providerData);
  return {
    model: model.id,
    size,
    ...pricer.quote({
      model,
      servedId: request.prompt && !model.id ? undefined : servedIds.get(target.model),
      fallbackIds,
      request: { prompt: size.prompt, settings: request.modelSettings },
    }),
    traits: traitsOf(model, size.prompt.settings),
    limitName: "modelSettings.maxTokens",
  };
}

function change(request: ModelRequest, { outputLimit, keep, append, tools }: Changes): ModelRequest {
  const { modelSettings } = request;
  if (!append) return { ...request, modelSettings: { ...modelSettings, maxTokens: outputLimit } };
  const added = append.map(({ role, text }) =>
    role === "user" ? { role, content: text } : { role, status: "completed", content: [{ type: "output_text", text }] },
  );
  const input = [
    ...messagesIn(request)
      .slice(0, keep)
      .flatMap(({ items }) => items),
    ...(added as AgentInputItem[]),
  ];
  const hasTools = request.tools.length + request.handoffs.length > 0 || request.prompt;
  return { ...request, input, modelSettings: { ...modelSettings, toolChoice: tools && hasTools ? "none" : undefined } };
}

export function portFor(
  run: AgentsRun,
  target: Target,
  { signal }: ModelRequest,
  isStream: boolean,
): RequestPort<ModelRequest> {
  return {
    signal,
    isStream,
    describe: async (request, reader) => ({
      ...(await factsOf(run.pricer, target, request, reader, run.storedTokens)),
      canLower: true,
    }),
    roles: (request) => messagesIn(request).map(({ role }) => role),
    change,
  };
}

/**
 * A stop makes no request, so a conversation that OpenAI holds never gets the last turn's results. The next request is
 * then refused, for free and with the id of a call. This gives that call a result.
 */
export function withMissingResult(request: ModelRequest, error: unknown): ModelRequest | undefined {
  const callId = /No tool output found for function call ([\w-]+)/.exec(String(Object(error).message))?.[1];
  const items = messagesIn(request).flatMap((message) => message.items);
  const isStored = request.conversationId ?? request.previousResponseId;
  if (!callId || !isStored || items.some((item) => "callId" in item && item.callId === callId)) return undefined;
  const output = "The run ended before this call's result could be sent. The call may have run.";
  return {
    ...request,
    input: [{ type: "function_call_result", name: "", callId, status: "completed", output }, ...items],
  };
}

/** The provider runs hosted tools, and the runner handoffs and a computer's actions, out of our reach. */
export function refuseOutOfReach(policy: Policy, { tools, handoffs }: ModelRequest): void {
  const others = tools.filter(({ type }) => type === "hosted_tool" || type === "computer");
  refuseCapsOn(
    policy,
    (name) => others.some((tool) => tool.name === name) || handoffs.some(({ toolName }) => toolName === name),
  );
  if (others.some(({ type }) => type === "computer") && deadlinesOf(policy.rule).length) {
    throw new LoopstopError("guard: deadline cannot end a computer tool; use timeExceeds");
  }
}
