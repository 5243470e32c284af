import { type AIMessage, type BaseMessage, ToolMessage } from "@langchain/core/messages";
import { getConfig } from "@langchain/langgraph";
import { type AgentMiddleware, createMiddleware } from "langchain";
import type { Conditions, Outcome } from "loopstop";
import type { PricingOptions } from "loopstop/langchain";
import { ALL_POWERS, createPolicy, Driver, isObject, type Options, optional, refuse, text } from "#core";
import { answersForOpen, createPricer } from "#langchain";
import {
  beginningOf,
  type Config,
  type Handler,
  invocationSignalOf,
  isInterrupted,
  lastStampIn,
  type ModelRequest,
  messagesIn,
  messagesOf,
  modelStep,
  type Position,
  positionOf,
  recordAt,
  slotOf,
  stampOn,
  toolStep,
} from "#langgraph";
import { namesOf, type Saved, savedIn, stateSchema } from "./saved.ts";
import { SavedRun, type Setup } from "./saved-run.ts";
import { summaryIn } from "./summary.ts";
import { watchHooks } from "./tool-hooks.ts";

export interface StopMiddlewareOptions extends Omit<Options, "resume" | "onOutcome">, Pick<PricingOptions, "prices"> {
  /** Each name has its own totals, so that one agent can have several. */
  name?: string | undefined;
}

export interface StopMiddleware extends AgentMiddleware<undefined, undefined, unknown, readonly []> {
  /** Why the run ended, from the agent's result. */
  outcome(result: object | PromiseLike<object>): Promise<Outcome>;
}

const OPTIONS = ["name", "extend", "balance", "scope", "keepGoing", "wrapUp", "budget", "prices"];

async function outcomeOf(setup: Setup, result: object): Promise<Outcome> {
  const messages = messagesIn(result, "messages");
  const saved: Saved | undefined = lastStampIn(messages, setup.names.stamp);
  const run = new SavedRun(setup, saved);
  if (saved?.end) return { ...saved.end, totals: run.driver.outcome.totals };
  // The agent ended or paused with a turn open: on a `returnDirect` tool, say, or an interrupt.
  const paused = isInterrupted(result);
  await run.close(messages, paused ? undefined : "ends", 0);
  return run.driver.end(paused ? "paused" : undefined);
}

/** A new request's run. */
async function begin(
  setup: Setup,
  state: { messages: BaseMessage[] },
  config: Config,
  position: Position,
): Promise<SavedRun> {
  const { policy, names } = setup;
  const wholeThread = policy.options.scope === "thread";
  const before = savedIn(state, names);
  const beginning = await beginningOf(config, position, before?.step, true);
  const record = recordAt<Saved>(config, position, names.stamp, wholeThread);
  // A request that was dropped while it was paused may still have money kept back.
  if (before?.purse?.spare) await new Driver(policy, { from: before }).mayEnd();
  const saved = wholeThread ? ((await record?.read()) ?? before) : undefined;
  if (wholeThread) record?.share(saved);
  const run = new SavedRun(setup, saved, beginning);
  const summary = summaryIn(state.messages)?.fingerprint ?? before?.summary;
  Object.assign(run, { record, thread: [state.messages], summary });
  await run.close(state.messages);
  return run;
}

/** The run that an interrupt or an error has left. */
async function resume(
  setup: Setup,
  state: { messages: BaseMessage[] },
  config: Config,
  position: Position,
): Promise<SavedRun> {
  const { policy, names } = setup;
  const wholeThread = policy.options.scope === "thread";
  const inState = savedIn(state, names);
  const record = recordAt<Saved>(config, position, names.stamp, wholeThread);
  const kept = await record?.read();
  const isSameStep = kept?.run === inState?.run && kept?.step === inState?.step;
  // After a fork, the thread's record is ahead of the state, and has counted the turn that is open there.
  const forked = wholeThread && kept && inState && { ...kept, run: inState.run, summary: inState.summary };
  const saved = (isSameStep ? kept : forked) || inState;
  if (wholeThread) record?.share(saved);
  const run = new SavedRun(setup, saved, await beginningOf(config, position, inState?.step, false));
  const stamped = state.messages.filter((message) => stampOn(message, names.stamp)?.run === inState?.run);
  return Object.assign(run, { record, stamped: inState ? stamped : [] });
}

/**
 * Middleware that ends a `createAgent` run when a condition is met: without an error, on an AI message without tool
 * calls. It may stand anywhere in the list, and adds no graph step per turn.
 *
 * @example
 * ```ts
 * import { createAgent } from "langchain";
 * import { stopMiddleware } from "loopstop/langchain/middleware";
 * import { recursionLimitFor } from "loopstop/langgraph";
 *
 * const middleware = stopMiddleware(stop, { wrapUp: true });
 * const agent = createAgent({ model: "openai:gpt-4o", middleware: [middleware] });
 * const result = await agent.invoke({ messages: prompt }, { recursionLimit: recursionLimitFor(stop) });
 * const outcome = await middleware.outcome(result);
 * ```
 */
export function stopMiddleware(conditions: Conditions, options: StopMiddlewareOptions = {}): StopMiddleware {
  const policy = createPolicy("stopMiddleware", conditions, options, OPTIONS, ALL_POWERS);
  const names = namesOf(optional(text)(options.name, "stopMiddleware: name"));
  const setup = { policy, names };
  const outcomes = new WeakMap<object, Promise<Outcome>>();
  createPricer(options.prices, "stopMiddleware: prices");

  /** Parallel tools may all be the first to ask. */
  function runAt(state: { messages: BaseMessage[] }, config: Config, position: Position): Promise<SavedRun> {
    const slot = slotOf<Promise<SavedRun>>(config, position, names.stamp);
    const run = slot.get() ?? resume(setup, state, config, position);
    slot.set(run);
    return run;
  }

  const middleware = createMiddleware({
    name: names.middleware,
    stateSchema: stateSchema(names),

    // Runs once for each request, and not on a resume.
    async beforeAgent(state): Promise<object> {
      const config = getConfig();
      const position = positionOf(config);
      const run = await begin(setup, state, config, position);
      slotOf<Promise<SavedRun>>(config, position, names.stamp).set(Promise.resolve(run));
      const [saved, messages] = [run.saved(position), answersForOpen(state.messages)];
      // Another middleware may end the request before ours is asked, and `outcome` must not find the last one's stamp.
      run.stamp(saved, state.messages.slice(-1));
      return { [names.state]: saved, ...(messages.length && { messages }) };
    },

    async wrapModelCall(given, handler) {
      const [request, config] = [given as ModelRequest, getConfig()];
      const { messages } = request.state;
      const position = positionOf(config);
      const run = await runAt(request.state, config, position);
      const { driver, steps } = run;
      await run.countSummary(request);
      await run.close(messages, "goes_on");
      steps.note(position.step);
      // After a stop, the nodes that follow the model in each round still run. The tools' node does not.
      steps.haltIfShort(driver, config.recursionLimit ?? Infinity, Math.max(steps.stride - 2, 0));
      try {
        const response = await modelStep(run, request, handler as Handler, config);
        run.thread = [messages, messagesOf(response)];
        await run.saveStep(config, position, [...messages.slice(-1), ...messagesOf(response).slice(-1)]);
        driver.mayEndOn(invocationSignalOf(config));
        return response as AIMessage;
      } catch (error) {
        if (run.hasUnsavedCalls) await run.saveRecord();
        throw error;
      }
    },

    async wrapToolCall(request, handler) {
      const { isAlone, loopstopNext } = watchHooks(request, handler);
      const config = getConfig();
      const run = await runAt(request.state, config, positionOf(config));
      try {
        const result = await toolStep(run, request, config, isAlone, () => run.meter.around(config, loopstopNext));
        if (ToolMessage.isInstance(result)) run.thread.push([result]);
        return result;
      } catch (error) {
        await run.driver.mayEnd();
        throw error;
      } finally {
        if (run.hasUnsavedCalls) await run.saveRecord();
      }
    },
  });

  async function outcome(given: object | PromiseLike<object>): Promise<Outcome> {
    const result = await given;
    if (!isObject(result) || !Array.isArray(result.messages)) refuse("outcome: result", "the agent's result", result);
    // Asking twice calls `onTurn` and `onStop` once.
    const known = outcomes.get(result) ?? outcomeOf(setup, result);
    outcomes.set(result, known);
    return known;
  }

  return Object.assign(middleware as AgentMiddleware, { outcome }) as StopMiddleware;
}
