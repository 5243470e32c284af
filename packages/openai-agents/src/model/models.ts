import type { Model, ModelRequest, RunConfig, StreamEvent } from "@openai/agents";
import {
  admit,
  enterCall,
  isRefusal,
  isRefusalError,
  type OwnCall,
  originalOf,
  type Place,
  refusalError,
  retryAfterMs,
  standIn,
  within,
} from "#core";
import { itemsOf, pricerAt } from "#pricing";
import { AgentsRun } from "../agents-run.ts";
import { textIn, turnOf } from "../read/turn.ts";
import { Exchange, type Reply } from "./meter.ts";
import { factsOf, portFor, refuseOutOfReach, withMissingResult } from "./port.ts";

/** A model, and the name that it was asked for by. */
export interface Target {
  model: Model;
  name?: string | undefined;
}

type Send = (request: ModelRequest, isStream: boolean) => AsyncGenerator<StreamEvent, Reply>;

export const targetOf = (model: Model, name?: string): Target => ({ model: originalOf(model), name });

/** The two settings of a runner that lead to models. */
export function guardModels({ model, modelProvider }: RunConfig, guard: (target: Target) => Model): Partial<RunConfig> {
  const provider = originalOf(modelProvider);
  const getModel = async (name?: string) => guard(targetOf((await provider?.getModel(name)) as Model, name));
  return {
    modelProvider: provider && standIn(provider, { getModel }),
    model: typeof model === "object" ? guard(targetOf(model)) : model,
  };
}

function modelOf({ model }: Target, exchange: Send, isOurs: (error: unknown) => boolean): Model {
  const ours: Model = {
    getResponse: async (request) => ((await exchange(request, false).next()).value as Reply).response,
    async *getStreamedResponse(request) {
      const { done, response } = yield* exchange(request, true);
      const whole = { id: "", usage: response.usage, ...done?.response, output: response.output };
      yield { ...done, type: "response_done", response: whole } as StreamEvent;
    },
    getRetryAdvice: (args) =>
      isOurs(args.error) ? { suggested: false, replaySafety: "unsafe" } : model.getRetryAdvice?.(args),
  };
  return standIn(model, ours);
}

/** For a run's own calls. The model of an agent's view has no `run`, since it serves all. */
export function ownModel(target: Target, run = AgentsRun.current()): Model {
  if (!run) return target.model;
  return modelOf(
    target,
    (request, isStream) => ownCalls(run, target, request, isStream),
    () => run.driver.hasStopped,
  );
}

/** For the calls of an agent that is a tool. */
export function innerModel(target: Target, place: Place, onUsage: () => void): Model {
  async function* exchange(request: ModelRequest, isStream: boolean) {
    const pricer = pricerAt(place);
    const call = await admit(place, {
      describe: (reader) => factsOf(pricer, target, request, reader),
      signal: request.signal,
      isStream,
    });
    if (isRefusal(call)) throw refusalError(call);
    const send = <T>(work: () => PromiseLike<T>) => {
      const sent = within(enterCall(place, call), work);
      return call.watch?.race(sent) ?? sent;
    };
    const reply = yield* new Exchange(pricer, target, request, { call, send }).run(isStream);
    if (reply.error) throw reply.error;
    if (reply.response.usage.totalTokens) onUsage();
    return reply;
  }
  return modelOf(target, exchange, isRefusalError);
}

/** A last answer takes the place of a reply that the budget cut short. */
async function* ownCalls(run: AgentsRun, target: Target, asked: ModelRequest, isStream: boolean) {
  const { driver } = run;
  let request = asked;
  const port = portFor(run, target, request, isStream);
  let answer: Reply | undefined;
  if (run.unguardedError) throw run.unguardedError;
  refuseOutOfReach(driver.policy, request);
  await run.closeTurn(Array.isArray(request.input) ? request.input : [], "goes_on");
  for (let own = await driver.nextCall(port, request); own; own = await driver.nextCall(port, request)) {
    let reply: Reply;
    try {
      reply = yield* new Exchange(run.pricer, target, own.request, own).run(isStream);
    } catch (error) {
      const mended = withMissingResult(request, error);
      if (mended) request = mended;
      else if (isRefusalError(error)) own.refused();
      else if (await own.failed(error, retryInMs(own, error, ++run.failures))) throw error;
      continue;
    }
    const items = { ...reply.response, finishReason: reply.finishReason };
    run.storedTokens = reply.tokens;
    run.failures = 0;
    if (own.closes(reply.finishReason)) {
      await own.close(turnOf(items));
      answer = asFinalOutput(run, own, reply) ?? answer;
    } else if (reply.error) {
      // The client's error for a reply that is cut short stands, unless that reply meets a condition.
      await driver.observe({ turns: [turnOf(items)], flow: "ends", countedBy: "all" });
      if (!driver.hasStopped) throw reply.error;
    } else {
      await run.replied(items);
      return reply;
    }
  }
  if (answer) return answer;
  throw run.stopError();
}

/** The wait before the runner's next try, if its settings allow one. */
function retryInMs({ request, isLastAnswer }: OwnCall<ModelRequest>, error: unknown, failures: number) {
  const { retry } = request.modelSettings;
  if (!retry?.policy || failures > (retry.maxRetries ?? 0)) return undefined;
  const { initialDelayMs = 250, maxDelayMs = 2000, multiplier = 2 } = retry.backoff ?? {};
  // The runner waits as long as it is asked to, which a deadline must know. A last answer's wait is ours, with a ceiling.
  const asked = isLastAnswer ? retryAfterMs(error) : retryAfterMs(error, Infinity);
  return asked ?? Math.min(maxDelayMs, initialDelayMs * multiplier ** (failures - 1));
}

/** A reply that ends the run, without calls that nobody would answer. Nothing, if it is no output of the agent's. */
function asFinalOutput(run: AgentsRun, own: OwnCall<ModelRequest>, reply: Reply): Reply | undefined {
  const { output: all } = reply.response;
  const last = all.findLastIndex(({ type }) => type === "message");
  const mayStay = ["message", "hosted_tool_call", ...(own.dropsReasoning ? [] : ["reasoning"])];
  const output = all.slice(0, last + 1).filter(({ type = "" }) => mayStay.includes(type));
  try {
    if (!textIn(output).trim()) return undefined;
    run.agent?.processFinalOutput(textIn(output));
  } catch {
    return undefined;
  }
  // The client of Chat Completions keeps the calls beside the text too.
  for (const part of itemsOf(output).flatMap(({ content }) => itemsOf(content)))
    delete Object(part.providerData).tool_calls;
  return { ...reply, response: { ...reply.response, output } };
}
