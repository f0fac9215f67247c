import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { type AgentDB, column, type Table } from "@agentfs/db";
import { onTestFinished } from "vitest";

export const items: Table = {
  name: "items",
  columns: { space: column.integer, key: column.name(), turns: column.integer, body: column.nullable(column.bytes) },
  primaryKey: ["space", "key"],
  indexes: { by_turns: ["space", "turns", "key"] },
};

export const schema = { layer: "test", version: 1, tables: [items] };

export const item = (key, turns = 0, body = null) => ({ space: 1, key, turns, body });

export const turnsOf = async (db, key) => (await db.get(items, [[1, key]]))[0]?.turns;

export const increment = (db, key) => db.transaction((tx) => tx.lock(items, [1, key], "turns"));

export const failureOf = (promise) =>
  promise.then(
    () => Promise.reject(new Error("expected a failure")),
    (error) => error,
  );

export async function freshUrl(backend): Promise<string> {
  const database = await backend.create();
  onTestFinished(() => database.drop());
  return database.url;
}

export function closing(db: AgentDB): AgentDB {
  onTestFinished(() => db.close());
  return db;
}

/** Migrates, and adds the row `a`. */
export async function seeded(db: AgentDB): Promise<AgentDB> {
  await closing(db).migrate([schema]);
  await db.batch([{ table: items, add: [item("a")] }]);
  return db;
}

/** Runs `body` in another process, where `db` is open on `url`, and gives what it prints. */
export async function inProcess(adapter, url, body): Promise<string> {
  const entry = new URL(`../../db-${adapter}/dist/index.js`, import.meta.url);
  const script = `
    const db = (await import("${entry}")).${adapter}(${JSON.stringify(url)});
    const schema = ${JSON.stringify(schema)};
    const [items] = schema.tables;
    ${body}`;
  return (await promisify(execFile)(process.execPath, ["--input-type=module", "-e", script])).stdout.trim();
}
