import { type BaseMessage, HumanMessage, RemoveMessage } from "@langchain/core/messages";
import { isCommand } from "@langchain/langgraph";
import { Driver, here, isObject, type Policy } from "#core";
import { answersForOpen, fieldsOf, isNote } from "#langchain";
import { resumeSaved, STATE_KEY } from "../agent/saved.ts";
import { type Config, threadOf, withoutTasks } from "../invocation.ts";
import { readSnapshot, ThreadRecord } from "../records.ts";
import { lastStampIn } from "../stamp.ts";
import { messagesIn } from "../state.ts";
import type { Graph } from "./graph.ts";
import { GraphRun, GuardedAgentRun, type GuardedRun, type Kept } from "./runs.ts";

export interface Setup {
  policy: Policy;
  name: string;
  isAgent: boolean;
}

export interface Start {
  run: GuardedRun;
  record: ThreadRecord<Kept> | undefined;
  input: unknown;
}

const GO_ON = "Go on with the task. You may call tools again.";

/** Decides which totals an invocation starts from, and mends what would keep the thread from taking it. */
export async function start(
  { policy, name, isAgent }: Setup,
  graph: Graph,
  input: unknown,
  config: Config,
): Promise<Start> {
  const place = here();
  const wholeThread = policy.options.scope === "thread";
  const { saver, id, namespace, isResuming } = threadOf(graph, config);
  const record = ThreadRecord.in<Kept>(saver, id, "wrap", name, wholeThread ? withoutTasks(namespace) : namespace);
  const answers = isResuming || (isCommand(input) && input.resume != null);
  const goesOn = answers || input === null || input === undefined || isCommand(input);

  let kept = goesOn || wholeThread ? await record?.read() : undefined;
  const reads = record && !namespace && (!goesOn || !kept || kept.over === "closed");
  const { values } = reads ? await graph.getState(config) : { values: undefined };
  const messages = messagesIn(values, "messages");
  if (!kept && reads && (goesOn || wholeThread)) kept = await keptByHooks(saver, config, messages, isAgent);

  // After a stop, going on without an answer is "continue?", and has the limits anew.
  const from = wholeThread || !kept?.over || (isCommand(input) && input.resume != null) ? kept : undefined;
  const driver = new Driver(policy, { from, place });
  const run = isAgent ? new GuardedAgentRun(driver, resumeSaved(driver, from)) : new GraphRun(driver);
  if (run instanceof GraphRun) run.answersPause = !from && isCommand(input) && answers;
  if (run instanceof GuardedAgentRun && !goesOn) await run.close(messages);

  if (goesOn) return { run, record, input: input ?? (kept?.over === "closed" ? reopening(messages) : null) };
  return { run, record, input: withAnswers(input, messages) };
}

/** The totals that the middleware or a router has left, in a thread that `wrap` has not run yet. */
async function keptByHooks(saver: unknown, config: Config, messages: readonly BaseMessage[], isAgent: boolean) {
  const tuple = isAgent ? await (saver as { getTuple(config: Config): Promise<unknown> }).getTuple(config) : undefined;
  const saved = fieldsOf(fieldsOf(fieldsOf(tuple).checkpoint).channel_values)[STATE_KEY];
  const found = saved
    ? readSnapshot<Kept & { end?: { stopReason: string } }>(saved, STATE_KEY)
    : lastStampIn(messages, "router");
  const isOver = found?.end && found.end.stopReason !== "paused";
  return found && { ...found, over: isOver ? ("stopped" as const) : undefined };
}

/** An agent that has ended has no node left to run, and no provider answers a history that ends on its own reply. */
function reopening(messages: readonly BaseMessage[]): object {
  const last = messages.at(-1);
  return { messages: [last?.id && isNote(last) ? new RemoveMessage({ id: last.id }) : new HumanMessage(GO_ON)] };
}

function withAnswers(input: unknown, thread: readonly BaseMessage[]): unknown {
  if (!isObject(input) || input.messages === undefined) return input;
  const coming: unknown[] = [input.messages].flat();
  const answered = coming.map((message) => fieldsOf(message).tool_call_id);
  const answers = answersForOpen(thread, answered);
  return answers.length ? { ...input, messages: [...answers, ...coming] } : input;
}
