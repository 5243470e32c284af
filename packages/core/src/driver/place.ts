import type { Call } from "../call/call.ts";
import { Sizer } from "../call/sizer.ts";
import { nextTask } from "../timers.ts";
import type { Member } from "./member.ts";

/**
 * What a model call is to one run:
 * - `own`: the call that it asked for with `nextCall`, or `last` if that is its last answer;
 * - `turn`: a turn that its adapter only watches;
 * - `stated`: a turn whose usage its adapter states afterwards;
 * - `inner`: no turn, such as a call in a tool.
 */
export type Role = "own" | "last" | "turn" | "stated" | "inner";

/** One of a run's own tool calls, with all that it starts. */
export class ToolSpan {
  isOpen = true;
  /** How often unguarded calls inside it have asked for tools, and brought no limit nearer. */
  asks = 0;
  readonly sizer = new Sizer();

  /** Takes effect in the next task: a call that the tool began and did not await needs until then to reach us. */
  async close(): Promise<void> {
    await new Promise<void>(nextTask);
    this.isOpen = false;
    this.sizer.forget();
  }
}

export interface Branch {
  readonly member: Member;
  readonly role: Role;
  /** How many tools lie between the root and here. */
  readonly depth: number;
  readonly span?: ToolSpan | undefined;
  /** The model call that this is inside, as in its middleware. A call here that waited for room would wait for itself. */
  readonly inCall?: Call | undefined;
  /** The call may be a guardrail's, on a reply of this run. Refusing it would let the reply out unchecked. */
  readonly reviews?: boolean | undefined;
  /** Tells the one check that this is inside that it has no verdict. */
  readonly onUnchecked?: (() => void) | undefined;
}

/**
 * A point in the tree: one branch for each run that a call made there counts for, the root's first. In a sub-agent's
 * tool, that is the parent's branch and the sub-agent's. Under a handler and a middleware, each has one.
 */
export interface Place {
  readonly branches: readonly Branch[];
  /** A call that is held for, and has yet to be made. */
  readonly planned?: Call | undefined;
}

export function depthOf(place: Place | undefined): number {
  return place?.branches.reduce((most, { depth }) => Math.max(most, depth), 0) ?? 0;
}

/** The branches that a call which starts now belongs to: not those whose tool or call has returned. */
export function liveBranches(place: Place | undefined): Branch[] {
  return place?.branches.filter(({ span, inCall }) => span?.isOpen ?? !inCall?.hasEnded) ?? [];
}

/** The same place, for calls that are no turns there. */
export function inner(place: Place | undefined): Place {
  return { branches: (place?.branches ?? []).map((branch) => ({ ...branch, role: "inner" })), planned: place?.planned };
}

/** The place inside a model call that is made at this one. */
export function enterCall(place: Place, inCall: Call): Place {
  return { branches: place.branches.map((branch) => ({ ...branch, role: "inner", inCall })) };
}

/** The place inside a tool that starts at this one. Call `close` when the tool returns, and not if it throws. */
export function enterTool(place: Place): Place & { close(): void } {
  const span = new ToolSpan();
  const depth = depthOf(place) + 1;
  return {
    branches: place.branches.map((branch) => ({ ...branch, role: "inner", depth, span: branch.span ?? span })),
    close() {
      // A refusal ends a tool's `Promise.all` and not its other branches, which must stay refused.
      if (place.branches.some(({ member }) => member.run.refusal.length)) return;
      const closed = span.close();
      for (const branch of place.branches) if (!branch.span) branch.member.toolsClosed = closed;
    },
  };
}

/** A call here was refused or cut, so a guardrail that needed it may pass what it would not. */
export function noteUnchecked(branches: readonly Branch[]): void {
  for (const { member, reviews, onUnchecked } of branches) {
    member.isUnchecked ||= Boolean(reviews);
    onUnchecked?.();
  }
}

/** The place inside one guardrail's check. What leaves it without a verdict does so to the checks around it too. */
export function enterCheck(place: Place): Place & { readonly isUnchecked: boolean } {
  const branches = place.branches.map((branch) => ({
    ...branch,
    onUnchecked() {
      check.isUnchecked = true;
      branch.onUnchecked?.();
    },
  }));
  const check = { ...place, branches, isUnchecked: false };
  return check;
}

/** The runs that have this place in one of their tools. The others see its calls for themselves. */
export function inToolsOf(place: Place | undefined): Place | undefined {
  return place && { branches: place.branches.filter(({ span }) => span) };
}

/** One place that two observers have described. Of two views of one run, the deeper is right, or else the first that takes the call for a turn. */
export function joinPlaces(a: Place | undefined, b: Place | undefined): Place | undefined {
  if (!a || !b) return a ?? b;
  const branches = new Map<Member, Branch>();
  for (const branch of [...a.branches, ...b.branches]) {
    const { depth = -1, role } = branches.get(branch.member) ?? {};
    const isBetter = branch.depth === depth ? role === "inner" && branch.role !== "inner" : branch.depth > depth;
    if (isBetter) branches.set(branch.member, branch);
  }
  return {
    branches: [...branches.values()].sort((x, y) => x.member.order - y.member.order),
    planned: a.planned ?? b.planned,
  };
}

/** The option `prices` of the nearest run that has it. */
export function pricesAt(place: Place): object | undefined {
  return place.branches.findLast(({ member }) => member.options.prices)?.member.options.prices;
}

/** The place as it was before the nearest run began there, if that run has this policy. */
export function beforeRunOf(policy: object, place: Place | undefined): Place | undefined {
  return place?.branches.at(-1)?.member.run.policy === policy ? { branches: place.branches.slice(0, -1) } : place;
}

/** The entries around this point that have asked for a call, and are waiting for it to be made. */
export function plannedAt(place: Place | undefined): Place | undefined {
  const isWaiting = ({ role }: Branch) => role === "own" || role === "last";
  return place?.planned && { branches: place.branches.filter(isWaiting), planned: place.planned };
}
