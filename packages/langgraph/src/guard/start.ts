import { type BaseMessage, HumanMessage, RemoveMessage } from "@langchain/core/messages";
import { isCommand } from "@langchain/langgraph";
import type { Outcome } from "loopstop";
import { Driver, joinPlaces, type Place, type Policy } from "#core";
import { fieldsOf, findPlace, isNote } from "#langchain";
import { resumeSaved, STATE_KEY } from "../agent/saved.ts";
import { type Config, threadOf, withoutTasks } from "../invocation.ts";
import { readSnapshot, ThreadRecord } from "../records.ts";
import { lastStampIn } from "../stamp.ts";
import { conversationIn, endsInTools, hasUserMessage, withAnswers, withUnsaved } from "./conversation.ts";
import type { Graph } from "./graph.ts";
import { GraphRun, GuardedAgentRun, type GuardedRun, type Saved } from "./runs.ts";

export interface Setup {
  policy: Policy;
  name: string;
  isAgent: boolean;
  /** By what a call returned, or a state that it showed. */
  outcomes: WeakMap<object, Promise<Outcome>>;
}

interface Start {
  run: GuardedRun;
  record: ThreadRecord<Saved> | undefined;
  input: unknown;
}

const GO_ON = "Go on with the task. You may call tools again.";

/** Decides which totals an invocation starts from, and mends what would keep the thread from taking it. */
export async function start(
  { policy, name, isAgent }: Setup,
  graph: Graph,
  input: unknown,
  config: Config,
  caller: Place | undefined,
): Promise<Start> {
  const place = joinPlaces(caller, findPlace(config.callbacks));
  const wholeThread = policy.options.scope === "thread";
  const { saver, id, namespace, isResuming } = threadOf(graph, config);
  const record = ThreadRecord.in<Saved>(saver, id, "wrap", name, wholeThread ? withoutTasks(namespace) : namespace);
  const answersPause = isCommand(input) && input.resume != null;
  const goesOn = isResuming || input === null || input === undefined || isCommand(input);

  let saved = goesOn || wholeThread ? await record?.read() : undefined;
  // A command that brings a message of the user's is a new request to the provider, though it keeps the totals.
  const bringsMessage = isCommand(input) && !answersPause && hasUserMessage(input.update);
  const reads = record && !namespace && (!goesOn || bringsMessage || !saved || saved.over === "closed");
  const state = reads ? await graph.getState(config) : undefined;
  const conversation = conversationIn(graph, state?.values);
  const { messages } = conversation;
  if (!saved && reads && (goesOn || wholeThread)) saved = await savedByHooks(saver, config, messages, isAgent);

  // After a stop, going on without an answer is "continue?", and has the limits anew.
  const from = wholeThread || !saved?.over || answersPause ? saved : undefined;
  if (wholeThread) record?.share(from);
  const driver = new Driver(policy, { from, place });
  const run = isAgent
    ? new GuardedAgentRun(driver, resumeSaved(driver, from))
    : Object.assign(new GraphRun(driver), { answersPause: answersPause && !from, lostTurns: from?.openTurns ?? 0 });
  if (!goesOn || bringsMessage) {
    if (!goesOn && run instanceof GuardedAgentRun) await run.close(messages);
    const whole =
      !goesOn && state && endsInTools(messages) ? await withUnsaved(graph, state.config, conversation) : conversation;
    return { run, record, input: withAnswers(input, whole) };
  }
  // A fork from before the agent's end has nodes of its own to run.
  const isClosed = saved?.over === "closed" && !(config.configurable?.checkpoint_id && state?.next.length);
  return { run, record, input: input ?? (isClosed ? reopening(messages) : null) };
}

/** The totals that the middleware or a router has left, in a thread that `wrap` has not run yet. */
async function savedByHooks(saver: unknown, config: Config, messages: readonly BaseMessage[], isAgent: boolean) {
  const tuple = isAgent ? await (saver as { getTuple(config: Config): Promise<unknown> }).getTuple(config) : undefined;
  const saved = fieldsOf(fieldsOf(fieldsOf(tuple).checkpoint).channel_values)[STATE_KEY];
  const found = saved
    ? readSnapshot<Saved & { end?: { stopReason: string } }>(saved, STATE_KEY)
    : lastStampIn(messages, "router");
  const isOver = found?.end && found.end.stopReason !== "paused";
  return found && { ...found, over: isOver ? ("stopped" as const) : undefined };
}

/** An agent that has ended has no node left to run, and no provider answers a history that ends on its own reply. */
function reopening(messages: readonly BaseMessage[]): object {
  const last = messages.at(-1);
  if (last?.type === "tool") return { messages: [] };
  return { messages: [last?.id && isNote(last) ? new RemoveMessage({ id: last.id }) : new HumanMessage(GO_ON)] };
}
