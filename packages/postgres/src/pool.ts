import { LoopstopError } from "loopstop";
import { isObject, refuse } from "#core";

interface PgPool {
  query(config: { text: string }): Promise<unknown>;
  /** Only tells it from a single client. */
  readonly totalCount: number;
}

interface PGlite {
  exec(text: string, options?: { parsers?: Record<number, (value: string) => unknown> }): Promise<unknown>;
  /** Only tells it from one of its transactions, and from other databases. */
  readonly waitReady: unknown;
}

/** A `Pool` from `pg`, or a PGlite database. */
export type PostgresPool = PgPool | PGlite;

export function checkPool(pool: unknown): void {
  const has = (method: string) => isObject(pool) && typeof pool[method] === "function";
  if (has("exec") ? "waitReady" in Object(pool) : has("query") && "totalCount" in Object(pool)) return;
  if (has("query") && (has("escapeLiteral") || has("rollback"))) {
    const cause = "a single client or a transaction, where a rollback of yours would undo spending";
    throw new LoopstopError(`postgresStore: pool is ${cause}; pass the pg Pool, even of { max: 1 }, or PGlite itself`);
  }
  // A connection string has a password in it.
  const shown = typeof pool === "string" ? "…" : pool;
  refuse("postgresStore: pool", "a pg Pool, as from new Pool({ connectionString }), or a PGlite database", shown);
}
