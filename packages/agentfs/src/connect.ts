import { SharedDatabase } from "@agentfs/core/internal";
import { type AgentDB, AgentFSError } from "@agentfs/db";
import { keyOf } from "./command-keys.js";

/** A SQLite path, `":memory:"`, a `postgres://` or `mysql://` URL, or an adapter that the caller closes. */
export type Database = string | AgentDB;

/** A connection string of another kind, or a URL that has lost its scheme. */
const CREDENTIALS = /\b(?:password|pwd)\s*=|^[^/\\:]*:[^/\\]*@/i;

/** The adapters take a URL in quotes, or after `psql`, as dashboards hand it out. */
const SCHEME = /^\s*(?:psql\s+)?["']?([a-z][a-z\d+.-]+):/i;

const ADVICE = [
  [/^\W*prisma(\+\w+)?:/, "; this one is for Prisma's HTTP service, so ask Prisma for the direct connection string"],
  [/^\W*jdbc:/, '; leave out "jdbc:"'],
  [/^\W*(file|sqlite):/, "; for SQLite, give the path alone"],
  [/^\s*(export\s+)?[A-Z_]+=\W?\w+:/, "; leave out the variable's name and the ="],
] as const;

/** Loads only the driver in use. */
export async function connect(db: Database, readOnly = false): Promise<SharedDatabase> {
  return typeof db === "string"
    ? new SharedDatabase(await adapterFor(db, readOnly), true)
    : new SharedDatabase(db, false);
}

async function adapterFor(location: string, readOnly: boolean): Promise<AgentDB> {
  const name = SCHEME.exec(location)?.[1]?.toLowerCase() ?? "";
  if (/^postgres(ql)?(\+|$)/.test(name)) return (await import("@agentfs/db-postgres")).postgres(location);
  if (/^(mysql2?|mariadb)(\+|$)/.test(name)) return (await import("@agentfs/db-mysql")).mysql(location);
  // The location is not repeated, since it may hold a password, and is never taken for a file name.
  if (location.includes("://") || name === "sqlite" || name === "file" || CREDENTIALS.test(location)) {
    const advice = ADVICE.find(([pattern]) => pattern.test(location))?.[1] ?? "";
    throw new AgentFSError("EINVAL", `db must be a file path, ":memory:", or a postgres:// or mysql:// URL${advice}`);
  }
  return (await import("@agentfs/db-sqlite")).sqlite(location, { readOnly, key: keyOf(location) });
}
