import { never } from "loopstop";
import {
  createPolicy,
  Driver,
  enterTool,
  here,
  inBackground,
  nextTask,
  type Place,
  type Policy,
  processWide,
  within,
} from "#core";

/** The SDK never ends the step of a stream that has lost its reader. */
const UNCLAIMED_MS = 600_000;

/** A placeholder counts for a run that no hook has met yet, and refuses nothing. */
export const placeholderPolicy = (): Policy =>
  processWide("placeholder", () => createPolicy("stopWhen", never(), { backstop: false }, []));

/** The place inside one tool call. */
export type InTool = Place & { leave(hasReturned: boolean): void };

interface Placeholder {
  driver: Driver;
  toolsRunning: number;
  expiry?: ReturnType<typeof setTimeout>;
}

/** Keeps what a call's tools spend until their step ends, since `stopWhen` shows only then whose call it is. */
export class Placeholders {
  readonly #byCallId = new Map<string, Placeholder>();

  /**
   * Every tool in the process comes through here and few call a model, so the placeholder is made on demand. By then the
   * real run may be known, and `enterRun` gives its place.
   */
  async inTool<T>(callId: string, execute: () => PromiseLike<T>, enterRun: () => InTool | undefined): Promise<T> {
    const above = here();
    let tool = above && this.#enter(callId, above);
    let stage: "running" | "returned" | "over" = "running";
    const place = () => {
      if (tool || stage === "over") return tool;
      tool = enterRun() ?? this.#enter(callId, undefined);
      if (stage === "returned") tool.leave(true);
      return tool;
    };
    try {
      return await within(place, execute);
    } finally {
      stage = "returned";
      if (tool) tool.leave(true);
      // A call that the tool began and did not await needs until then to reach us.
      else nextTask(() => (stage = "over"));
    }
  }

  #enter(callId: string, above: Place | undefined): InTool {
    const placeholder = this.#byCallId.get(callId) ?? {
      driver: new Driver(placeholderPolicy(), { place: above, keepsLog: true }),
      toolsRunning: 0,
    };
    this.#byCallId.set(callId, placeholder);
    clearTimeout(placeholder.expiry);
    placeholder.toolsRunning++;
    const { close, ...place } = enterTool(placeholder.driver.place("inner"));
    const leave = () => {
      close();
      const isWaiting = --placeholder.toolsRunning === 0 && this.#byCallId.has(callId);
      if (isWaiting) placeholder.expiry = inBackground(() => this.take(callId), UNCLAIMED_MS);
    };
    return { ...place, leave };
  }

  take(callId: string): Driver | undefined {
    const placeholder = this.#byCallId.get(callId);
    if (!placeholder) return undefined;
    clearTimeout(placeholder.expiry);
    this.#byCallId.delete(callId);
    return placeholder.driver;
  }
}
