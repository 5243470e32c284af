import type { BaseMessage } from "@langchain/core/messages";
import { END } from "@langchain/langgraph";
import { LoopstopError } from "loopstop";
import { Driver, type Flow } from "#core";
import { isReply, lastExchange } from "#langchain";
import { catchUp } from "./catch-up.ts";
import type { Config, Place } from "./invocation.ts";
import { inputOf, type Journey } from "./journey.ts";
import type { Setup } from "./options.ts";
import { repliesAfter, upToNextReply } from "./unseen.ts";
import { answerCalls, leaveStamps, stampBefore } from "./write-back.ts";

/** One pass of the edge, or one `check` in a node. */
export interface Look {
  state: object;
  messages: readonly BaseMessage[];
  config: Config;
  place: Place;
  /** What the graph does next if the run is not stopped. By default the turn tells. */
  flow: "goes_on" | "ends" | undefined;
  inNode: boolean;
}

const MAX_IDLE_LOOKS = 5;

/** Judges what is new, answers calls that a stop cuts off, and stamps the messages. Returns the run as it then is. */
export async function look(setup: Setup, journey: Journey, view: Look): Promise<Driver> {
  const { state, messages, config, place, flow } = view;
  const { name, named, customTurn } = setup;
  const run = new Driver(setup.policy, { from: journey.latest, since: journey.clock });
  const seen = journey.seenUpTo(messages, name);
  const unseen = customTurn ? [] : repliesAfter(messages, seen, { name, named, depth: place.depth });
  // On the edge out of the model, the reply's calls are pending because their node comes next.
  const contextFor = (pending: boolean): { flow: Flow } => ({ flow: flow ?? (pending ? "goes_on" : undefined) });

  if (customTurn) {
    const turn = customTurn(state);
    await run.observe({ turns: [turn], ...contextFor(Boolean(turn.toolCalls?.length)) });
  } else {
    // The model's node may have trimmed away the turn that it was given.
    const counted = () => {
      const kept = upToNextReply(messages, seen);
      return kept.some(isReply) ? kept : inputOf(setup, config);
    };
    await catchUp(setup, run, counted, unseen, ({ reply }) => {
      if (reply === messages.at(-1)) stampBefore(setup, journey, view, run.outcome.totals);
      // A reply that a worker has acted on did not end the loop, with or without tool calls.
      return contextFor(Boolean(reply.tool_calls?.length) || reply !== unseen.at(-1)?.reply);
    });
    if (!unseen.length && flow !== "ends") await run.observe({});
    if (place.step !== journey.latest?.step) journey.idle = unseen.length ? 0 : journey.idle + 1;
  }
  if (journey.idle >= MAX_IDLE_LOOKS && !run.hasStopped && flow !== "ends") throw noTurns(setup);

  if (!Number.isNaN(place.step)) journey.steps.note(place.step);
  if (run.next.action !== "stop" && flow !== "ends" && config.recursionLimit !== undefined) {
    // An edge is shown a limit that is one lower than the invocation's.
    journey.steps.haltIfShort(run, config.recursionLimit + (view.inNode ? 0 : 1), setup.stopTo === END ? 0 : 1);
  }

  const hasTurns = run.state.turn > 0 && (unseen.length > 0 || journey.latest !== undefined);
  const latest = hasTurns && !customTurn ? lastExchange(messages) : undefined;
  leaveStamps(setup, journey, view, run, unseen, hasTurns ? (latest?.reply ?? messages.at(-1)) : undefined);
  if (latest) answerCalls(setup, view, run, latest);
  journey.clock = performance.now();
  return run;
}

function noTurns({ messagesKey }: Setup): LoopstopError {
  return new LoopstopError(
    `stopRouter found no new AI message in state.${messagesKey} ${MAX_IDLE_LOOKS} times in a row, so it cannot count turns; ` +
      "name the right key in `messagesKey`, or, if the model calls leave no AI message, pass the option `turn: (state) => Turn`",
  );
}
