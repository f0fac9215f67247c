import type { Reader, Table } from "@agentfs/db";
import { getOne, scanOne, scanPages } from "@agentfs/db/internal";
import { findInodes, inodes } from "@agentfs/fs/internal";
import { Pace } from "@agentfs/tree";
import { type HeadRow, heads, lineageOf, StoredView, type Upkeep, workspaces } from "@agentfs/workspace/internal";
import { blocks, type OwnerRow, owners, type SegmentRow, segments, type VectorRow, vectors } from "../tables.js";
import { hashOf, passagesOf } from "../text/passages.js";
import { textsOf } from "../text/read.js";
import { RULES } from "../text/terms.js";
import { loadSegment, SegmentLost } from "./blocks.js";
import { Shelf } from "./shelf.js";
import { standingsOf } from "./standing.js";

/**
 * Takes out of the index all that came from versions of files which no longer exist. It looks at the owners that a
 * purge has changed since their last sweep, at those that are deleted, and at those that `suspects` picks.
 */
export async function sweepIndex(upkeep: Upkeep, all: readonly OwnerRow[], suspects: (workspace: number) => boolean) {
  const { db, family } = upkeep;
  const found = await db.get(
    heads,
    all.map(({ workspace }) => [workspace]),
  );
  for (const [i, owner] of all.entries()) {
    const head = found[i];
    // A deleted workspace's floor passes its last revision once it is erased, or kept only for its forks.
    const isEmptied = !head || (head.floor > head.revision && !(await hasFiles(db, owner.workspace)));
    if (isEmptied) await emptyShelf(upkeep, owner.workspace);
    else if (head.deleted || head.epoch !== owner.swept_epoch || suspects(owner.workspace)) {
      await sweepSegments(new Shelf(db, family, owner.workspace), new Pace());
      await sweepVectors(upkeep, head);
      if (head.epoch === owner.swept_epoch) continue;
      await upkeep.commit((tx) => tx.put(owners, [{ ...owner, swept_epoch: head.epoch }]));
    }
  }
}

async function hasFiles(db: Reader, workspace: number): Promise<boolean> {
  for (const table of [inodes.current, inodes.history] as Table[]) {
    if ((await scanOne(db, table, { prefix: [workspace], limit: 1 }, ["ino"])).length > 0) return true;
  }
  return false;
}

/** For a workspace that is gone, so that nobody can add to it. Its row as an owner goes last, so a crash loses nothing. */
async function emptyShelf(upkeep: Upkeep, workspace: number): Promise<void> {
  await upkeep.sweep(segments, { prefix: [upkeep.family, workspace] });
  for (const table of [blocks, vectors] as Table[]) await upkeep.sweep(table, { prefix: [workspace] });
  await upkeep.delete(owners, [{ family: upkeep.family, workspace }]);
}

/** Rewrites each segment that holds a version which is gone, or mostly past ones. */
export async function sweepSegments(shelf: Shelf, pace: Pace): Promise<void> {
  const swept = new Set<number>();
  // A search may merge a segment away before its turn comes, and then what it was merged into must be looked at.
  for (let isDone = false; !isDone; ) {
    isDone = true;
    for (const row of await shelf.list()) {
      if (swept.has(row.segment)) continue;
      if (await sweepSegment(shelf, row, pace)) swept.add(row.segment);
      else isDone = false;
    }
  }
}

/** Gives false if it was overtaken. */
async function sweepSegment(shelf: Shelf, row: SegmentRow, pace: Pace): Promise<boolean> {
  if (row.rules !== RULES) return shelf.discard(row);
  try {
    const segment = await loadSegment(shelf.db, row);
    const standings = await standingsOf(shelf.db, shelf.workspace, segment.documents.ids());
    const present = standings.filter((standing) => standing === "present").length;
    if (!standings.includes("gone") && 2 * present >= standings.length) return true;
    return present === 0 ? await shelf.discard(row) : (await shelf.combine([segment], [], pace)) !== undefined;
  } catch (error) {
    if (error instanceof SegmentLost) return shelf.discard(row);
    throw error;
  }
}

/** A vector outlives the version that it was made from only if the file still holds its passage. */
async function sweepVectors(upkeep: Upkeep, head: HeadRow): Promise<void> {
  const { db } = upkeep;
  const { workspace } = head;
  const orphans = new Map<number, VectorRow[]>();
  for await (const rows of scanPages(db, vectors, { prefix: [workspace], limit: 1000 }, ["ino", "edition"])) {
    for (const [i, standing] of (await standingsOf(db, workspace, rows)).entries()) {
      const row = rows[i] as VectorRow;
      if (standing === "gone") (orphans.get(row.ino) ?? orphans.set(row.ino, []).get(row.ino))?.push(row);
    }
  }
  const row = orphans.size > 0 && !head.deleted ? await getOne(db, workspaces, [workspace]) : undefined;
  const view = row && new StoredView(db, lineageOf(row, head.revision));
  const nodes = view ? await findInodes(view, [...orphans.keys()]) : [];
  const own = nodes.flatMap((node) => (node && node.rev > (view?.lineage[1]?.revision ?? 0) ? node : []));
  for await (const { node, utf8 } of view ? textsOf(view, own) : []) {
    const held = new Set(Array.from(passagesOf(utf8), ({ start, end }) => hashOf(utf8.toString("utf8", start, end))));
    const ofFile = orphans.get(node.ino) as VectorRow[];
    const keys = ofFile.flatMap(({ model, hash }) => (held.has(hash) ? [[workspace, model, hash]] : []));
    const kept = (await db.get(vectors, keys)).flatMap((each) => (each ? { ...each, edition: node.edition } : []));
    if (kept.length > 0) await upkeep.commit((tx) => tx.put(vectors, kept));
    orphans.set(
      node.ino,
      ofFile.filter(({ hash }) => !held.has(hash)),
    );
  }
  await upkeep.delete(vectors, [...orphans.values()].flat());
}

/** Throws away what lies under a workspace that searches may be adding to. */
export async function clearShelf(upkeep: Upkeep, workspace: number): Promise<void> {
  const shelf = new Shelf(upkeep.db, upkeep.family, workspace);
  for (const row of await shelf.list()) await shelf.discard(row);
  await upkeep.sweep(vectors, { prefix: [workspace] });
}
