import { type Model, OpenAIProvider } from "@openai/agents";
import { admitRetry, type Call, isRefusal, processWide, refusalError } from "#core";
import { fieldsOf } from "#pricing";
import { refuseUnguarded } from "./unguarded.ts";

// OpenAI's client retries by itself, and the model of Chat Completions keeps its client private. So the method that
// sends one attempt is wrapped on the client's class, once in a process. It knows our requests by their signals, and
// passes on all that are made outside a run as they are.

const SEND = "fetchWithTimeout";

const shared = () =>
  processWide("openai retries", () => ({ bySignal: new WeakMap<object, Attempts>(), wrapped: new WeakSet<object>() }));

/** The attempts at one request, each of which is a call. */
export class Attempts {
  /** The latest. */
  call: Call;
  /** The signal to send the request with. */
  readonly signal: AbortSignal;
  /** Why a retry was not made. The client itself reports an abort. */
  refusal: unknown;
  readonly #controller = new AbortController();
  #isRetry = false;

  constructor(call: Call, signal: AbortSignal | undefined) {
    this.call = call;
    this.signal = AbortSignal.any([this.#controller.signal, ...(signal ? [signal] : [])]);
    shared().bySignal.set(this.signal, this);
  }

  async send(attempt: () => Promise<Response>): Promise<Response> {
    if (this.#isRetry) await this.#admit();
    this.#isRetry = true;
    try {
      const response = await attempt();
      if (!response.ok) this.call.attemptFailed({ status: response.status });
      return response;
    } catch (error) {
      this.call.attemptFailed(error);
      throw error;
    }
  }

  async #admit(): Promise<void> {
    const answer = await admitRetry(this.call);
    if (isRefusal(answer)) {
      this.refusal = refusalError(answer);
      // Nothing else ends the client's retries.
      this.#controller.abort(this.refusal);
      throw this.refusal;
    }
    this.call = answer;
  }
}

function wrapClassOf(client: unknown): void {
  const { bySignal, wrapped } = shared();
  let owner = client && Object.getPrototypeOf(client);
  while (owner && !Object.hasOwn(owner, SEND)) owner = Object.getPrototypeOf(owner);
  if (!owner || wrapped.has(owner)) return;
  wrapped.add(owner);
  const original = owner[SEND];
  owner[SEND] = function (this: unknown, ...args: [url: unknown, init?: RequestInit]) {
    const [url, init] = args;
    const send = () => original.apply(this, args);
    const attempts = init?.signal && bySignal.get(init.signal);
    if (attempts) return attempts.send(send);
    const refusal = refuseUnguarded(url, init);
    return refusal ? Promise.resolve(refusal) : send();
  };
}

/** The model's client may come from another copy of `openai` than the SDK's. Only the Responses API's model shows it. */
export const watchClientOf = (model: Model): void => wrapClassOf(fieldsOf(model)._client);

let watching: Promise<void> | undefined;

/** Reaches the class of the client that the SDK itself imports. */
export function watchSdkClient(): Promise<void> {
  const provider = () => new OpenAIProvider({ apiKey: "unused", useResponses: true, useResponsesWebSocket: false });
  watching ??= provider().getModel("unused").then(watchClientOf);
  return watching;
}
