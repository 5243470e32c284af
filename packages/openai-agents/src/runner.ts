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
import { onAbort, originalOf, type Policy, refuse, standIn, within } from "#core";
import { fieldsOf } from "#pricing";
import { AgentsRun } from "./agents-run.ts";
import { guardModels, ownModel } from "./model/models.ts";
import { watchSdkClient } from "./model/retries.ts";
import { sessionView } from "./session.ts";
import { beforeTool } from "./tools.ts";
import { type AnyAgent, checkReached, isView, viewOf, withOwnAgent } from "./views.ts";

type Result = RunResult<unknown, AnyAgent> | StreamedRunResult<unknown, AnyAgent>;
type Input = string | AgentInputItem[] | RunState<unknown, AnyAgent>;
type Thrown = Error & { state: RunState<unknown, AnyAgent> };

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

const limitErrors = new WeakMap<object, Promise<Thrown>>();

/** The error for too many turns, from the runner's own build. It is the one that a handler can turn into a result. */
function limitErrorOf(runner: Runner): Promise<Thrown> {
  const Class = classOf(runner);
  const probe = () => new Class({ tracingDisabled: true }).run(new Agent({ name: "probe" }), "", { maxTurns: 0 });
  if (!limitErrors.has(Class))
    limitErrors.set(
      Class,
      probe().catch((error) => error),
    );
  return limitErrors.get(Class) as Promise<Thrown>;
}

export function wrapRunner<T extends Runner>(
  runner: T,
  policy: Policy,
  outcomes: WeakMap<object, Promise<Outcome>>,
): T {
  const wrapped = copyOf(runner);
  if (GUARDED in runner)
    throw new LoopstopError("guard: this runner is guarded already; join the conditions with anyOf");

  async function run(start: AnyAgent, input: Input, given?: NonStreamRunOptions): Promise<Result> {
    const options = given ?? {};
    const [limit] = await Promise.all([limitErrorOf(runner), watchSdkClient()]);
    const State = limit.state.constructor as typeof RunState;
    const paused = input instanceof State ? input : undefined;
    const run = new AgentsRun(policy, paused, limit.constructor as ErrorConstructor);
    const stopWatching = onAbort(options.signal, () => void run.end("aborted"));
    const broke = (error: unknown) => run.end(options.signal?.aborted ? "aborted" : "error", Object(error).state);
    let result: Result;
    try {
      const agent = viewOf(originalOf(start));
      // A state that was read from text has the agents themselves, and keeps its approvals by them.
      const isStale = paused && isView(agent) && !isView(paused._currentAgent);
      const from = isStale ? await State.fromStringWithContext(agent, paused.toString(), paused._context) : input;
      const inner = runnerFor(run, wrapped);
      const settings = {
        ...withOwnAgent(options, "callModelInputFilter"),
        maxTurns: options.maxTurns === undefined && !paused ? null : options.maxTurns,
        errorHandlers: handlersFor(run, inner, options),
        session: sessionView(options.session),
      };
      result = await within(run.review, () => runner.run.call(inner, agent, from, settings as never));
    } catch (error) {
      stopWatching?.();
      await broke(error);
      throw error;
    }
    const ended = () =>
      run.end("cancelled" in result && result.cancelled ? "aborted" : undefined, result.state).finally(stopWatching);
    const completed = "completed" in result ? result.completed : undefined;
    const outcome = completed?.then(ended, (error) => broke(error).finally(stopWatching)) ?? ended();
    outcomes.set(result, outcome);
    Object.defineProperty(result, "lastAgent", { get: () => originalOf(result.state._currentAgent) });
    if (!completed) return outcome.then(() => result);
    outcome.catch(() => {});
    return Object.defineProperty(result, "completed", { get: () => outcome.then(() => completed) });
  }

  return Object.assign(wrapped, { run, [GUARDED]: true }) as Runner as T;
}

/** The runner of one run. */
function runnerFor(run: AgentsRun, wrapped: Runner): Runner {
  const inner = copyOf(wrapped, (type, _context, agent: AnyAgent, tool, details) => {
    // A tool may have given the agent another model.
    if (type === "agent_start" || type === "agent_tool_end") run.agent = checkReached(agent);
    if (type === "agent_tool_start") beforeTool(run, tool, details, wrapped.config);
    if (type === "agent_end" && run.unguardedError) throw run.unguardedError;
    if (type === "agent_end" && !run.hasNoAnswer) run.driver.refuseUnchecked();
  });
  for (const key of ["inputGuardrailDefs", "outputGuardrailDefs"]) {
    Reflect.set(
      inner,
      key,
      Reflect.get(inner, key).map((guardrail: object) => withOwnAgent(guardrail, "run")),
    );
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
