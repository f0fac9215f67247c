import { existsSync, readFileSync } from "node:fs";

const STATUS = "/proc/self/status";

/** This process's highest resident memory. On Linux, `maxRSS` would start from that of the process that spawned it. */
export function peakMemoryMb(): number {
  const own = existsSync(STATUS) ? /^VmHWM:\s*(\d+)/m.exec(readFileSync(STATUS, "utf8"))?.[1] : undefined;
  return Math.round((Number(own ?? process.resourceUsage().maxRSS) * 1024) / 1e6);
}
