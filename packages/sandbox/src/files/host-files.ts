import { isUtf8 } from "node:buffer";
import { closeSync, constants, lstatSync, openSync, readFileSync, readlinkSync } from "node:fs";
import { open } from "node:fs/promises";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Entry } from "../executor.js";

/** Begins the names of half-written files and of locks, which are never listed. */
export const SCRATCH_PREFIX = ".agentfs-tmp-";
export const SMALL_FILE_BYTES = 1 << 20;
/** Set-user-id and set-group-id bits that an agent chose never reach the host. */
export const HOST_BITS = 0o1777;
export const NOT_A_FILE = "it is a socket, a pipe or a device";

const READ = constants.O_RDONLY | (constants.O_NOFOLLOW ?? 0) | (constants.O_NONBLOCK ?? 0);
const MAX_STALL_MS = 10;

/** Gives what is at `path` under `root`, or the reason why it cannot be stored. */
export function findOnHost(root: string, path: string): Entry | string | undefined {
  const stats = lstatSync(root + path, { throwIfNoEntry: false });
  if (!stats) return undefined;
  const type = stats.isFile() ? "file" : stats.isDirectory() ? "directory" : stats.isSymbolicLink() ? "symlink" : null;
  if (!type) return NOT_A_FILE;
  const target = type === "symlink" ? readlinkSync(root + path, "buffer") : undefined;
  if (target && !isUtf8(target)) return "its target is not UTF-8";
  const { ino, size, mtimeMs, ctimeMs } = stats;
  const stamp = `${ino}:${size}:${mtimeMs}:${ctimeMs}`;
  return { path, type, mode: stats.mode & 0o7777, size, mtimeMs, target: target?.toString(), stamp };
}

export function readHostFile(path: string): Buffer {
  const descriptor = openSync(path, READ);
  try {
    return readFileSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

export async function* streamHostFile(path: string): AsyncGenerator<Buffer> {
  yield* (await open(path, READ)).createReadStream({ highWaterMark: SMALL_FILE_BYTES });
}

/** Synchronous calls are several times quicker than the thread pool. Awaiting the result lets other work in. */
export function pacer(): () => Promise<void> | undefined {
  let rested = performance.now();
  const rest = async () => {
    await nextTurn();
    rested = performance.now();
  };
  return () => (performance.now() - rested > MAX_STALL_MS ? rest() : undefined);
}
