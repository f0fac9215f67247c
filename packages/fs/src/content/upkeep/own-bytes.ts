// The content that counts as one workspace's: all that its own rows and uploads use, and no ancestor's rows do.
// It reads only that much of the family, so a tenant's count does not grow with the number of tenants.
import type { Filter, Reader, Row, Table, Write } from "@agentfs/db";
import { rowBytes, scanAll, scanPages, writtenBytes } from "@agentfs/db/internal";
import { type Draft, lineageOf, type WorkspaceRow } from "@agentfs/workspace/internal";
import { type StoredChunk, storedSize } from "../stored/chunk.js";
import { type ChunkRow, chunks, hashes, holds, plainChunks, uploads } from "../tables.js";
import { hashOf } from "../write/piece.js";
import { CONTENTS_PER_READ, chunksOf, contentsOf, heldBy, POINTING_TABLES, rangesOf } from "./pointers.js";

const PARTS = ["current", "history"] as const;

/** With its data, wherever that lies, and whether or not it was read. */
function chunkBytes(table: Table, row: Readonly<Row>): number {
  return rowBytes(table, { ...row, data: null }) + storedSize(row as StoredChunk);
}

/** What an upload's commit adds. Its holds go again. */
export function bytesOfWrites(writes: readonly Write[]): number {
  const counted = writes.filter(({ table }) => table !== holds);
  return writtenBytes(counted, (table, row) => (table === hashes ? rowBytes(table, row) : chunkBytes(table, row)));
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
    for (const part of present.size + past.size > 0 ? PARTS : []) {
      drop(await usedContents(db, family, ancestor.workspace, part), present, past);
    }
  }
  return { present: await bytesOf(db, family, present), past: await bytesOf(db, family, past) };
}

/** What the draft's rows point to, and neither its workspace nor an ancestor used before. */
export async function adoptedContentBytes(draft: Draft): Promise<number> {
  const { db, family, lineage } = draft;
  const adopted = new Set<number>();
  for await (const [name, keys] of draft.pendingKeys(POINTING_TABLES)) {
    const table = POINTING_TABLES.find((each) => each.name === name);
    for (let at = 0; table && at < keys.length; at += CONTENTS_PER_READ) {
      const some = keys.slice(at, at + CONTENTS_PER_READ);
      const [before, after] = [await draft.base.getMany(table, some), await draft.getMany(table, some)];
      const changed = after.flatMap((row, i) => (row && row.content !== before[i]?.content ? row : []));
      for (const content of contentsOf(changed)) adopted.add(content);
    }
  }
  // A text that it has merged is a new list, of chunks that either side may have stored.
  for (const { table, row } of draft.overlay.attachments.values()) {
    if (table === chunks && row?.encoding === "list") addParts(row as ChunkRow, adopted);
  }
  await addListed(db, family, adopted);
  for (const [depth, { workspace, revision }] of lineage.entries()) {
    // A large draft has put some of its rows into the database already.
    const where: Filter[] = depth === 0 ? [["rev", "<=", revision]] : [];
    for (const part of PARTS) {
      if (adopted.size === 0) return 0;
      for (const content of await usedContents(db, family, workspace, part, where)) adopted.delete(content);
    }
  }
  return bytesOf(db, family, adopted);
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
async function usedContents(
  db: Reader,
  family: number,
  workspace: number,
  part: (typeof PARTS)[number],
  where?: Filter[],
) {
  const used = new Set<number>();
  const range = { prefix: [workspace], where, limit: 2000 };
  for (const table of POINTING_TABLES) {
    for await (const rows of scanPages(db, table[part] as Table, range, ["content"])) {
      for (const content of contentsOf(rows)) used.add(content);
    }
  }
  await addListed(db, family, used);
  return used;
}

async function addListed(db: Reader, family: number, used: Set<number>): Promise<void> {
  const mayBeLists = [...used].filter((content) => content < 0);
  for (const ranges of rangesOf(mayBeLists, [family, "list"], "encoding")) {
    for (const list of (await db.scan(chunks, ranges)).flat()) addParts(list, used);
  }
}

function addParts(list: ChunkRow, used: Set<number>): void {
  for (const content of chunksOf(list) ?? []) used.add(content);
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
