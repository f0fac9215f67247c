// Chooses the contents to free: all of a family's, or those of an upload or a purge.
import { randomInt } from "node:crypto";
import type { Reader, Row, Transaction } from "@agentfs/db";
import { getOne, scanAll, scanOne, scanPages } from "@agentfs/db/internal";
import { heads, type Upkeep } from "@agentfs/workspace/internal";
import { chunks, holds, type LitterRow, litter, plainChunks, uploads } from "../tables.js";
import { freeUnused } from "./free.js";
import { contentsOf, heldBy, listedChunks } from "./pointers.js";

/** An upload that has stored nothing for this long belongs to a writer that died. */
const ABANDONED_AFTER_MS = 3_600_000;

/** The note of litter that upkeep makes. No workspace has this id. */
const UPKEEP = 0;

/** Call before deleting rows that may point to content, so that the content is not forgotten if no collection follows. */
export function noteLitter(upkeep: Upkeep): Promise<void> {
  return upkeep.commit((tx) => tx.put(litter, [{ family: upkeep.family, workspace: UPKEEP }]));
}

/** Whether a workspace has stored content that no state of it ever pointed to. */
export async function hasLitter(db: Reader, family: number, workspace: number): Promise<boolean> {
  return (await getOne(db, litter, [family, workspace])) !== undefined;
}

/** Runs a collection, unless it is known that it would find nothing. */
export async function collectLitter(upkeep: Upkeep): Promise<void> {
  await dropAbandoned(upkeep, ABANDONED_AFTER_MS);
  if ((await scanOne(upkeep.db, litter, { prefix: [upkeep.family], limit: 1 })).length > 0)
    await collectContent(upkeep);
}

/** Deletes all the content of the family that nothing uses, and gives the room that it took. */
export async function collectContent(upkeep: Upkeep, abandonedAfterMs = ABANDONED_AFTER_MS): Promise<number> {
  const { db, family } = upkeep;
  await dropAbandoned(upkeep, abandonedAfterMs);
  // Our note stands in for the others until the work is done. Those that writers make from now on stay.
  await noteLitter(upkeep);
  await upkeep.sweep(litter, { prefix: [family] }, [], ({ workspace }) => workspace === UPKEEP);
  await upkeep.awaitWriters();
  for await (const rows of scanPages(db, holds, { prefix: [family] }, [])) {
    const open = await openUploads(upkeep);
    await upkeep.delete(
      holds,
      rows.filter(({ upload }) => !open.has(upload)),
    );
  }
  const freed = await freeUnused(upkeep, await storedContents(upkeep));
  await upkeep.delete(litter, [{ family, workspace: UPKEEP }]);
  return freed;
}

async function openUploads({ db, family }: Upkeep): Promise<Set<number>> {
  return new Set((await scanAll(db, uploads, { prefix: [family] })).map(({ id }) => id));
}

/** All but those of an open upload of format 1, which made no holds. */
async function storedContents(upkeep: Upkeep): Promise<Set<number>> {
  const { db, family } = upkeep;
  const contents = new Set<number>();
  const uploaded = new Map<number, number>();
  for await (const rows of scanPages(db, plainChunks, { prefix: [family], limit: 2000 }, ["upload"])) {
    for (const { content, upload } of rows) {
      contents.add(content);
      if (upload !== null) uploaded.set(content, upload);
    }
  }
  const open = await openUploads(upkeep);
  for (const [content, upload] of uploaded) if (open.has(upload)) contents.delete(content);
  for await (const rows of scanPages(db, chunks, { prefix: [family], limit: 2000 }, [])) {
    for (const { content } of rows) contents.add(content);
  }
  return contents;
}

/** The note of an upload that has been given up, for the case that `freeUpload` does not follow. */
export function litterOfUpload(family: number, upload: number): LitterRow {
  return { family, workspace: -upload };
}

/** Frees what an upload that has been given up held, and nothing else uses. */
export async function freeUpload(upkeep: Upkeep, upload: number): Promise<void> {
  const held = new Set<number>();
  for await (const rows of scanPages(upkeep.db, holds, { prefix: [upkeep.family, upload], limit: 32 })) {
    for (const content of rows.flatMap(heldBy)) held.add(content);
    await upkeep.delete(holds, rows);
  }
  await freeUnused(upkeep, held);
  await upkeep.delete(litter, [litterOfUpload(upkeep.family, upload)]);
}

/** The content of the rows that a purge erases, which is freed without a look at all the rest. */
export class ErasedContent {
  readonly #upkeep: Upkeep;
  /** A note of litter that is this purge's alone, for the case that it is cut short. */
  readonly #note: LitterRow;
  readonly #contents = new Set<number>();

  constructor(upkeep: Upkeep) {
    this.#upkeep = upkeep;
    this.#note = { family: upkeep.family, workspace: -randomInt(1, 2 ** 48) };
  }

  /** In the transaction that erases the rows. They may be of any table. */
  async add(tx: Transaction, rows: readonly Row[]): Promise<void> {
    for (const content of contentsOf(rows)) this.#contents.add(content);
    if (this.#contents.size > 0) await tx.put(litter, [this.#note]);
  }

  /** After that transaction. What another file still uses stays, be it a copy or only alike in part. */
  async free(): Promise<void> {
    const { db, family } = this.#upkeep;
    const candidates = new Set(this.#contents);
    if (candidates.size === 0) return;
    let isExact = true;
    for await (const listed of listedChunks(db, family, (list) => this.#contents.has(list))) {
      for (const content of listed ?? []) candidates.add(content);
      isExact &&= listed !== undefined;
    }
    await freeUnused(this.#upkeep, candidates);
    if (isExact) await this.#upkeep.delete(litter, [this.#note]);
  }
}

/** Ends the uploads of a deleted workspace, so that the next collection frees what they stored. */
export async function dropUploads(upkeep: Upkeep, workspace: number): Promise<void> {
  await upkeep.sweep(uploads, { prefix: [upkeep.family], where: [["workspace", "=", workspace]] });
}

async function dropAbandoned(upkeep: Upkeep, afterMs: number): Promise<void> {
  const { db, family } = upkeep;
  const cutoff = (await db.now()) - afterMs;
  const stalled = await scanAll(db, uploads, { prefix: [family], where: [["touched_at", "<=", cutoff]] });
  if (stalled.length > 0) await noteLitter(upkeep);
  for (const { id, workspace } of stalled) {
    await upkeep.commit(async (tx) => {
      // Publishing holds the first lock, and storing more holds the second.
      await tx.lock(heads, [workspace], "locks");
      const { row } = await tx.lock(uploads, [family, id], "locks");
      if (row && row.touched_at <= cutoff) await tx.delete(uploads, [[family, id]]);
    });
  }
}
