import type { BaseMessage } from "@langchain/core/messages";
import { Driver, here, inToolsOf, onAbort, type Policy, spendAt } from "#core";
import { findPlace } from "#langchain";
import {
  AgentRun,
  type Beginning,
  type Config,
  endOf,
  invocationSignalOf,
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

/** How long a thread's next request waits for the calls of an aborted one, which may have signals of their own. */
const ABORT_WAIT_MS = 1000;
const SPENDING = ["modelCalls", "tokensUsed", "costUsd"] as const;

function atMost(ms: number, waiting: Promise<void>): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ms);
    void waiting.then(resolve).then(() => clearTimeout(timer));
  });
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
  #awaitsCalls = false;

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
    if (this.#setup.wholeThread) await this.#saveRecord();
  }

  /**
   * Runs a hook, and puts its calls on record however it ends. The state will not do: parallel tools cannot all write one
   * key, and a node that fails, is aborted or is interrupted writes none.
   */
  async recording<T>(config: Config, hook: () => Promise<T>): Promise<T> {
    const stopWatching = onAbort(config.signal, () => this.#aborted(config));
    try {
      return await hook();
    } finally {
      stopWatching?.();
      this.#saveLateCalls();
      await this.#saveCalls();
    }
  }

  /** LangGraph rejects at once, so the caller may send the next request before this one's calls are counted. */
  #aborted(config: Config): void {
    if (invocationSignalOf(config)?.aborted) this.driver.breakOff();
    if (!this.#record) return;
    const saved = atMost(ABORT_WAIT_MS, this.driver.callsEnded())
      .then(() => this.#saveRecord())
      .catch(() => {});
    void saved.then(this.#record.beforeReads(() => saved));
    this.#saveLateCalls();
  }

  /** A call may outlast its hook, and no other hook may follow. */
  #saveLateCalls(): void {
    if (!this.#record || this.#awaitsCalls || !this.driver.hasCallsUnderWay) return;
    this.#awaitsCalls = true;
    const save = async () => {
      this.#awaitsCalls = false;
      if (!this.#hasUnsavedCalls) return;
      // Unless requests share the record, a write would replace what a later one has stored.
      const stored = this.#setup.wholeThread ? undefined : await this.#record?.read();
      if (!stored || stored.step <= (this.#latest?.step ?? 0)) await this.#saveCalls();
    };
    this.driver
      .callsEnded()
      .then(save)
      .catch(() => {});
  }

  async #saveCalls(): Promise<void> {
    if (this.#hasUnsavedCalls) await this.#saveRecord();
  }

  async #saveRecord(): Promise<void> {
    const latest = this.#latest;
    if (!latest) return;
    const saved = this.saved(latest);
    this.stamp(saved, this.stamped);
    await this.#record?.write(() => this.#latest ?? saved);
  }

  get #hasUnsavedCalls(): boolean {
    const [now, saved] = [this.driver.state, this.#latest?.totals];
    return SPENDING.some((sum) => now[sum] !== saved?.[sum]) || now.memory?.started !== saved?.memory?.started;
  }

  stamp(saved: Saved, messages: readonly BaseMessage[]): void {
    for (const message of this.stamped) setMark(message, this.#setup.names.stamp, undefined);
    for (const message of messages) setMark(message, this.#setup.names.stamp, saved);
    this.stamped = messages;
  }
}
