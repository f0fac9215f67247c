import { readFile } from "node:fs/promises";
import { runSql, type Server } from "@agentfs/test-servers";
import Database from "better-sqlite3";

/** The statements that make a database again, with the column types that its release chose. */
export type Dump = string[];

function literal(value: unknown): string {
  if (value instanceof Uint8Array) return `x'${Buffer.from(value).toString("hex")}'`;
  return typeof value === "string" ? `'${value.replaceAll("'", "''")}'` : String(value);
}

function inserts(table: string, rows: readonly object[], cell = literal): string[] {
  return rows.map((row) => `insert into ${table} values (${Object.values(row).map(cell).join(", ")})`);
}

export function dumpSqlite(path: string): Dump {
  const db = new Database(path);
  const schema = db.prepare<[], { type: string; name: string; sql: string }>(
    "select * from sqlite_master where sql is not null",
  );
  const dump = schema.all().flatMap(({ type, name, sql }) => {
    return type === "table" ? [sql, ...inserts(name, db.prepare<[], object>(`select * from ${name}`).all())] : sql;
  });
  db.close();
  return dump;
}

export async function dumpPostgres(server: Server, url: string): Promise<Dump> {
  const file = `${server.directory}/dump.sql`;
  await server.run("pg_dump", ["--inserts", "--no-owner", "--no-privileges", "-f", file, url]);
  return [(await readFile(file, "utf8")).replace(/^(--|\\).*\n/gm, "")];
}

export async function dumpMysql(url: string): Promise<Dump> {
  const dump: Dump = [];
  const cell = (value: unknown) => literal(typeof value === "string" ? Buffer.from(value) : value);
  for (const table of (await runSql(url, "show tables")).map((row) => String(Object.values(row)[0]))) {
    const [created] = await runSql(url, `show create table ${table}`);
    dump.push(String(created?.["Create Table"]), ...inserts(table, await runSql(url, `select * from ${table}`), cell));
  }
  return dump;
}

export async function load(url: string, dump: Dump): Promise<void> {
  if (url.includes("://")) {
    for (const statement of dump) await runSql(url, statement);
  } else new Database(url).exec(dump.join(";\n")).close();
}
