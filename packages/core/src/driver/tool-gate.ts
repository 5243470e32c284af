import { holdPrice } from "../call/admit.ts";
import { spendHeld } from "../call/call.ts";
import type { Holds } from "../call/holds.ts";
import type { Rule } from "../conditions/rule.ts";
import { callsUsed } from "../conditions/tools.ts";
import { LoopstopError } from "../error.ts";
import { DENIED } from "../run/memory.ts";
import { cappedTools, toolUsage, withStarted } from "../run/per-tool.ts";
import type { Policy } from "../run/policy.ts";
import { leaves } from "../run/rules.ts";
import type { Run } from "../run/run.ts";
import { onAbort } from "../timers.ts";
import { show } from "../validate.ts";
import type { Member } from "./member.ts";
import { liveBranches } from "./place.ts";
import { Watch } from "./watch.ts";

const OURS: unique symbol = Symbol.for("loopstop.tool-result");

/** An error that is to become a call's result: the call was denied, or given up. */
const asResult = (message: string): LoopstopError => Object.defineProperty(new LoopstopError(message), OURS, {});

export const isToolResult = (error: unknown): error is Error => OURS in Object(error);

/** Whether a run with this policy may have to deny a tool call, or to give one up. */
export function gatesTools({ powers, tools, allowances, mayHaveDeadline }: Policy): boolean {
  const hasCause = tools.size || mayHaveDeadline || allowances.some(({ of }) => of === "toolCalls");
  return Boolean(powers.denies && hasCause);
}

/** For an adapter that knows of tools which run out of its reach. */
export function refuseCapsOn({ entry, tools }: Policy, isOutOfReach: (tool: string) => boolean): void {
  const tool = cappedTools(tools).find(isOutOfReach);
  if (tool === undefined) return;
  const fix = "use the tool's own limit, or afterNToolCalls";
  throw new LoopstopError(
    `${entry}: perTool.${tool}.maxCalls cannot deny a tool that the provider or the client runs; ${fix}`,
  );
}

/** For a framework that has several names for a tool. `called` gives the name in the model's calls, for any of the others. */
export function refuseOtherNames({ entry, tools, rule }: Policy, called: (name: string) => string | undefined): void {
  const inData = ({ data }: Rule) =>
    ["tool", "tools", "ignoreTools"].flatMap((key) => Reflect.get(data ?? {}, key) ?? []);
  for (const name of [...tools.keys(), ...leaves(rule).flatMap(inData)]) {
    const right = called(name);
    if (right === undefined) continue;
    const fix = "use that name in perTool and in conditions";
    throw new LoopstopError(`${entry}: the model calls the tool ${show(name)} by the name ${show(right)}; ${fix}`);
  }
}

function capReached({ state, policy, allowances }: Run, tool: string): string | undefined {
  const { maxCalls = Infinity } = policy.tools.get(tool) ?? {};
  if ((callsUsed(state, tool) ?? 0) >= maxCalls) {
    return `${show(tool)} may be called ${maxCalls} ${maxCalls === 1 ? "time" : "times"}. Go on without it.`;
  }
  const cap = allowances.find(
    (one) => one.of === "toolCalls" && tool === (one.tool ?? tool) && Number(one.used(state)) >= one.limit,
  );
  return cap && `all ${cap.limit} calls that are allowed have been made.`;
}

/** One tool call of a run's own that has been let through. */
export class Permit {
  /** For the tool, in place of its own. */
  readonly signal: AbortSignal | undefined;
  readonly #member: Member;
  readonly #tool: string;
  readonly #watch: Watch | undefined;
  #holds: Holds | undefined;
  #isCounted = false;
  #isPaid = false;
  #stopWatching: (() => void) | undefined;
  #ended: Promise<void> | undefined;

  private constructor(member: Member, tool: string, watch: Watch | undefined, signal: AbortSignal | undefined) {
    this.#member = member;
    this.#tool = tool;
    this.#watch = watch;
    this.signal = watch?.signal ?? signal;
  }

  /**
   * Throws the result of a call that must not run. It is a promise only if a budget has to hold the tool's price. A
   * retry is paid for, and is no further call.
   */
  static ask(
    member: Member,
    tool: string,
    signal: AbortSignal | undefined,
    isRetry: boolean,
  ): Permit | Promise<Permit> | undefined {
    const { run } = member;
    const branches = liveBranches(member.place("inner"));
    const isGated = gatesTools(run.policy);
    const cap = isGated && !isRetry && capReached(run, tool);
    if (cap) throw asResult(DENIED + cap);
    const watch = Watch.over(branches, signal);
    if (watch?.ours.aborted) throw asResult(`${DENIED}${watch.ours.reason?.message}.`);
    if (!isGated && !watch) return undefined;

    const permit = new Permit(member, tool, watch, signal);
    permit.#isCounted = !isRetry;
    if (!isRetry) run.state = withStarted(run.state, tool, 1);
    else for (const earlier of member.permits) if (earlier.#tool === tool) earlier.payNow();
    const usd = run.policy.tools.get(tool)?.costUsd;
    return usd && branches.some((branch) => branch.member.accounts.length) ? permit.#hold(usd) : permit.#open();
  }

  async #hold(usd: number): Promise<Permit> {
    const held = await holdPrice(liveBranches(this.#member.place("inner")), usd, this.signal).catch(async (error) => {
      await this.end(false);
      throw this.#watch?.ours.aborted ? asResult(`${DENIED}${error?.message}.`) : error;
    });
    if ("reasons" in held) {
      await this.end(false);
      throw asResult(`${DENIED}${held.reasons[0]?.message}.`);
    }
    this.#holds = held;
    return this.#open();
  }

  #open(): Permit {
    this.#member.permits.add(this);
    this.#stopWatching = onAbort(this.signal, () => void this.end(true));
    return this;
  }

  /** Waits for a part of the tool's work, unless a deadline passes first. Then it throws the call's result. */
  async race<T>(work: T | PromiseLike<T>): Promise<T> {
    try {
      return await (this.#watch?.race(work) ?? work);
    } catch (error) {
      const { aborted, reason } = this.#watch?.ours ?? {};
      throw aborted ? asResult(`Given up without a result: ${reason?.message}.`) : error;
    }
  }

  get #price(): number {
    return this.#member.run.policy.tools.get(this.#tool)?.costUsd ?? 0;
  }

  /** Turns the hold into a charge, so that a call inside the tool does not wait for money that will never be free. */
  payNow(): void {
    this.#isPaid = true;
    void this.#holds?.settle(this.#price);
  }

  /** A call has not run if its arguments were refused, or if it has paused and will be made again. */
  end(hasRun: boolean): Promise<void> {
    this.#ended ??= this.#settle(hasRun);
    return this.#ended;
  }

  async #settle(hasRun: boolean): Promise<void> {
    const member = this.#member;
    const { run } = member;
    const usd = hasRun || this.#isPaid ? this.#price : 0;
    this.#watch?.release();
    this.#stopWatching?.();
    if (!hasRun && this.#isCounted) run.state = withStarted(run.state, this.#tool, -1);
    if (usd) spendHeld(member.place("inner"), toolUsage(usd));
    await this.#holds?.settle(usd);
    member.permits.delete(this);
  }
}
