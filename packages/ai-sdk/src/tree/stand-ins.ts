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

/** The policy of a run that stands in for one which no hook has met yet: it counts, and refuses nothing. */
export const standInPolicy = (): Policy =>
  processWide("stand-in", () => createPolicy("stopWhen", never(), { backstop: false }, []));

/** The place inside one tool call. */
export type InTool = Place & { leave(hasReturned: boolean): void };

interface StandIn {
  driver: Driver;
  toolsRunning: number;
  expiry?: ReturnType<typeof setTimeout>;
}

/** Keeps what a call's tools spend until their step ends, since `stopWhen` shows only then whose call it is. */
export class StandIns {
  readonly #byCallId = new Map<string, StandIn>();

  /**
   * Every tool in the process comes through here and few call a model, so the stand-in is made on demand. By then the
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
    const standIn = this.#byCallId.get(callId) ?? {
      driver: new Driver(standInPolicy(), { place: above, keepsLog: true }),
      toolsRunning: 0,
    };
    this.#byCallId.set(callId, standIn);
    clearTimeout(standIn.expiry);
    standIn.toolsRunning++;
    const { close, ...place } = enterTool(standIn.driver.place("inner"));
    const leave = () => {
      close();
      const isWaiting = --standIn.toolsRunning === 0 && this.#byCallId.has(callId);
      if (isWaiting) standIn.expiry = inBackground(() => this.take(callId), UNCLAIMED_MS);
    };
    return { ...place, leave };
  }

  take(callId: string): Driver | undefined {
    const standIn = this.#byCallId.get(callId);
    if (!standIn) return undefined;
    clearTimeout(standIn.expiry);
    this.#byCallId.delete(callId);
    return standIn.driver;
  }
}
