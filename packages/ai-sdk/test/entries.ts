import { format } from "node:util";
import { aiModel, aiTools } from "@loopstop/testing/ai-sdk";
import { billedUsd, SAME_PRICES } from "@loopstop/testing/clients";
import { bySize, inOrder, scriptedProvider } from "@loopstop/testing/provider";
import { generateText, streamText, ToolLoopAgent, tool } from "ai";
import { callModel, guard, stopWhen } from "loopstop/ai-sdk";
import { afterEach, beforeEach, expect, vi } from "vitest";
import { z } from "zod";

export const onAi6 = process.env.AI_SDK_MAJOR === "6";
export const prices = SAME_PRICES;
export const user = (content) => ({ role: "user", content });
export const toolOf = (execute, more?) => tool({ inputSchema: z.looseObject({}), execute, ...more });
export const nextTask = () => new Promise((resolve) => setImmediate(resolve));

/** Fails each test of the file that prints anything which it has not taken with the function that this returns. */
export function failOnPrint(): () => string[] {
  const lines: string[] = [];
  beforeEach(() => {
    for (const level of ["warn", "error"] as const) {
      vi.spyOn(console, level).mockImplementation((...values) => lines.push(format(...values)));
    }
  });
  afterEach(() => expect(lines.splice(0)).toEqual([]));
  return () => lines.splice(0);
}

export const searches = ({ n }) => ({ calls: [["search", { query: `topic ${n}` }]] });
export const delegates = ({ turn }) => ({ calls: [["delegate", { turn }]] });
export const answers = () => ({ text: "Done." });

/** Follows the script for that many turns, and then answers. */
export const forTurns = (turns, script) => (request) => (request.turn > turns ? answers() : script(request));

/** One provider for a team of agents. Each is known by its prompt, which names its script. Replies cost by their size. */
export function team(scripts) {
  const nameOf = ({ history }) => history.findLast(({ role, content }) => role === "user" && scripts[content]).content;
  const billedBefore: number[] = [];
  const provider = scriptedProvider(
    bySize(async (request) => {
      billedBefore.push(billedUsd(provider));
      // Lets concurrent calls overlap.
      await nextTask();
      const isLastAnswer = request.body.tools && !request.toolsAllowed;
      return isLastAnswer ? { text: "My best answer." } : scripts[nameOf(request)](request);
    }),
  );
  return {
    provider,
    /** The bill as it stood when each request arrived. */
    billedBefore,
    /** The settings of one of them. */
    agent: (name, tools = aiTools) => ({
      model: aiModel(provider),
      tools,
      messages: [user(name)],
      maxOutputTokens: 50,
    }),
    callsOf: (name) => provider.requests.filter((request) => nameOf(request) === name).length,
    /** What an outcome's totals must hold. */
    billed: () => ({ modelCalls: provider.requests.length, costUsd: expect.closeTo(billedUsd(provider), 9) }),
  };
}

/** Reads a result to its end, and throws what a stream only reports. */
export async function read(pending) {
  const result = await pending;
  for await (const part of result.fullStream ?? []) {
    if (part.type === "error" || part.type === "abort") throw part.error ?? new Error("aborted");
  }
  const added = (await result.responseMessages) ?? (await result.response).messages;
  return { result, added, text: await result.text };
}

const asAgent =
  (method, more?) =>
  (wrap, { messages, abortSignal, experimental_steering, ...settings }) =>
    new ToolLoopAgent(wrap({ ...settings, ...more }))[method]({ messages, abortSignal, experimental_steering });

/** The ways to make a call with wrapped settings. */
export const CALLS = {
  generateText: (wrap, settings) => generateText(wrap(settings)),
  streamText: (wrap, settings) => streamText(wrap(settings)),
  ToolLoopAgent: asAgent("generate"),
  "ToolLoopAgent with prepareCall": asAgent("stream", {
    prepareCall: (call) => ({ ...call, tools: { ...call.tools } }),
  }),
};

const wrapped = (call) => async (settings, stop, options) => {
  const onOutcome = vi.fn();
  const guarded = guard(stop, { ...options, onOutcome });
  const { result, added, text } = await read(call(guarded.wrap, settings));
  const reported = onOutcome.mock.calls.flat();
  expect(reported).toEqual([await guarded.outcome(result)]);
  return { outcome: reported[0], text, messages: [...settings.messages, ...added] };
};

const light = (call, make, settingsOf) => async (settings, stop, options) => {
  const entry = make(stop, options);
  const { result, added, text } = await read(call({ ...settings, ...settingsOf(entry) }));
  return { outcome: await entry.outcome(result), text, messages: [...settings.messages, ...added] };
};

const ENTRIES = {
  ...Object.fromEntries(Object.entries(CALLS).map(([name, call]) => [`wrapped ${name}`, wrapped(call)])),
  async callModel(settings, stopConditions, options) {
    const {
      text,
      messages,
      output: _,
      parsed: __,
      ...outcome
    } = await callModel({ ...settings, stopConditions, ...options });
    return { outcome, text, messages };
  },
  "spread guard in generateText": light(generateText, guard, (guarded) => guarded),
  "spread guard in streamText": light(streamText, guard, (guarded) => guarded),
  "stopWhen in generateText": light(generateText, stopWhen, (when) => ({ stopWhen: when })),
  "stopWhen in streamText": light(streamText, stopWhen, (when) => ({ stopWhen: when })),
};

/** Rows of a name and `run(settings, stop, options)`, which gives `{ outcome, text, messages }`. */
export function entries(names = /./) {
  return Object.entries(ENTRIES)
    .filter(([name]) => names.test(name))
    .map(([name, run]) => [name, (settings, stop, options?) => run(settings, stop, { prices, ...options })]);
}

/** The entries that see the guarded calls in their tools. On ai 7 they see the unguarded ones too. */
export const SEE_TOOLS = onAi6 ? /wrapped|callModel/ : /./;

/** The history with an approval for each call that awaits one. */
export function approving(messages) {
  const content = messages
    .findLast(({ role }) => role === "assistant")
    .content.filter(({ type }) => type === "tool-approval-request")
    .map(({ approvalId }) => ({ type: "tool-approval-response", approvalId, approved: true }));
  return [...messages, { role: "tool", content }];
}

/** Rejects if a strict provider refuses to go on from the history. */
export function goOnFrom(messages) {
  const model = aiModel(scriptedProvider(inOrder({ text: "Fine." })));
  return generateText({ model, messages: [...messages, user("More.")] });
}
