import {
  Agent,
  type AgentInputItem,
  type NonStreamRunOptions,
  type RunErrorHandlerInput,
  type Runner,
  type RunResult,
  type RunState,
  type StreamedRunResult,
} from "@openai/agents";
import { LoopstopError, type Outcome } from "loopstop";
import { type Ending, onAbort, originalOf, type Policy, refuse, standIn, within } from "#core";
import { fieldsOf } from "#pricing";
import { AgentsRun, type State } from "./agents-run.ts";
import { guardModels, ownModel } from "./model/models.ts";
import { watchSdkClient } from "./model/retries.ts";
import { sessionView } from "./session.ts";
import { interceptTool } from "./tools.ts";
import { type AnyAgent, checkReached, isView, viewOf, withOwnAgent } from "./views.ts";

type Result = RunResult<unknown, AnyAgent> | StreamedRunResult<unknown, AnyAgent>;
type Input = string | AgentInputItem[] | State;
type Thrown = Error & { state: State };
export type Outcomes = WeakMap<object, Promise<Outcome>>;

const GUARDED = Symbol.for("loopstop.runner");

/** The SDK's own class. Its ESM and CommonJS builds each have one, and a user's class may extend either. */
function classOf(runner: unknown): typeof Runner {
  let found: typeof Runner | undefined;
  for (let at = Object(runner).constructor; at; at = Object.getPrototypeOf(at)) if (at.name === "Runner") found = at;
  return found ?? refuse("guard: the argument of wrap", "a Runner from @openai/agents", runner);
}

/** A runner with the same settings and listeners. `onEvent` hears each event last. */
function copyOf(runner: Runner, onEvent?: (type: string, ...args: never[]) => void): Runner {
  const copy: Runner = Reflect.construct(classOf(runner), [], runner.constructor);
  const { eventEmitter: _, ...fields } = fieldsOf(runner);
  const emitters = [runner.emit.bind(runner), copy.emit.bind(copy)] as ((...args: unknown[]) => boolean)[];
  return Object.assign(copy, fields, {
    emit(type: string, ...args: never[]) {
      const heard = emitters.map((emit) => emit(type, ...args.map(originalOf)));
      onEvent?.(type, ...args);
      return heard.includes(true);
    },
  });
}

const maxTurnsErrors = new WeakMap<object, Promise<Thrown>>();

/**
 * The error for too many turns, which is the one that a handler can turn into a result. Its class and that of its state
 * must be of the runner's own build, so a run that may take no turn is made to throw it.
 */
function maxTurnsErrorOf(runner: Runner): Promise<Thrown> {
  const Class = classOf(runner);
  const probe = () => new Class({ tracingDisabled: true }).run(new Agent({ name: "probe" }), "", { maxTurns: 0 });
  const thrown = maxTurnsErrors.get(Class) ?? probe().catch((error) => error);
  maxTurnsErrors.set(Class, thrown);
  return thrown;
}

export function wrapRunner<T extends Runner>(runner: T, policy: Policy, outcomes: Outcomes): T {
  const wrapped = copyOf(runner);
  if (GUARDED in runner)
    throw new LoopstopError("guard: this runner is guarded already; join the conditions with anyOf");

  async function invoke(given: AnyAgent, input: Input, givenOptions?: NonStreamRunOptions): Promise<Result> {
    const options = givenOptions ?? {};
    const [sample] = await Promise.all([maxTurnsErrorOf(runner), watchSdkClient()]);
    const paused = input instanceof sample.state.constructor ? (input as State) : undefined;
    const run = new AgentsRun(policy, paused, sample.constructor as ErrorConstructor);
    const stopWatching = onAbort(options.signal, () => void run.end("aborted"));
    const end = (how: Ending | undefined, state?: State) => run.end(how, state).finally(stopWatching);
    const broke = (state?: State) => end(options.signal?.aborted ? "aborted" : "error", state);
    // OpenAI's client reports our refusal of an unguarded call as an HTTP error, which the SDK may wrap in turn.
    const explained = (error: unknown) => (options.signal?.aborted ? error : (run.unguardedError ?? error));
    let result: Result;
    try {
      const agent = viewOf(originalOf(given));
      const from = paused ? await withViews(paused, agent) : input;
      const inner = runnerFor(run, wrapped);
      const settings = {
        ...withOwnAgent(options, "callModelInputFilter"),
        maxTurns: options.maxTurns === undefined && !paused ? null : options.maxTurns,
        errorHandlers: handlersFor(run, inner, options),
        session: sessionView(options.session),
      };
      result = await within(run.review, () => runner.run.call(inner, agent, from, settings as never));
    } catch (error) {
      await broke(Object(error).state);
      throw explained(error);
    }
    const ended = () => end("cancelled" in result && result.cancelled ? "aborted" : undefined, result.state);
    const completed = "completed" in result ? result.completed : undefined;
    const outcome = completed?.then(ended, () => broke(result.state)) ?? ended();
    outcomes.set(result, outcome);
    Object.defineProperty(result, "lastAgent", { get: () => originalOf(result.state._currentAgent) });
    if (!completed) return outcome.then(() => result);
    outcome.catch(() => {});
    mapErrors(result, explained);
    return Object.defineProperty(result, "completed", { get: () => outcome.then(() => completed) });
  }

  return Object.assign(wrapped, { run: invoke, [GUARDED]: true }) as Runner as T;
}

/** A stream's reader, its `completed` and its `error` all get their error through this private method. */
function mapErrors(stream: Result, map: (error: unknown) => unknown): void {
  const raise = Reflect.get(stream, "_raiseError");
  const value = (error: unknown, ...rest: unknown[]) => raise.call(stream, map(error), ...rest);
  Object.defineProperty(stream, "_raiseError", { value });
}

/** A state that was read from text has the agents themselves, and keeps its approvals by them. It is read anew. */
function withViews(paused: State, agent: AnyAgent): State | Promise<State> {
  if (!isView(agent) || isView(paused._currentAgent)) return paused;
  return (paused.constructor as typeof RunState).fromStringWithContext(agent, paused.toString(), paused._context);
}

/** The runner of one run. */
function runnerFor(run: AgentsRun, wrapped: Runner): Runner {
  const inner = copyOf(wrapped, (type, _context, agent: AnyAgent, tool, details) => {
    // A tool may have given the agent another model.
    if (type === "agent_start" || type === "agent_tool_end") run.agent = checkReached(agent);
    if (type === "agent_tool_start") interceptTool(run, tool, details, wrapped.config);
    if (type === "agent_end" && run.unguardedError) throw run.unguardedError;
    if (type === "agent_end" && !run.hasNoAnswer) run.driver.refuseUnchecked();
  });
  for (const key of ["inputGuardrailDefs", "outputGuardrailDefs"]) {
    const guardrails = Reflect.get(inner, key).map((guardrail: object) => withOwnAgent(guardrail, "run"));
    Reflect.set(inner, key, guardrails);
  }
  const models = guardModels(wrapped.config, (target) => ownModel(target, run));
  return Object.assign(inner, { config: { ...withOwnAgent(wrapped.config, "callModelInputFilter"), ...models } });
}

/** Turns a stop without an answer into a result, and leaves the user's own limit to the user's handler. */
function handlersFor(run: AgentsRun, inner: Runner, { errorHandlers: own }: NonStreamRunOptions) {
  const maxTurns = async (input: RunErrorHandlerInput<undefined, AnyAgent>) => {
    const { state, history } = input.runData;
    const theirs = run.hasNoAnswer ? undefined : (own?.maxTurns ?? own?.default);
    // The turn that reached the user's limit may meet a condition too.
    if (!run.hasNoAnswer) await run.closeTurn(history, "ends");
    if (theirs || !run.driver.hasStopped || !state) return theirs?.(input);
    run.hasNoAnswer = true;
    // There is nothing for a schema or a guardrail to check.
    Reflect.set(inner, "outputGuardrailDefs", []);
    const agent = state._currentAgent;
    const processFinalOutput = (text: string) => (agent.outputType === "text" ? text : undefined);
    state.setCurrentAgent(standIn(agent, { outputType: "text", outputGuardrails: [], processFinalOutput }));
    return { finalOutput: "", includeInHistory: false };
  };
  return { ...own, maxTurns };
}
