/*
 * A guarded batch is one statement, which commits by itself:
 *
 *   with held as (select <the clock> as now from (select from ws_head where <it is as expected> for update) as found),
 *        write_0 as (update ws_head set … where … and exists (select from held)),
 *        write_1 as (insert into … select * from (values …) as new where exists (select from held))
 *   select now, pg_backend_pid() from held
 *
 * Each write asks for `held` first, so the guard's row is the first that is locked. If that takes a wait, PostgreSQL
 * looks at the row again as the other transaction left it.
 */
import type { Durability } from "@agentfs/db";
import type { GuardedBatch, Statement } from "@agentfs/db-kysely/internal";

export const CLOCK = "floor(extract(epoch from clock_timestamp()) * 1000)::bigint";
export const GATE = "exists (select from agentfs_held)";
export const STAMP = "(select now from agentfs_held)";

const SYNC: Record<Durability, string> = {
  full: "case current_setting('synchronous_commit') when 'remote_apply' then 'remote_apply' else 'on' end",
  relaxed: "'off'",
};

export function asOneStatement(
  { source, holds, writes }: GuardedBatch,
  durability: Durability,
  lockWaitMs: number,
): Statement {
  // A condition that names no column is tested before any row is read. Both settings end with the statement.
  const setUp =
    `(select set_config('lock_timeout', '${lockWaitMs}', true) || ` +
    `set_config('synchronous_commit', ${SYNC[durability]}, true)) is not null`;
  const found = source ? `${source.sql} and ${setUp}${holds ? " for update" : ""}` : `where ${setUp}`;
  const parts = [
    `agentfs_held as (select ${CLOCK} as now from (select ${found}) as found)`,
    ...writes.map((write, i) => `write_${i} as (${write.sql})`),
  ];
  return {
    sql: `with ${parts.join(", ")} select now, pg_backend_pid() from agentfs_held`,
    values: [...(source?.values ?? []), ...writes.flatMap((write) => write.values)],
  };
}
