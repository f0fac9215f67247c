import { AgentFSError } from "@agentfs/db";
import type { Statement } from "@agentfs/db-kysely/internal";

/** Above this, base64's smaller size matters more than its cost to the server: two 4 MiB cells fit in a packet. */
const HEX_BYTES = 1024 * 1024;

/** Writes the values into the SQL. Nothing needs escaping, so no `sql_mode` or character set can change one. */
export function inline({ sql, values }: Statement): string {
  let next = 0;
  return sql.replaceAll("?", () => literal(values[next++]));
}

function literal(value: unknown): string {
  if (value === null) return "null";
  if (typeof value === "number" && Number.isFinite(value)) {
    return Number.isSafeInteger(value) ? String(value) : value.toExponential();
  }
  if (typeof value === "string") return binary(Buffer.from(value));
  if (value instanceof Uint8Array) return binary(Buffer.from(value.buffer, value.byteOffset, value.length));
  throw new AgentFSError("EINVAL", "a cell must be a finite number, a string, bytes or null");
}

function binary(bytes: Buffer): string {
  return bytes.length > HEX_BYTES ? `from_base64('${bytes.toString("base64")}')` : `x'${bytes.toString("hex")}'`;
}
