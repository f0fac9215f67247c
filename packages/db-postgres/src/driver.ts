import type { ServerOptions } from "@agentfs/db-kysely";
import { borrowWithin, type Connection, type Driver, type ServerSettings } from "@agentfs/db-kysely/internal";
import pg from "pg";
import { binaryRefused, poolConfig } from "./config.js";
import { PostgresConnection } from "./connection.js";
import { dialect } from "./dialect.js";
import { diagnose } from "./errors.js";

export class PostgresDriver implements Driver {
  readonly capabilities = { backend: "postgres", persistent: true };
  readonly dialect = dialect;
  readonly diagnose = diagnose;
  readonly maxConnections: number;
  readonly secrets: readonly string[];
  readonly #pool: pg.Pool;
  readonly #lent: boolean;
  readonly #settings: ServerSettings;

  constructor(source: string | pg.Pool, options: ServerOptions, settings: ServerSettings) {
    this.maxConnections = settings.maxConnections;
    this.#settings = settings;
    this.#lent = typeof source !== "string";
    if (typeof source === "string") {
      const { config, secrets } = poolConfig(source, options, settings);
      this.#pool = new pg.Pool(config);
      this.secrets = secrets;
    } else {
      const { binary, password }: { binary?: boolean; password?: unknown } = source.options ?? {};
      if (binary) throw binaryRefused();
      this.#pool = source;
      this.secrets = typeof password === "string" ? [password] : [];
    }
    // An error that nobody listens for ends the process. The pool drops a failed connection by itself.
    if (sharers(this.#pool, +1) === 1) this.#pool.on("error", ignore).on("connect", guard);
  }

  async connect(): Promise<Connection> {
    const coming = this.#pool.connect();
    const client = await (this.#lent ? borrowWithin(this.#settings.timeouts.busyMs, coming) : coming);
    return new PostgresConnection(client, this.#settings);
  }

  async close(): Promise<void> {
    if (!this.#lent) await this.#pool.end();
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
