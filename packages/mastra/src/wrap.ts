import type { Agent } from "@mastra/core/agent";
import type { MastraModelOutput } from "@mastra/core/stream";
import { LoopstopError, type Outcome } from "loopstop";
import { here, type Policy, refuse, within } from "#core";
import { guardLoop } from "./guard-loop.ts";
import { loadPause } from "./pauses.ts";
import { forkOf } from "./reach/agents.ts";
import { isAgent, originOf, whyUncopyable } from "./read/agent.ts";
import { MastraRun, runAround } from "./run.ts";

export type Outcomes = WeakMap<object, Promise<Outcome>>;

type Options = { runId?: string; untilIdle?: unknown; _skipBgTaskWait?: boolean } | undefined;

/** Every other way to run an agent, such as `approveToolCall` or `sendMessage`, ends in one of these. */
const GUARDED = ["generate", "stream", "resumeGenerate", "resumeStream", "recoverResume"] as const;

const REFUSED = {
  generateLegacy: "use generate, with a model of AI SDK 5 or later",
  streamLegacy: "use stream, with a model of AI SDK 5 or later",
  network: "give the agent sub-agents in `agents`, and use generate or stream",
  resumeNetwork: "give the agent sub-agents in `agents`, and use generate or stream",
};

function refuseRun(what: string, fix: string): never {
  throw new LoopstopError(`guard: a wrapped agent cannot be run with ${what}; ${fix}`);
}

function refuseWrap({ id }: Agent, problem: string): never {
  throw new LoopstopError(`wrap: the agent "${id}" ${problem}`);
}

/** The agent to copy. A tool's `mastra` hands out forks. */
function sourceOf(given: Agent): Agent {
  if (!isAgent(given)) refuse("wrap: agent", "an Agent of Mastra", given);
  const { agent = given, isGuarded } = originOf(given) ?? {};
  if (isGuarded) refuseWrap(agent, "is wrapped already; give one guard all the conditions");
  const problem = whyUncopyable(agent);
  if (problem) refuseWrap(agent, `${problem}; wrap a plain Agent, before you register it`);
  const waker = agent.listSignalProviders().find((one) => one.poll ?? one.handleWebhook ?? one.start);
  const fix = "send its signals to the wrapped agent";
  if (waker) refuseWrap(agent, `has the signal provider "${waker.id}", which would run it unguarded; ${fix}`);
  return agent;
}

function keep(outcomes: Outcomes, result: object, outcome: Promise<Outcome>): void {
  outcome.catch(() => {});
  outcomes.set(result, outcome);
}

/** Mastra's loop goes on without a reader, and only a reader sees it end. Later readers get every chunk all the same. */
function endWithStream(run: MastraRun, output: MastraModelOutput, outcomes: Outcomes): void {
  const ended = output.consumeStream().then(() => run.end());
  const getFullOutput = output.getFullOutput.bind(output);
  keep(outcomes, output, ended);
  output.getFullOutput = async () => {
    const full = await getFullOutput();
    outcomes.set(full, ended);
    return full;
  };
}

export function wrapAgent(given: Agent, policy: Policy, outcomes: Outcomes): Agent {
  const agent = sourceOf(given);
  const unguarded: Agent = Object.getPrototypeOf(agent);

  async function invoke(copy: Agent, method: (typeof GUARDED)[number], given: unknown[]): Promise<object> {
    const options = given[method === "recoverResume" ? 0 : 1] as Options;
    const work = (): Promise<object> => Reflect.apply(unguarded[method], copy, given);
    const around = runAround();
    if (options?._skipBgTaskWait) refuseRun("untilIdle, which starts runs without end", "use stream without it");
    // Mastra then calls this method again, for each run.
    if (options?.untilIdle && /stream/i.test(method)) return work();
    // With `structuredOutput.useAgent` the agent structures its own reply, which is no new run.
    if (around?.agent === copy && around.isStructuring) return work();

    const runId = method.startsWith("re") ? options?.runId : undefined;
    const from = runId ? await loadPause(copy, runId) : undefined;
    // Mastra starts a thread's next run, for a queued message, in the async context of the one before.
    const run = new MastraRun(policy, copy, { from, place: around?.isOver ? around.above : here() });
    const result = await within(run.review, work).catch(async (error: unknown) => {
      await run.end("error");
      throw error;
    });
    if (/generate/i.test(method)) {
      const ended = run.end();
      keep(outcomes, result, ended);
      // As in Mastra, the result does not wait for the thread's title.
      if (!run.title) await ended;
    } else endWithStream(run, result as MastraModelOutput, outcomes);
    return result;
  }

  function guardedCopy(source: Agent): Agent {
    const copy = forkOf(source, (loop, start) => {
      const run = runAround();
      return run && loop.agent && !run.runId ? guardLoop(run, loop, start) : undefined;
    });
    if (copy.getChannels() && copy.getChannels() === source.getChannels()) {
      refuseWrap(source, "has an AgentChannels, which would run it unguarded; give `channels` its settings instead");
    }
    for (const method of GUARDED) Reflect.set(copy, method, (...given: unknown[]) => invoke(copy, method, given));
    for (const [method, fix] of Object.entries(REFUSED)) Reflect.set(copy, method, async () => refuseRun(method, fix));
    // Only a durable agent asks this. It has a loop of its own, which may run in another process.
    copy.__getModelAndModelList = async () => refuseRun("createDurableAgent", "run the wrapped agent itself");
    copy.__fork = () => guardedCopy(copy);
    copy.genTitle = (...given) => {
      const work = () => unguarded.genTitle.apply(copy, given);
      return runAround()?.makeTitle(work) ?? work();
    };
    return copy;
  }
  return guardedCopy(agent);
}
