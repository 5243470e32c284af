// The statements. docs/stored-layouts.md describes the layout.

/** Commands that are sent together, and commit together. The last gives the rows, and has the parameters. */
export interface Transaction {
  commands: string[];
  /** ASCII text. Whatever has a budget's key in it goes here, since a server logs the text of a command that fails. */
  values: string[];
}

export const VERSION = "1";

/** How many rows one sweep deletes at most. */
export const SWEEP_ROWS = 1000;

/**
 * The server sends an answer before it commits. One of this size fits a socket's buffers, so the rows are unlocked
 * even if its worker has frozen and reads nothing.
 */
const LOCKED_ANSWER_BYTES = 48_000;

const HOUR = 3_600_000;
const NOW = "floor(extract(epoch FROM clock_timestamp()) * 1000)::bigint";

/** At a stricter level, writers of one row would fail instead of taking turns. A caller waits no longer than this. */
const SETTINGS = ["SET TRANSACTION ISOLATION LEVEL READ COMMITTED", "SET LOCAL lock_timeout = 3000"];

const durable = (command: string, ...values: string[]): Transaction => ({ commands: [...SETTINGS, command], values });

/** It does not wait for the disk, so a crash may lose it. */
const unsynced = (command: string, ...values: string[]): Transaction => ({
  commands: [...SETTINGS, "SET LOCAL synchronous_commit = off", command],
  values,
});

/** An index takes no long keys, so a row is found by its name's digest. */
const idOf = (name: string) => `sha256(convert_to(${name}, 'UTF8'))`;

/** The text form of an array. */
const arrayOf = (items: (string | number | undefined)[]) =>
  `{${items.map((item) => (typeof item === "string" ? `"${item.replace(/["\\]/g, "\\$&")}"` : (item ?? "NULL")))}}`;

/** An array for each of those fields. */
const columnsOf = <Key extends string>(rows: Record<Key, string | number | undefined>[], ...keys: Key[]) =>
  keys.map((key) => arrayOf(rows.map((row) => row[key])));

export const create = (table: string): Transaction => ({
  commands: [
    `CREATE TABLE ${table} (
      id bytea PRIMARY KEY,
      name text NOT NULL,
      version integer NOT NULL,
      book text NOT NULL,
      log text NOT NULL,
      expires bigint
    ) WITH (fillfactor = 70, toast_tuple_target = 8160)`,
    `CREATE INDEX ON ${table} (expires)`,
  ],
  values: [],
});

export interface Append {
  name: string;
  /** A line of the log, without the time that begins it. */
  line: string;
  /** No period of this ledger is longer. */
  longestMs: number | undefined;
}

/**
 * Adds a line to each log, and answers with the rows, the smallest first for as long as they fit. Rows are locked in
 * the order of their ids, so there is no deadlock. `expires` moves by whole hours, so most writes touch no index,
 * and is at least an hour late, so that no write of an ended period can still be on its way.
 */
export const append = (table: string, rows: Append[]): Transaction =>
  durable(
    `WITH written AS (
      INSERT INTO ${table} AS old (id, name, version, book, log, expires)
      SELECT ${idOf("name")}, name, ${VERSION}, '', '[' || ${NOW} || line, ((${NOW} + longest) / ${HOUR} + 2) * ${HOUR}
      FROM unnest($1::text[], $2::text[], $3::bigint[]) AS input (name, line, longest)
      ORDER BY 1
      ON CONFLICT (id) DO UPDATE SET log = old.log || excluded.log, expires = greatest(old.expires, excluded.expires)
      WHERE old.version = ${VERSION}
      RETURNING name, book, log, octet_length(name) + octet_length(book) + octet_length(log) AS size
    )
    SELECT name, book, log
    FROM (SELECT *, sum(size) OVER (ORDER BY size ROWS UNBOUNDED PRECEDING) AS total FROM written) AS sized
    WHERE total <= ${LOCKED_ANSWER_BYTES}`,
    ...columnsOf(rows, "name", "line", "longestMs"),
  );

/** Locks no row. A ledger that has none gets the time all the same. */
export const select = (table: string, names: string[]): Transaction =>
  durable(
    `SELECT input.name, version::text, book, log, (${NOW})::text AS now
    FROM unnest($1::text[]) AS input (name) LEFT JOIN ${table} ON id = ${idOf("input.name")}`,
    arrayOf(names),
  );

export interface Fold {
  name: string;
  /** What the log begins with, unless another process has folded it since. */
  head: string;
  /** How much of the log the book includes. */
  length: number;
  book: string;
}

/** Replaces the start of each log by the book that it gives. Losing that in a crash loses nothing. */
export const fold = (table: string, rows: Fold[]): Transaction =>
  unsynced(
    `WITH locked AS (
      SELECT id, input.*
      FROM unnest($1::text[], $2::text[], $3::text[], $4::integer[]) AS input (name, head, book, length)
      JOIN ${table} AS old ON id = ${idOf("input.name")}
      ORDER BY id FOR UPDATE OF old
    )
    UPDATE ${table} AS old SET book = locked.book, log = substr(old.log, length + 1) FROM locked
    WHERE old.id = locked.id AND starts_with(old.log, head) AND old.version = ${VERSION}`,
    ...columnsOf(rows, "name", "head", "book", "length"),
  );

export const sweep = (table: string): Transaction =>
  durable(
    `WITH gone AS (
      DELETE FROM ${table} WHERE id = ANY (ARRAY(
        SELECT id FROM ${table} WHERE expires <= (SELECT ${NOW})
        ORDER BY expires LIMIT ${SWEEP_ROWS} FOR UPDATE SKIP LOCKED
      )) RETURNING 1
    )
    SELECT count(*)::text FROM gone`,
  );

export const readNotes = (table: string, names: string[]): Transaction =>
  durable(
    `SELECT name, book FROM ${table}
    WHERE id = ANY (ARRAY(SELECT ${idOf("wanted")} FROM unnest($1::text[]) AS wanted))
      AND version = ${VERSION} AND expires > ${NOW}`,
    arrayOf(names),
  );

export const writeNote = (table: string, name: string, text: string, ttlMs: number): Transaction =>
  unsynced(
    `INSERT INTO ${table} (id, name, version, book, log, expires)
    VALUES (${idOf("$1::text")}, $1::text, ${VERSION}, $2::text, '', ${NOW} + $3::bigint)
    ON CONFLICT (id) DO UPDATE SET version = excluded.version, book = excluded.book, expires = excluded.expires`,
    name,
    text,
    String(Math.ceil(ttlMs)),
  );
