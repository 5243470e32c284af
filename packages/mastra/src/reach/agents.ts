import type { Agent } from "@mastra/core/agent";
import type { MastraScorer } from "@mastra/core/evals";
import type { Mastra } from "@mastra/core/mastra";
import type { Workflow } from "@mastra/core/workflows";
import { here, isObject, processWide, unseen } from "#core";
import { type Fields, fieldsOf } from "#pricing";
import { mapValues } from "../copies.ts";
import { meterLoop } from "../meter.ts";
import { clients } from "../model.ts";
import { isAgent, ORIGIN, originOf, whyUncopyable } from "../read/agent.ts";
import { changesOf, type Loop, type StartLoop, type Step } from "../read/loop.ts";
import { checked, failClosed, failsClosed, withholdUnchecked } from "./checks.ts";
import { type Reach, reachExecute, reachMastra } from "./instance.ts";
import { reachGoal, reachScorer, reachScorers } from "./judges.ts";
import { reachProcessor } from "./processors.ts";
import { reachWorkflow } from "./workflows.ts";

// Mastra has no hook for the agents below a run. So a copy of an agent hands out copies of all that it would run.
// To "reach" a thing is to get such a copy of it, whose model calls count.

const isInRun = () => Boolean(here()?.branches.length);

const reach: Reach = <T>(thing: T, mastra?: Mastra): T => {
  if (!isObject(thing) || !isInRun()) return thing;
  if ("generate" in thing && "getModel" in thing) return reachAgent(thing as unknown as Agent) as T;
  if ("stepGraph" in thing) return reachWorkflow(thing as unknown as Workflow, mastra, reach) as T;
  if ("originalPromptObjects" in thing) return reachScorer(thing as unknown as MastraScorer, mastra, reach) as T;
  return reachProcessor(fieldsOf(thing), reach) as T;
};

const reachAll = <T>(things: T[], mastra?: Mastra) => things.map((thing) => reach(thing, mastra));

const unseenModel = ({ id }: Agent) => unseen(`the agent "${id}" has a model of AI SDK 4`, "use a later one");

/** One fork serves all runs, since it keeps those that await an approval. */
function reachAgent(agent: Agent): Agent {
  if (originOf(agent)) return agent;
  const problem = isAgent(agent) ? whyUncopyable(agent) : "is no Agent of this process";
  if (problem) {
    unseen(`the agent "${agent.id}" ${problem}`, "use a plain Agent, or call it in a tool with a price in `perTool`");
    return agent;
  }
  // A guardrail would take a later refusal for a failure of its model, and let its text pass.
  if (fieldsOf(agent.model).specificationVersion === "v1") unseenModel(agent);
  const forks = processWide("mastra forks", () => new WeakMap<Agent, Agent>());
  const fork = forks.get(agent) ?? forkOf(agent);
  forks.set(agent, fork);
  return catchUp(fork, agent);
}

/** Gives a fork what its agent has been given since it was made. */
function catchUp(fork: Agent, agent: Agent): Agent {
  const [mastra, pubsub] = [agent.getMastraInstance(), agent.getPubSub()];
  if (mastra) fork.__inheritMastraForFork(mastra);
  if (pubsub && pubsub !== fork.getPubSub()) fork.__setPubSub(pubsub);
  fork.__setLogger(agent.__getLogger());
  return Object.assign(fork, { model: agent.model });
}

/** What only a call's settings show, or only a step. */
function reachLoop(loop: Loop, agent: Agent): Loop {
  const [{ isTaskComplete, outputProcessors, errorProcessors, options }, mastra] = [loop, agent.getMastraInstance()];
  const prepareStep = async (step: Step) => {
    const own = changesOf(await options?.prepareStep?.(step));
    const tools = own.tools ?? step.tools;
    if (!tools || tools === loop.tools) return own;
    const reached = mapValues(tools, (tool, name) =>
      tool === loop.tools?.[name] ? tool : reachExecute(tool, mastra, reach),
    );
    return { ...own, tools: reached };
  };
  return {
    ...loop,
    goal: reachGoal(loop, agent, reach),
    isTaskComplete: isTaskComplete && { ...isTaskComplete, scorers: reachAll(isTaskComplete.scorers ?? [], mastra) },
    outputProcessors: outputProcessors?.map((one) => (one.id === "structured-output" ? reach(one) : one)),
    errorProcessors: errorProcessors && reachAll(errorProcessors),
    options: { ...options, prepareStep },
  };
}

/** What Mastra makes for each invocation of an agent, to start its loop. */
type Llm = { getModel(): Fields; stream: StartLoop };

/** Starts a loop under a guard. It gives nothing for a loop that is only to be metered. */
type GuardLoop = (loop: Loop, start: StartLoop) => ReturnType<StartLoop> | undefined;

function reachLlm(llm: Llm, agent: Agent, guardLoop: GuardLoop | undefined): Llm {
  if (!isInRun()) return llm;
  if (llm.getModel().specificationVersion === "v1") {
    unseenModel(agent);
    return llm;
  }
  const stream = llm.stream.bind(llm);
  const start: StartLoop = (loop) => {
    const output = stream(reachLoop(loop, agent));
    return loop.outputProcessors?.length ? withholdUnchecked(output) : output;
  };
  return Object.assign(llm, { stream: (loop: Loop) => guardLoop?.(loop, start) ?? start(meterLoop(loop)) });
}

const reachChecks = (processors: object[], agent: Agent) =>
  processors.map((one) =>
    isObject(one) && !failsClosed(one) && isInRun() ? failClosed(reach(one, agent.getMastraInstance())) : one,
  );

/** A copy whose calls count for the run that it finds itself in, with those of all that it runs. */
export function forkOf(agent: Agent, guardLoop?: GuardLoop) {
  const prototype: Agent = Object.getPrototypeOf(agent);
  const fork = catchUp(prototype.__fork.call(agent), agent);
  // An instance of `AgentChannels` goes over to each fork.
  if (fork.getChannels() === agent.getChannels()) agent.getChannels()?.__setAgent(agent);
  const own = (name: string, ...given: unknown[]) => Reflect.get(prototype, name).apply(fork, given);
  const after = <T>(name: string, change: (result: T) => unknown) => ({
    [name](...given: unknown[]) {
      const result = own(name, ...given);
      return result instanceof Promise ? result.then(change) : change(result);
    },
  });
  const withMastra = (name: string) => ({
    [name]: (given: { mastraProxy?: Mastra }) =>
      own(name, { ...given, mastraProxy: given.mastraProxy && reachMastra(given.mastraProxy, reach) }),
  });
  const network = (name: string) => ({
    async [name](...given: unknown[]) {
      unseen(
        `the agent "${agent.id}" is run as a network`,
        "give it sub-agents in `agents`, and use generate or stream",
      );
      return own(name, ...given);
    },
  });
  const reachEach = (all: Fields) => mapValues(all, (one) => reach(one));
  const withScorers = (all: Fields) => reachScorers(all, fork.getMastraInstance(), reach);
  return Object.assign(fork, {
    [ORIGIN]: { agent, isGuarded: Boolean(guardLoop) },
    __fork: () => forkOf(fork),
    ...after("listAgents", reachEach),
    ...after("listWorkflows", reachEach),
    ...after("listScorers", withScorers),
    ...after("resolveOverrideScorerReferences", withScorers),
    ...after("resolveInputProcessors", (all: object[]) => reachChecks(all, fork)),
    combineProcessorsIntoWorkflow(all: object[], id: string) {
      const combined = own("combineProcessorsIntoWorkflow", reachChecks(all, fork), id);
      // What a processor has buffered may be checked outside its hooks.
      for (const one of combined)
        if (one.__flushOutputStream) one.__flushOutputStream = checked(one.__flushOutputStream, id);
      return combined;
    },
    ...withMastra("listAssignedTools"),
    ...withMastra("listToolsets"),
    ...withMastra("listInputProcessorLoadedTools"),
    ...network("network"),
    ...network("resumeNetwork"),
    async resolveModelConfig(client: unknown, requestContext: unknown) {
      const model = await own("resolveModelConfig", client, requestContext);
      if (model !== client) clients().set(model, client);
      return model;
    },
    ...after("getLLM", (llm: Llm) => reachLlm(llm, fork, guardLoop)),
  } as object);
}
