import type { Model, Params } from "#ai-sdk";
import { type Fields, fieldsOf } from "#pricing";
import { copyWith } from "./copies.ts";

// For a `url`, and for most providers that have no client of their own, Mastra's router makes an OpenAI-compatible client
// that does not ask for usage in streams. That client overwrites `stream_options`, so no option of a call can ask.

type Opened = Awaited<ReturnType<Model["doStream"]>>;

interface Router extends Model {
  config: { routerId: string };
  gateway: unknown;
  resolveLanguageModel(given: unknown): Promise<Fields>;
}

/** Not a subclass, nor one whose `doStream` has been replaced: a new router would lose what they add. */
const isRouter = (model: Model): model is Router =>
  Object.hasOwn(Object.getPrototypeOf(model), "resolveLanguageModel") && !Object.hasOwn(model, "doStream");

/** A second router for the same model, since the first may be the user's, and has private fields. */
function askingForUsage(router: Router): Model {
  const { config, gateway } = router;
  return Object.assign(Reflect.construct(router.constructor, [{ ...config, id: config.routerId }, [gateway]]), {
    async resolveLanguageModel(given: unknown) {
      const client = await router.resolveLanguageModel(given);
      const settings = fieldsOf(client.config);
      const isSilent = "transformRequestBody" in client && settings.includeUsage === undefined;
      return isSilent ? copyWith(client, { config: { ...settings, includeUsage: true } }) : client;
    },
  });
}

function refusesOption(error: unknown): boolean {
  const { statusCode, responseBody } = fieldsOf(error);
  return (statusCode === 400 || statusCode === 422) && /stream_options|include_usage/.test(String(responseBody));
}

/** The model's `doStream`, which asks for usage. A host that refuses to be asked, which is free, gets the plain request. */
export async function streamWithUsage(model: Model, provider: string, params: Params): Promise<Opened> {
  if (!provider.endsWith(".chat") || !isRouter(model)) return model.doStream(params);
  try {
    return await askingForUsage(model).doStream(params);
  } catch (error) {
    if (refusesOption(error)) return model.doStream(params);
    throw error;
  }
}
