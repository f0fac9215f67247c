import { AgentFSError } from "@agentfs/db";
import {
  borrowWithin,
  type Connection,
  type Dialect,
  type Driver,
  formatTableName,
  type ServerSettings,
} from "@agentfs/db-kysely/internal";
import pg from "pg";
import { binaryRefused, type ServerKind, type Target } from "./config.js";
import { PostgresConnection } from "./connection.js";
import { dialectFor } from "./dialect.js";
import { diagnose } from "./errors.js";
import { PreparedStatements } from "./prepared.js";
import { findSchema, SCHEMA_PLACEHOLDER } from "./schema.js";

/** What holds on a server of each kind that `target_session_attrs` can insist on. */
const HOLDS_ON: Partial<Record<ServerKind, string>> = {
  "read-write": "current_setting('transaction_read_only') = 'off'",
  "read-only": "current_setting('transaction_read_only') = 'on'",
  primary: "not pg_is_in_recovery()",
  standby: "pg_is_in_recovery()",
};

export class PostgresDriver implements Driver {
  readonly capabilities = { backend: "postgres", persistent: true };
  readonly dialect: Dialect;
  readonly diagnose = diagnose;
  readonly maxConnections: number;
  readonly secrets: readonly string[];
  readonly #pool: pg.Pool;
  /** Absent for a lent pool. */
  readonly #target: Target | undefined;
  readonly #settings: ServerSettings;
  /** Our own connections that have been found fit. */
  readonly #vetted = new WeakMap<pg.PoolClient, PreparedStatements>();
  #schema: string | undefined;

  constructor(source: Target | pg.Pool, settings: ServerSettings) {
    this.maxConnections = settings.maxConnections;
    this.#settings = settings;
    if ("totalCount" in source) {
      const { binary, password }: { binary?: boolean; password?: unknown } = source.options ?? {};
      if (binary) throw binaryRefused();
      this.#pool = source;
      this.secrets = typeof password === "string" ? [password] : [];
    } else {
      this.#target = source;
      this.#pool = new pg.Pool(source.config);
      this.secrets = source.secrets;
    }
    this.dialect = dialectFor(this.#target?.schema && SCHEMA_PLACEHOLDER);
    // An error that nobody listens for ends the process. The pool drops a failed connection by itself.
    if (sharers(this.#pool, +1) === 1) this.#pool.on("error", ignore).on("connect", guard);
  }

  async connect(): Promise<Connection> {
    const coming = this.#pool.connect();
    const client = await (this.#target ? coming : borrowWithin(this.#settings.timeouts.busyMs, coming));
    const connection = new PostgresConnection(client, this.#settings);
    if (this.#target && !this.#vetted.has(client)) {
      await this.#vet(connection, this.#target).catch((error) => {
        connection.release(false);
        throw error;
      });
      this.#vetted.set(client, new PreparedStatements(client));
    }
    connection.schema = this.#schema;
    connection.prepared = this.#vetted.get(client);
    return connection;
  }

  async #vet(connection: Connection, { schema, serverKind }: Target): Promise<void> {
    const condition = serverKind && HOLDS_ON[serverKind];
    if (condition && (await connection.run([{ sql: `select where ${condition}`, values: [] }])).flat().length === 0) {
      throw new AgentFSError("EUNAVAILABLE", `the database server is not ${serverKind}, as target_session_attrs asks`);
    }
    if (schema) this.#schema ??= await findSchema(connection, schema, formatTableName(this.#settings));
  }

  async close(): Promise<void> {
    if (this.#target) await this.#pool.end();
    else if (sharers(this.#pool, -1) === 0) this.#pool.off("error", ignore).off("connect", guard);
  }
}

const SHARERS = new WeakMap<pg.Pool, number>();

/** Counts the open databases on a pool, so that any number of them add one listener to it. */
function sharers(pool: pg.Pool, change: number): number {
  const count = (SHARERS.get(pool) ?? 0) + change;
  SHARERS.set(pool, count);
  return count;
}

function ignore(): void {}

/** A client can fail between leaving the pool and reaching us. */
function guard(client: pg.PoolClient): void {
  client.on("error", ignore);
}
