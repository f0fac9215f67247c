import type { Diagnosis } from "@agentfs/db-kysely/internal";

const BUSY: Diagnosis = { code: "EBUSY", reason: "the database is busy", retry: "busy" };
const FULL: Diagnosis = { code: "ENOSPC", reason: "the database's disk is full" };
const READ_ONLY: Diagnosis = { code: "EROFS", reason: "the database is read-only" };
const DENIED: Diagnosis = { code: "EACCES", reason: "cannot open the database: check its path and permissions" };
const NOT_A_FOLDER: Diagnosis = { code: "ENOTDIR", reason: "a part of the database's path is not a directory" };
const REFUSED: Diagnosis = { code: "EINVAL", reason: "the database refused a value" };

/** SQLite's primary result codes, and the system's from making the folder. */
const BY_CODE: Record<string, Diagnosis> = {
  SQLITE_BUSY: BUSY,
  SQLITE_LOCKED: BUSY,
  SQLITE_PROTOCOL: BUSY,
  SQLITE_FULL: FULL,
  SQLITE_READONLY: READ_ONLY,
  SQLITE_CANTOPEN: DENIED,
  SQLITE_PERM: DENIED,
  SQLITE_NOTADB: { code: "EFORMAT", reason: "the file is not a SQLite database" },
  SQLITE_CORRUPT: { code: "EIO", reason: "the database file is damaged" },
  SQLITE_ERROR: { code: "EFORMAT", reason: "the database's tables are not as expected" },
  SQLITE_CONSTRAINT: REFUSED,
  SQLITE_MISMATCH: REFUSED,
  SQLITE_TOOBIG: { code: "E2BIG", reason: "a value is too large for the database" },
  ENOSPC: FULL,
  EROFS: READ_ONLY,
  EACCES: DENIED,
  EPERM: DENIED,
  EEXIST: NOT_A_FOLDER,
  ENOTDIR: NOT_A_FOLDER,
  ENAMETOOLONG: { code: "ENAMETOOLONG", reason: "the database's path is too long" },
};

export function diagnose(error: unknown): Diagnosis {
  const { code = "" } = Object(error) as { code?: string };
  // Another connection is rebuilding the log's index, which a read-only one must wait for.
  if (code === "SQLITE_READONLY_RECOVERY") return BUSY;
  if (error instanceof TypeError || error instanceof RangeError) return REFUSED;
  return BY_CODE[code.split("_", 2).join("_")] ?? { code: "EIO", reason: "the database failed" };
}

export function busy(message: string): Error {
  return Object.assign(new Error(message), { code: "SQLITE_BUSY" });
}
