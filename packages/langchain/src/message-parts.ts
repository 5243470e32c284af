import type { AIMessage, BaseMessage } from "@langchain/core/messages";
import { addParts, attachment, isObject, type Marks, type Message, type Part, partsOf, textOf, tokensIn } from "#core";
import { fieldsOf, itemsOf } from "#pricing";

/** All of a message that the client of that class may send. */
export function readMessage(message: BaseMessage, client: string): Message {
  const fields = fieldsOf(message);
  const { content, additional_kwargs: extras } = message;
  const read = readContent(untraced(message));
  const asJson = message.type === "tool" && Array.isArray(content) && !sendsAsFiles(client, content);
  const parts = asJson ? [textOf(content), ...read.filter((part) => typeof part !== "string")] : read;
  addParts(parts, message.type);
  addParts(parts, message.name);
  addParts(parts, fields.role);
  addParts(parts, fields.tool_call_id);
  const calls = itemsOf(fields.tool_calls).concat(itemsOf(fields.invalid_tool_calls));
  // Clients fall back on the provider's own form of the calls.
  for (const call of calls.length ? calls : itemsOf(extras?.tool_calls)) addParts(parts, call);
  addParts(parts, extras, "tool_calls");
  // The client for OpenAI's Responses API sends this in place of the content.
  addParts(parts, fieldsOf(fields.response_metadata).output);
  const blocks = [...itemsOf(content), ...itemsOf(fieldsOf(fields.response_metadata).output)];
  const reasoning = [
    ...blocks.filter(({ type }) => /thinking|reasoning/.test(textOf(type))),
    ...itemsOf([extras?.reasoning]),
  ];
  const stored = reasoningTokens(fields.usage_metadata);
  const kind = message.type === "human" ? "user" : stored || reasoning.length ? "reasoning" : undefined;
  return { parts, stored, kind, ...(reasoning.some(({ id }) => id) && { goesById: true }) };
}

/** A message stays one object from call to call, and middleware may edit it in place. */
export function mark(message: BaseMessage, marks: Marks): void {
  const { type, content, additional_kwargs: extras } = message;
  marks.add(message).addAll(content).addAll(extras);
  if (type !== "ai") return;
  const { tool_calls: calls, invalid_tool_calls: invalid, response_metadata: about } = message as AIMessage;
  for (const { args } of calls ?? []) marks.addAll(args);
  for (const { args } of invalid ?? []) marks.add(args);
  if (about?.output) marks.addAll(about.output);
}

/** Whether the files in a tool's result go as files. Otherwise they go as JSON text, base64 and all. */
function sendsAsFiles(client: string, blocks: unknown[]): boolean {
  if (/Anthropic|Bedrock/.test(client)) return true;
  const onlyImages = blocks.every((block) => isObject(block) && /^(input_)?(text$|image)/.test(textOf(block.type)));
  return onlyImages && /OpenAI|OpenRouter|Google(?!GenerativeAI)|XAI|Groq|DeepSeek/.test(client);
}

/** Callbacks get a copy of the message in which a file that is given by URL or as base64 poses as an image. */
function untraced({ content, lc_kwargs }: BaseMessage): unknown {
  const original: unknown = lc_kwargs?.lc_kwargs?.content;
  if (!Array.isArray(content) || !Array.isArray(original)) return content;
  return content.map((block, at) => (block?.type === "image_url" && original[at]?.source_type ? original[at] : block));
}

/** Reasoning may go back as an id or a signature, and be billed in full. */
function reasoningTokens(usage: unknown): number | undefined {
  return isObject(usage) && isObject(usage.output_token_details) ? tokensIn(usage.output_token_details.reasoning) : 0;
}

function readContent(content: unknown): Part[] {
  return Array.isArray(content) ? content.flatMap(readBlock) : addParts([], content);
}

/** Where each provider, and LangChain itself, keeps a file in a block. */
const HOLDERS = ["image_url", "video_url", "input_audio", "file", "source", "inlineData", "fileData"];
const DATA = ["data", "file_data", "url", "file_url", "fileUri"];
const IDS = ["fileId", "file_id", "id"];

function readBlock(block: unknown): Part[] {
  if (!isObject(block)) return partsOf(block);
  const type = textOf(block.type);
  const holder = HOLDERS.find((key) => block[key] != null) ?? "";
  if (!/image|audio|video|file|document|media|text-plain|\/|Data/.test(type || holder)) return partsOf(block);

  const { [holder]: held, ...outer } = block;
  const fields = { ...outer, ...(isObject(held) ? held : { url: held ?? outer.url }) };
  const key = [...DATA, ...IDS].find((name) => (fields as Record<string, unknown>)[name] != null);
  const { [key ?? ""]: source, ...rest }: Record<string, unknown> = fields;
  // A document that is given as text, or as blocks.
  if (rest.type === "content") return [...partsOf(outer), ...readContent(rest.content)];
  if (!key || rest.type === "text" || rest.source_type === "text" || rest.text) return partsOf(fields);
  const mediaType = rest.mimeType ?? rest.mime_type ?? rest.media_type ?? type.replace("input_", "");
  return [...partsOf(rest), attachment(mediaType, source, IDS.includes(key))];
}
