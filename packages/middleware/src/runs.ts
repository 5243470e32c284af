import type { BaseMessage } from "@langchain/core/messages";
import type { Outcome } from "loopstop";
import { Driver } from "#core";
import {
  beginningOf,
  type Config,
  isInterrupted,
  lastStampIn,
  messagesIn,
  type Position,
  recordAt,
  stampOn,
} from "#langgraph";
import { type Saved, savedIn } from "./saved.ts";
import { SavedRun, type Setup } from "./saved-run.ts";
import { summaryIn } from "./summary.ts";

// Makes a run of what is stored: for a new request, for a resume, and for an outcome.

export interface State {
  messages: BaseMessage[];
}

/** A new request's run. */
export async function begin(setup: Setup, state: State, config: Config, position: Position): Promise<SavedRun> {
  const { policy, names, wholeThread } = setup;
  const before = savedIn(state, names);
  const beginning = await beginningOf(config, position, before?.step, true);
  const record = recordAt<Saved>(config, position, names.stamp, wholeThread);
  // A request that was dropped while it was paused may still have money kept back.
  if (before?.purse?.spare) await new Driver(policy, { from: before }).mayEnd();
  const saved = wholeThread ? ((await record?.read()) ?? before) : undefined;
  const run = new SavedRun(setup, saved, beginning, record);
  run.summary = summaryIn(state.messages)?.fingerprint ?? before?.summary;
  run.thread = [state.messages];
  await run.close(state.messages);
  return run;
}

/** The run that an interrupt or an error has left. */
export async function resume(setup: Setup, state: State, config: Config, position: Position): Promise<SavedRun> {
  const { names, wholeThread } = setup;
  const inState = savedIn(state, names);
  const record = recordAt<Saved>(config, position, names.stamp, wholeThread);
  const inRecord = await record?.read();
  const isSameStep = inRecord?.run === inState?.run && inRecord?.step === inState?.step;
  // After a fork, the thread's record is ahead of the state, and has counted the turn that is open there.
  const forked = wholeThread && inRecord && inState && { ...inRecord, run: inState.run, summary: inState.summary };
  const saved = (isSameStep ? inRecord : forked) || inState;
  const run = new SavedRun(setup, saved, await beginningOf(config, position, inState?.step, false), record);
  if (inState) run.stamped = state.messages.filter((message) => stampOn(message, names.stamp)?.run === inState.run);
  return run;
}

export async function outcomeOf(setup: Setup, result: object): Promise<Outcome> {
  const messages = messagesIn(result, "messages");
  const saved: Saved | undefined = lastStampIn(messages, setup.names.stamp);
  const run = new SavedRun(setup, saved);
  if (saved?.end) return { ...saved.end, totals: run.driver.outcome.totals };
  // The agent ended or paused with a turn open: on a `returnDirect` tool, say, or an interrupt.
  const paused = isInterrupted(result);
  await run.close(messages, paused ? undefined : "ends", 0);
  return run.driver.end(paused ? "paused" : undefined);
}
