/*
 * How rows get into the index without bringing back what a purge or a prune has taken out. Say that a search has read
 * a file, and a purge erases it before the search has stored its words:
 *
 *   search   reads the owner's head ── finds the file's row ── writes, locks the head: it has changed, so rolls back
 *   purge                                  erases the row, and raises the epoch under that lock ── sweeps the index
 *
 * If the search gets the lock first, its rows are committed before the sweep begins, and the sweep removes them. A prune
 * raises the floor under the same lock. The lock is taken last, so writers wait only for the commit.
 */
import type { AgentDB, Transaction, Write } from "@agentfs/db";
import { commitIdempotent, getOne, scanAll, writtenBytes } from "@agentfs/db/internal";
import type { Pace } from "@agentfs/tree";
import type { Quota } from "@agentfs/workspace";
import { adjustCount, heads } from "@agentfs/workspace/internal";
import { SegmentBuilder } from "../segment/builder.js";
import type { DocumentId } from "../segment/documents.js";
import type { Segment, SegmentInfo } from "../segment/segment.js";
import { owners, type SegmentRow, segments } from "../tables.js";
import { allBlocks, writesToDelete, writesToStore } from "./blocks.js";
import { segmentBytes } from "./size.js";
import { standingsOf } from "./standing.js";

/** What was about to be stored was decided on a state that has passed. */
class Overtaken extends Error {}

/** What a search must keep to when it stores. */
export interface Terms {
  /** Is asked under the lock. */
  mayCommit(tx: Transaction): Promise<boolean>;
  readonly quota: Quota | undefined;
}

/** The part of a family's index that lies under one workspace. */
export class Shelf {
  readonly db: AgentDB;
  readonly family: number;
  readonly workspace: number;
  readonly #terms: Terms | undefined;

  constructor(db: AgentDB, family: number, workspace: number, terms?: Terms) {
    this.db = db;
    this.family = family;
    this.workspace = workspace;
    this.#terms = terms;
  }

  list(): Promise<SegmentRow[]> {
    return scanAll(this.db, segments, { prefix: [this.family, this.workspace] });
  }

  /**
   * Commits what `decide` gives, which must first check that its documents' rows exist. It gives false, and changes
   * nothing, if a purge or a prune came between, or one of the segments that it `replaces` is gone.
   */
  async store(decide: () => Promise<Write[]>, replaces: readonly SegmentInfo[] = []): Promise<boolean> {
    const { db, family, workspace } = this;
    const before = await getOne(db, heads, [workspace]);
    if (!before) return false;
    const writes = await decide();
    const work = async (tx: Transaction) => {
      await tx.batch(writes);
      const { row } = await tx.lock(heads, [workspace], "locks");
      if (row?.epoch !== before.epoch || row.floor !== before.floor) throw new Overtaken();
      const keys = replaces.map(({ segment }) => [family, workspace, segment]);
      if (keys.length > 0 && (await tx.get(segments, keys)).includes(undefined)) throw new Overtaken();
      if ((await this.#terms?.mayCommit(tx)) === false) throw new Overtaken();
      const bytes = replaces.reduce((left, info) => left - segmentBytes(info), writtenBytes(writes));
      await adjustCount(tx, row, bytes, this.#terms?.quota);
      await tx.batch([
        { table: owners, add: [{ family, workspace, swept_epoch: row.epoch }] },
        ...replaces.flatMap((info) => writesToDelete(family, info)),
      ]);
    };
    try {
      await commitIdempotent(db, work, { durability: "relaxed" });
      return true;
    } catch (error) {
      if (error instanceof Overtaken) return false;
      throw error;
    }
  }

  /**
   * Stores `parts` as one segment, in place of those of them that are stored. It keeps the documents that are present,
   * unless one of `others` has them. It gives the new segment, or none if nothing was left, or undefined if overtaken.
   */
  async combine(parts: readonly Segment[], others: readonly Segment[], pace: Pace): Promise<Segment[] | undefined> {
    let made: Segment[] = [];
    const decide = async () => {
      const keeps: boolean[][] = [];
      for (const [i, { documents }] of parts.entries()) {
        const ids = documents.ids();
        const before = [...others, ...parts.slice(0, i)];
        const isNew = (id: DocumentId) => before.every((other) => other.documents.find(id) === undefined);
        const standings = await standingsOf(this.db, this.workspace, ids);
        keeps.push(ids.map((id, at) => standings[at] === "present" && isNew(id)));
      }
      const isReady = parts.length === 1 && parts[0]?.unsaved && keeps[0]?.every(Boolean);
      made = isReady ? [...parts] : await merge(this.db, parts, keeps, pace);
      return made.flatMap((segment) => writesToStore(this.family, segment));
    };
    const replaces = parts.flatMap(({ info, unsaved }) => (unsaved ? [] : info));
    if (!(await this.store(decide, replaces))) return undefined;
    for (const segment of made) segment.unsaved = undefined;
    return made;
  }

  /** Says whether the segment was still there. */
  discard(info: SegmentInfo): Promise<boolean> {
    return commitIdempotent(this.db, async (tx) => {
      // A merge that has read the segment must find it gone, or have put its own in place by now.
      const { row: head } = await tx.lock(heads, [this.workspace], "locks");
      const row = await getOne(tx, segments, [this.family, this.workspace, info.segment]);
      await tx.batch(writesToDelete(this.family, info));
      if (head && row) await adjustCount(tx, head, -segmentBytes(row));
      return row !== undefined;
    });
  }
}

/** One unsaved segment with the documents that `keeps` marks in each part, or none. The parts are of one workspace. */
export async function merge(db: AgentDB, parts: readonly Segment[], keeps: readonly boolean[][], pace: Pace) {
  const builder = new SegmentBuilder((parts[0] as Segment).info.workspace, pace);
  for (const [i, part] of parts.entries()) {
    if (keeps[i]?.includes(true)) await builder.addFrom(part, await allBlocks(db, part), keeps[i]);
  }
  return builder.isEmpty ? [] : [await builder.finish()];
}
