import { callFilter, resolveSpan } from "./calls.js";
import { reading } from "./endpoint.js";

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

/** Calls and errors over the chosen time, or else over all the time in which there are calls, in bars of a round length. */
export const chart = reading(callFilter, async ({ afs: { tools } }, input) => {
  const filter = resolveSpan(input);
  const latest = async (until?: number) => (await tools.recent({ ...filter, until, limit: 1 }))[0]?.startedAt;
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
  const buckets = await tools.timeline({ ...filter, since, until: end, bucketMs });

  const byStart = new Map(buckets.map((bucket) => [bucket.start, bucket]));
  const bars = [];
  for (let start = since - (since % bucketMs); start <= end; start += bucketMs) {
    const { totalCalls = 0, failed = 0, pending = 0 } = byStart.get(start) ?? {};
    bars.push({ start, calls: totalCalls, failed, pending });
  }
  const idle = filter.since === undefined ? bars.findIndex(({ calls }) => calls > 0) : 0;
  return { bucketMs, bars: bars.slice(Math.max(Math.min(idle, bars.length - FEWEST_BARS), 0)) };
});
