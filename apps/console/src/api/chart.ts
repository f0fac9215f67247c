import type { AgentFS, RecentOptions } from "agentfs";
import { Inspector } from "agentfs/internal";
import { callFilter, MAX_FAILED_COMMANDS, recent, resolveSpan } from "./calls.js";
import { reading } from "./define.js";

const BARS = 60;
const FEWEST_BARS = 24;
const [SECOND, MINUTE, HOUR, DAY] = [1000, 60_000, 3_600_000, 86_400_000];
const STEPS = [
  ...[10, 20, 50, 100, 200, 500],
  ...[1, 2, 5, 10, 20, 30].map((n) => n * SECOND),
  ...[1, 2, 5, 10, 20, 30].map((n) => n * MINUTE),
  ...[1, 2, 3, 6, 12].map((n) => n * HOUR),
  ...[1, 2, 7, 30, 365].map((n) => n * DAY),
];

/** The record counts by status, under which a command that failed is a success. Here it is a failure. */
async function countCalls(afs: AgentFS, { failed: wanted, ...filter }: RecentOptions, bucketMs: number) {
  const buckets = new Map((await afs.tools.timeline({ ...filter, bucketMs })).map((each) => [each.start, each]));
  const exits = new Map<number, number>();
  const hasSuccesses = (filter.status ?? "success") === "success";
  for (const { startedAt } of hasSuccesses
    ? await new Inspector(afs).failedCommands(filter, MAX_FAILED_COMMANDS)
    : []) {
    const start = startedAt - (startedAt % bucketMs);
    exits.set(start, (exits.get(start) ?? 0) + 1);
  }
  return (start: number) => {
    const { totalCalls: calls = 0, failed: errors = 0, pending = 0 } = buckets.get(start) ?? {};
    const failed = errors + (exits.get(start) ?? 0);
    if (wanted === undefined) return { start, calls, failed, pending };
    return wanted ? { start, calls: failed, failed, pending: 0 } : { start, calls: calls - failed, failed: 0, pending };
  };
}

/** Calls and failures over the chosen time, or else over all the time in which there are calls, in bars of a round length. */
export const chart = reading(callFilter, async ({ afs }, input) => {
  const filter = resolveSpan(input);
  const latest = async (until?: number) => (await recent(afs, { ...filter, until, limit: 1 }))[0]?.startedAt;
  const end = filter.until ?? (filter.since === undefined ? await latest() : Date.now()) ?? Date.now();
  const startFor = (step: number) => Math.max(end - (end % step) - (BARS - 1) * step, 0);

  // The first call is not on offer, so each step is asked whether it would leave an earlier one out.
  const covers = async (start: number) =>
    filter.since === undefined ? start === 0 || (await latest(start - 1)) === undefined : start <= filter.since;
  let [low, high] = [0, STEPS.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (await covers(startFor(STEPS[middle] as number))) high = middle;
    else low = middle + 1;
  }
  const bucketMs = STEPS[low] as number;
  const since = Math.max(startFor(bucketMs), filter.since ?? 0);
  const barAt = await countCalls(afs, { ...filter, since, until: end }, bucketMs);

  const bars = [];
  for (let start = since - (since % bucketMs); start <= end; start += bucketMs) bars.push(barAt(start));
  const idle = filter.since === undefined ? bars.findIndex(({ calls }) => calls > 0) : 0;
  return { bucketMs, bars: bars.slice(Math.max(Math.min(idle, bars.length - FEWEST_BARS), 0)) };
});
