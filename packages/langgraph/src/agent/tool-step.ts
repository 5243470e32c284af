import { ToolMessage } from "@langchain/core/messages";
import { isRefusal } from "#langchain";
import type { AgentRun } from "./agent-run.ts";

export interface ToolRequest {
  toolCall: { id?: string | undefined; name: string };
}

/**
 * Runs a tool of the agent's. Once any middleware wraps its tools, the agent lets their errors end the run, where it
 * would have shown them to the model. So if ours `isAlone`, it does what the agent would have. A refusal never ends it.
 */
export async function toolStep<Result>(
  run: AgentRun,
  { toolCall }: ToolRequest,
  isAlone: () => boolean,
  execute: () => Result | Promise<Result>,
): Promise<Result | ToolMessage> {
  try {
    return await execute();
  } catch (error) {
    const isAgents = Object(error).is_bubble_up || Object(error)["~brand"] === "ToolInvocationError";
    if (isAgents || !((isRefusal(error) && run.driver.refuses) || isAlone())) throw error;
    const content = `${error}\n Please fix your mistakes.`;
    return new ToolMessage({ content, tool_call_id: toolCall.id ?? "", name: toolCall.name, status: "error" });
  }
}
