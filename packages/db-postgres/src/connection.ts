import type { Durability, GuardedOutcome } from "@agentfs/db";
import {
  answerWithin,
  type BatonWait,
  type Connection,
  type GuardedBatch,
  type Result,
  type ServerSettings,
  type Statement,
} from "@agentfs/db-kysely/internal";
import pg, { type CustomTypesConfig, type PoolClient, type QueryArrayResult } from "pg";
import { asOneStatement } from "./guarded.js";
import type { PreparedStatements } from "./prepared.js";
import { inSchema } from "./schema.js";

/** The application may have given pg parsers of its own. */
const AS_TEXT = { getTypeParser: () => (cell: string) => cell } as CustomTypesConfig;

const SYNC: Record<Durability, string> = {
  full: "select set_config('synchronous_commit', 'on', true) where current_setting('synchronous_commit') <> 'remote_apply'",
  relaxed: "set local synchronous_commit = off",
};

/** No setting outlives a transaction, so PgBouncer and lent pools need no special care. */
export class PostgresConnection implements Connection {
  lost: unknown;
  /** Quoted. Set if the statements hold a placeholder for it. */
  schema: string | undefined;
  /** Absent for a lent pool, whose connections go back as they came. */
  prepared: PreparedStatements | undefined;
  readonly #client: PoolClient;
  readonly #settings: ServerSettings;

  constructor(client: PoolClient, settings: ServerSettings) {
    this.#client = client;
    this.#settings = settings;
    client.on("error", this.#onError);
  }

  async run(statements: readonly Statement[]): Promise<Result[]> {
    const results: Result[] = [];
    for (const { sql, values } of statements) results.push(await this.#send(this.#textOf(sql), values));
    return results;
  }

  async begin(durability: Durability): Promise<void> {
    const { lockWaitMs, timeouts } = this.#settings;
    await this.#send(
      `begin isolation level read committed; set local lock_timeout = ${lockWaitMs}; ` +
        `set local idle_in_transaction_session_timeout = ${timeouts.idleTransactionMs}; ${SYNC[durability]}`,
    );
  }

  async commit(): Promise<void> {
    await this.#send("commit");
  }

  async rollback(): Promise<void> {
    await this.#send("rollback");
  }

  async commitIf(batch: GuardedBatch, durability: Durability): Promise<GuardedOutcome> {
    const { sql, values } = asOneStatement(batch, durability, this.#settings.lockWaitMs);
    const text = this.#textOf(sql);
    const [row] = await this.#send(text, values, this.prepared?.nameFor(text));
    if (!row) return { status: "missed" };
    this.prepared?.answeredBy(Number(row[1]));
    return { status: "applied", now: Number(row[0]) };
  }

  /** Behind a pooler, those who wait could take up the session that the holder needs for its commits. */
  async takeBaton({ table, id, ms, reads }: BatonWait) {
    const key = `${pg.escapeLiteral(this.#inSchema(table))}::regclass::oid::int, ${id % 2 ** 31}`;
    const statements = [
      `begin isolation level read committed; set local lock_timeout = ${ms}`,
      `set local idle_in_transaction_session_timeout = ${ms}`,
      `select pg_advisory_xact_lock(${key}) where pg_backend_pid() = ${Number(this.prepared?.processId)}`,
      // Statements that go together can have no parameters.
      ...reads.map(({ sql, values }) => this.#textOf(sql, (i) => pg.escapeLiteral(String(values[i])))),
    ];
    const results = [await this.#query(statements.join("; "))].flat().map(({ rows }): Result => rows);
    const [taken, ...read] = results.slice(-1 - reads.length);
    return taken?.length ? read : "declined";
  }

  passBaton(): Promise<void> {
    return this.rollback();
  }

  release(reusable: boolean): void {
    this.#client.release(!reusable);
    this.#client.off("error", this.#onError);
  }

  #inSchema(sql: string): string {
    return this.schema ? inSchema(sql, this.schema) : sql;
  }

  /** A schema's name may hold a `?`, and a value the schema's placeholder, so neither is searched. */
  #textOf(sql: string, spell = (i: number) => `$${i + 1}`): string {
    return sql
      .split("?")
      .map((part, i) => (i === 0 ? "" : spell(i - 1)) + this.#inSchema(part))
      .join("");
  }

  async #send(text: string, values?: Statement["values"], name?: string): Promise<Result> {
    return (await this.#query(text, values, name)).rows;
  }

  /** Text with several statements gives a list of results. */
  #query(text: string, values: Statement["values"] = [], name?: string): Promise<QueryArrayResult> {
    if (this.lost) throw this.lost;
    const query = this.#client.query({ name, text, values: [...values], rowMode: "array", types: AS_TEXT });
    return answerWithin(this.#settings.timeouts.statementMs, query);
  }

  readonly #onError = (error: unknown) => {
    this.lost ??= error;
  };
}
