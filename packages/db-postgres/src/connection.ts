import type { Durability, GuardedOutcome } from "@agentfs/db";
import {
  answerWithin,
  type Connection,
  type GuardedBatch,
  type Result,
  type ServerSettings,
  type Statement,
} from "@agentfs/db-kysely/internal";
import type { CustomTypesConfig, PoolClient } from "pg";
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

  release(reusable: boolean): void {
    this.#client.release(!reusable);
    this.#client.off("error", this.#onError);
  }

  #textOf(sql: string): string {
    let count = 0;
    const text = sql.replaceAll("?", () => `$${++count}`);
    return this.schema ? inSchema(text, this.schema) : text;
  }

  async #send(text: string, values: Statement["values"] = [], name?: string): Promise<Result> {
    if (this.lost) throw this.lost;
    const query = this.#client.query({ name, text, values: [...values], rowMode: "array", types: AS_TEXT });
    return (await answerWithin(this.#settings.timeouts.statementMs, query)).rows;
  }

  readonly #onError = (error: unknown) => {
    this.lost ??= error;
  };
}
