import type { PostgresPool } from "./pool.ts";
import { type Send, senderOn } from "./send.ts";
import * as sql from "./sql.ts";

const NO_TABLE = "42P01";
/** What the loser gets when two processes create one table, according to how far the winner had come. */
const ALREADY_MADE = ["42P07", "42710", "23505"];
const SWEEP_MS = 600_000;

export interface Row {
  name: string;
  book: string | null;
  log: string | null;
  /** These two come only with a `select`. */
  version?: string | null;
  now?: string;
}

/** The table of ledgers. It is created when a statement misses it, so a role that finds it needs no right to. */
export class Table {
  readonly #send: Send;
  readonly #name: string;
  #creating: Promise<void> | undefined;
  #sweepAt = 0;

  constructor(pool: PostgresPool, name: string) {
    this.#send = senderOn(pool);
    this.#name = name.replace(/\w+/g, '"$&"');
  }

  async append(rows: sql.Append[]): Promise<Row[]> {
    return rows.length ? await this.#run(sql.append(this.#name, rows)) : [];
  }

  async select(names: string[]): Promise<Row[]> {
    return names.length ? await this.#run(sql.select(this.#name, names)) : [];
  }

  async fold(rows: sql.Fold[]): Promise<void> {
    if (rows.length) await this.#send(sql.fold(this.#name, rows));
  }

  async readNotes(names: string[]): Promise<Row[]> {
    return names.length ? await this.#run(sql.readNotes(this.#name, names)) : [];
  }

  async writeNote(name: string, text: string, ttlMs: number): Promise<void> {
    await this.#run(sql.writeNote(this.#name, name, text, ttlMs));
  }

  /** Deletes rows whose time has passed, if that is due at this time of the server's. */
  async sweep(now: number): Promise<void> {
    if (now < this.#sweepAt) return;
    this.#sweepAt = now + SWEEP_MS;
    const [gone] = await this.#send<{ count: string }>(sql.sweep(this.#name));
    if (Number(gone?.count) === sql.SWEEP_ROWS) this.#sweepAt = 0;
  }

  async #run(transaction: sql.Transaction): Promise<Row[]> {
    try {
      return await this.#send(transaction);
    } catch (error) {
      if (Object(error).code !== NO_TABLE) throw error;
      this.#creating ??= this.#create().finally(() => {
        this.#creating = undefined;
      });
      await this.#creating;
      return await this.#send(transaction);
    }
  }

  async #create(): Promise<void> {
    try {
      await this.#send(sql.create(this.#name));
    } catch (cause) {
      const { code, message } = Object(cause);
      if (ALREADY_MADE.includes(code)) return;
      const fix = "call status() on a budget once with a role that can, and grant this one the table";
      throw new Error(`the table ${this.#name} is missing and could not be created: ${message}; ${fix}`, { cause });
    }
  }
}
