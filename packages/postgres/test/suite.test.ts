import { PGlite } from "@electric-sql/pglite";
import { hasPgBouncer, hasPostgres, startPgBouncer, startPostgres } from "@loopstop/testing/postgres-server";
import { storeSuite } from "@loopstop/testing/store-suite";
import { postgresStore } from "loopstop/postgres";
import { Pool } from "pg";
import { beforeAll, describe } from "vitest";
import { withClock } from "./with-clock.ts";

function suiteOn(open: () => Promise<{ pool: Pool | PGlite; close(): Promise<unknown> }>): void {
  let pool: Pool | PGlite;
  beforeAll(async () => {
    const opened = await open();
    pool = opened.pool;
    return opened.close;
  });
  storeSuite("as any store", () => {
    let now = 0;
    return {
      store: postgresStore(withClock(pool, () => now)),
      setClock(ms) {
        now = ms;
      },
    };
  });
}

const wrong = () => "parsed by the application";

describe("postgresStore on PGlite, with parsers of the user's", () => {
  suiteOn(async () => {
    const pool = await PGlite.create({ parsers: { 20: wrong, 23: wrong, 25: wrong } });
    return { pool, close: () => pool.close() };
  });
});

describe.runIf(hasPostgres("the store suite on PostgreSQL"))("postgresStore", () => {
  describe("on a Pool of one, with parsers of the user's and unusual settings", () => {
    suiteOn(async () => {
      const server = await startPostgres({ standard_conforming_strings: "off", timezone: "Pacific/Chatham" });
      const pool = new Pool({ connectionString: server.url, max: 1, types: { getTypeParser: () => wrong } });
      return { pool: pool.on("error", () => {}), close: () => pool.end().then(server.stop) };
    });
  });

  describe.runIf(hasPgBouncer("the store suite on PgBouncer"))("behind a transaction pooler, serializable", () => {
    suiteOn(async () => {
      const server = await startPostgres({ default_transaction_isolation: "serializable" });
      const pooler = await startPgBouncer(server);
      const pool = new Pool({ connectionString: pooler.url });
      return { pool: pool.on("error", () => {}), close: () => pool.end().then(pooler.stop).then(server.stop) };
    });
  });
});
