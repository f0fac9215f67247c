/*
 * Deletes contents that nothing uses, while writers go on. A writer comes by a content that it did not store in two ways.
 * It copies a pointer from a row, so whoever deleted that row has waited out its readers before calling this.
 * Or it finds a chunk by its hash, in any workspace of the family, and that way is closed here:
 *
 *   1. Drop the candidates that are alive.
 *   2. Delete the hashes of the rest. Nobody can find them any more.
 *   3. Wait out the writers that may have found one.
 *   4. Drop those that they brought back to life, and give them their hashes again.
 *   5. Delete what is left. Ids are never used again, so it stays dead if this is cut short.
 */
import type { Key } from "@agentfs/db";
import { scanPages } from "@agentfs/db/internal";
import type { Upkeep } from "@agentfs/workspace/internal";
import { deleteObjects } from "../stored/bucket.js";
import { BYTES_PER_COMMIT, rowOffsets, strideOf, tableOf } from "../stored/chunk.js";
import { chunks, type HashRow, hashes, plainChunks } from "../tables.js";
import { CONTENTS_PER_READ, keepUnused, rangesOf } from "./pointers.js";

const ROWS_PER_COMMIT = 2000;

interface Doomed {
  readonly content: number;
  readonly offset: number;
  readonly stored: number;
  readonly object?: string | null;
}

/** Takes `candidates` over, and gives the room that it freed. */
export async function freeUnused(upkeep: Upkeep, candidates: Set<number>): Promise<number> {
  await keepUnused(upkeep.db, upkeep.family, candidates);
  if ([...candidates].some((content) => content < 0)) await stopSharing(upkeep, candidates);
  let freed = 0;
  for (const isPlain of [true, false]) {
    const contents = [...candidates].filter((content) => content > 0 === isPlain);
    for await (const rows of inCommits(isPlain ? plainRowsOf(upkeep, contents) : chunkRowsOf(upkeep, contents))) {
      await deleteRows(upkeep, rows);
      freed += rows.reduce((sum, { stored }) => sum + stored, 0);
    }
  }
  return freed;
}

/** Steps 2 to 4. */
async function stopSharing(upkeep: Upkeep, candidates: Set<number>): Promise<void> {
  const { db, family } = upkeep;
  const hidden: HashRow[] = [];
  for await (const rows of scanPages(db, hashes, { prefix: [family], limit: ROWS_PER_COMMIT })) {
    const own = rows.filter(({ content }) => candidates.has(content));
    await upkeep.delete(hashes, own);
    hidden.push(...own);
  }
  await upkeep.awaitWriters();
  await keepUnused(db, family, candidates);
  for (const revived = hidden.filter(({ content }) => !candidates.has(content)); revived.length > 0; ) {
    const add = revived.splice(-ROWS_PER_COMMIT);
    await upkeep.commit((tx) => tx.batch([{ table: hashes, add }]));
  }
}

/** A content of format 1 may have millions of rows, which its last one tells. Each goes from its first row on. */
async function* plainRowsOf({ db, family }: Upkeep, contents: number[]): AsyncGenerator<Doomed[]> {
  while (contents.length > 0) {
    const ranges = contents.splice(-CONTENTS_PER_READ).map((id) => ({ prefix: [family, id], reverse: true, limit: 1 }));
    for (const { content, offset, size } of (
      await db.scan(plainChunks, ranges, ["content", "offset", "size"])
    ).flat()) {
      const end = offset + size;
      yield rowOffsets(content, 0, end).map((at) => ({
        content,
        offset: at,
        stored: Math.min(end - at, strideOf(content)),
      }));
    }
  }
}

async function* chunkRowsOf({ db, family }: Upkeep, contents: number[]): AsyncGenerator<Doomed[]> {
  for (const ranges of rangesOf(contents, [family])) {
    yield (await db.scan(chunks, ranges, ["content", "offset", "stored", "object"])).flat();
  }
}

async function* inCommits(groups: AsyncIterable<Doomed[]>): AsyncGenerator<Doomed[]> {
  const rows: Doomed[] = [];
  let bytes = 0;
  for await (const group of groups) {
    for (const row of group) {
      bytes += row.object ? 0 : row.stored;
      if (rows.push(row) < ROWS_PER_COMMIT && bytes < BYTES_PER_COMMIT) continue;
      yield rows.splice(0);
      bytes = 0;
    }
  }
  if (rows.length > 0) yield rows;
}

/** All of `rows` are of one table. */
async function deleteRows(upkeep: Upkeep, rows: readonly Doomed[]): Promise<void> {
  const keys = rows.map(({ content, offset }): Key => [upkeep.family, content, offset]);
  await deleteObjects(
    upkeep.db,
    rows.flatMap(({ object }) => object ?? []),
  );
  await upkeep.commit((tx) => tx.delete(tableOf((rows[0] as Doomed).content), keys));
}
