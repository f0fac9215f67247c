import { randomBytes } from "node:crypto";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { temporaryFolder } from "./host.js";

export interface TestDatabase {
  /** A URL, a path or `:memory:`: what `AgentFS.open` takes as `db`. */
  readonly url: string;
  drop(): Promise<void>;
}

/** Runs one statement on a connection of its own, and gives its rows. */
export async function runSql(url: string, statement: string): Promise<Record<string, unknown>[]> {
  if (url.startsWith("postgres")) {
    const { default: pg } = await import("pg");
    const client = new pg.Client(url);
    // The pending query rejects too. Without a listener a killed server would end the process.
    client.on("error", () => {});
    await client.connect();
    return (await client.query(statement).finally(() => client.end())).rows;
  }
  const { createConnection } = await import("mysql2/promise");
  const connection = await createConnection(url);
  const [rows] = await connection.query(statement).finally(() => connection.end());
  return Array.isArray(rows) ? (rows as Record<string, unknown>[]) : [];
}

export async function createServerDatabase(serverUrl: string): Promise<TestDatabase> {
  const name = `agentfs_test_${randomBytes(8).toString("hex")}`;
  await runSql(serverUrl, `CREATE DATABASE ${name}`);
  const force = serverUrl.startsWith("postgres") ? " WITH (FORCE)" : "";
  return {
    url: Object.assign(new URL(serverUrl), { pathname: `/${name}` }).href,
    drop: async () => void (await runSql(serverUrl, `DROP DATABASE IF EXISTS ${name}${force}`)),
  };
}

export async function createFileDatabase(): Promise<TestDatabase> {
  const folder = temporaryFolder("sqlite", false);
  return { url: join(folder, "agent.db"), drop: () => rm(folder, { recursive: true, force: true }) };
}
