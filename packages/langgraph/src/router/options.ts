import type { BaseMessage } from "@langchain/core/messages";
import { END, type Send } from "@langchain/langgraph";
import type { Conditions, Turn } from "loopstop";
import type { PricingOptions } from "loopstop/langchain";
import { callback, createPolicy, flag, type Options, optional, type Policy, readTurn, refuse, text } from "#core";
import { type Exchange, turnReader } from "#langchain";
import type { Config } from "../invocation.ts";
import { messagesIn } from "../state.ts";

export type Route = string | Send | (string | Send)[];

export interface StopRouterOptions<State = never, To extends Route = string, StopTo extends string = string>
  extends Pick<Options, "backstop" | "perTool" | "onTurn" | "onStop" | "extend" | "balance" | "scope">,
    PricingOptions {
  /** Where the run goes on: a node, or a router of yours, which then decides what a reply without tool calls means. */
  continueTo: (To & string) | ((state: State, config: Config) => To | PromiseLike<To>);
  /** Where a run that has ended goes: `END` by default. */
  stopTo?: StopTo | undefined;
  /** Each name has its own totals, so that several agents can share one list of messages. */
  name?: string | undefined;
  /** The key of the messages in the state: `"messages"` by default. */
  messagesKey?: string | undefined;
  /** Reads the latest turn, in a graph whose model calls leave no AI message. Each pass of the edge is then a turn. */
  turn?: ((state: State) => Turn) | undefined;
  /** Go on after a reply without tool calls that meets no condition. */
  keepGoing?: boolean | undefined;
}

/** A router's options, checked. */
export interface Setup {
  policy: Policy;
  name: string;
  /** A router with a name shares its messages with other agents. */
  named: boolean;
  wholeThread: boolean;
  messagesKey: string;
  continueTo: string | ((state: object, config: Config) => Route | PromiseLike<Route>);
  stopTo: string;
  messagesOf(state: object): readonly BaseMessage[];
  read(exchange: Exchange): Turn;
  customTurn: ((state: object) => Turn) | undefined;
}

const KEYS = [
  "continueTo",
  "stopTo",
  "name",
  "messagesKey",
  "model",
  "turn",
  "keepGoing",
  "extend",
  "balance",
  "scope",
  "prices",
];

export function setUp(conditions: Conditions, given: unknown): Setup {
  const options = given as StopRouterOptions<object, Route>;
  const policy = createPolicy("stopRouter", conditions, options, KEYS);
  const { continueTo, turn } = options;
  if (typeof continueTo !== "function" && !(typeof continueTo === "string" && continueTo)) {
    refuse("stopRouter: continueTo", "the name of a node, or a routing function", continueTo);
  }
  optional(flag)(options.keepGoing, "stopRouter: keepGoing (an edge cannot add a message)");
  optional(callback)(turn, "stopRouter: turn");
  const name = optional(text)(options.name, "stopRouter: name");
  const messagesKey = optional(text)(options.messagesKey, "stopRouter: messagesKey") ?? "messages";
  return {
    policy,
    name: name ?? "router",
    named: name !== undefined,
    wholeThread: options.scope === "thread",
    messagesKey,
    continueTo,
    stopTo: optional(text)(options.stopTo, "stopRouter: stopTo") ?? END,
    messagesOf: (state) => messagesIn(state, messagesKey),
    read: turnReader(options, "stopRouter"),
    customTurn: turn && ((state) => readTurn(turn(state), "stopRouter: the result of turn")),
  };
}
