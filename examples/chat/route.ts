import {
  createAgentUIStreamResponse,
  isToolUIPart,
  type LanguageModel,
  safeValidateUIMessages,
  ToolLoopAgent,
} from "ai";
import type { Outcome, Totals } from "loopstop";
import { guard } from "loopstop/ai-sdk";
import { z } from "zod";
import { type ChatMessage, type Ending, stop, tools } from "./agent.ts";

const chatBody = z.object({ id: z.string(), messages: z.unknown() });

/** The stop button can leave a tool call without a result, and no provider takes such a history. */
function withoutOpenCalls(message: ChatMessage): ChatMessage {
  return { ...message, parts: message.parts.filter((part) => !isToolUIPart(part) || part.state.startsWith("output")) };
}

/** Makes the handler of `POST /api/chat`. It takes and returns web standards, as a Next.js route does. */
export function chatRoute(model: LanguageModel): (request: Request) => Promise<Response> {
  // Totals stay on the server, since a browser could send back zeros. In an app, store them with the user's chat.
  const paused = new Map<string, Totals>();

  return async (request) => {
    const { id, messages: sent } = chatBody.safeParse(await request.json().catch(() => undefined)).data ?? {};
    const messages = await safeValidateUIMessages<ChatMessage>({ messages: sent, tools });
    if (!id || !messages.success) return new Response("Send the chat's id and messages as JSON.", { status: 400 });

    // A new question starts from zero. Anything else must go on from a pause, so no client can restart a stopped run.
    const isQuestion = messages.data.at(-1)?.role === "user";
    const resume = isQuestion ? undefined : paused.get(id);
    if (!isQuestion && !resume) return new Response("This chat has no paused run.", { status: 409 });
    paused.delete(id);

    let ending: Ending | undefined;
    const onOutcome = ({ stopReason, stoppedBy, message, totals }: Outcome) => {
      ending = { stopReason, stoppedBy, message };
      if (stopReason === "paused") paused.set(id, totals);
    };

    return createAgentUIStreamResponse({
      agent: new ToolLoopAgent(guard(stop, { resume, onOutcome }).wrap({ model, tools })),
      uiMessages: messages.data.map(withoutOpenCalls),
      abortSignal: request.signal,
      // `onOutcome` is called before the stream's `finish` part.
      messageMetadata: ({ part }) => (part.type === "finish" ? ending : undefined),
    });
  };
}
