// Claude's rules for a history, which hold on Anthropic's API and on Bedrock alike.

import type { Body } from "./format.ts";

/** A request, with each message's content as a list of blocks, and each thinking block as `{ signature }`. */
export interface Conversation {
  system: unknown;
  tools: unknown;
  messages: { role: string; blocks: Body[] }[];
}

const isThinking = (block: Body): boolean => "signature" in block;

/** Claude 5.5 and later, and Fable 5.1 and later. */
function bindsThinking(model: string): boolean {
  const [, family, major, minor = 0] = /claude-([a-z]+)-(\d+)(?:-(\d)\b)?/.exec(model) ?? [];
  return Number(`${major}.${minor}`) >= (family === "fable" ? 5.1 : 5.5);
}

/** Of the content alone: the order of keys, marks for the cache and the split into messages do not count. */
function digest({ system, tools, messages }: Conversation): string {
  const blocks = messages.flatMap(({ role, blocks }) =>
    blocks.filter((block) => !isThinking(block) && !block.cachePoint).map((block) => [role, block]),
  );
  const json = JSON.stringify([system, tools, blocks], (key, value) => {
    if (key === "cache_control") return undefined;
    const isRecord = value && typeof value === "object" && !Array.isArray(value);
    return isRecord ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
  });
  let hash = 0x811c9dc5;
  for (let place = 0; place < json.length; place++) hash = Math.imul(hash ^ json.charCodeAt(place), 0x01000193);
  return (hash >>> 0).toString(36);
}

const lastThinking = ({ messages }: Conversation): string | undefined =>
  messages
    .flatMap(({ blocks }) => blocks)
    .findLast(isThinking)
    ?.signature?.split(".")[0];

/** The signature of the thinking in reply `id`: it names the block before it, and all else that came before. */
export function sign(id: string, before: Conversation): string {
  return [id, lastThinking(before) ?? "first", digest(before)].join(".");
}

export function claudeComplaint(conversation: Conversation, model: string): string | undefined {
  for (const [place, { role, blocks }] of conversation.messages.entries()) {
    const at = `messages.${place}`;
    if (!blocks.length || blocks.some(({ text }) => text?.trim() === "")) return `${at}: content must be non-empty`;
    if (isThinking(blocks.at(-1))) return `${at}: The final block in an assistant message cannot be \`thinking\`.`;
    for (const [index, block] of blocks.entries()) {
      if (!isThinking(block)) continue;
      const invalid = `${at}.content.${index}: Invalid \`signature\` in \`thinking\` block.`;
      const [, previous, prefix] = block.signature?.split(".") ?? [];
      if (!prefix) return invalid;
      if (!bindsThinking(model)) continue;
      const messages = [...conversation.messages.slice(0, place), { role, blocks: blocks.slice(0, index) }];
      const before = { ...conversation, messages };
      // The oldest blocks may be left out, but none between others.
      if (prefix !== digest(before) || previous !== (lastThinking(before) ?? previous)) {
        return `${invalid} The block is bound to a different conversation.`;
      }
    }
  }
  return undefined;
}

export function stopReasonOf(reply: { cutShort: boolean; paused: boolean; calls: unknown[] }): string {
  return reply.cutShort ? "max_tokens" : reply.paused ? "pause_turn" : reply.calls.length ? "tool_use" : "end_turn";
}
