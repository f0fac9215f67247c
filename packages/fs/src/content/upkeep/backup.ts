import { type AgentDB, AgentFSError, keyOf, type Row, type Table } from "@agentfs/db";
import { scanOne, scanPages } from "@agentfs/db/internal";
import { bucketOf, withBucket } from "../stored/bucket.js";
import { dataOf } from "../stored/chunk.js";
import { chunks, hashes, holds, uploads } from "../tables.js";
import { keepUnused } from "./pointers.js";

const OBJECTS_PER_COMMIT = 32;

/**
 * A copy of a database that still named its objects would lose them to the original's next prune, and its own prunes
 * would take the original's. So the copy is given their data.
 */
export async function backUpWithObjects(db: AgentDB, backup: NonNullable<AgentDB["backup"]>, path: string) {
  const hadObjects = await hasObjects(db);
  let isCompleted = false;
  await backup.call(db, path, async (copy) => {
    if (hadObjects || (await hasObjects(db))) await takeInObjects(withBucket(copy, bucketOf(db)));
    isCompleted = true;
  });
  if (hadObjects && !isCompleted) {
    throw new AgentFSError("ENOTSUP", "this backend's backup lacks the content in the bucket; use transfer", { path });
  }
}

async function hasObjects(db: AgentDB): Promise<boolean> {
  return (await scanOne(db, chunks, { index: "object", limit: 1 }, ["object"])).length > 0;
}

async function takeInObjects(copy: AgentDB): Promise<void> {
  /** By family. */
  const gone = new Map<number, Set<number>>();
  for await (const named of scanPages(copy, chunks, { index: "object", limit: OBJECTS_PER_COMMIT }, ["content"])) {
    const rows = await copy.get(
      chunks,
      named.map(({ family, content }) => [family, content, 0]),
    );
    await copy.put(
      chunks,
      rows.flatMap((row) => (row ? { ...row, data: dataOf(row), object: null } : [])),
    );
    for (const { family, content } of named.filter((_, i) => !rows[i])) {
      gone.set(family, (gone.get(family) ?? new Set<number>()).add(content));
    }
  }
  for (const [family, contents] of gone) await forget(copy, family, contents);
}

/** An object may be missing since an upload had yet to send it, or since a prune was about to free it. */
async function forget(copy: AgentDB, family: number, contents: ReadonlySet<number>): Promise<void> {
  const prefix = [family];
  for await (const rows of scanPages(copy, uploads, { prefix })) await remove(copy, uploads, rows);
  for await (const rows of scanPages(copy, holds, { prefix }, [])) await remove(copy, holds, rows);
  const unused = new Set(contents);
  for await (const rows of scanPages(copy, chunks, { index: "encoding", prefix: [family, "list"] }, [])) {
    for (const { content } of rows) unused.add(content);
  }
  await keepUnused(copy, family, unused);
  if ([...contents].some((content) => !unused.has(content))) {
    throw new AgentFSError("EPRUNED", "content was pruned during the backup, or is lost; try again, or run check()");
  }
  for await (const rows of scanPages(copy, hashes, { prefix })) {
    await remove(
      copy,
      hashes,
      rows.filter(({ content }) => contents.has(content)),
    );
  }
  await copy.delete(
    chunks,
    [...contents].map((content) => [family, content, 0]),
  );
}

function remove(db: AgentDB, table: Table, rows: readonly Row[]): Promise<void> {
  return db.delete(
    table,
    rows.map((row) => keyOf(table.primaryKey, row)),
  );
}
