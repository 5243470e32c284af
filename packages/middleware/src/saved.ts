import type { InteropZodObject } from "@langchain/core/utils/types";
import { z } from "zod/v3";
import type { Snapshot } from "#core";
import { MIDDLEWARE_NAME, type OpenTurn, readSnapshot, STATE_KEY, type Stamp } from "#langgraph";

// A key that starts with `_` is checkpointed, cannot be set by input, and is hidden from the result. So `outcome` reads
// a copy that is stamped on the latest two messages.

/** A run as it is checkpointed. This is a stored format. */
export interface Saved extends Stamp, Omit<Snapshot, "totals"> {
  open?: OpenTurn | undefined;
  /** The fingerprint of the latest summary that is paid for. */
  summary?: number | undefined;
}

/** What one middleware is called: in the agent's list, in its state, and in stamps and the thread's records. */
export interface Names {
  middleware: string;
  state: string;
  stamp: string;
}

export function namesOf(name: string | undefined): Names {
  // The agent names a node after each middleware, and LangGraph reserves some characters in those.
  const suffix = name === undefined ? "" : `_${encodeURIComponent(name)}`;
  return { middleware: MIDDLEWARE_NAME + suffix, state: STATE_KEY + suffix, stamp: `middleware${suffix}` };
}

/** The agent derives a new schema from this one for every model call. With Zod 4, each would be compiled to code. */
export function stateSchema(names: Names): InteropZodObject {
  return z.object({ [names.state]: z.custom<Saved>().optional() });
}

export function savedIn(state: object, names: Names): Saved | undefined {
  const saved: unknown = Reflect.get(state, names.state) ?? undefined;
  return saved === undefined ? undefined : readSnapshot<Saved>(saved, `the state's ${names.state}`);
}
