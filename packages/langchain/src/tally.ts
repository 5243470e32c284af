import { AIMessage, type BaseMessage } from "@langchain/core/messages";
import type { ChatGeneration } from "@langchain/core/outputs";
import type { Outcome, Usage } from "loopstop";
import { type OldCall as Call, type Context, Gate, type Policy, Run, type Ticket } from "#core";
import { StopError } from "./stop-error.ts";
import { type Exchange, lastExchange, type Result, turnOf } from "./turn.ts";

/** A `turn` is the agent's own call. The others only spend: one `in_tool`, or one that LangChain makes `aside`. */
export type Role = "turn" | "in_tool" | "aside";

/** One run as a callback handler sees it. A turn stays open until the next call shows that it is over. */
export class Tally {
  readonly #run: Run;
  readonly #gate: Gate | undefined;
  #open: { exchange: Exchange; usage: Usage }[] = [];
  /** The latest recorded turn, while some of its results are still to come. */
  #unfinished: Exchange | undefined;
  #spentInTools = false;
  #queue: Promise<unknown> = Promise.resolve();

  #refusal: StopError | undefined;
  readonly #isInvocation: boolean;

  constructor(policy: Policy, isInvocation = false) {
    this.#isInvocation = isInvocation;
    this.#run = new Run(policy);
    this.#gate = policy.options.budget && new Gate(this.#run, policy.options.budget);
  }

  /** Before a model call. Throws a `StopError` to refuse it. */
  async admit(role: Role, messages: BaseMessage[], call: () => Call): Promise<Ticket | undefined> {
    const run = this.#run;
    // The turn that crosses a limit completes, but an agent inside one of its tools may not spend without end.
    if (role === "turn" || (role === "in_tool" && this.#spentInTools && run.overspent)) {
      if (!(await this.#closeTurns(messages, "goes_on"))) run.precheck();
    }
    // A summariser that is refused puts the error in place of the history, so only a budget refuses one.
    if (run.stopped && role !== "aside") throw this.#refuse(messages, role);
    const ticket = await this.#gate?.admit(call());
    if (ticket || !this.#gate) return ticket;
    await this.#closeTurns(messages, "goes_on");
    throw this.#refuse(messages, role);
  }

  replied(role: Role, usage: Usage, generation?: Partial<ChatGeneration>): void {
    const { message, text = "", generationInfo: info } = generation ?? {};
    const reply = AIMessage.isInstance(message) ? message : new AIMessage(text);
    if (role === "turn") this.#open.push({ exchange: { reply, results: new Map(), info }, usage });
    else this.#run.spend(usage);
    this.#spentInTools = role === "in_tool";
  }

  toolEnded(callId: string, result: Result): void {
    for (const exchange of this.#exchanges()) exchange.results.set(callId, result);
  }

  /** `messages` are those that the run returned, if any. */
  async end(messages: readonly BaseMessage[] = []): Promise<Outcome> {
    await this.#closeTurns(messages, "ends");
    this.#refusal = undefined;
    return this.#run.outcome;
  }

  /** An invocation's refusals are one error: LangGraph wraps several from parallel branches in an `AggregateError`. */
  #refuse(messages: BaseMessage[], role: Role): StopError {
    const error = this.#refusal ?? new StopError(this.#run.outcome, messages);
    if (this.#isInvocation && role === "turn") this.#refusal = error;
    return error;
  }

  #exchanges(): Exchange[] {
    return [this.#unfinished ?? [], this.#open.map(({ exchange }) => exchange)].flat();
  }

  /** Records the open turns, one caller at a time. Returns whether there were any. */
  #closeTurns(messages: readonly BaseMessage[], flow: Context["flow"]): Promise<boolean> {
    const closed = this.#queue.then(async () => {
      const run = this.#run;
      // What the model is shown of a result outranks the tool's own event, which misses reviews and bad arguments.
      const shown = lastExchange(messages);
      for (const [id = "", result] of shown?.results ?? []) this.toolEnded(id, result);

      const open = this.#open.splice(0);
      const late = run.awaitsResults && (this.#unfinished ?? shown);
      if (late) run.results(turnOf(late), open.length ? "went_on" : undefined);
      for (const [place, { exchange, usage }] of open.entries()) {
        await run.record({ ...turnOf(exchange), ...usage }, { flow: place < open.length - 1 ? "went_on" : flow });
      }
      this.#unfinished = run.awaitsResults ? (open.at(-1)?.exchange ?? this.#unfinished) : undefined;
      // The handler keeps its latest run for `outcome()`, which needs none of its content.
      if (flow === "ends") run.state = { ...run.state, response: "", toolCalls: [] };
      return open.length > 0;
    });
    this.#queue = closed.catch(() => {});
    return closed;
  }
}
