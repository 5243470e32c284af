import type { BaseMessage } from "@langchain/core/messages";
import type { CheckpointTuple } from "@langchain/langgraph";
import { isReply } from "#langchain";
import type { Beginning } from "../beginning.ts";
import { askedSince, markOn, marksOn } from "../stamp.ts";
import type { Setup } from "./options.ts";
import { isWorkers } from "./replies.ts";
import type { Pass } from "./start.ts";

export const storedIn = (setup: Setup, tuple?: CheckpointTuple) =>
  setup.messagesOf(tuple?.checkpoint.channel_values ?? {});

/** The messages that the graph was entered with. A checkpoint knows them; without one, their order must tell. */
export function handed(setup: Setup, { messages, stored, config, position }: Pass, { origin, requestStep }: Beginning) {
  const input = storedIn(setup, origin);
  const wasEmpty = origin && !(setup.messagesKey in origin.checkpoint.channel_versions);
  if (input.length ? input.every(({ id }) => id) : wasEmpty) return input;

  const steps = position.step - requestStep;
  const latest = messages.findLastIndex(isReply);
  const reply = messages[latest];
  if (!reply || config.metadata?.langgraph_node === "__start__") return messages;
  if (markOn(reply, setup.name) && askedSince(messages, latest)) return messages;
  const wasInput = stored.some((one) => one === reply || (one.id && one.id === reply.id));
  if (steps <= 1 && !position.resuming && wasInput) return messages;
  const ownSteps = setup.named || position.depth ? 0 : steps;
  return messages.slice(0, (beforeWorkers(messages, position.depth, steps) ?? endOfHistory(messages, ownSteps)) + 1);
}

/** Old replies that the caller or a node has put into the history: no client made them, or another run counted them. */
export function copiedIn({ name }: Setup, { messages, position }: Pass): BaseMessage[] {
  const asked = messages.findLastIndex(({ type }) => type === "human");
  const replies = messages.slice(0, asked + 1).filter(isReply);
  return replies.filter(
    (reply) =>
      markOn(reply, name)?.depth === position.depth ||
      !(reply.usage_metadata || Object.keys(reply.response_metadata).length),
  );
}

/**
 * The index of the last message that a graph was handed, `steps` after it was entered. The
 * latest reply is the run's own, and so are those before it, back to the request, that the steps can have made.
 */
function endOfHistory(messages: readonly BaseMessage[], steps: number): number {
  const isHuman = (at: number) => messages[at]?.type === "human";
  const hasResults = (at: number) => messages[at + 1]?.type === "tool";
  let [first, left, mayFanOut] = [messages.length, steps, false];
  for (let at = messages.length - 1, crossed = false; at >= 0; at--) {
    const message = messages[at];
    if (isHuman(at) && first < messages.length) {
      // Parallel workers may each bring a task of their own. The first of those then follows the request.
      if (mayFanOut && isHuman(at - 1)) return at;
      crossed = true;
    }
    if (!isReply(message)) continue;
    left -= hasResults(at) ? 2 : 1;
    const isOwn = !Object.keys(marksOn(message)).length && (mayFanOut ? message.usage_metadata : !crossed && left >= 0);
    if (first < messages.length && !isOwn) break;
    // One step can have made any number of plain replies, unless it is the running one.
    mayFanOut ||= !hasResults(at) && steps > 1;
    if (!crossed) first = at;
  }
  return first - 1;
}

/** If the request has workers' replies: the index before them, and before the reply that sent them to work. */
function beforeWorkers(messages: readonly BaseMessage[], depth: number, steps: number): number | undefined {
  const isHuman = (at: number) => messages[at]?.type === "human";
  const isWork = (at: number) => isReply(messages[at]) && isWorkers(messages, at, depth);
  const last = messages.findLastIndex((_, at) => isHuman(at) || isWork(at));
  if (!isWork(last) || (steps <= 1 && messages.findLastIndex(isReply) > last)) return undefined;
  const isOurs = (message: BaseMessage) => Object.values(marksOn(message)).some((mark) => mark && mark.depth <= depth);
  const sender = messages.findLastIndex(
    (one, at) => at < last && (isOurs(one) || (isReply(one) ? !isWork(at) : isHuman(at) && isHuman(at + 1))),
  );
  // Several human messages are the workers' own tasks. A single one is the request.
  const asked = messages.slice(sender + 1, last).filter(({ type }) => type === "human");
  if (asked.length === 1) return messages.indexOf(asked[0] as BaseMessage);
  return steps > 1 && isReply(messages[sender]) && !isOurs(messages[sender]) ? sender - 1 : sender;
}
