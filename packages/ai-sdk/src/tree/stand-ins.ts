import { never } from "loopstop";
import { createPolicy, Driver, enterTool, here, inBackground, type Policy, processWide, within } from "#core";

/** The SDK never ends the step of a stream that has lost its reader. */
const UNCLAIMED_MS = 600_000;

/** The policy of a run that stands in for one which no hook has met yet: it counts, and refuses nothing. */
export const standInPolicy = (): Policy =>
  processWide("stand-in", () => createPolicy("stopWhen", never(), { backstop: false }, []));

interface StandIn {
  driver: Driver;
  toolsRunning: number;
  expiry?: ReturnType<typeof setTimeout>;
}

/** Keeps what a call's tools spend until their step ends, since `stopWhen` shows only then whose call it is. */
export class StandIns {
  readonly #byCallId = new Map<string, StandIn>();

  async inTool<T>(callId: string, execute: () => PromiseLike<T>): Promise<T> {
    const standIn = this.#byCallId.get(callId) ?? {
      driver: new Driver(standInPolicy(), { place: here(), keepsLog: true }),
      toolsRunning: 0,
    };
    this.#byCallId.set(callId, standIn);
    clearTimeout(standIn.expiry);
    standIn.toolsRunning++;
    const tool = enterTool(standIn.driver.place("inner"));
    try {
      return await within(tool, execute);
    } finally {
      tool.close();
      const isWaiting = --standIn.toolsRunning === 0 && this.#byCallId.has(callId);
      if (isWaiting) standIn.expiry = inBackground(() => this.take(callId), UNCLAIMED_MS);
    }
  }

  take(callId: string): Driver | undefined {
    const { driver, expiry } = this.#byCallId.get(callId) ?? {};
    clearTimeout(expiry);
    this.#byCallId.delete(callId);
    return driver;
  }
}
