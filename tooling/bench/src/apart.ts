import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import type { JOBS } from "./jobs.js";

type Jobs = typeof JOBS;

/** Runs a job in a process of its own, so that its peak memory is its own. */
export async function apart<Name extends keyof Jobs>(
  name: Name,
  ...args: Parameters<Jobs[Name]>
): Promise<Awaited<ReturnType<Jobs[Name]>> & { peakMb: number }> {
  const script = fileURLToPath(new URL("jobs.js", import.meta.url));
  return JSON.parse((await promisify(execFile)(process.execPath, [script, name, JSON.stringify(args)])).stdout);
}
