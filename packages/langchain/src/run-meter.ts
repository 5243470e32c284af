import { mergeConfigs, type RunnableConfig } from "@langchain/core/runnables";
import { withHandler } from "./ambient.ts";
import { Meter } from "./meter.ts";
import { type Node, under } from "./nodes.ts";
import type { Watcher } from "./watcher.ts";

/** A meter that serves one run. */
export class RunMeter extends Meter {
  protected override readonly home: Node;

  constructor(watcher: Watcher) {
    super();
    // Its nodes are never forgotten, or late work would be taken for the run's own. They go with the meter.
    const invocation = { ids: [], open: 1 };
    this.home = { watcher, place: watcher.driver.place(watcher.takesTurns ? "turn" : "inner"), invocation };
  }

  /** Those callbacks, and this meter. */
  among(callbacks: RunnableConfig["callbacks"]): RunnableConfig["callbacks"] {
    const handlers = Array.isArray(callbacks) ? callbacks : callbacks?.handlers;
    return handlers?.includes(this) ? callbacks : mergeConfigs({ callbacks }, { callbacks: [this] }).callbacks;
  }

  /** Shows the meter all that a node's `work` starts. The node hands this very config on. */
  around<T>(config: RunnableConfig, work: () => T): T {
    const callbacks = this.among(config.callbacks);
    if (callbacks === config.callbacks) return work();
    config.callbacks = callbacks;
    return withHandler(this, work);
  }

  /** The code that made calls directly has gone on, with or without their ends. */
  leave(): Promise<void> | undefined {
    return this.nodes.calls.size ? this.leaveCalls(this.home) : undefined;
  }

  protected override looseNode(): Node {
    return this.home;
  }

  protected override rootNode(): Node {
    return under(this.home);
  }
}
