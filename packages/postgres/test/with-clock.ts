import type { PGlite } from "@electric-sql/pglite";
import type { PostgresPool } from "loopstop/postgres";
import type { Pool } from "pg";

/** The same pool or database, except that its clock shows `now()`, in milliseconds since 1970. */
export function withClock(pool: Pool | PGlite, now: () => number): PostgresPool {
  const stopped = (text: string) => text.replaceAll("clock_timestamp()", `timestamptz '${new Date(now()).toJSON()}'`);
  if ("exec" in pool) return { waitReady: true, exec: (text, options) => pool.exec(stopped(text), options) };
  async function connect() {
    const client = await (pool as Pool).connect();
    const { connection } = client;
    const { parse } = Object.getPrototypeOf(connection);
    connection.parse = ({ text }) => parse.call(connection, { text: stopped(text) });
    return client;
  }
  return Object.create(pool, { connect: { value: connect } });
}
