/*
 * A guarded batch is a whole transaction, sent at once:
 *
 *   start transaction;
 *   select count(*) into @held from ws_head where <it is as expected> for update;
 *   set @now = <the clock> + (1 - @held) * <the largest integer>;
 *   update ws_head …; insert …; select @now;
 *   commit
 *
 * Plain SQL has no `if` round statements. But the server stops at the first that fails, and after a miss the sum
 * overflows. That ends the trip before any write, and the transaction is then rolled back.
 */
import type { GuardedBatch } from "@agentfs/db-kysely/internal";
import { inline } from "./literals.js";

/** By way of UTC, since a local time is ambiguous for an hour each year. */
export const CLOCK = "timestampdiff(microsecond, '1970-01-01', utc_timestamp(3)) div 1000";
export const STAMP = "@agentfs_now";

const STOP_AT_MISS = `set ${STAMP} = ${CLOCK} + (1 - @agentfs_held) * 9223372036854775807`;
const OUT_OF_RANGE = 1690;

/** Must fail as a miss does. A server or proxy that let it pass would apply every batch, and lose updates. */
export const TRIAL_MISS = ["select count(*) into @agentfs_held from dual where 1 = 0", STOP_AT_MISS];

/** What goes between the start and the commit. The last gives the clock. */
export function guardedStatements({ source, holds, writes }: GuardedBatch): string[] {
  const check = source
    ? [`select count(*) into @agentfs_held ${inline(source)}${holds ? " for update" : ""}`, STOP_AT_MISS]
    : [`set ${STAMP} = ${CLOCK}`];
  return [...check, ...writes.map(inline), `select ${STAMP}`];
}

export function isMiss(error: unknown): boolean {
  return (Object(error) as { errno?: number }).errno === OUT_OF_RANGE;
}
