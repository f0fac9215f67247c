import { apart } from "../apart.js";
import { duration, table, verdict } from "../measure.js";
import { onBackends } from "../places.js";

export async function stream(): Promise<void> {
  const row = table(
    "2 GiB",
    "In",
    "Out",
    "Peak memory",
    "Target",
    "Longest stall",
    "Target",
    "Writes beside it",
    "Slowest",
  );
  await onBackends(async (name, url) => {
    const { inMs, outMs, peakMb, stallMs, writes, slowestMs } = await apart("stream", url, 2048);
    const memory = [`${peakMb} MB`, verdict("250 MB", peakMb < 250)];
    const stall = [duration(stallMs), verdict("100 ms", stallMs <= 100)];
    row(name, duration(inMs), duration(outMs), ...memory, ...stall, writes, duration(slowestMs));
  });
}
