import { getCurrentSpan } from "@openai/agents";
import { here, liveBranches, show, unseen } from "#core";
import { AgentsRun } from "../agents-run.ts";

// The SDK's own `run()`, or a runner that nobody has wrapped, tells no hook of ours that it has begun, and tracing may
// be off. Only its request to OpenAI's client shows it.

const FIX =
  "run it with a wrapped runner, or in outside(…) if it is no part of the run; in asTool(), give its model by name";

/** A tool's direct use of the client has another user agent, and is the user's to charge. */
const isAgentsCall = (url: unknown, init: RequestInit | undefined) =>
  /\/(responses|chat\/completions)(\?|$)/.test(String(url)) &&
  new Headers(init?.headers).get("user-agent")?.startsWith("Agents/");

function runningAgent(): string | undefined {
  let span = getCurrentSpan() ?? undefined;
  while (span && span.spanData.type !== "agent") span = span.previousSpan;
  return span?.spanData.name;
}

/**
 * For a request that has no signal of ours. If it must not be sent, this gives the response to put in its place, since
 * the client would take a throw for a lost connection and try again.
 */
export function refuseUnguarded(url: unknown, init: RequestInit | undefined): Response | undefined {
  const run = AgentsRun.current();
  // A user's `Model` may send one of our requests with a signal of its own.
  if (!run || liveBranches(here()).some(({ inCall }) => inCall) || !isAgentsCall(url, init)) return undefined;
  const name = runningAgent();
  try {
    unseen(`the model of ${name ? `the agent ${show(name)}` : "an agent"} cannot be reached`, FIX);
    return undefined;
  } catch (error) {
    run.unguardedError ??= error;
    return Response.json({ error: { message: Object(error).message } }, { status: 400 });
  }
}
