import type { Agent, Handoff, MCPServer, RunContext } from "@openai/agents";
import { LoopstopError } from "loopstop";
import { isObject, originalOf, show, standIn } from "#core";
import { AgentsRun } from "./agents-run.ts";
import { ownModel, targetOf } from "./model/models.ts";
import { failedResults } from "./read/turn.ts";
import { keptStandIn } from "./stand-in.ts";

// The runner reads some things straight from an agent: a model that is an object, its MCP servers, and which tools end
// the run. So it gets a view of each agent that has one of those, or that hands off to one that does.

// biome-ignore lint/suspicious/noExplicitAny: the SDK's own type for an agent of any context and output.
export type AnyAgent = Agent<any, any>;

export const isView = (agent: AnyAgent): boolean => originalOf(agent) !== agent;

// biome-ignore lint/suspicious/noExplicitAny: as an agent lists its handoffs.
const isHandoff = (one: object): one is Handoff<any, any> => "onInvokeHandoff" in one;

function needsView(start: AnyAgent): boolean {
  const agents = new Set([start]);
  for (const { model, mcpServers, toolUseBehavior, handoffs } of agents) {
    if (isObject(model) || mcpServers.length || toolUseBehavior !== "run_llm_again") return true;
    for (const next of handoffs) agents.add(isHandoff(next) ? next.agent : next);
  }
  return false;
}

function handoffView(handoff: Handoff): Handoff {
  const onInvokeHandoff = async (context: RunContext, input: string) =>
    viewOf(await handoff.onInvokeHandoff(context, input));
  return standIn(handoff, { agent: viewOf(handoff.agent), onInvokeHandoff });
}

/** The SDK hands on a failed call's content, and drops the flag. */
function serverView(server: MCPServer): MCPServer {
  const noting = (method: string) =>
    Reflect.get(server, method) &&
    (async (...args: unknown[]) => {
      const result = await Reflect.get(server, method).apply(server, args);
      const content = result.content ?? result;
      if (result.isError) for (const output of [content, ...content].filter(isObject)) failedResults.add(output);
      return result;
    });
  return keptStandIn(server, () => ({ callTool: noting("callTool"), callToolResult: noting("callToolResult") }));
}

/** The user's callback gets the user's own agent. */
export function withOwnAgent<T extends object>(holder: T, method: string): T {
  const callback = Reflect.get(holder, method);
  const ours = (args: { agent: AnyAgent }) =>
    Reflect.apply(callback as () => unknown, holder, [{ ...args, agent: originalOf(args.agent) }]);
  return callback ? { ...holder, [method]: Object.assign(ours, callback) } : holder;
}

export function viewOf(agent: AnyAgent): AnyAgent {
  if (isView(agent) || !needsView(agent)) return agent;
  const getMcpTools = (...args: unknown[]) =>
    Reflect.apply(agent.getMcpTools, standIn(agent, { mcpServers: agent.mcpServers.map(serverView) }), args);
  return keptStandIn(agent, () => ({
    get model() {
      return typeof agent.model === "object" ? ownModel(targetOf(agent.model)) : agent.model;
    },
    get handoffs() {
      return agent.handoffs.map((next) => (isHandoff(next) ? handoffView(next) : viewOf(next)));
    },
    /** What a call gets in place of a result is no answer. */
    get toolUseBehavior() {
      const { toolUseBehavior: own } = agent;
      const cutOff = [...(AgentsRun.current()?.toolRuns.values() ?? [])].filter(({ isCutOff }) => isCutOff);
      const stopsAt = (name: string) => typeof own !== "object" || own.stopAtToolNames.includes(name);
      return cutOff.some(({ name }) => stopsAt(name)) ? "run_llm_again" : own;
    },
    get inputGuardrails() {
      return agent.inputGuardrails.map((guardrail) => withOwnAgent(guardrail, "execute"));
    },
    get outputGuardrails() {
      return agent.outputGuardrails.map((guardrail) => withOwnAgent(guardrail, "execute"));
    },
    getAllTools: (...args: unknown[]) =>
      Reflect.apply(agent.getAllTools, agent.mcpServers.length ? standIn(agent, { getMcpTools }) : agent, args),
    getEnabledHandoffs: async (context: RunContext) => (await agent.getEnabledHandoffs(context)).map(handoffView),
    emit: (...args: unknown[]) => Reflect.apply(agent.emit, agent, args.map(originalOf)),
    // A sandbox runs a clone.
    clone: (config: object) => viewOf(agent.clone(config)),
  }));
}

export function checkReached(agent: AnyAgent): AnyAgent {
  if (isView(agent) || !isObject(agent.model)) return agent;
  const fix = "give its model by name, or set it and list the agent in `handoffs` before the run";
  throw new LoopstopError(`guard: the model of the agent ${show(agent.name)} cannot be reached; ${fix}`);
}
