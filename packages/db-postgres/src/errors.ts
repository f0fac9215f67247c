import { type Diagnosis, diagnoseNetwork } from "@agentfs/db-kysely/internal";

const BUSY: Diagnosis = { code: "EBUSY", reason: "the database is busy", retry: "busy" };
const LOST: Diagnosis = { code: "EUNAVAILABLE", reason: "the database server is not available", retry: "lost" };
const REFUSED: Diagnosis = { code: "EINVAL", reason: "the database refused a value" };
const LOGIN: Diagnosis = {
  code: "EACCES",
  reason: "the database server refused the login: check the URL's user and password, and whether it needs sslmode",
};

/** By SQLSTATE, or else by its class, which is its first two characters. */
const BY_STATE: Record<string, Diagnosis> = {
  "08": LOST,
  "21": REFUSED,
  "22": REFUSED,
  "23": REFUSED,
  "25006": { code: "EROFS", reason: "the database is read-only" },
  "25P03": LOST,
  "25P04": LOST,
  "28": LOGIN,
  "3D000": { code: "EUNAVAILABLE", reason: "no such database: create it, or name another in the URL" },
  "3F000": { code: "EACCES", reason: "no schema to create tables in: check the user's search_path" },
  "40001": BUSY,
  "40P01": BUSY,
  "42": { code: "EFORMAT", reason: "the database's tables are not as expected" },
  "42501": { code: "EACCES", reason: "the database user lacks a privilege" },
  "53100": { code: "ENOSPC", reason: "the database's disk is full" },
  "53300": LOST,
  "54": { code: "E2BIG", reason: "a value is too large for the database" },
  "55P03": BUSY,
  "57": LOST,
  "57014": { code: "ETIMEDOUT", reason: "the database server cancelled a statement" },
};

export function diagnose(error: unknown): Diagnosis {
  const { code = "", severity, message = "" } = Object(error) as { code?: string; severity?: string; message?: string };
  // PgBouncer gives one code for every refusal, and pg gives none for its own: only their words tell them apart.
  if (severity === undefined || code === "08P01") {
    if (/does not support SSL/.test(message)) {
      return { code: "EUNAVAILABLE", reason: "the database server has no TLS: enable it, or set sslmode=disable" };
    }
    if (/^SASL|authentication failed|no such user|SSL required/.test(message)) return LOGIN;
    if (/^no such database/.test(message)) return BY_STATE["3D000"] as Diagnosis;
  }
  if (severity === undefined) return diagnoseNetwork(error);
  if (severity === "PANIC") return LOST;
  return BY_STATE[code] ?? BY_STATE[code.slice(0, 2)] ?? { code: "EIO", reason: "the database failed" };
}
