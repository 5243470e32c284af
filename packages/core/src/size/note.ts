import type { Anchor } from "./bound-input.ts";
import type { Message, Prompt } from "./prompt.ts";

// A count that outlives its request is matched against messages that come from a browser, whose user could find two
// histories with one quick digest. So the quick digest only finds the note, and SHA-256 decides whether it applies.
//
// A note is a stored format: `1 tokens length share toolChoice asked earlier last system tools`, of which the last four are
// digests. One of another version is passed over.

const VERSION = "1";
/** How many of a history's last messages a note may be behind. */
export const reachOf = (length: number): number => Math.max(64, Math.ceil(length / 4));

/** A call's count, with the share of the bound on its new input that turned out to be real. */
export interface Count {
  anchor: Anchor;
  share: number;
}

async function sha256(data: Uint8Array): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", data as Uint8Array<ArrayBuffer>);
  return btoa(String.fromCharCode(...new Uint8Array(digest, 0, 24)));
}

async function hashOf(messages: readonly Message[], about = ""): Promise<string> {
  const files = new Map<unknown, string>();
  for (const part of messages.flatMap(({ parts }) => parts)) {
    if (typeof part === "object" && typeof part.data === "object") files.set(part, await sha256(part.data));
  }
  const plain = messages.map(({ parts }) =>
    parts.map((part) => (files.has(part) ? [Object(part).mediaType, files.get(part)] : part)),
  );
  return sha256(new TextEncoder().encode(JSON.stringify([about, plain])));
}

function hashesOf({ model, settings, messages, system, tools }: Prompt, length: number): Promise<string[]> {
  return Promise.all([
    hashOf(messages.slice(0, length - 1), `${model} ${settings ?? ""}`),
    hashOf(messages.slice(length - 1, length)),
    hashOf(system),
    hashOf([{ parts: tools }]),
  ]);
}

const nameOf = (model: number, history: number) => `${(model >>> 0).toString(36)}.${(history >>> 0).toString(36)}`;

/** A note goes by its history without the last message, so that it is found when only that has changed. */
export async function toNote(prompt: Prompt, { anchor, share }: Count): Promise<{ name: string; text: string }> {
  const { tokens, length, model, toolChoice, asked } = anchor;
  const hashes = await hashesOf(anchor.tools ? prompt : { ...prompt, tools: [] }, length);
  return {
    name: nameOf(model, length > 1 ? anchor.earlier : anchor.history),
    text: [VERSION, tokens, length, share.toFixed(2), toolChoice, asked, ...hashes].join(" "),
  };
}

/** The names of the notes that could be about this history, the longest first. `digests` are those of its beginnings. */
export function noteNames({ model }: Anchor, digests: readonly number[]): string[] {
  return digests
    .slice(1)
    .slice(-reachOf(digests.length))
    .map((digest) => nameOf(model, digest))
    .reverse();
}

/** What a note vouches for of this prompt, whose quick digests are `now` and `digests`. */
export async function fromNote(
  text: string,
  prompt: Prompt,
  now: Anchor,
  digests: readonly number[],
): Promise<Count | undefined> {
  const [version, ...fields] = text.split(" ");
  const [tokens = 0, length = 0, share = 1, toolChoice = 0, asked = 1] = fields.map(Number);
  if (version !== VERSION || !(length >= 1 && length <= digests.length)) return undefined;
  const [earlier, last, system, tools] = (await hashesOf(prompt, length)).map((one, at) => one === fields[5 + at]);
  if (!earlier || (!last && length === 1)) return undefined;
  const known = (isSame: boolean | undefined, digest: number | undefined) => (isSame ? Number(digest) : Number.NaN);
  const anchor = {
    tokens,
    length,
    model: now.model,
    toolChoice,
    asked,
    earlier: known(earlier, digests[length - 1]),
    history: known(last, digests[length]),
    system: known(system, now.system),
    tools: known(tools, now.tools),
  };
  return { anchor, share };
}
