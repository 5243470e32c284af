import type { BaseMessage } from "@langchain/core/messages";
import { pushMessage } from "@langchain/langgraph";
import { isObject } from "#core";
import type { Config } from "./invocation.ts";

// LangGraph has no public way for an edge, or the inside of a node, to read or write the state.

/** Writes to a key of the state. Inside a node, that comes ahead of what the node returns. */
export function write(config: Config, key: string, value: unknown): void {
  config.configurable?.__pregel_send?.([[key, value]]);
}

/** Reduces what the node has written once more, so that an edge can tell its own copies from what will be stored. */
export function readAgain(config: Config, key: string): readonly BaseMessage[] | undefined {
  return config.configurable?.__pregel_read?.(key, true);
}

/** The messages as they were before the running step. */
export function readStored(config: Config, key: string): readonly BaseMessage[] {
  return messagesIn(config.configurable?.__pregel_read?.([key]), key);
}

/** How many `Send`s this step has for the node. */
export function sendsTo(config: Config, node: unknown): number {
  const sends: { node?: string }[] = config.configurable?.__pregel_read?.("__pregel_tasks") ?? [];
  return sends.filter((send) => send.node === node).length;
}

/** Adds messages to the state and to the stream of messages. `current` is the list that an edge was given. */
export function append(config: Config, key: string, added: BaseMessage[], current?: readonly BaseMessage[]): void {
  // Without a reducer that joins lists, the node's own list is the state, and a write would replace it.
  if (current && readAgain(config, key) === current) (current as BaseMessage[]).push(...added);
  else write(config, key, added);
  // Its own write would be of a bare message, which not every reducer takes.
  const configurable = { ...config.configurable, __pregel_send: undefined };
  for (const message of added) pushMessage(message, { ...config, configurable });
}

export function messagesIn(state: unknown, key: string): readonly BaseMessage[] {
  const messages = isObject(state) && !Array.isArray(state) ? state[key] : state;
  return Array.isArray(messages) ? messages : [];
}

/** Whether the result of `invoke` is that of a run that an interrupt has paused. */
export function isInterrupted(result: object): boolean {
  return "__interrupt__" in result;
}
