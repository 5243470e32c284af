import type { Usage } from "loopstop";
import { type Prompt, warnOnce } from "#core";
import {
  type Counts,
  type Fields,
  fallbackIdsIn,
  fieldsOf,
  itemsOf,
  type Model,
  nameOf,
  numberOf,
  type Pricer,
  type Quoted,
  type ServerCall,
  serviceIn,
  takesTierHeader,
} from "#pricing";

export interface ModelName {
  readonly provider: string;
  readonly modelId: string;
}

/** What pricing reads of a model's raw result, in ai 6 and 7. */
export interface PricedReply {
  readonly usage?: unknown;
  readonly providerMetadata?: unknown;
  readonly request?: { readonly body?: unknown } | undefined;
  readonly response?:
    | { readonly id?: string | undefined; readonly modelId?: string | undefined; readonly body?: unknown }
    | undefined;
  readonly content?: readonly unknown[] | undefined;
}

/** What pricing reads of a step, in ai 6 and 7. */
export interface PricedStep extends PricedReply {
  readonly model?: ModelName | undefined;
}

/** The values of `providerOptions` or `providerMetadata`, which each client keeps under a name of its choice. */
const ofEveryProvider = (byProvider: unknown): Fields[] => itemsOf(Object.values(fieldsOf(byProvider)));

/** The address of a model's host, where its client shows one. A step names its model, and does not hold it. */
function baseUrlOf(model: ModelName | undefined): string | undefined {
  const { baseURL, baseUrl, url } = fieldsOf(fieldsOf(model).config);
  try {
    const make = url ?? baseUrl;
    return nameOf(typeof make === "function" ? make({ path: "/", modelId: model?.modelId }) : baseURL);
  } catch {
    // A client that lacks a setting throws again in the call, where it belongs.
    return undefined;
  }
}

function modelOf(model: ModelName | undefined, ...settings: unknown[]): Model {
  const [id, provider] = [nameOf(model?.modelId), nameOf(model?.provider)];
  return { id, provider, baseUrl: baseUrlOf(model), service: serviceIn(...settings) };
}

/** With the address of its host, where the client shows one: OpenAI's is pointed at other vendors too. */
export const hostedModel = (model: ModelName): Model => modelOf(model);

/** A call's result follows it, and says what the tool did. */
function serverCallsIn(content: unknown): ServerCall[] {
  const calls = new Map<unknown, ServerCall>();
  for (const { type, providerExecuted, toolCallId: id, toolName: name, output, result } of itemsOf(content)) {
    if ((type === "tool-call" && providerExecuted) || (type === "tool-result" && calls.has(id))) {
      calls.set(id, { id, name, action: fieldsOf(output ?? result).action });
    }
  }
  return [...calls.values()];
}

type Facts = Parameters<Pricer["usage"]>[0];

const sources = /* @__PURE__ */ new WeakMap<Usage, { pricer: Pricer; facts: Facts }>();

function priced(pricer: Pricer, facts: Facts): Usage {
  const usage = pricer.usage(facts);
  sources.set(usage, { pricer, facts });
  return usage;
}

/** The usage at a run's own prices, if it was priced by the table alone because that run was not known yet. */
export function priceAgain(usage: Usage, pricer: Pricer): Usage {
  const source = sources.get(usage);
  return source && !source.pricer.hasOwnPrices ? pricer.usage(source.facts) : usage;
}

export function usageOfEmbedding(pricer: Pricer, model: ModelName, tokens: number | undefined): Usage {
  return priced(pricer, { model: modelOf(model), body: {}, counts: { input: numberOf(tokens), output: 0 } });
}

/** One without a price warns, and is left out. */
export function isCountedEmbedding({ missing }: Usage): boolean {
  if (missing) warnOnce(`an embedding is not counted: ${missing}`);
  return !missing;
}

function price(pricer: Pricer, model: ModelName | undefined, reply: PricedReply, counts: Counts): Usage {
  const { providerMetadata, request, response } = reply;
  const { gateway } = fieldsOf(providerMetadata);
  return priced(pricer, {
    model: modelOf(model, { model: model?.modelId, ...fieldsOf(request?.body) }),
    servedId: nameOf(response?.modelId),
    // Streams have no body, and ai 7 drops it by default. The metadata holds some of its fields.
    body: Object.assign({ gateway }, ...ofEveryProvider(providerMetadata), fieldsOf(response?.body)),
    idWithoutBody: response?.body ? undefined : response?.id,
    usage: fieldsOf(reply.usage).raw,
    counts,
    serverCalls: serverCallsIn(reply.content),
  });
}

export function usageOfStep(pricer: Pricer, step: PricedStep): Usage {
  const usage = fieldsOf(step.usage);
  const ofInput = fieldsOf(usage.inputTokenDetails);
  return price(pricer, step.model, step, {
    input: numberOf(usage.inputTokens),
    output: numberOf(usage.outputTokens),
    cacheRead: numberOf(ofInput.cacheReadTokens),
    cacheWrite: numberOf(ofInput.cacheWriteTokens),
  });
}

/** For the result of a model's `doGenerate`, or the same put together from the parts of `doStream`. */
export function usageOfReply(pricer: Pricer, model: ModelName, reply: PricedReply): Usage {
  const { inputTokens, outputTokens } = fieldsOf(reply.usage);
  const input = fieldsOf(inputTokens);
  return price(pricer, model, reply, {
    input: numberOf(input.total),
    output: numberOf(fieldsOf(outputTokens).total),
    cacheRead: numberOf(input.cacheRead),
    cacheWrite: numberOf(input.cacheWrite),
  });
}

const HEADERS_WAIT_MS = 1000;

/** A client's own headers come with its access token, so they may fail or hang. The call itself then does the same. */
function headersOf(model: ModelName): Promise<unknown> {
  const { headers } = fieldsOf(fieldsOf(model).config);
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, HEADERS_WAIT_MS);
    Promise.resolve()
      .then(() => (typeof headers === "function" ? headers() : headers))
      .then(resolve, () => resolve(undefined))
      .finally(() => clearTimeout(timer));
  });
}

/** `servedModelId` is the model that answered the last call: it prices a deployment's name or an alias. */
export async function quoteForCall(
  pricer: Pricer,
  model: ModelName,
  callOptions: object,
  prompt: Prompt | undefined,
  servedModelId?: string,
): Promise<Quoted> {
  const { tools, providerOptions, headers } = fieldsOf(callOptions);
  // OpenRouter's client also takes settings when the model is made.
  const settings = [{ providerOptions }, fieldsOf(model).settings];
  const ofClient = takesTierHeader(hostedModel(model)) ? await headersOf(model) : undefined;
  return pricer.quote({
    model: { ...modelOf(model, ...settings, { headers }, { headers: ofClient }), showsHeaders: Boolean(ofClient) },
    servedId: servedModelId,
    fallbackIds: fallbackIdsIn(...settings),
    request: { prompt, settings: [tools, settings] },
  });
}
