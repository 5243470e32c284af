import type { BaseMessage } from "@langchain/core/messages";
import type { ChatGeneration } from "@langchain/core/outputs";
import type { Driver, Permit, Place } from "#core";
import type { Fields } from "#pricing";
import type { Node } from "./nodes.ts";
import type { Result } from "./turn.ts";

/** A call that is about to be made, as its run is told of it. */
export interface StartingCall {
  messages: BaseMessage[];
  isTurn: boolean;
  /** LangChain's own middleware makes it, as for a summary. */
  isByMiddleware: boolean;
  node: Node;
  signal?: AbortSignal | undefined;
  /** It is the retry of one prompt of a `generate`, whose other calls end only when it does. */
  cannotWait?: boolean;
}

/** A run's side of a meter. */
export interface Watcher {
  readonly driver: Driver;
  /** Whether the calls in nodes are its turns. If not, its adapter counts those itself. */
  readonly takesTurns?: boolean;
  /** Where the call is that the run has asked for, while it waits for it. */
  readonly asked?: Place | undefined;
  beforeCall?(call: StartingCall): unknown;
  /** What to throw for a call that is refused, if the refusal is this run's. */
  explain(call: StartingCall): unknown;
  replied?(generation: Partial<ChatGeneration>, call: Node): unknown;
  /** A graph's node is about to run. A rejection keeps it from that. */
  beforeTask?(node: Node, metadata: Fields): Promise<void> | undefined;
  /** Lets one of the run's own tools start, or throws its result. */
  beforeTool?(name: string, callId: string | undefined): Promise<Permit | undefined> | undefined;
  toolEnded?(callId: string, result: Result): void;
  interrupted?(): void;
}
