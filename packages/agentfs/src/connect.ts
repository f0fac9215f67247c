import { SharedDatabase } from "@agentfs/core/internal";
import { type AgentDB, AgentFSError } from "@agentfs/db";

/** A SQLite path, `":memory:"`, a `postgres://` or `mysql://` URL, or an adapter that the caller closes. */
export type Database = string | AgentDB;

/** A connection string of another kind, or a URL that has lost its scheme. */
const CREDENTIALS = /\b(?:password|pwd)\s*=|^[^/\\:]*:[^/\\]*@/i;

/** Loads only the driver in use. */
export async function connect(db: Database, readOnly = false): Promise<SharedDatabase> {
  return typeof db === "string"
    ? new SharedDatabase(await adapterFor(db, readOnly), true)
    : new SharedDatabase(db, false);
}

async function adapterFor(location: string, readOnly: boolean): Promise<AgentDB> {
  const scheme = /^\s*([a-z][a-z\d+.-]+):(\/\/)?/i.exec(location);
  const name = scheme?.[1]?.toLowerCase();
  if (name === "postgres" || name === "postgresql") return (await import("@agentfs/db-postgres")).postgres(location);
  if (name === "mysql" || name === "mariadb") return (await import("@agentfs/db-mysql")).mysql(location);
  // The location is not repeated, since it may hold a password, and is never taken for a file name.
  if (location.includes("://") || name === "sqlite" || name === "file" || CREDENTIALS.test(location)) {
    throw new AgentFSError("EINVAL", 'db must be a file path, ":memory:", or a postgres:// or mysql:// URL');
  }
  return (await import("@agentfs/db-sqlite")).sqlite(location, { readOnly });
}
