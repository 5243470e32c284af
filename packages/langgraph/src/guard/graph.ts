import type { Config } from "../invocation.ts";

export interface StreamOptions extends Config {
  streamMode?: string | string[] | undefined;
  subgraphs?: boolean | undefined;
  encoding?: string | undefined;
  version?: string | undefined;
}

/** What we use of a compiled graph or an entrypoint. */
export interface Graph {
  lg_is_pregel: true;
  nodes: Record<string, unknown>;
  name?: string | undefined;
  channels?: Record<string, unknown> | undefined;
  config?: Config | undefined;
  checkpointer?: unknown;
  streamMode: string[];
  withConfig(config: Config): Graph;
  invoke(input: unknown, options?: StreamOptions): Promise<unknown>;
  stream(input: unknown, options?: StreamOptions): Promise<object>;
  streamEvents(input: unknown, options: StreamOptions, more?: unknown): object;
  batch(inputs: unknown[], options?: Config | Config[], more?: unknown): Promise<unknown[]>;
  _streamIterator(input: unknown, options?: StreamOptions): AsyncGenerator<unknown>;
  getState(config: Config): Promise<{ values: unknown; next: string[]; config: Config }>;
  updateState(config: Config, values: unknown, asNode?: string): Promise<unknown>;
}
