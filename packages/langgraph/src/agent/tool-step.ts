import { ToolMessage } from "@langchain/core/messages";
import { isToolResult } from "#core";
import { isOrWrapsRefusal, isPause } from "#langchain";
import type { Config } from "../invocation.ts";
import type { AgentRun } from "./agent-run.ts";

export interface ToolRequest {
  toolCall: { id?: string | undefined; name: string };
  runtime: { signal?: AbortSignal | undefined };
}

const hasBadArguments = (error: unknown): boolean => Object(error)["~brand"] === "ToolInvocationError";

/** Runs a tool if the run's caps allow it, and no longer than its deadline does. */
async function permitted<Result>(
  run: AgentRun,
  { toolCall, runtime }: ToolRequest,
  config: Config,
  execute: () => Result | Promise<Result>,
): Promise<Result> {
  const permit = await run.driver.beforeTool(toolCall.name, runtime.signal);
  if (!permit) return execute();
  let hasRun = true;
  run.permitted.set(toolCall.id, { starts: 0, signal: permit.signal });
  // The node hands this very config on.
  if (permit.signal) config.signal = permit.signal;
  try {
    return await permit.race(execute());
  } catch (error) {
    hasRun = !isPause(error) && !hasBadArguments(error);
    throw error;
  } finally {
    // One that was given up must not be tried again.
    if (!permit.signal?.aborted) run.permitted.delete(toolCall.id);
    await permit.end(hasRun);
  }
}

/**
 * Runs a tool of the agent's. Once any middleware wraps its tools, the agent lets their errors end the run, where it
 * would have shown them to the model. So if ours `isAlone`, it does what the agent would have. A refusal never ends it.
 */
export async function toolStep<Result>(
  run: AgentRun,
  request: ToolRequest,
  config: Config,
  isAlone: () => boolean,
  execute: () => Result | Promise<Result>,
): Promise<Result | ToolMessage> {
  const { id = "", name } = request.toolCall;
  const failure = (content: string) => new ToolMessage({ content, tool_call_id: id, name, status: "error" });
  try {
    return await permitted(run, request, config, execute);
  } catch (error) {
    if (isToolResult(error)) return failure(error.message);
    const isAgents = Object(error).is_bubble_up || hasBadArguments(error);
    if (isAgents || !((isOrWrapsRefusal(error) && run.driver.refuses) || isAlone())) throw error;
    return failure(`${error}\n Please fix your mistakes.`);
  }
}
