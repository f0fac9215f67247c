import { readFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { familyOf } from "../host/family.js";

const INTERVAL_MS = 200;

/** Quick, but a page that several processes share counts once for each. */
const RESIDENT = /^(?:RssAnon|RssShmem|VmSwap):\s+(\d+) kB/gm;
/** Exact, but slower, and not always open to this process. */
const PROPORTIONAL = /^(?:Pss_Anon|Pss_Shmem|SwapPss):\s+(\d+) kB/gm;

/**
 * Resolves to true once `leader` and its descendants together hold more than `maxBytes`, or to false when `ended`
 * aborts. The kernel can bound that sum only through a cgroup, which an ordinary process may not make.
 */
export async function outgrows(leader: number, maxBytes: number, ended: AbortSignal): Promise<boolean> {
  const resident = async (pid: number) => (await bytesIn(`/proc/${pid}/status`, RESIDENT)) ?? 0;
  const proportional = async (pid: number) =>
    (await bytesIn(`/proc/${pid}/smaps_rollup`, PROPORTIONAL)) ?? resident(pid);
  while (await sleep(INTERVAL_MS, true, { signal: ended }).catch(() => false)) {
    const family = await familyOf(leader);
    const isOver = async (measure: typeof resident) => {
      let total = 0;
      for (const pid of family) total += await measure(pid);
      return total > maxBytes;
    };
    if ((await isOver(resident)) && (await isOver(proportional))) return !ended.aborted;
  }
  return false;
}

async function bytesIn(file: string, fields: RegExp): Promise<number | undefined> {
  const found = [...(await readFile(file, "latin1").catch(() => "")).matchAll(fields)];
  return found.length > 0 ? found.reduce((sum, [, kib]) => sum + 1024 * Number(kib), 0) : undefined;
}
