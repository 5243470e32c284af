import { type BaseMessage, ToolMessage } from "@langchain/core/messages";
import type { Config, Position } from "../invocation.ts";
import { sendsTo } from "../state.ts";

/** When tool calls are fanned out with `Send`, a router runs once for each and sees only that one's result. */
export class FanOut {
  #step: unknown;
  #arrived = 0;
  #results: ToolMessage[] = [];

  /** Returns the messages with every branch's results for the last branch to arrive, and nothing for the others. */
  join(
    messages: readonly BaseMessage[],
    config: Config,
    { step, resuming }: Position,
  ): readonly BaseMessage[] | undefined {
    const { langgraph_node: node, langgraph_triggers: triggers } = config.metadata ?? {};
    // Branches that finished before an interrupt do not run again, so after one there is no telling who comes last.
    if (String(triggers) !== "__pregel_push" || resuming || !ToolMessage.isInstance(messages.at(-1))) return messages;

    if (this.#step !== `${step} ${node}`) {
      this.#step = `${step} ${node}`;
      this.#arrived = 0;
      this.#results = [];
    }
    if (++this.#arrived >= sendsTo(config, node)) return [...messages, ...this.#results];
    const start = messages.findLastIndex((message) => !ToolMessage.isInstance(message)) + 1;
    this.#results.push(...(messages.slice(start) as ToolMessage[]));
    return undefined;
  }
}
