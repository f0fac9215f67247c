import { AgentFSError } from "@agentfs/db";
import {
  answerWithin,
  askPassword,
  borrowWithin,
  type Connection,
  type Driver,
  type ServerSettings,
} from "@agentfs/db-kysely/internal";
import { createPool, type Pool, type PoolConnection } from "mysql2";
import type { Target } from "./config.js";
import { MysqlConnection } from "./connection.js";
import { dialect } from "./dialect.js";
import { diagnose } from "./errors.js";

interface PoolInside {
  readonly _freeConnections: { readonly length: number };
  readonly config: { readonly connectionConfig: { password?: string } };
}

/** In place of mysql2's advice, which is to turn on one of its own options. */
function unverified(): AgentFSError {
  const advice = "set sslmode=verify-full in the URL, and sslrootcert if the server has an authority of its own";
  return new AgentFSError(
    "EACCES",
    `the server asks for the password in clear text, which needs verified TLS: ${advice}`,
  );
}

export class MysqlDriver implements Driver {
  readonly capabilities = { backend: "mysql", persistent: true };
  readonly dialect = dialect;
  readonly diagnose = diagnose;
  readonly maxConnections: number;
  readonly secrets: readonly string[];
  declinesBatches: boolean;
  readonly #pool: Pool;
  readonly #lent: boolean;
  readonly #password: Target["password"];
  readonly #settings: ServerSettings;

  constructor(source: Target | Pool, settings: ServerSettings) {
    this.maxConnections = settings.maxConnections;
    this.#settings = settings;
    this.#lent = "getConnection" in source;
    this.declinesBatches = this.#lent;
    if (!("getConnection" in source)) {
      const { config, secrets, password } = source;
      this.#password = password;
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
    // mysql2 takes no function, but a new connection copies the pool's settings as they are at that moment.
    const pool = this.#pool as unknown as PoolInside;
    if (this.#password && pool._freeConnections.length === 0) {
      const { connectMs } = this.#settings.timeouts;
      pool.config.connectionConfig.password = await answerWithin(connectMs, askPassword(this.#password));
    }
    const coming = new Promise<PoolConnection>((resolve, reject) => {
      this.#pool.getConnection((error, client) => {
        if (!error) resolve(client);
        else reject(error.code === "MYSQL_CLEAR_PASSWORD_NOT_ENABLED" && !this.#lent ? unverified() : error);
      });
    });
    const client = await (this.#lent ? borrowWithin(this.#settings.timeouts.busyMs, coming) : coming);
    const connection = new MysqlConnection(client, this.#settings, this.#lent);
    try {
      await connection.setUp();
      this.declinesBatches = !connection.takesGuards;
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
