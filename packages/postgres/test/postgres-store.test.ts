import { Socket } from "node:net";
import { PGlite } from "@electric-sql/pglite";
import { hasPostgres, type PostgresServer, startPostgres } from "@loopstop/testing/postgres-server";
import { type BudgetStore, createBudget } from "loopstop";
import { type PostgresPool, postgresStore } from "loopstop/postgres";
import { Client, Pool, type PoolConfig } from "pg";
import { beforeAll, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";

const terms = (id: string, most = 1n) => ({ id, least: most, most, limit: 10n ** 10n, ttlMs: 600_000 });
const eventually = <T>(read: () => Promise<T>) => expect.poll(read, { timeout: 40_000 });
const times = <T>(length: number, make: (index: number) => T) =>
  Promise.all(Array.from({ length }, (_, index) => make(index)));

test("a mistake in the pool or the options is refused", () => {
  const pool = new Pool();
  expect(() => postgresStore(new Client() as never)).toThrow("a single client or a transaction");
  expect(() => postgresStore(Promise.resolve(pool) as never)).toThrow("or a PGlite database, but got a promise");
  expect(() => postgresStore({ query() {}, $client: pool } as never)).toThrow("pool must be a pg Pool");
  expect(() => postgresStore("postgres://me:secret@db" as never)).toThrow(/^(?!.*secret).*new Pool/);
  expect(() => postgresStore(pool, { prefix: "a" } as never)).toThrow('unknown key "prefix"');
  for (const table of ["", 'a"b', "a.b.c", "x".repeat(64), "a\n", 7]) {
    expect(() => postgresStore(pool, { table } as never)).toThrow("postgresStore: table must be");
  }
});

test("there is one store for each pool and table", () => {
  const pool = new Pool();
  expect(postgresStore(pool)).toBe(postgresStore(pool, { table: "loopstop_ledgers" }));
  expect(postgresStore(pool)).not.toBe(postgresStore(pool, { table: "other" }));
});

test("on PGlite it stays out of the user's transaction, and the database can be closed after any answer", async () => {
  const db = new PGlite();
  const budget = createBudget({ usd: 1, store: postgresStore(db) });
  let charging: Promise<void> | undefined;
  await db.transaction(async (transaction) => {
    expect(() => postgresStore(transaction as never)).toThrow("a single client or a transaction");
    charging = budget.charge(0.5);
    await new Promise((resolve) => setTimeout(resolve, 20));
    await transaction.rollback();
  });
  await charging;
  expect((await budget.status()).spentUsd).toBe(0.5);
  // The eighth write is followed by a fold.
  for (let call = 0; call < 3; call++) await budget.charge(0.1);
  await db.close();
});

describe.runIf(hasPostgres("the tests of postgresStore"))("on PostgreSQL", () => {
  let server: PostgresServer;
  let admin: Pool;
  beforeAll(async () => {
    server = await startPostgres({ default_transaction_isolation: "serializable" });
    admin = new Pool({ connectionString: server.url }).on("error", () => {});
    return () => admin.end().then(server.stop);
  });
  beforeEach(() => admin.query("DROP TABLE IF EXISTS loopstop_ledgers").then(() => {}));

  /** With no listener for errors, so that one which escapes fails the test. */
  function connect(config?: PoolConfig): Pool {
    const pool = new Pool({ connectionString: server.url, ...config });
    onTestFinished(() => pool.end());
    return pool;
  }

  const budgetOn = (pool: PostgresPool, key = "k") => createBudget({ usd: 1, key, store: postgresStore(pool) });

  /** A store whose statements go through `around`. */
  function intercepted(around: (text: string, send: () => Promise<unknown>) => Promise<unknown>): BudgetStore {
    const pool = connect();
    return postgresStore({ totalCount: 0, query: (config) => around(config.text, () => pool.query(config)) });
  }

  test("many pools that start at once create one table, and write the same ledgers in any order", async () => {
    const pools = await times(12, () => connect({ max: 2 }));
    await Promise.all(pools.map((pool) => pool.query("SELECT")));
    await times(pools.length, async (index) => {
      for (let round = 0; round < 10; round++) {
        await times(10, (key) => budgetOn(pools[index] as Pool, `${index % 2 ? key : 9 - key}`).charge(0.001));
      }
    });
    for (let key = 0; key < 10; key++) expect((await budgetOn(admin, `${key}`).status()).spentUsd).toBe(0.12);
  });

  test("a role that may not create tables is told so, and works once the table is there", async () => {
    await admin.query("CREATE ROLE app LOGIN; REVOKE CREATE ON SCHEMA public FROM PUBLIC");
    const budget = budgetOn(connect({ connectionString: server.url.replace("postgres@", "app@") }));
    await expect(budget.status()).rejects.toThrow(/"loopstop_ledgers" is missing .* permission denied .* grant/);
    await budgetOn(admin).status();
    await admin.query("GRANT SELECT, INSERT, UPDATE, DELETE ON loopstop_ledgers TO app");
    await budget.charge(0.5);
    expect((await budget.status()).spentUsd).toBe(0.5);
  });

  test("a table may be in a schema, and a creation that failed is tried again", async () => {
    const budget = createBudget({ usd: 1, store: postgresStore(connect(), { table: "Billing.order" }) });
    await expect(budget.status()).rejects.toThrow('schema "Billing" does not exist');
    await admin.query('CREATE SCHEMA "Billing"');
    await budget.charge(0.5);
    expect((await admin.query('SELECT name FROM "Billing"."order"')).rows).toEqual([{ name: "total:" }]);
  });

  test("the server's clock decides, not the caller's", async () => {
    const budget = createBudget({ usd: 1, period: "month", store: postgresStore(connect()) });
    const realNow = Date.now();
    vi.setSystemTime("2001-01-01");
    onTestFinished(() => void vi.useRealTimers());
    await budget.charge(0.5);
    expect(Number((await budget.status()).resetsAt)).toBeGreaterThan(realNow);
  });

  test("budgets made for each request share statements, also with different keys", async () => {
    let writes = 0;
    const store = intercepted((text, send) => {
      if (text.includes("INSERT")) writes++;
      return send();
    });
    await store.read({ key: "" });
    await times(40, (user) => createBudget({ usd: 1, key: `${user % 20}`, store }).reserve(0.1));
    expect(writes).toBe(1);
  });

  test("a connection that dies in a statement fails that call, and no more", async () => {
    const budget = budgetOn(connect({ application_name: "victim" }));
    const hold = await budget.reserve(0.5);
    const locker = await admin.connect();
    await locker.query("BEGIN; LOCK loopstop_ledgers");
    const failing = expect(hold?.settle(0.25)).rejects.toThrow("terminating connection");
    const end =
      "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = 'victim' AND query LIKE '%INSERT%' AND wait_event_type = 'Lock'";
    await eventually(async () => (await admin.query(end)).rowCount).toBe(1);
    await failing;
    await locker.query("COMMIT");
    locker.release();
    await eventually(budget.status).toMatchObject({ spentUsd: 0.25, reservedUsd: 0 });
  });

  test.each<[string, PoolConfig]>([
    ["a Pool", {}],
    ["a Pool in pipeline mode", { pipeline: true }],
  ])("on %s, no key is in pg_stat_activity, or in the log of a statement that fails", async (_, config) => {
    const store = postgresStore(connect({ ...config, application_name: "private" }));
    const account = { key: "user:ada@example.com" };
    const from = server.log().length;
    await store.read(account);
    // The eighth write is followed by a fold, which the trigger fails.
    await admin.query(`CREATE OR REPLACE FUNCTION refuse() RETURNS trigger AS 'BEGIN RAISE ''no''; END' LANGUAGE plpgsql;
      CREATE TRIGGER refuse BEFORE UPDATE OF book ON loopstop_ledgers EXECUTE FUNCTION refuse()`);
    for (let call = 0; call < 8; call++) await store.release(account, "run");
    await store.read(account);

    const locker = await admin.connect();
    await locker.query("BEGIN; LOCK loopstop_ledgers");
    const failing = Promise.allSettled([
      store.reserve(account, terms("a")),
      store.notes?.get(account, ["a"]),
      store.notes?.set(account, "a", "12", 1000),
    ]);
    const waiting = "FROM pg_stat_activity WHERE application_name = 'private' AND wait_event_type = 'Lock'";
    await eventually(async () => (await admin.query(`SELECT ${waiting}`)).rowCount).toBe(3);
    const { rows } = await admin.query(`SELECT query ${waiting}`);
    expect(await failing).toMatchObject(Array(3).fill({ reason: { code: "55P03" } }));
    await locker.query("COMMIT");
    locker.release();

    const log = () => server.log().slice(from);
    await eventually(async () => log().match(/STATEMENT:/g)?.length).toBe(5);
    expect(log() + JSON.stringify(rows)).not.toMatch(/ada@|WARNING/);
    expect(await store.reserve(account, terms("b"))).toMatchObject({ held: 1n });
  });

  test("an operation is one write, and leaves the connection's settings as they were", async () => {
    const socket = new Socket();
    const pool = connect({ max: 1, stream: () => socket });
    const store = postgresStore(pool);
    await budgetOn(admin).status();
    await store.notes?.set({ key: "k" }, "a", "12", 1000);
    const writes = [vi.spyOn(socket, "_write"), vi.spyOn(socket as Required<Socket>, "_writev")];
    await store.read({ key: "k" });
    expect(writes.flatMap(({ mock }) => mock.calls)).toHaveLength(1);
    const settings = "SELECT name, setting FROM pg_settings WHERE name ~ 'isolation|lock_timeout|synchronous_commit'";
    expect((await pool.query(settings)).rows).toEqual((await admin.query(settings)).rows);
  });

  test("a connection that never answers does not hold up later calls", async () => {
    let calls = 0;
    const store = intercepted((_, send) => (calls++ ? send() : new Promise(() => {})));
    void store.read({ key: "k" });
    await eventually(async () => calls).toBe(1);
    expect(await store.reserve({ key: "k" }, terms("a"))).toMatchObject({ granted: 1n });
  });

  test("a connection that has gone silent gives its place in the pool back", async () => {
    const sockets: Socket[] = [];
    const store = postgresStore(connect({ max: 1, stream: () => sockets[sockets.push(new Socket()) - 1] }));
    await store.reserve({ key: "k" }, terms("a"));
    sockets[0].pause();
    // The first to use it is either this or a sweep.
    await store.read({ key: "k" }).catch(() => {});
    expect([await store.read({ key: "k" }), sockets.length]).toMatchObject([{ held: 1n }, 2]);
  });

  test("a tracer that copies each query to comment on its text changes nothing", async () => {
    class Traced extends Client {
      query(config, ...rest) {
        return super.query(config.text ? { ...config, text: `${config.text} /* trace */` } : config, ...rest);
      }
    }
    const store = postgresStore(connect({ Client: Traced }), { table: "traced" });
    expect(await store.reserve({ key: "k" }, terms("a"))).toMatchObject({ granted: 1n, held: 1n });
  });

  test("a worker that freezes in a call blocks nobody, even on a ledger too large for its socket", async () => {
    const other = postgresStore(connect());
    await times(2000, (index) => other.reserve({ key: "k" }, terms(`${index}`.padEnd(5000))));
    await other.read({ key: "k" });
    const socket = new Socket();
    const frozen = postgresStore(connect({ max: 1, stream: () => socket }));
    await frozen.read({ key: "other" });
    socket.pause();
    const granting = frozen.reserve({ key: "k" }, terms("frozen"));
    await eventually(() => other.read({ key: "k" })).toMatchObject({ held: 2001n });
    expect(await other.reserve({ key: "k" }, terms("other"))).toMatchObject({ held: 2002n });
    socket.resume();
    expect(await granting).toMatchObject({ granted: 1n });
  });

  test("a large ledger that another process folds before its answer is read still gives that answer", async () => {
    const other = postgresStore(connect());
    await other.reserve({ key: "k" }, terms("x".repeat(50_000)));
    const slow = intercepted(async (text, send) => {
      if (text.includes("LEFT JOIN")) await other.release({ key: "k" }, "a").then(() => other.read({ key: "k" }));
      return await send();
    });
    const long = "y".repeat(20_000);
    const [fits, tooLarge] = await Promise.all([
      slow.reserve({ key: "k" }, terms(long, 5n)),
      slow.reserve({ key: "k" }, terms("b", 10n ** 10n)),
    ]);
    expect((await admin.query("SELECT log FROM loopstop_ledgers")).rows).toEqual([{ log: "" }]);
    expect([fits.granted, tooLarge.granted, fits.held]).toEqual([5n, undefined, 6n]);
  });

  test("a fold that arrives late undoes nothing, neither later spending nor a deleted row", async () => {
    let late: (() => Promise<unknown>) | undefined;
    const store = intercepted(async (text, send) => {
      if (!text.includes("substr")) return await send();
      late ??= send;
      return { rows: [] };
    });
    for (let call = 0; call < 4; call++) await createBudget({ usd: 1, key: "k", store }).charge(0.1);
    expect(late).toBeDefined();
    const budget = budgetOn(admin);
    for (let call = 0; call < 3; call++) await budget.charge(0.1);
    await late?.();
    expect((await budget.status()).spentUsd).toBe(0.7);
    await admin.query("DELETE FROM loopstop_ledgers WHERE name = 'total:k'");
    await budget.charge(0.1);
    await late?.();
    expect((await budget.status()).spentUsd).toBe(0.1);
  });
});
