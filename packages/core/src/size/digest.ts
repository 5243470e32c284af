import { hashBytes, hashText, mix } from "../conditions/stuck/hash.ts";
import type { CallSize, Message, Part } from "./prompt.ts";

const contentOf = (part: Part | undefined) => (typeof part === "object" ? part.data : (part ?? ""));

/** Tells content apart. It guards against accidents, not against someone who looks for a collision. */
export function digestOf(parts: Part[], seed = 0): number {
  return parts
    .map(contentOf)
    .map((content) => (typeof content === "string" ? hashText(content) : hashBytes(content)))
    .reduce(mix, mix(seed, parts.length + 1));
}

function isSame({ parts }: Message, other: Message | undefined): boolean {
  return (
    parts.length === other?.parts.length && parts.every((part, at) => contentOf(part) === contentOf(other.parts[at]))
  );
}

/** Whether a call sends the messages that were planned, and no more tools. Each client words and groups those its own way. */
export function samePrompt({ prompt: sent }: CallSize, { prompt: planned }: CallSize): boolean {
  const [ours, theirs] = [sent.system.concat(sent.messages), planned.system.concat(planned.messages)];
  const sameTools =
    sent.tools.length === planned.tools.length || sent.tools.join().length <= planned.tools.join().length;
  return (
    sameTools &&
    ours.length === theirs.length &&
    ours.every((message, at) => message === theirs[at] || isSame(message, theirs[at]))
  );
}

/** Messages, and at index `n` of `digests` the digest of the first `n`. */
export interface History {
  messages: Message[];
  digests: number[];
}

/** Messages that lead the `known` history too are not read again: a string equals itself at no cost. */
export function digestHistory(messages: Message[], known?: History): History {
  const before = known?.messages ?? [];
  let same = 0;
  for (; same < messages.length; same++) {
    const message = messages[same] as Message;
    if (message !== before[same] && !isSame(message, before[same])) break;
  }
  const digests = known?.digests.slice(0, same + 1) ?? [0];
  for (const { parts } of messages.slice(same)) digests.push(digestOf(parts, digests.at(-1)));
  return { messages, digests };
}
