import type { AgentDB } from "agentfs";

export interface Timeouts {
  readonly busyMs?: number;
  readonly connectMs?: number;
  readonly statementMs?: number;
  readonly idleTransactionMs?: number;
}

/** All that a writer may be told while its database is down, silent or locked. */
export const OUTAGE_CODES: readonly string[] = ["EUNAVAILABLE", "EUNCERTAIN", "EBUSY"];

export async function connect(url: string, timeouts: Timeouts = {}): Promise<AgentDB> {
  if (url.startsWith("postgres:")) return (await import("agentfs/postgres")).postgres(url, { timeouts });
  if (url.startsWith("mysql:")) return (await import("agentfs/mysql")).mysql(url, { timeouts });
  return (await import("agentfs/sqlite")).sqlite(url, { timeouts: { busyMs: timeouts.busyMs } });
}
