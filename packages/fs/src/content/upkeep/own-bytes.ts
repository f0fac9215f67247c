// The content that counts as one workspace's: all that its own rows and uploads use, and no ancestor's rows do.
// It reads only that much of the family, so a tenant's count does not grow with the number of tenants.
import type { Reader, Row, Table, Write } from "@agentfs/db";
import { rowBytes, scanAll, scanPages } from "@agentfs/db/internal";
import { lineageOf, type WorkspaceRow } from "@agentfs/workspace/internal";
import { MAX_FILE_BYTES, openChunk, type StoredChunk, storedSize, strideOf } from "../stored/chunk.js";
import { chunks, hashes, holds, plainChunks, uploads } from "../tables.js";
import { hashOf } from "../write/piece.js";
import { contentsOf, heldBy, POINTING_TABLES } from "./pointers.js";

const CONTENTS_PER_READ = 200;

/** With its data, wherever that lies, and whether or not it was read. */
function chunkBytes(table: Table, row: Readonly<Row>): number {
  return rowBytes(table, { ...row, data: null }) + storedSize(row as StoredChunk);
}

/** What an upload's commit adds. Its holds go again. */
export function bytesOfWrites(writes: readonly Write[]): number {
  let bytes = 0;
  for (const write of writes) {
    const { table } = write;
    if (table === holds || !("put" in write)) continue;
    for (const row of write.put) bytes += table === hashes ? rowBytes(table, row) : chunkBytes(table, row);
  }
  return bytes;
}

/** `past` has what no present row uses. Content moves from uploads to the present to the past, and is read in that order. */
export async function ownContentBytes(db: Reader, workspace: WorkspaceRow): Promise<{ present: number; past: number }> {
  const { id, family } = workspace;
  const held = await heldContents(db, workspace);
  const present = await usedContents(db, family, id, "current");
  const past = await usedContents(db, family, id, "history");
  for (const content of held) past.add(content);
  const drop = (contents: Iterable<number>, ...sets: Set<number>[]) => {
    for (const content of contents) for (const set of sets) set.delete(content);
  };
  drop(present, past);
  for (const ancestor of lineageOf(workspace, 0).slice(1)) {
    for (const part of present.size + past.size > 0 ? (["current", "history"] as const) : []) {
      drop(await usedContents(db, family, ancestor.workspace, part), present, past);
    }
  }
  return { present: await bytesOf(db, family, present), past: await bytesOf(db, family, past) };
}

async function heldContents(db: Reader, { id, family }: WorkspaceRow): Promise<Set<number>> {
  const held = new Set<number>();
  for (const upload of await scanAll(db, uploads, { prefix: [family], where: [["workspace", "=", id]] })) {
    for await (const rows of scanPages(db, holds, { prefix: [family, upload.id], limit: 32 })) {
      for (const content of rows.flatMap(heldBy)) held.add(content);
    }
  }
  return held;
}

/** Those that the rows point to, and the chunks of those that are lists. */
async function usedContents(db: Reader, family: number, workspace: number, part: "current" | "history") {
  const used = new Set<number>();
  for (const table of POINTING_TABLES) {
    for await (const rows of scanPages(db, table[part] as Table, { prefix: [workspace], limit: 2000 }, ["content"])) {
      for (const content of contentsOf(rows)) used.add(content);
    }
  }
  for (const ranges of rangesOf(
    [...used].filter((content) => content < 0),
    [family, "list"],
  )) {
    const lists = await db.scan(
      chunks,
      ranges.map((range) => ({ ...range, index: "encoding" })),
    );
    for (const row of lists.flat()) {
      const opened = openChunk(row, row);
      for (const [content] of opened.kind === "list" ? opened.parts : []) used.add(content);
    }
  }
  return used;
}

async function bytesOf(db: Reader, family: number, contents: ReadonlySet<number>): Promise<number> {
  const hashBytes = rowBytes(hashes, { family, hash: hashOf(new Uint8Array(), false), content: 0 });
  let bytes = 0;
  for (const table of [plainChunks, chunks] as Table[]) {
    const light = Object.keys(table.columns).filter((column) => column !== "data");
    const own = [...contents].filter((content) => content > 0 === (table === plainChunks));
    for (const ranges of rangesOf(own, [family])) {
      for (const row of (await db.scan(table, ranges, light)).flat()) {
        bytes += chunkBytes(table, row) + (table === chunks && row.encoding !== "list" ? hashBytes : 0);
      }
    }
  }
  return bytes;
}

/** A range with all the rows of each content, a few at a time. It takes `contents` over. */
function* rangesOf(contents: number[], prefix: readonly (number | string)[]) {
  while (contents.length > 0) {
    const some = contents.splice(-CONTENTS_PER_READ);
    yield some.map((content) => ({ prefix: [...prefix, content], limit: MAX_FILE_BYTES / strideOf(content) }));
  }
}
