import type { ServerOptions } from "@agentfs/db-kysely";
import {
  answerWithin,
  borrowWithin,
  type Connection,
  type Driver,
  type ServerSettings,
} from "@agentfs/db-kysely/internal";
import { createPool, type Pool, type PoolConnection } from "mysql2";
import { poolConfig } from "./config.js";
import { MysqlConnection } from "./connection.js";
import { dialect } from "./dialect.js";
import { diagnose } from "./errors.js";

export class MysqlDriver implements Driver {
  readonly capabilities = { backend: "mysql", persistent: true };
  readonly dialect = dialect;
  readonly diagnose = diagnose;
  readonly maxConnections: number;
  readonly secrets: readonly string[];
  readonly #pool: Pool;
  readonly #lent: boolean;
  readonly #settings: ServerSettings;

  constructor(source: string | Pool, options: ServerOptions, settings: ServerSettings) {
    this.maxConnections = settings.maxConnections;
    this.#settings = settings;
    this.#lent = typeof source !== "string";
    if (typeof source === "string") {
      const { config, secrets } = poolConfig(source, options, settings);
      // An error that nobody listens for ends the process, and the pool listens only for a connection's first.
      this.#pool = createPool(config).on("connection", (client) => client.on("error", () => {}));
      this.secrets = secrets;
    } else {
      const { connectionConfig } = source.config as { connectionConfig?: { password?: string } };
      this.#pool = source;
      this.secrets = [connectionConfig?.password ?? ""];
    }
  }

  async connect(): Promise<Connection> {
    const coming = new Promise<PoolConnection>((resolve, reject) => {
      this.#pool.getConnection((error, client) => (error ? reject(error) : resolve(client)));
    });
    const client = await (this.#lent ? borrowWithin(this.#settings.timeouts.busyMs, coming) : coming);
    const connection = new MysqlConnection(client, this.#settings, this.#lent);
    try {
      await connection.setUp();
      return connection;
    } catch (error) {
      await connection.release(false);
      throw error;
    }
  }

  async close(): Promise<void> {
    if (this.#lent) return;
    // Every transaction has ended, so a server that will not hear our goodbye costs nothing.
    await answerWithin(this.#settings.timeouts.connectMs, new Promise((done) => this.#pool.end(done))).catch(() => {});
  }
}
