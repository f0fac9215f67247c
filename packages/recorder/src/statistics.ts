import { AgentFSError, type Filter, type Group, type Query, type Reader, type Value } from "@agentfs/db";
import { scanOne } from "@agentfs/db/internal";
import { byTime, type Selection } from "./filter.js";
import { toolCalls } from "./table.js";
import type { CallCounts, CallStatistics, CallStatus, TimelineBucket } from "./types.js";

const MAX_BUCKETS = 100_000;
const BUCKETS_PER_QUERY = 10_000;

export const NO_CALLS: CallStatistics = { ...tally([]), successRate: null, p50Ms: null, p95Ms: null };

/** By tool name, in order. A tool that was never called has no entry. */
export async function statistics(db: Reader, workspace: string, name?: string): Promise<Map<string, CallStatistics>> {
  const where: Filter[] = [["workspace", "=", workspace]];
  if (name !== undefined) where.push(["name", "=", name]);
  const tools = new Map<string, CallStatistics>();
  for (const [key, counts] of await countBy(db, { column: "name" }, where)) {
    const finished = counts.successful + counts.failed;
    const ranges = (finished > 0 ? [50, 95] : []).map((percent) => ({
      index: "by_duration",
      prefix: [workspace, String(key)],
      // Counted from the slow end, which is the nearer one.
      reverse: true,
      offset: finished - Math.ceil((finished * percent) / 100),
      limit: 1,
    }));
    const found = finished > 0 ? await db.scan(toolCalls, ranges, ["duration_ms"]) : [];
    const [p50Ms = null, p95Ms = null] = found.map(([row]) => row?.duration_ms);
    tools.set(String(key), { ...counts, successRate: finished ? counts.successful / finished : null, p50Ms, p95Ms });
  }
  return tools;
}

/** Counts a window of buckets at a time and jumps the gaps, so that no query's answer is unbounded. */
export async function timeline(db: Reader, selection: Selection, bucketMs: number): Promise<TimelineBucket[]> {
  const buckets: TimelineBucket[] = [];
  for (let from = selection.since; from <= selection.until; ) {
    const rest = { ...byTime(selection), gte: [from], lte: [selection.until], limit: 1 };
    const [next] = await scanOne(db, toolCalls, rest, ["started_at"]);
    if (!next) break;
    const windowStart = next.started_at - (next.started_at % bucketMs);
    from = Math.min(windowStart + BUCKETS_PER_QUERY * bucketMs, selection.until + 1);
    const window = await countBy(db, { column: "started_at", step: bucketMs }, [
      ["workspace", "=", selection.workspace],
      ...selection.where,
      ["started_at", ">=", next.started_at],
      ["started_at", "<", from],
    ]);
    for (const [start, counts] of window) buckets.push({ start: Number(start), ...counts });
    if (buckets.length > MAX_BUCKETS) {
      const limit = MAX_BUCKETS.toLocaleString("en-US");
      throw new AgentFSError(
        "E2BIG",
        `the timeline is over the limit of ${limit} buckets; raise bucketMs or set since`,
      );
    }
  }
  return buckets;
}

async function countBy(
  db: Reader,
  by: NonNullable<Query["groupBy"]>[number],
  where: readonly Filter[],
): Promise<[key: Value | undefined, CallCounts][]> {
  const byKey = new Map<Value | undefined, Group[]>();
  for (const group of await db.query(toolCalls, { where, groupBy: [by, { column: "status" }], sum: ["duration_ms"] })) {
    byKey.set(group.key[0], [...(byKey.get(group.key[0]) ?? []), group]);
  }
  return [...byKey].map(([key, groups]) => [key, tally(groups)]);
}

/** `groups` has at most one group per status. */
function tally(groups: readonly Group[]): CallCounts {
  const count = (status: CallStatus) => groups.find((group) => group.key[1] === status)?.count ?? 0;
  const [successful, failed, pending] = [count("success"), count("error"), count("pending")];
  const finished = successful + failed;
  const totalMs = groups.reduce((sum, group) => sum + (group.sums[0] ?? 0), 0);
  return {
    totalCalls: finished + pending,
    successful,
    failed,
    pending,
    avgDurationMs: finished ? totalMs / finished : null,
  };
}
