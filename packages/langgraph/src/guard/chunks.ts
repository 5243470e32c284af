import { isObject } from "#core";
import type { StreamOptions } from "./graph.ts";

/** One chunk of a graph's stream, whatever shape its caller asked for. */
export interface Chunk {
  namespace: string[] | null;
  mode: string;
  payload: unknown;
}

/** The shape of a stream's chunks. We ask for `values` beside the caller's modes, since they are the state as it stands. */
export class ChunkShape {
  readonly #options: StreamOptions;
  readonly #modes: string[];

  constructor(options: StreamOptions, defaults: string[]) {
    this.#options = options;
    this.#modes = [options.streamMode ?? defaults].flat();
  }

  get ours(): Pick<StreamOptions, "streamMode" | "encoding"> {
    return { streamMode: [...new Set([...this.#modes, "values"])], encoding: undefined };
  }

  read(chunk: unknown): Chunk {
    const [namespace, mode, payload] = this.#options.subgraphs ? (chunk as unknown[]) : [null, ...(chunk as unknown[])];
    return { namespace, mode, payload } as Chunk;
  }

  /** The chunk as the caller asked for it, in a list, or none. */
  write({ namespace, mode, payload }: Chunk): unknown[] {
    const { streamMode, subgraphs, encoding, version } = this.#options;
    // LangGraph sends the envelopes of checkpoints unasked, with `values`.
    if (!this.#modes.includes(mode) && !(mode === "checkpoints" && this.#modes.includes("values"))) return [];
    if (encoding && !version) return [[namespace, mode, payload]];
    const parts = [...(subgraphs ? [namespace] : []), ...(Array.isArray(streamMode) ? [mode] : []), payload];
    return parts.length > 1 ? [parts] : parts;
  }
}

/** What an interrupt asks, if this is the chunk that announces one. */
export function interruptsIn({ mode, payload }: Chunk): unknown[] | undefined {
  const interrupts = (mode === "values" || mode === "updates") && isObject(payload) ? payload.__interrupt__ : undefined;
  return Array.isArray(interrupts) ? interrupts : undefined;
}

/** Hands on what `produce` sends, which does not wait for a reader. An error comes after the chunks before it. */
export async function* buffered(
  produce: (send: (chunks: unknown[]) => void) => Promise<void>,
): AsyncGenerator<unknown> {
  const waiting: unknown[] = [];
  let wake: (() => void) | undefined;
  let isOver = false;
  const produced = produce((chunks) => {
    waiting.push(...chunks);
    wake?.();
  });
  const onEnd = () => {
    isOver = true;
    wake?.();
  };
  produced.then(onEnd, onEnd);
  while (waiting.length || !isOver) {
    if (waiting.length) yield* waiting.splice(0);
    else await new Promise<void>((resolve) => (wake = resolve));
  }
  await produced;
}
