import { useChat } from "@ai-sdk/react";
import { lastAssistantMessageIsCompleteWithToolCalls } from "ai";
import { type SyntheticEvent, useRef, useState } from "react";
import { createRoot } from "react-dom/client";
import type { ChatMessage, Ending } from "./agent.ts";

/**
 * A run that was stopped on a tool turn also ends in tool results. So the SDK's test alone would send it again, and
 * the limit would mean nothing.
 */
function shouldResume({ messages }: { messages: ChatMessage[] }): boolean {
  const isPaused = messages.at(-1)?.metadata?.stopReason === "paused";
  return isPaused && lastAssistantMessageIsCompleteWithToolCalls({ messages });
}

function Chat() {
  const log = useRef<HTMLDivElement>(null);
  const [wasAborted, setAborted] = useState(false);
  const { messages, sendMessage, addToolOutput, stop, status, error } = useChat<ChatMessage>({
    sendAutomaticallyWhen: shouldResume,
    // The connection is closed by then, so no outcome can arrive to say so.
    onFinish: ({ isAbort }) => setAborted(isAbort),
    onToolCall({ toolCall: { toolName, toolCallId } }) {
      if (toolName !== "timeZone") return;
      // Awaiting this inside `onToolCall` would deadlock.
      void addToolOutput({ tool: toolName, toolCallId, output: Intl.DateTimeFormat().resolvedOptions().timeZone });
    },
  });
  const isWorking = status === "submitted" || status === "streaming";

  function ask(event: SyntheticEvent<HTMLFormElement>): void {
    event.preventDefault();
    if (isWorking) return;
    setAborted(false);
    void sendMessage({ text: String(new FormData(event.currentTarget).get("question")) });
    event.currentTarget.reset();
    // The log runs from the bottom up, so this is its end, where it then stays.
    log.current?.scrollTo({ top: 0 });
  }

  return (
    <>
      <div role="log" ref={log}>
        <div>
          {messages.map((message) => (
            <article key={message.id} className={message.role}>
              {message.parts.map((part, index) => (
                <Part key={index} part={part} />
              ))}
              {message.metadata && <Reason {...message.metadata} />}
            </article>
          ))}
          {isWorking && <p className="working">Working…</p>}
          {wasAborted && <p role="status">You stopped the agent.</p>}
          {error && (
            <p role="alert">
              <strong>The request failed.</strong> {error.message} Ask again to go on.
            </p>
          )}
        </div>
      </div>
      <form onSubmit={ask}>
        <input name="question" aria-label="Question" placeholder="What is new today?" required />
        {/* With one key React would reuse the element, and a click on Stop could end as a click on Send. */}
        {isWorking ? (
          <button key="stop" type="button" onClick={stop}>
            Stop
          </button>
        ) : (
          <button key="send" type="submit">
            Send
          </button>
        )}
      </form>
    </>
  );
}

function Part({ part }: { part: ChatMessage["parts"][number] }) {
  if (part.type === "text") return <p>{part.text}</p>;
  if (part.type === "tool-search") return <p className="tool">Searched for {part.input?.query}</p>;
  if (part.type === "tool-timeZone") return <p className="tool">Read your time zone: {part.output}</p>;
  return null;
}

function Reason({ stopReason, stoppedBy, message }: Ending) {
  if (stopReason !== "stop_condition_met") return null;
  return (
    <p role="status">
      <strong>Stopped by {stoppedBy}:</strong> {message}
    </p>
  );
}

const root = document.querySelector("main");
if (root) createRoot(root).render(<Chat />);
