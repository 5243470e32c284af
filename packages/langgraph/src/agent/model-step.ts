import { AIMessage, type BaseMessage, HumanMessage } from "@langchain/core/messages";
import type { Turn } from "loopstop";
import type { OwnCall } from "#core";
import {
  answersForMalformed,
  asNote,
  exchangeAt,
  hintOfModel,
  isNote,
  stopNote,
  turnOf,
  usageOfMessage,
} from "#langchain";
import type { Config } from "../invocation.ts";
import type { AgentRun } from "./agent-run.ts";
import { type ModelRequest, portFor } from "./port.ts";

/** With `responseFormat`, the handler may return the reply among other messages, whatever its type says. */
export type Response = AIMessage | { structuredResponse: unknown; messages: BaseMessage[] };
export type Handler = (request: ModelRequest) => Response | Promise<Response>;

export function messagesOf(response: Response): BaseMessage[] {
  return AIMessage.isInstance(response) ? [response] : response.messages;
}

/** Clients resend calls and reasoning from several fields, so a reply that must lose them is made anew. */
function textOnly(reply: AIMessage): AIMessage | undefined {
  const { id, text, usage_metadata, response_metadata: metadata } = reply;
  const { model_name, model, model_provider }: Record<string, unknown> = metadata;
  const response_metadata = { model_name, model, model_provider } as AIMessage["response_metadata"];
  return text.trim() ? new AIMessage({ id, content: text, usage_metadata, response_metadata }) : undefined;
}

/** A last answer without tool calls, in a form that a provider takes in the thread's next request. */
function asLastAnswer(response: Response, reply: AIMessage, turn: Turn, dropsReasoning: boolean): Response | undefined {
  const isCut = turn.finishReason === "length" || !reply.text.trim();
  if (response === reply && (dropsReasoning || isCut)) return textOnly(reply);
  if (dropsReasoning && Array.isArray(reply.content)) {
    reply.content = reply.content.filter(({ type }) => !/thinking|reasoning/.test(type));
  }
  return response;
}

/** Hands the request on. Later middleware may change it or make several calls, and the meter sees each that starts. */
async function send(run: AgentRun, own: OwnCall<ModelRequest>, handler: Handler, config: Config) {
  const { callbacks } = config;
  run.asked = own.place;
  run.seen = {};
  const watch = own.watch();
  try {
    const sent = run.meter.around(config, () => handler(own.request));
    const response = await (watch?.race(sent) ?? sent);
    // Middleware that retries may have made a reply of the abort.
    if (!run.seen.reply) watch?.ours.throwIfAborted();
    const [reply] = messagesOf(response);
    // A model that reports to no callback has its usage on the reply alone.
    if (!run.seen.reply && AIMessage.isInstance(reply) && reply.usage_metadata) {
      const hint = hintOfModel(own.request.model, own.request.modelSettings);
      await own.call.done(usageOfMessage(run.pricer, reply, hint), { asksForTools: false });
    }
    if (!run.seen.wasRefused) return response;
  } catch (error) {
    if (!run.seen.wasRefused && (Object(error).is_bubble_up || (await own.failed(error)))) throw error;
  } finally {
    watch?.release();
    config.callbacks = callbacks;
    run.asked = undefined;
    await Promise.all([own.call.cancel(), run.meter.leave()]);
  }
  if (run.seen.wasRefused) own.refused();
  return undefined;
}

/**
 * The agent's model step, once the turn before it is judged. It makes no call after a stop, and more than one to keep
 * going or for a last answer, so that neither takes a step of the graph.
 */
export async function modelStep(
  run: AgentRun,
  request: ModelRequest,
  handler: Handler,
  config: Config,
): Promise<Response> {
  const { driver } = run;
  const port = portFor(run.pricer, request);
  let last: Response | undefined;
  run.enter(config);
  for (let next = driver.next; next.action !== "stop"; next = driver.next) {
    const reminder = next.action === "ask_again" ? [new HumanMessage(next.prompt)] : [];
    const added = [...run.added, ...reminder];
    const own = await driver.nextCall(
      port,
      added.length ? { ...request, messages: [...request.messages, ...added] } : request,
    );
    const response = own && (await send(run, own, handler, config));
    if (!own || !response) continue;

    const messages = messagesOf(response);
    const exchange = { ...exchangeAt(messages, 0), info: run.seen.reply?.generationInfo };
    const { reply } = exchange;
    if (isNote(reply)) {
      // Another middleware of ours has stopped the agent.
      await driver.mayEnd();
      return response;
    }
    run.add(config, reminder);
    const turn = turnOf(exchange);
    const hasOpenCalls = messages.length === 1 && Boolean(reply.tool_calls?.length);
    const malformed = answersForMalformed(exchange);
    for (const more of messages.slice(1)) if (AIMessage.isInstance(more)) asNote(more);
    last = response;

    if (own.closes(turn.finishReason)) {
      const mustLoseCalls = hasOpenCalls || malformed.length > 0;
      last = mustLoseCalls ? textOnly(reply) : asLastAnswer(response, reply, turn, own.dropsReasoning);
      run.hasClosed = true;
      await own.close(turn);
    } else if (hasOpenCalls) {
      run.keep(reply);
      break;
    } else {
      await driver.observe({ turns: [turn], flow: response === reply ? undefined : "ends", countedBy: "all" });
      if (malformed.length && response === reply) {
        run.add(config, [reply, ...malformed]);
        last = undefined;
      }
    }
    if (last && driver.next.action !== "stop") run.add(config, messagesOf(last));
  }
  if (driver.next.action === "stop") await driver.callsEnded().then(() => driver.mayEnd());
  run.hasClosed ||= !last;
  return last ?? stopNote(driver.outcome.message);
}
