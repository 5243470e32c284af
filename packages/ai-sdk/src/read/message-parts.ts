import { addParts, attachment, isObject, type Marks, type Message, type Part, partsOf, textOf } from "#core";

export interface Model {
  provider: string;
  modelId: string;
}

export interface PromptMessage {
  role: string;
  content: unknown;
  providerOptions?: unknown;
}

/** Clients that send the files in a tool's result as files. The others send them as JSON text, base64 and all. */
const FILES_IN_RESULTS =
  /anthropic(?!\.chat)|bedrock|^google\.(gen|vertex)|^openrouter$|^(openai|azure|xai)\.responses/;

/** All of a message that a client may send. */
export function readMessage({ role, content, providerOptions }: PromptMessage, model: Model): Message {
  const blocks: unknown[] = Array.isArray(content) ? content : [content];
  const parts: Part[] = [role];
  for (const block of blocks) addBlock(parts, block, model);
  addParts(parts, providerOptions);
  const reasons = blocks.some((block) => isObject(block) && block.type === "reasoning");
  return {
    parts,
    kind: reasons ? "reasoning" : role === "user" ? role : undefined,
    goesById: blocks.some(isStoredReasoning),
  };
}

/** The SDK makes each message and part anew for each step, from the same values. Calls and results have one role each. */
export function mark({ role, content, providerOptions }: PromptMessage, marks: Marks): void {
  if (providerOptions) marks.addAll(providerOptions);
  if (!Array.isArray(content)) return void marks.add(role).addAll(content);
  for (const part of content) {
    const { type } = part;
    if (type === "tool-call") marks.add(part.toolCallId).addAll(part.input);
    else if (type === "tool-result") marks.add(part.toolCallId).addAll(part.output);
    else if (type === "text" || type === "reasoning") marks.add(role).add(type).add(part.text);
    else marks.add(role).addAll(part);
    if (part.providerOptions) marks.addAll(part.providerOptions);
  }
}

/** Reasoning that goes back as an id alone is billed in full, and was at most as long as a reply may be. */
function isStoredReasoning(block: unknown): boolean {
  if (!isObject(block) || block.type !== "reasoning" || !isObject(block.providerOptions)) return false;
  return Object.values(block.providerOptions).some(
    (one) => isObject(one) && one.itemId && !one.reasoningEncryptedContent,
  );
}

function sendsAsFiles({ provider, modelId }: Model, items: unknown[]): boolean {
  // Google's client for ai 6 is sure to do so only with images.
  if (provider.startsWith("google") && items.some((item) => isObject(item) && item.type === "file-data")) return false;
  return FILES_IN_RESULTS.test(provider === "gateway" ? modelId : provider);
}

function addBlock(parts: Part[], block: unknown, model: Model): Part[] {
  if (!isObject(block)) return addParts(parts, block);
  const { type, output } = block;
  if (type !== "tool-result" || !isObject(output)) {
    if (!/file|image|media/.test(textOf(type))) return addParts(parts, block);
    parts.push(...readFile(block));
    return parts;
  }
  addParts(parts, block, "output");
  if (output.type !== "content" || !Array.isArray(output.value)) return addParts(parts, output);
  const asFiles = sendsAsFiles(model, output.value);
  if (!asFiles) parts.push(textOf(output.value));
  for (const part of output.value.flatMap((item) => addBlock([], item, model))) {
    if (asFiles || typeof part !== "string") parts.push(part);
  }
  return parts;
}

function readFile(block: Record<string, unknown>): Part[] {
  // ai 7 wraps a file's data in an object that says what it is; ai 6 has a type of block for each.
  const { data, url, fileId, ...rest } = block;
  const mediaType = block.mediaType ?? textOf(block.type).split("-")[0];
  if (isObject(data) && data.type === "text") return [...partsOf(rest), textOf(data.text)];
  const source = isObject(data) && "type" in data ? (data.data ?? data.url ?? data.reference) : (data ?? url ?? fileId);
  // ai 6 takes OpenAI's file ids in place of the data.
  const isId = fileId !== undefined || (typeof source === "string" && /^(file|assistant)-/.test(source));
  return [...partsOf(rest), attachment(mediaType, source, isId)];
}
