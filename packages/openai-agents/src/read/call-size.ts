import type { AgentInputItem, ModelRequest } from "@openai/agents";
import {
  attachment,
  type CallSize,
  type HistoryReader,
  inputSettings,
  isObject,
  limitIn,
  type Marks,
  type Message,
  minOutputOf,
  type Part,
  reasoningSentBack,
  repliesIn,
  textOf,
  tokensIn,
  unlimitedThinking,
} from "#core";
import { type Fields, fieldsOf, type Model } from "#pricing";
import { isResult } from "./turn.ts";

/** A request's items as a chat's messages. All the items of one reply are one message, so none is cut in two. */
export function messagesIn({ input }: ModelRequest): { role: string; items: AgentInputItem[] }[] {
  const messages: { role: string; items: AgentInputItem[] }[] = [];
  for (const item of typeof input === "string" ? [{ role: "user" as const, content: input }] : input) {
    const role = isResult(item) ? "tool" : "role" in item ? item.role : "assistant";
    if (role === "assistant" && messages.at(-1)?.role === role) messages.at(-1)?.items.push(item);
    else messages.push({ role, items: [item] });
  }
  return messages;
}

function attachmentOf(item: Fields, kind: string): Part {
  const source = item[kind] ?? item.data;
  const fields = fieldsOf(source instanceof Uint8Array ? undefined : source);
  const { data = source, url, id = fields.fileId, mediaType } = fields;
  return attachment(mediaType ?? (kind === "screenshot" ? "image" : kind), url ?? id ?? data, Boolean(id));
}

/** Every value in an item, but for what the SDK keeps and does not send. */
function partsOf(value: unknown): Part[] {
  if (!isObject(value)) return value == null ? [] : [textOf(value)];
  const kind = /image|screenshot|file|audio/.exec(String(value.type))?.[0];
  if (kind) return [attachmentOf(value, kind)];
  return Object.entries(value).flatMap(([key, one]) => (key === "providerData" ? [] : partsOf(one)));
}

function mark({ items }: { items: AgentInputItem[] }, marks: Marks): void {
  marks.addAll(items);
}

/** `storedTokens` are those of the earlier turns, if the provider holds them. */
export function sizeOf(
  { id = "", provider }: Model,
  request: ModelRequest,
  reader: HistoryReader,
  storedTokens: number,
): CallSize {
  const { modelSettings: settings, systemInstructions = "", tools, handoffs, outputType, prompt } = request;
  const { providerData = {} } = settings;
  // A limit among the provider's own settings wins, so it cannot be lowered.
  const fixedLimit = limitIn(providerData) ?? 0;
  const outputLimit = tokensIn(Math.max(fixedLimit, settings.maxTokens ?? 0));
  const all = messagesIn(request);
  const lastOf = (role: string) => all.findLastIndex((message) => message.role === role);
  const sentBack = reasoningSentBack(id, fieldsOf(settings.reasoning).context, lastOf, outputLimit);
  const read = ({ role, items }: (typeof all)[number]): Message => ({
    kind: role === "user" ? role : items.some(({ type }) => type === "reasoning") ? "reasoning" : undefined,
    parts: partsOf(items),
    goesById: items.some((item) => item.type === "reasoning" && item.id),
  });
  const messages = reader.read(all, { context: "", read, mark, sentBack });
  const isStored = request.conversationId ?? request.previousResponseId;
  return {
    prompt: {
      model: `${provider}/${id}`,
      // What such a request sends is no longer a history that grows, so no earlier count applies to it.
      settings: isStored ? crypto.randomUUID() : inputSettings({ ...settings, ...providerData }),
      tools: [...tools, ...handoffs, ...(outputType === "text" ? [] : [outputType])].map(textOf),
      toolChoice: settings.toolChoice ?? "auto",
      system: [{ parts: [systemInstructions, textOf(prompt)], stored: isStored ? storedTokens : 0 }],
      messages,
    },
    outputLimit,
    extraOutput: unlimitedThinking(id),
    // The Responses API refuses a limit under 16.
    minOutput: Math.max(fixedLimit, minOutputOf(providerData), 16),
    replies: repliesIn(providerData),
  };
}
