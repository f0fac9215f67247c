import { AsyncLocalStorage } from "node:async_hooks";
import { createHash } from "node:crypto";
import { lstat, mkdir, rmdir, utimes } from "node:fs/promises";
import { basename, dirname, join, sep } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf, ToolError } from "../tool-error.js";
import { ifPresent, SCRATCH_PREFIX } from "./disk-tree.js";

interface Holder {
  readonly folder: string;
  readonly done: Promise<unknown>;
}

const STALE_MS = 10_000;
const GIVE_UP_MS = 30_000;

/** Shared by every toolkit in the process, since two may mount one folder. */
const holders = new Set<Holder>();
const holding = new AsyncLocalStorage<Holder>();

/** Runs `work` after all earlier work on this folder, or on one above or below it. It may be entered again. */
export async function inTurn<T>(root: string, work: () => Promise<T>): Promise<T> {
  const folder = join(root, sep);
  const overlaps = (other: Holder) => other.folder.startsWith(folder) || folder.startsWith(other.folder);
  const mine = holding.getStore();
  if (mine && holders.has(mine) && overlaps(mine)) return work();
  const earlier = [...holders].filter(overlaps);
  // Of those on this very folder the last is enough: it waits for the others.
  const last = earlier.findLastIndex((other) => other.folder === folder);
  const ready = Promise.allSettled(earlier.slice(Math.max(last, 0)).map(({ done }) => done));
  const done: Promise<T> = ready.then(() => holding.run(holder, work));
  const holder = { folder, done };
  holders.add(holder);
  return done.finally(() => holders.delete(holder));
}

/** Keeps other processes' toolkits off one file. The lock is a folder beside it, which a live holder keeps fresh. */
export async function withFileLock<T>(file: string, work: () => Promise<T>): Promise<T> {
  const hash = createHash("sha256").update(basename(file)).digest("hex").slice(0, 16);
  const lock = join(dirname(file), `${SCRATCH_PREFIX}${hash}.lock`);
  for (const started = Date.now(); !(await take(lock)); await sleep(2 + 10 * Math.random())) {
    if (Date.now() - started > GIVE_UP_MS) throw new ToolError("EBUSY", "Another process holds the file. Try again.");
    // Those who find it stale clear it one at a time, or one could clear the lock that another has just taken.
    if (await isStale(lock)) await clear(lock);
  }
  const refresh = setInterval(() => utimes(lock, new Date(), new Date()).catch(() => {}), STALE_MS / 4).unref();
  try {
    return await work();
  } finally {
    clearInterval(refresh);
    await ifPresent(rmdir(lock));
  }
}

function take(lock: string): Promise<boolean> {
  return mkdir(lock).then(
    () => true,
    (error) => (codeOf(error) === "EEXIST" ? false : Promise.reject(error)),
  );
}

async function isStale(lock: string): Promise<boolean> {
  const stats = await ifPresent(lstat(lock));
  return stats !== undefined && Date.now() - stats.mtimeMs > STALE_MS;
}

async function clear(lock: string): Promise<void> {
  const guard = `${lock}.clear`;
  const taken = await take(guard);
  if (taken && (await isStale(lock))) await ifPresent(rmdir(lock));
  if (taken || (await isStale(guard))) await ifPresent(rmdir(guard));
}
