import type { Kind, Span } from "./span.ts";

const HOOK = /\.(before|after)_(agent|model)$/;
/** Google's ADK adds this span to those of a reply's parallel calls. */
const MERGED = "execute_tool (merged)";
/** Langfuse and LangSmith record an embedding as they do a reply. */
const EMBEDS = /embed/i;

/** The kind of a span, in any format, where only its name or its model's tells it. */
export function kindByName({ kind, name, call }: Span): Kind {
  if (name === MERGED) return "group";
  if (!call && name?.includes(".") && HOOK.test(name)) return "hook";
  if (kind === "group" && name === "LangGraph") return "agent";
  return kind === "model" && EMBEDS.test(call?.model ?? "") ? "embedding" : kind;
}
