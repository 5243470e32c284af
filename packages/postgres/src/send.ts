// A transaction goes to the server in one write, and commits without another word from the process. So it takes one
// round trip, and no row stays locked by a worker that freezes.

import { inBackground } from "#core";
import type { PostgresPool } from "./pool.ts";
import type { Transaction } from "./sql.ts";

/** Gives the rows of the last command. All their values are text, whatever parsers the user has set. */
export type Send = <Row>(transaction: Transaction) => Promise<Row[]>;

/** The protocol's messages, as pg hands them to a query that writes its own. */
interface Connection {
  stream: { cork?(): void; uncork?(): void };
  parse(message: { text: string }): void;
  bind(message: { values: string[] }): void;
  describe(message: { type: "P" }): void;
  execute(message: object): void;
  sync(): void;
}

interface PgClient {
  query(query: object): unknown;
  on(event: "error", listener: (error: unknown) => void): unknown;
  off(event: "error", listener: (error: unknown) => void): unknown;
  release(discard: boolean): void;
}

type Callback = (error: unknown, results: { rows: never[] }[]) => void;

/** What a Pool of pg's JavaScript client has. That of pg-native has no `prepare`. */
interface WirePool {
  Client: { Query: new (config: object, callback: Callback) => object };
  connect(): Promise<PgClient>;
}

/** Long after every caller has given up. The connection may be dead without a sign, and the pool needs its place. */
const SILENT_MS = 10_000;

const TEXT = 25;
const asIs = (value: string) => value;
const types = { getTypeParser: () => asIs };

const isWirePool = (pool: object): pool is WirePool => Boolean(Object(pool).Client?.Query?.prototype.prepare);

export function senderOn(pool: PostgresPool): Send {
  return isWirePool(pool) ? withParameters(pool) : withConstants(pool);
}

/** pg itself sends parameters only with a lone command, which leaves no room to set the isolation level. */
function write(connection: Connection, { commands, values }: Transaction): void {
  connection.stream.cork?.();
  for (const text of ["BEGIN", ...commands, "COMMIT"]) {
    connection.parse({ text });
    connection.bind({ values: text === commands.at(-1) ? values : [] });
    connection.describe({ type: "P" });
    connection.execute({});
  }
  connection.sync();
  connection.stream.uncork?.();
}

function withParameters(pool: WirePool): Send {
  // pg's own class reads the answers, and is the only kind of query that it takes in pipeline mode.
  class TransactionQuery extends pool.Client.Query {
    readonly #transaction: Transaction;

    constructor(transaction: Transaction, callback: Callback) {
      // With a text, a tracer that comments on statements would put a plain query in this one's place.
      super({ types }, callback);
      this.#transaction = transaction;
    }

    submit(connection: Connection): void {
      write(connection, this.#transaction);
    }
  }

  // In older versions of pg, `pool.query` never answers a query of this kind.
  return async (transaction) => {
    const client = await pool.connect();
    return await new Promise((resolve, reject) => {
      let isReleased = false;
      const timer = inBackground(() => end(new Error("the connection has gone silent")), SILENT_MS);
      function end(error: unknown, results?: Parameters<Callback>[1]): void {
        if (isReleased) return;
        isReleased = true;
        clearTimeout(timer);
        client.off("error", end);
        // A failed transaction is still open, and ends with its connection.
        client.release(Boolean(error));
        if (error) reject(error);
        else resolve(results?.at(-2)?.rows ?? []);
      }
      client.on("error", end);
      client.query(new TransactionQuery(transaction, end));
    });
  };
}

/** ASCII text as an SQL constant, whatever `standard_conforming_strings` is. */
const constant = (text = "") => `E'${text.replace(/['\\]/g, "$&$&")}'`;

/** For PGlite, which has no server to log it, and for a pool that takes only text. */
function withConstants(pool: PostgresPool): Send {
  return async ({ commands, values }) => {
    const text = commands.join("; ").replace(/\$(\d)/g, (_, place) => constant(values[place - 1]));
    const config = { text, types };
    const results = await ("exec" in pool ? pool.exec(text, { parsers: { [TEXT]: asIs } }) : pool.query(config));
    return Object([results].flat().at(-1)).rows;
  };
}
