import { AgentFSError } from "@agentfs/db";
import type { Diagnosis, Driver } from "./driver.js";

/** A failure of the database, as opposed to an error that a caller's own code threw. */
export class Failure {
  readonly error: AgentFSError;
  readonly retry: Diagnosis["retry"];

  constructor(error: AgentFSError, retry?: Diagnosis["retry"]) {
    this.error = error;
    this.retry = retry;
  }

  /** A server that has turned read-only may have been replaced, which only a new connection can tell. */
  get spoilsConnection(): boolean {
    return this.error.code === "EUNAVAILABLE" || this.error.code === "EROFS";
  }

  /** What it means for a COMMIT that was sent, which may have happened in spite of it. */
  atCommit(): Failure {
    const { code, reason, cause } = this.error;
    if (code !== "EUNAVAILABLE" && code !== "EIO") return this;
    return new Failure(new AgentFSError("EUNCERTAIN", `the commit may or may not have happened: ${reason}`, { cause }));
  }
}

const MAX_MESSAGE_LENGTH = 500;

export function toFailure(driver: Driver, thrown: unknown): Failure {
  if (thrown instanceof AgentFSError) return new Failure(thrown);
  const { code, reason, retry } = driver.diagnose(thrown);
  const cause = redacted(thrown, driver.secrets ?? []);
  return new Failure(new AgentFSError(code, `${reason} (${cause.message})`, { cause }), retry);
}

/** A driver's own error may carry its client, the password and a whole statement. Only the codes are kept. */
function redacted(thrown: unknown, secrets: readonly string[]): Error {
  const { message, code, errno } = Object(thrown) as { message?: string; code?: unknown; errno?: unknown };
  const text = secrets
    .filter(Boolean)
    .reduce((rest, secret) => rest.replaceAll(secret, "***"), message || String(code ?? thrown));
  return Object.assign(new Error(text.slice(0, MAX_MESSAGE_LENGTH)), { code }, errno === undefined ? {} : { errno });
}

const TLS_CODE = /CERT|^ERR_(TLS|SSL|OSSL)|^UNABLE_TO_|^HANDSHAKE_SSL_ERROR$/;

/** Diagnoses an error that came from the way to a server, and not from the server. */
export function diagnoseNetwork(error: unknown): Diagnosis {
  const { code = "" } = Object(error) as { code?: string };
  if (TLS_CODE.test(code) || TLS_CODE.test(Object(Object(error).cause).code ?? "")) {
    const advice = "set tls.ca (or sslrootcert in the URL) to its authority, and use the host its certificate names";
    return { code: "EUNAVAILABLE", reason: `no trusted TLS connection to the database server: ${advice}` };
  }
  if (code === "ENOTFOUND") return { code: "EUNAVAILABLE", reason: "no such database server: check the URL's host" };
  return { code: "EUNAVAILABLE", reason: "cannot reach the database server", retry: "lost" };
}
