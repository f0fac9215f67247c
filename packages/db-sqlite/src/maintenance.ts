import { randomUUID } from "node:crypto";
import { mkdir, open, rename, rm } from "node:fs/promises";
import { dirname } from "node:path";
import { AgentFSError } from "@agentfs/db";
import { busy } from "./errors.js";
import type { Handle } from "./handle.js";
import type { Kind } from "./opener.js";

const PAGES_PER_STEP = 1_000;
const ALL_PAGES = 0x7fff_ffff;

/** The target is claimed first and filled by a rename, so it never replaces a file or holds half a copy. */
export async function backup(
  source: Handle,
  path: string,
  kind: Kind,
  complete: (partial: string) => Promise<void>,
): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  const claim = await open(path, "wx").catch((error) => {
    throw error.code === "EEXIST" ? new AgentFSError("EEXIST", "the backup's target exists", { path }) : error;
  });
  await claim.close();
  const partial = `${path}.${randomUUID()}.partial`;
  try {
    // The driver's own copy would open its target without the key.
    if (kind === "encrypted") await copyRows(source, partial);
    else await copyPages(source, partial);
    await complete(partial);
    await rename(partial, path);
  } catch (error) {
    await Promise.all([rm(partial, { force: true }), rm(path, { force: true })]);
    throw error;
  }
}

async function copyPages(source: Handle, partial: string): Promise<void> {
  let remaining = Number.POSITIVE_INFINITY;
  const { totalPages } = await source.native.backup(partial, {
    // Another process's commit starts the copy over. Finishing in one step is then the only sure way to finish.
    progress({ remainingPages }) {
      const restarted = remainingPages >= remaining;
      remaining = remainingPages;
      return restarted ? ALL_PAGES : PAGES_PER_STEP;
    },
  });
  // The driver reports a source that was locked at the first step as an empty copy.
  if (totalPages === 0 && source.run("pragma page_count")[0]?.[0] !== 0) throw busy("the database was locked");
}

/** The copy has the source's key. SQLite does not flush it. */
async function copyRows(source: Handle, partial: string): Promise<void> {
  source.run("vacuum into ?", [partial]);
  const file = await open(partial, "r+");
  await file.sync().finally(() => file.close());
}
