import type { ModelMessage } from "ai";
import type { WrappedRun } from "./wrapped-run.ts";

interface Waiting {
  run: WrappedRun;
  toolCallIds: Set<string | undefined>;
}

/**
 * Runs that have begun with approved tools, which the SDK runs before it calls any hook. Until its first step, such a run
 * is known only by the message that approves them. Concurrent runs may share that message, and then start their steps
 * in the order in which their tools return.
 */
export class ApprovedRuns {
  readonly #byMessage = new WeakMap<object, Waiting[]>();

  /** The run that has yet to make this tool call. */
  ofTool(approval: ModelMessage, toolCallId: string | undefined, start: () => WrappedRun): WrappedRun {
    const all = this.#byMessage.get(approval)?.filter(({ run }) => !run.hasEnded) ?? [];
    const known = all.find(({ toolCallIds }) => !toolCallIds.has(toolCallId));
    const waiting = known ?? { run: start(), toolCallIds: new Set() };
    waiting.toolCallIds.add(toolCallId);
    this.#byMessage.set(approval, known ? all : [...all, waiting]);
    return waiting.run;
  }

  /** The run whose first step has these messages. */
  take(messages: readonly ModelMessage[]): WrappedRun | undefined {
    const all = this.#byMessage.get(messages.findLast((message) => this.#byMessage.has(message)) ?? this) ?? [];
    const [first] = all.filter(({ run }) => !run.isInTool).sort((a, b) => a.run.lastReturn - b.run.lastReturn);
    if (first) all.splice(all.indexOf(first), 1);
    return first?.run;
  }
}
