import { without } from "../budget/budgets.ts";
import { NOT_MET, type Reason } from "../conditions/rule.ts";
import { type Branch, liveBranches, noteUnchecked, type Place } from "../driver/place.ts";
import { Watch } from "../driver/watch.ts";
import { LoopstopError } from "../error.ts";
import { ownReason } from "../run/reasons.ts";
import { samePrompt } from "../size/index.ts";
import { onAbort } from "../timers.ts";
import { accountsOf, Call, type Held, type Request, sizerOf } from "./call.ts";
import type { CallFacts } from "./facts.ts";
import { Holds } from "./holds.ts";
import { runOut } from "./run-out.ts";
import { applyTreeBackstop } from "./tree-backstop.ts";

/** Why a call may not be made. The runs that it concerns have been told. */
export interface Refusal {
  reasons: readonly Reason[];
}

const REFUSED: unique symbol = Symbol.for("loopstop.refused");

/** What a call that nobody guards is refused with. */
export function refusalError({ reasons }: Refusal): LoopstopError {
  const error = new LoopstopError(`no model call was made: ${reasons.map(({ message }) => message).join("; ")}`);
  return Object.defineProperty(error, REFUSED, { value: true });
}

export const isRefusalError = (error: unknown): boolean => REFUSED in Object(error);

export const isRefusal = (answer: Call | Refusal): answer is Refusal => "reasons" in answer;

/**
 * The one way in which a model call is let through: no run above it has met a limit, the calls under way leave room
 * for it, and its worst case is held on every ledger. It rejects only with the signal's reason, or if a run's own call
 * cannot be bounded.
 */
export async function admit(place: Place, asked: Request): Promise<Call | Refusal> {
  const branches = asked.retries?.branches ?? liveBranches(place);
  const watch = Watch.over(branches, asked.signal, asked.mayBeCut);
  const request = watch ? { ...asked, signal: watch.signal } : asked;
  let planned = place.planned?.handOver();
  let call: Call | undefined;
  let admitted: Call | undefined;
  try {
    // What is part of a call under way goes with it, and is charged afterwards.
    const isPart = branches.some(({ inCall }) => inCall && !inCall.hasEnded);
    let reasons = isPart ? NOT_MET : refusalIn(branches);
    for (let full = !isPart && crowdedIn(branches); full && !reasons.length; full = crowdedIn(branches)) {
      if (request.cannotWait) full.member.run.interrupt(full.member.limitsAhead(full));
      else await orAborted(full.member.callEnded(), request.signal);
      reasons = refusalIn(branches);
    }
    request.signal?.throwIfAborted();
    if (reasons.length) return { reasons };

    call = new Call(branches, request, watch);
    if (!isPart && (planned || accountsOf(branches).length)) {
      const facts = await sizerOf(branches).describe(request.describe);
      if (planned && covers(planned, facts, branches)) call.held = planned;
      else await planned?.holds.settle(0);
      const canLower = ((planned ?? asked.retries?.held)?.facts ?? facts).canLower;
      planned = undefined;
      if (!call.held) reasons = await hold(call, { facts, canLower }, branches, request);
      // Much can happen while a call waits for money.
      if (!reasons.length) reasons = refusalIn(branches);
      request.signal?.throwIfAborted();
    }
    if (reasons.length) return { reasons };
    [admitted, call] = [call, undefined];
    admitted.start();
    return admitted;
  } catch (error) {
    const reasons = watch?.endedByUs ? refusalIn(branches) : NOT_MET;
    if (!reasons.length) throw error;
    return { reasons };
  } finally {
    if (!admitted) watch?.release();
    if (!admitted) noteUnchecked(branches);
    if (call || planned) await Promise.all([call?.cancel(), planned?.holds.settle(0)]);
  }
}

function refusalIn(branches: readonly Branch[]): readonly Reason[] {
  applyTreeBackstop(branches);
  for (const branch of branches) {
    const reasons = branch.member.refusal(branch);
    if (reasons.length) return reasons;
  }
  return NOT_MET;
}

const crowdedIn = (branches: readonly Branch[]) => branches.find((branch) => branch.member.limitsAhead(branch).length);

function orAborted(waiting: Promise<void>, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve, reject) => {
    const stopWatching = onAbort(signal, () => reject(signal?.reason));
    void waiting.then(resolve).finally(stopWatching);
  });
}

/** Middleware between the plan and the call may have changed its model or its prompt. */
function covers({ facts: plan, holds }: Held, { model, size }: CallFacts, branches: readonly Branch[]): boolean {
  if (!size || !plan.size || model !== plan.model) return false;
  if (size.outputLimit !== (holds.loweredTo ?? plan.size.outputLimit) || !samePrompt(size, plan.size)) return false;
  return !without(accountsOf(branches), holds.accounts).length;
}

async function hold(
  call: Call,
  { facts, canLower }: { facts: CallFacts; canLower: boolean | undefined },
  branches: readonly Branch[],
  { signal, cannotWait }: Request,
): Promise<readonly Reason[]> {
  const paying = branches.filter(({ member }) => member.accounts.length);
  const own = paying.findLast(({ role }) => role !== "inner");
  const { quote, size, unpriced } = facts;
  if (!quote) {
    const message = `a budget needs the model's price: ${unpriced}`;
    if (own) throw new LoopstopError(message);
    // An error would only be a tool's result, which the model reads and the developer does not.
    paying[0]?.member.warnOnce("price", `stopped because ${message}`);
    const reasons = [ownReason("unmeasurable", message)];
    for (const { member } of paying) member.run.interrupt(reasons);
    return reasons;
  }
  if (own && size && !size.outputLimit && !own.member.run.policy.allowsUnlimited) {
    const fix = `set ${facts.limitName ?? "maxOutputTokens"}`;
    throw new LoopstopError(`a budget needs an output limit on the call, or its cost has no bound; ${fix}`);
  }
  const input = await sizerOf(branches).bound(facts, paying.at(-1)?.member.accounts[0], signal);
  const spare = own?.member.spareFor(own.role, signal);
  const holds = await Holds.take(accountsOf(branches), {
    facts: { ...facts, quote },
    input,
    spare: spare && { ...spare, canLower },
    signal,
    cannotWait,
    onWait() {
      for (const { member, span } of branches) if (span) for (const permit of member.permits) permit.payNow();
    },
  });
  if (!(holds instanceof Holds)) return runOut(holds, paying, own);
  call.held = { facts, input, holds };
  return NOT_MET;
}

/** Holds a price that is known, such as a tool's. It rejects only with the signal's reason. */
export async function holdPrice(
  branches: readonly Branch[],
  usd: number,
  signal: AbortSignal | undefined,
): Promise<Holds | Refusal> {
  const facts = { model: undefined, size: undefined, quote: () => usd, traits: {} };
  const holds = await Holds.take(accountsOf(branches), { facts, input: { tokens: 0, likely: 0 }, signal });
  if (holds instanceof Holds) return holds;
  return { reasons: runOut(holds, branches) };
}
