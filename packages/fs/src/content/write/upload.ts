/*
 * Stores contents a few megabytes at a time, where no reader sees them, until one commit publishes them all.
 *
 * It holds no workspace lock but to charge a quota, so a collection could free a chunk between our finding it and our publishing. Each parcel
 * therefore takes these steps, and a collection takes away a chunk's hash before it looks for holds a last time:
 *
 *   1. Look up the hashes.
 *   2. Commit the new chunks, with a hold on them and on those that were found.
 *   3. Look up those hashes again. Where one is still there, the hold came in time. The other pieces start over.
 */
import { randomBytes } from "node:crypto";
import { AgentFSError, type Write } from "@agentfs/db";
import { commitIdempotent, getOne, hasCode } from "@agentfs/db/internal";
import { fsError } from "@agentfs/tree";
import { charge, type Draft, type IdSeries, liveHead, type Session, Upkeep } from "@agentfs/workspace/internal";
import {
  assertObjectsInReach,
  type Bucket,
  bucketOf,
  deleteUnrecorded,
  inBucket,
  putObjects,
} from "../stored/bucket.js";
import { BYTES_PER_COMMIT, type GetRows, MAX_FILE_BYTES } from "../stored/chunk.js";
import { chunks, hashes, holds, litter, plainChunks, type UploadRow, uploads } from "../tables.js";
import { freeUpload, litterOfUpload } from "../upkeep/collect.js";
import { bytesOfWrites } from "../upkeep/own-bytes.js";
import { findShared, listRows, type Named, Parcel, pointerTo, type Shared, type Stored } from "./parcel.js";
import type { Piece } from "./piece.js";
import { type DataSource, piecesOf } from "./source.js";

/** Objects are sent side by side, and do not pass through the database. */
const OBJECT_BYTES_PER_PARCEL = 16 << 20;
const MAX_CONTENTS_PER_PARCEL = 20_000;
/** What a failed upload stored stays charged until it is freed, so under a bound it waits its turn at upkeep. */
const FREE_WITHIN_MS = 30_000;

export type Published = (content: Named) => Stored;

export class Upload {
  readonly #session: Session;
  readonly #bucket: Bucket | undefined;
  readonly #shared: Shared = new Map();
  #parcel: Parcel;
  /** Set once anything may have reached the database. */
  #id?: number;
  /** Where its ids come from. */
  #series?: IdSeries;
  /** Its row as the last commit left it. */
  #stored?: UploadRow;
  #holds = 0;
  /** What its objects' names begin with. */
  #writer?: string;

  /** Takes back what was stored if `work` fails. */
  static async run<T>(session: Session, work: (upload: Upload) => Promise<T>): Promise<T> {
    session.assertWritable();
    const upload = new Upload(session);
    try {
      const result = await work(upload);
      // A transaction that does not commit it would leave it taking up the quota until a prune.
      if (session.isCounted) session.afterTransaction(() => upload.#discardUnpublished().catch(() => {}));
      return result;
    } catch (error) {
      // What cannot be taken back now, a later prune frees.
      if (!hasCode(error, "EUNCERTAIN", "EUNAVAILABLE")) await upload.#discard().catch(() => {});
      throw error;
    }
  }

  private constructor(session: Session) {
    this.#session = session;
    this.#bucket = bucketOf(session.engine.db);
    this.#parcel = new Parcel(session.engine.family);
  }

  /** How many bytes are left for the publishing commit to write. */
  get weight(): number {
    return this.#parcel.bytes;
  }

  /** One at a time. With `owned`, `source` is bytes that nobody will change. */
  async add(source: DataSource, owned = false): Promise<Named> {
    const { engine, settings } = this.#session;
    await (this.#series ? engine.ids.reserve() : engine.ids.reserveChecked());
    this.#series ??= engine.ids.series;
    const content = { id: engine.ids.take(), size: 0 };
    for await (const piece of piecesOf(source, owned, this.#bucket?.minBytes)) {
      content.size += piece.bytes.length;
      if (content.size > MAX_FILE_BYTES) throw fsError("EFBIG");
      if (content.size > (settings.quota?.maxBytes ?? MAX_FILE_BYTES)) {
        throw new AgentFSError("EDQUOT", `the data alone is over the maxBytes of ${settings.quota?.maxBytes}`);
      }
      if (this.#isFull(piece)) await this.#flush();
      this.#parcel.add(content.id, piece, () => engine.ids.take());
      // The publishing commit can store anything but an object.
      if (piece.isObject && piece.isLast) await this.#flush();
    }
    return content;
  }

  #isFull(next: Piece): boolean {
    const { bytes, plain } = this.#parcel;
    const limit = next.isObject && next.offset > 0 ? OBJECT_BYTES_PER_PARCEL : BYTES_PER_COMMIT;
    return bytes >= limit || plain.length >= MAX_CONTENTS_PER_PARCEL;
  }

  /** In the commit that points to the contents. Gives the way to do that. */
  async publish(draft: Draft): Promise<Published> {
    if (this.#series?.isLost) throw wentBack();
    if (this.#id !== undefined) {
      const key = [draft.family, this.#id];
      this.#assertWhole((await draft.attached(uploads, [key]))[0]);
      draft.detach(uploads, key);
      for (let part = 0; part < this.#holds; part++) draft.detach(holds, [...key, part]);
    }
    const shared = await this.#parcel.attachTo(draft, this.#shared);
    return (content) => ({ ...content, pointer: pointerTo(content, shared, this.#shared) });
  }

  async #flush(): Promise<void> {
    const { db, family, ids } = this.#session.engine;
    const { plain, pieces, settledLists } = this.#parcel;
    const get: GetRows = (table, keys) => db.get(table, keys);
    if (!this.#writer && [...pieces.values()].some(({ isObject }) => isObject)) {
      await assertObjectsInReach(db, family);
      this.#writer = randomBytes(12).toString("hex");
    }
    await ids.reserve();
    this.#id ??= ids.take();
    const upload = this.#id;
    let others = [
      { table: plainChunks, put: plain.map((row) => ({ ...row, upload })) },
      { table: chunks, put: listRows(family, settledLists, this.#shared) },
    ];
    let open: ReadonlyMap<number, Piece> = pieces;
    do {
      const shared = await findShared(get, family, open);
      const fresh = new Map([...open].filter(([content]) => !shared.has(content)));
      const held = [...fresh.keys(), ...shared.values(), ...others.flatMap(({ put }) => put.map((row) => row.content))];
      await this.#store(fresh, held, others);
      const found = new Map([...open].filter(([content]) => !fresh.has(shared.get(content) ?? content)));
      const still = await findShared(get, family, found);
      open = new Map([...found].filter(([content]) => still.get(content) !== shared.get(content)));
      for (const [content, other] of shared) if (!open.has(content)) this.#shared.set(content, other);
      others = [];
    } while (open.size > 0);
    this.#parcel = this.#parcel.rest();
  }

  async #store(pieces: ReadonlyMap<number, Piece>, held: readonly number[], others: readonly Write[]): Promise<void> {
    const { db, family } = this.#session.engine;
    const all = [...pieces].map(([content, piece]) => ({ piece, row: piece.row(family, content) }));
    const hashesOf = (some: typeof all) =>
      some.map(({ piece, row }) => ({ family, hash: piece.hash, content: row.content }));
    const [inRows, inObjects] = [all.filter(({ piece }) => !piece.isObject), all.filter(({ piece }) => piece.isObject)];
    const records = inObjects.map(({ row }) => inBucket(row, this.#bucket as Bucket, this.#writer as string));
    const hold = {
      family,
      upload: this.#id as number,
      part: this.#holds,
      contents: JSON.stringify([...new Set(held)]),
    };
    await this.#commit([
      { table: holds, put: [hold] },
      { table: chunks, put: [...inRows.map(({ row }) => row), ...records] },
      { table: hashes, put: hashesOf(inRows) },
      ...others,
    ]);
    this.#holds++;
    if (records.length === 0) return;
    const objects = inObjects.map(({ row }, i) => ({ object: records[i]?.object as string, data: row.data }));
    await putObjects(this.#bucket as Bucket, objects);
    await this.#commit([{ table: hashes, put: hashesOf(inObjects) }]).catch(async (error) => {
      // If a prune has taken their rows before they arrived, nobody else knows of them.
      await deleteUnrecorded(db, family, records).catch(() => {});
      throw error;
    });
  }

  async #commit(writes: readonly Write[]): Promise<void> {
    const { db, family, id: workspace, ids } = this.#session.engine;
    const id = this.#id as number;
    const { isCounted, settings } = this.#session;
    this.#stored = await commitIdempotent(db, async (tx) => {
      if (isCounted) liveHead(await charge(tx, workspace, bytesOfWrites(writes), settings.quota));
      if (!(await ids.isHeld(tx, this.#series as IdSeries))) throw wentBack();
      const { row, now } = await tx.lock(uploads, [family, id], "locks");
      this.#assertWhole(row && { ...row, locks: row.locks - 1 });
      const stored = { family, id, workspace, touched_at: now, locks: row?.locks ?? 0 };
      await tx.batch([{ table: uploads, put: [stored] }, ...writes]);
      return stored;
    });
  }

  /** Each commit counts up the row's `locks`, so a lower count than ours means that chunks have been lost. */
  #assertWhole(row: UploadRow | undefined): void {
    if (!this.#stored) return;
    if (!row) throw abandoned();
    if (row.locks < this.#stored.locks) throw wentBack();
  }

  async #discardUnpublished(): Promise<void> {
    const { db, family } = this.#session.engine;
    if (this.#id !== undefined && (await getOne(db, uploads, [family, this.#id]))) await this.#discard();
  }

  async #discard(): Promise<void> {
    const { db, family, ids } = this.#session.engine;
    const id = this.#id;
    if (id === undefined) return;
    await commitIdempotent(db, async (tx) => {
      // Ids that the database has forgotten may be another writer's by now.
      if (!(await ids.isHeld(tx, this.#series as IdSeries))) throw wentBack();
      await tx.batch([
        { table: uploads, delete: [[family, id]] },
        { table: litter, put: [litterOfUpload(family, id)] },
      ]);
    });
    // Another writer may have come to share its chunks, so only upkeep can tell which of them to free.
    const { isCounted, engine } = this.#session;
    await Upkeep.run(db, family, [], (upkeep) => freeUpload(upkeep, id), { timeoutMs: isCounted ? FREE_WITHIN_MS : 0 });
    if (isCounted && this.#stored) await engine.recount?.();
  }
}

function abandoned(): AgentFSError {
  return new AgentFSError(
    "ETIMEDOUT",
    "the upload is gone: it stood still for so long that a prune took it for abandoned, or a backup was restored",
  );
}

function wentBack(): AgentFSError {
  return new AgentFSError("ECONFLICT", "the database went back in time during the upload; write the data again");
}
