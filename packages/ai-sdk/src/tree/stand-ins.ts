import { never } from "loopstop";
import { createPolicy, Driver, enterTool, here, inBackground, type Policy, processWide, within } from "#core";

/** The SDK never ends the step of a stream that has lost its reader. */
const UNCLAIMED_MS = 600_000;

/** The policy of a run that stands in for one which no hook has met yet: it counts, and refuses nothing. */
export const standInPolicy = (): Policy =>
  processWide("stand-in", () => createPolicy("stopWhen", never(), { backstop: false }, []));

/** Keeps what a call's tools spend until their step ends, since `stopWhen` shows only then whose call it is. */
export class StandIns {
  readonly #byCallId = new Map<string, { driver: Driver; expiry?: ReturnType<typeof setTimeout> }>();

  async inTool<T>(callId: string, execute: () => PromiseLike<T>): Promise<T> {
    const driver = this.take(callId) ?? new Driver(standInPolicy(), { place: here(), keepsLog: true });
    this.#byCallId.set(callId, { driver });
    const tool = enterTool(driver.place("inner"));
    try {
      return await within(tool, execute);
    } finally {
      tool.close();
      this.take(callId);
      this.#byCallId.set(callId, { driver, expiry: inBackground(() => this.take(callId), UNCLAIMED_MS) });
    }
  }

  take(callId: string): Driver | undefined {
    const { driver, expiry } = this.#byCallId.get(callId) ?? {};
    clearTimeout(expiry);
    this.#byCallId.delete(callId);
    return driver;
  }
}
