import { type MastraModelConfig, resolveModelConfig } from "@mastra/core/llm";
import type { Calls, Model, Params, Reply, StreamPart } from "#ai-sdk";
import { processWide, standIn } from "#core";
import { type Fields, fieldsOf } from "#pricing";
import { upgraded } from "./read/v2.ts";
import { streamWithUsage } from "./stream-usage.ts";

/** A model in any form that Mastra takes. */
export type MastraModel = object | string;

/** Mastra's own wrapper of a model. It reads a whole reply from the `stream` that this adds to it. */
type Resolved = Model & { resolveApiProviderId?(): Promise<string | undefined>; config?: { url?: string } };
type Replayed = Reply & { stream: ReadableStream<StreamPart> };

/** Mastra takes an empty reply for an error, unless the model has stopped by itself. */
export const QUIET_END = { finishReason: { unified: "stop", raw: undefined } } as const;

/** What each of Mastra's wrappers was made of. Only the client has the host and the settings, which decide its prices. */
export const clients = (): WeakMap<object, unknown> => processWide("mastra clients", () => new WeakMap());

const resolve = async (model: unknown) => (await resolveModelConfig(model as MastraModelConfig)) as unknown as Resolved;

/** The router answers with a stream of one error when it has no key. */
async function throwIfUnsent({ content, stream }: Replayed): Promise<void> {
  if (content) return;
  const cause: unknown = Reflect.get(Object((await stream.getReader().read()).value), "error");
  throw Object.assign(new Error(Object(cause).message, { cause }), { name: "AI_LoadAPIKeyError" });
}

/** The model as the AI SDK's adapter reads one: named after its real client, and with replies in the later form. */
async function asSdkModel(model: Resolved, client: Fields): Promise<Model> {
  const { specificationVersion, modelId, supportedUrls } = model;
  const provider = (await model.resolveApiProviderId?.()) ?? model.provider;
  const calls: Calls = {
    async doGenerate(params) {
      const reply = (await model.doGenerate(params)) as Replayed;
      await throwIfUnsent(reply);
      return upgraded(reply, provider);
    },
    async doStream(params) {
      const opened = await streamWithUsage(model, provider, params);
      if (specificationVersion !== ("v2" as string)) return opened;
      const transform = new TransformStream<StreamPart, StreamPart>({
        transform: (part, stream) => stream.enqueue(part.type === "finish" ? upgraded(part, provider) : part),
      });
      return { ...opened, stream: opened.stream.pipeThrough(transform) };
    },
  };
  const hosted = { config: model.config ? { baseURL: model.config.url } : client.config, settings: client.settings };
  return { specificationVersion, provider, modelId, supportedUrls, ...hosted, ...calls };
}

/** The same model, of the same class, whose calls go through ours. */
export async function withCalls(given: MastraModel, make: (model: Model) => Calls): Promise<MastraModel> {
  const model = await resolve(given);
  const { doGenerate, doStream } = make(await asSdkModel(model, fieldsOf(clients().get(model) ?? given)));
  return standIn(model, {
    doStream,
    async doGenerate(params: Params) {
      const reply = await doGenerate(params);
      // We may have changed the reply, so Mastra is to make its stream anew.
      return (await resolve({ specificationVersion: "v3", doGenerate: () => reply })).doGenerate({ prompt: [] });
    },
  });
}
