import type { BaseMessage } from "@langchain/core/messages";
import { Driver, here, inToolsOf, type Policy, spendAt } from "#core";
import { findPlace } from "#langchain";
import {
  AgentRun,
  type Beginning,
  type Config,
  endOf,
  type ModelRequest,
  newRunId,
  type Position,
  resumeSaved,
  Steps,
  setMark,
  type ThreadRecord,
  write,
} from "#langgraph";
import type { Names, Saved } from "./saved.ts";
import { estimateSummary, summaryIn } from "./summary.ts";

export interface Setup {
  policy: Policy;
  names: Names;
  wholeThread: boolean;
}

/** The middleware's run. No hook says when an invocation ends, so it is saved after each reply and each paid tool. */
export class SavedRun extends AgentRun {
  readonly steps: Steps;
  /** The messages that hold the stamp, so that the next stamp can take its place. */
  stamped: readonly BaseMessage[] = [];
  /** The fingerprint of the latest summary that is paid for. */
  summary: number | undefined;
  /** The thread as we last saw it, in lists that may overlap. */
  thread: (readonly BaseMessage[])[] = [];
  readonly #setup: Setup;
  readonly #record: ThreadRecord<Saved> | undefined;
  readonly #id: string;
  #latest: Saved | undefined;
  #written: Saved | undefined;

  constructor(setup: Setup, saved: Saved | undefined, beginning?: Beginning, record?: ThreadRecord<Saved>) {
    const driver = new Driver(setup.policy, {
      from: saved,
      since: beginning?.since,
      place: beginning && inToolsOf(here()),
    });
    super(driver, resumeSaved(driver, saved));
    this.steps = new Steps(beginning?.firstStep ?? 0);
    this.summary = saved?.summary;
    this.#setup = setup;
    this.#record = record;
    this.#id = saved?.run ?? newRunId();
    this.#latest = saved;
    if (setup.wholeThread) record?.share(saved);
  }

  /** Counts a summary that has appeared, for the runs and ledgers whose meters did not see it made. */
  async countSummary({ messages, model }: ModelRequest): Promise<void> {
    const summary = summaryIn(messages);
    if (!summary || summary.fingerprint === this.summary) return;
    this.summary = summary.fingerprint;
    const kept = new Set(messages.map(({ id }) => id));
    const replaced = [...new Set(this.thread.flat())].filter(({ id }) => !kept.has(id));
    await spendAt(
      this.driver.place("inner"),
      estimateSummary(summary.message, replaced, model, this.pricer),
      1,
      findPlace(),
    );
  }

  saved({ graph, step, depth }: Pick<Position, "graph" | "step" | "depth">): Saved {
    const { driver, open, summary } = this;
    const end = endOf(driver);
    const { totals, ...snapshot } = driver.snapshot();
    const more = { ...(end && { end }), ...(open && { open }), ...(summary !== undefined && { summary }) };
    this.#latest = { run: this.#id, depth, graph, step, totals, ...snapshot, ...more };
    return this.#latest;
  }

  /** `messages` are the reply and the one before it, since other middleware may make the reply anew. */
  async saveStep(config: Config, position: Position, messages: readonly BaseMessage[]): Promise<void> {
    const saved = this.saved(position);
    // A key takes one write a step, which is read only when the step ends.
    if (this.#written?.step === position.step) Object.assign(this.#written, { end: undefined, open: undefined }, saved);
    else {
      this.#written = saved;
      write(config, this.#setup.names.state, saved);
    }
    this.stamp(saved, messages);
    if (this.#setup.wholeThread) await this.saveRecord();
  }

  /** Parallel tools cannot all write one key, and one that is interrupted writes none. So their calls go on record. */
  async saveRecord(): Promise<void> {
    const latest = this.#latest;
    if (!latest) return;
    const saved = this.saved(latest);
    this.stamp(saved, this.stamped);
    await this.#record?.write(() => this.#latest ?? saved);
  }

  get hasUnsavedCalls(): boolean {
    const [now, saved] = [this.driver.state, this.#latest?.totals];
    return now.tokensUsed !== saved?.tokensUsed || now.memory?.started !== saved.memory?.started;
  }

  stamp(saved: Saved, messages: readonly BaseMessage[]): void {
    for (const message of this.stamped) setMark(message, this.#setup.names.stamp, undefined);
    for (const message of messages) setMark(message, this.#setup.names.stamp, saved);
    this.stamped = messages;
  }
}
