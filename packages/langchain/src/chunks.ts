import { fieldsOf, itemsOf, nameOf } from "#pricing";
import type { SeenCall } from "./seen-call.ts";

// What a stream has brought so far, in case it breaks off.

const joined = (...texts: unknown[]): string => texts.map((text) => nameOf(text) ?? "").join("");

/** `token` is the text alone. Reasoning and a tool's arguments are billed too. */
export function readChunk(call: SeenCall, token: string, chunk: unknown): void {
  const {
    content,
    tool_call_chunks: calls,
    additional_kwargs: extra,
    usage_metadata: usage,
  } = fieldsOf(fieldsOf(chunk).message);
  const blocks = itemsOf(content).map(({ thinking, reasoning, reasoningText }) =>
    joined(thinking, reasoning, fieldsOf(reasoningText).text),
  );
  const args = joined(...itemsOf(calls).map((one) => one.args));
  // Anthropic's client gives a call's arguments as the token too.
  call.streamed(chunk, joined(token === args ? "" : token, args, fieldsOf(extra).reasoning_content, ...blocks));
  if (usage) call.reportedInput(usage);
}

/** The events of `streamEvents` v3. */
export function readEvent(call: SeenCall, event: unknown): void {
  const { delta, usage } = fieldsOf(event);
  const { text, reasoning, args, fields } = fieldsOf(delta);
  // Some clients send a call's arguments whole each time, grown by a token or so.
  call.streamed(event, joined(text, reasoning, args, fields && "    "));
  if (usage) call.reportedInput(usage);
}
