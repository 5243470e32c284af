import type { OwnCall } from "#core";
import { ClosingParts } from "./closing-parts.ts";
import { meterStream, outlet, type Whole, withRawChunks } from "./meter.ts";
import { addUsage, type Finish, noFinish, type Opened, type Params, type StreamPart } from "./model.ts";
import { requestOf, type StepCalls } from "./step-calls.ts";

interface Source {
  own: OwnCall<Params>;
  opened: Opened;
  reader: ReadableStreamDefaultReader<StreamPart>;
}

async function open(step: StepCalls): Promise<Source | undefined> {
  for (let own = await step.next(); own; own = await step.next()) {
    try {
      const opened = await own.send(() => step.model.doStream(withRawChunks(step.model, requestOf(own))));
      return { own, opened, reader: opened.stream.getReader() };
    } catch (error) {
      if (await step.failed(own, error)) throw error;
    }
  }
  return undefined;
}

/** Passes on one call's parts. Returns its `finish` part, and whether the step ends with it. */
async function relay(
  step: StepCalls,
  { own, opened, reader }: Source,
  send: (part: StreamPart) => void,
): Promise<{ finish: Finish | undefined; isOver: boolean; ordinary?: Whole | undefined }> {
  const closing = own.mayClose || own.call.watch ? new ClosingParts(send, own) : undefined;
  let failure: unknown = new Error("the stream broke off");
  const { reply, finish, thrown } = await meterStream(step.metered(own), opened, reader, (part) => {
    if (part.type === "raw" && !own.request.includeRawChunks) return;
    if (part.type === "error" && own.isLastAnswer) failure = part.error;
    else if (closing) closing.add(part);
    else send(part);
    if (part.type === "text-delta") own.read?.("text", part.delta);
    if (part.type === "reasoning-delta") own.read?.("reasoning", part.delta);
  });
  if (reply) {
    const isOrdinary = await step.replied(own, reply);
    closing?.end(isOrdinary);
    return { finish, isOver: isOrdinary, ordinary: isOrdinary ? reply : undefined };
  }
  closing?.end(false);
  const isCallers = await own.failed(thrown?.error ?? failure);
  if (!isCallers) return { finish: undefined, isOver: false };
  await step.run.streamBroke?.(thrown);
  if (thrown) throw thrown.error;
  return { finish, isOver: true };
}

/** Providers refuse a history in which a reply has only reasoning, so one that was cut there gets this text. */
function stopText(reason: string): StreamPart[] {
  const id = "loopstop";
  return [
    { type: "text-start", id },
    { type: "text-delta", id, delta: `Stopped: ${reason}.` },
    { type: "text-end", id },
  ];
}

/** A step's `doStream`. A last answer follows a reply that the budget cut short, whose text is already sent. */
export async function stream(step: StepCalls): Promise<Opened> {
  const first = await open(step);
  let source = first;
  let isCancelled = false;

  async function produce(enqueue: (part: StreamPart) => void): Promise<void> {
    let endsOnReasoning = false;
    const send = (part: StreamPart) => {
      if (/^(reasoning-start|text-delta|tool-call)$/.test(part.type)) endsOnReasoning = part.type === "reasoning-start";
      if (part.type !== "stream-start" || source === first) enqueue(part);
    };
    let last = noFinish();
    let reply: Whole | undefined;
    if (!first) enqueue({ type: "stream-start", warnings: [] });
    while (source) {
      const { finish, isOver, ordinary } = await relay(step, source, send);
      reply = ordinary;
      if (finish) last = { ...finish, usage: addUsage(last.usage, finish.usage) };
      else if (isOver) return;
      source = isOver || isCancelled ? undefined : await open(step);
    }
    if (endsOnReasoning && !reply && step.run.driver.hasStopped)
      stopText(step.run.driver.outcome.message).forEach(enqueue);
    enqueue(!reply && step.run.driver.hasStopped ? { ...last, ...step.run.endsSteps } : last);
    step.run.streamEnded?.(reply);
  }

  const parts = outlet(produce, (reason) => {
    isCancelled = true;
    return source?.reader.cancel(reason);
  });
  return { ...first?.opened, stream: parts };
}
