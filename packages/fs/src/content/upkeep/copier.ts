import { randomBytes } from "node:crypto";
import { type AgentDB, AgentFSError, type Row, type Table } from "@agentfs/db";
import { scanOne } from "@agentfs/db/internal";
import type { Engine } from "@agentfs/workspace/internal";
import { type Bucket, bucketOf, inBucket, putObjects } from "../stored/bucket.js";
import { damaged, dataOf, openChunk, type StoredChunk, strideOf, tableOf } from "../stored/chunk.js";
import { type ChunkRow, chunks, hashes, plainChunks } from "../tables.js";
import { hashOf } from "../write/piece.js";
import { contentsOf, POINTING_TABLES } from "./pointers.js";
import { rowsOfContents } from "./rows.js";

const OBJECTS_PER_BATCH = 32;

/** A new family, which nobody else writes to yet. */
export interface CopyTarget {
  readonly db: AgentDB;
  readonly family: number;
  put(table: Table, rows: readonly Row[]): Promise<void>;
  /** Commits all that has been put. */
  flush(): Promise<void>;
}

/** Copies content into a new family, which may be in another database. Each chunk is checked, and copied once. */
export class ContentCopier {
  readonly #source: Pick<Engine, "db" | "family">;
  readonly #target: CopyTarget;
  readonly #bucket: Bucket | undefined;
  readonly #writer = randomBytes(12).toString("hex");
  readonly #copied = new Set<number>();
  readonly #objects: { object: string; data: Uint8Array }[] = [];

  constructor(source: Pick<Engine, "db" | "family">, target: CopyTarget) {
    this.#source = source;
    this.#target = target;
    this.#bucket = bucketOf(target.db);
  }

  /** Copies what these rows point to. They may be of any table. */
  async copyFor(table: Table, rows: readonly Readonly<Row>[]): Promise<void> {
    if (!POINTING_TABLES.some(({ current, history }) => table === current || table === history)) return;
    await this.#copy(contentsOf(rows), 0);
    await this.#sendObjects();
  }

  /** `listedIn` is the least size of the content that these are chunks of. */
  async #copy(contents: readonly number[], listedIn: number): Promise<void> {
    const { db, family } = this.#source;
    const fresh = [...new Set(contents)].filter((content) => !this.#copied.has(content));
    for (const content of fresh) this.#copied.add(content);
    const long: number[] = [];
    for await (const { content, offset, row } of rowsOfContents(db, family, fresh)) {
      if (!row) throw new AgentFSError("EPRUNED", "content was pruned during the transfer, or is lost; run check()");
      if (offset === 0 && row.size === strideOf(content)) long.push(content);
      await this.#copyRow(row, Math.max(listedIn, offset + row.size));
    }
    // A prune deletes a content from its first row on.
    for (const content of long) {
      const [still] = await scanOne(db, tableOf(content), { prefix: [family, content, 0], limit: 1 }, ["size"]);
      if (!still) throw new AgentFSError("EPRUNED", "content was pruned during the transfer");
    }
  }

  async #copyRow(row: StoredChunk, contentSize: number): Promise<void> {
    const target = this.#target;
    const { family } = target;
    const opened = openChunk(row, row);
    if (opened.kind === "fault") throw damaged(opened.message);
    if (!("encoding" in row)) return target.put(plainChunks, [{ ...row, family, upload: null }]);
    const copy: ChunkRow = { ...row, family, object: null };
    if (opened.kind === "list") {
      await target.put(chunks, [copy]);
      return this.#copy(
        opened.parts.map(([chunk]) => chunk),
        contentSize,
      );
    }
    const bucket = contentSize >= (this.#bucket?.minBytes ?? Infinity) ? this.#bucket : undefined;
    const stored = bucket ? inBucket(copy, bucket, this.#writer) : copy;
    await target.put(chunks, [stored]);
    await target.put(hashes, [{ family, hash: hashOf(opened.bytes, bucket !== undefined), content: row.content }]);
    if (stored.object !== null) this.#objects.push({ object: stored.object, data: dataOf(row) });
    if (this.#objects.length >= OBJECTS_PER_BATCH) await this.#sendObjects();
  }

  async #sendObjects(): Promise<void> {
    if (this.#objects.length === 0) return;
    await this.#target.flush();
    await putObjects(this.#bucket as Bucket, this.#objects.splice(0));
  }
}
