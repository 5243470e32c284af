import { isObject } from "../validate.ts";

/** What a budget must know about a model call before it is made. */
export interface CallSize {
  prompt: Prompt;
  /** As the user set it; undefined when the call has none. */
  outputLimit: number | undefined;
  /** Billable output that the provider allows on top of the limit. */
  extraOutput: number;
  /** The lowest limit that the call can be given. */
  minOutput: number;
  /** How many replies the call asks for, each up to the limit. */
  replies: number;
}

/** A call's input, in no framework's shape. */
export interface Prompt {
  /** Provider and model. A count of tokens says nothing about another model. */
  model: string;
  /** The settings that change what the same input is billed as. */
  settings?: string;
  /** Each tool's definition, and the schema of a structured reply, as JSON. */
  tools: string[];
  /** The tool choice, as text. With `"none"`, some clients leave the tools out. */
  toolChoice: string;
  /** Instructions that stand apart from the history, or lead it. */
  system: Message[];
  messages: Message[];
}

export interface Message {
  parts: Part[];
  /** Tokens that the provider puts back from its own store, such as reasoning that is sent by id. */
  stored?: number | undefined;
  /** It has reasoning that is sent as an id, whose size only the call's output limit bounds. */
  goesById?: boolean | undefined;
  /** Many models drop earlier `reasoning` from a prompt once the `user` has spoken. */
  kind?: "user" | "reasoning" | undefined;
}

export type Part = string | Attachment;

/** An image or a file that the provider reads as such. */
export interface Attachment {
  /** A media type, or its first half; empty when it is not known. */
  mediaType: string;
  /** Bytes or base64 when `inline`; otherwise a URL or an id. */
  data: string | Uint8Array;
  inline: boolean;
}

/** A value as the text that a client sends for it. Never throws. */
export function textOf(value: unknown): string {
  if (typeof value === "string") return value;
  try {
    return JSON.stringify(value) ?? "";
  } catch {
    return looseJson(value);
  }
}

/** Some clients send what `JSON.stringify` refuses: bigints and cycles. */
function looseJson(value: unknown): string {
  const path: unknown[] = [];
  try {
    return JSON.stringify(value, function (this: unknown, _key, one: unknown) {
      if (!isObject(one)) return typeof one === "bigint" ? String(one) : one;
      path.length = path.lastIndexOf(this) + 1;
      if (path.includes(one)) return "[Circular reference]";
      path.push(one);
      return one;
    });
  } catch {
    // Too deep, or a getter throws: no client can send it either.
    return "";
  }
}

/** Every field of a content block, known or not. Strings are kept as they are, so long ones are never copied. */
export function partsOf(block: unknown): string[] {
  return addParts<string[]>([], block);
}

/** Adds a block's fields to `parts`. Each call reads its whole history, so this path makes no lists of its own. */
export function addParts<List extends Part[]>(parts: List, block: unknown, except?: string): List {
  if (!isObject(block)) {
    if (block != null) parts.push(textOf(block));
    return parts;
  }
  for (const key in block) if (block[key] != null && key !== except) parts.push(textOf(block[key]));
  return parts;
}

/** An attachment from any way of giving one: bytes, base64, a data URL, another URL, or a provider's id. */
export function attachment(mediaType: unknown, source: unknown, isId = false): Attachment {
  const type = typeof mediaType === "string" ? mediaType : "";
  if (source instanceof Uint8Array) return { mediaType: type, data: source, inline: true };
  const data = source instanceof URL ? source.href : textOf(source);
  const [header, typeInUrl] = /^data:([^;,]*)[^,]*,/.exec(data.slice(0, 256)) ?? [];
  if (header) return { mediaType: typeInUrl || type, data: data.slice(header.length), inline: true };
  // Base64 has no colon; a URL has one early, and so has a reference as JSON.
  return { mediaType: type, data, inline: !isId && !data.slice(0, 64).includes(":") };
}

/** Splits off the messages that lead a history as its instructions. `messages` are `all`, read. */
export function splitSystem<T>(
  all: readonly T[],
  isSystem: (message: T) => boolean,
  messages: Message[],
): Pick<Prompt, "system" | "messages"> {
  const first = all.findIndex((message) => !isSystem(message));
  return { system: messages.splice(0, first < 0 ? all.length : first), messages };
}
