// Finding, verifying and unpacking the rows of a content. They never change, and a family of forks shares them.
import { crc32, inflateRawSync } from "node:zlib";
import { AgentFSError, type Key, type Row, type Table } from "@agentfs/db";
import { getOne } from "@agentfs/db/internal";
import { assertReadable, heads, type View } from "@agentfs/workspace/internal";
import { type ChunkRow, chunks, type PlainRow, plainChunks } from "../tables.js";
import { notInReach } from "./bucket.js";
import { BYTES_PER_LIST_ROW, type Part, parseList, sizeOf } from "./list.js";

export const MAX_FILE_BYTES = 2 ** 40;
export const MAX_CHUNK_BYTES = 512 << 10;
/** On SQLite the event loop stands still for each commit. */
export const BYTES_PER_COMMIT = 2 << 20;
const BYTES_PER_PLAIN_ROW = 256 << 10;

export type StoredChunk = PlainRow | ChunkRow;
export type GetRows = <R extends Row>(table: Table<R>, keys: readonly Key[]) => Promise<(R | undefined)[]>;

export interface ChunkRef {
  readonly content: number;
  readonly offset: number;
}

export function tableOf(content: number): Table<StoredChunk> {
  return content > 0 ? plainChunks : chunks;
}

/** Every row of a content but its last stands for this many bytes. */
export function strideOf(content: number): number {
  return content > 0 ? BYTES_PER_PLAIN_ROW : BYTES_PER_LIST_ROW;
}

/** The offsets of the rows that hold a stretch of a content. */
export function rowOffsets(content: number, from: number, to: number): number[] {
  const stride = strideOf(content);
  const offsets: number[] = [];
  for (let offset = from - (from % stride); offset < to; offset += stride) offsets.push(offset);
  return offsets;
}

/** The room that a row's data takes, in the database or in a bucket. */
export function storedSize(row: StoredChunk): number {
  return "stored" in row ? row.stored : row.size;
}

/** One row for each of `refs`. */
export async function getChunks(get: GetRows, family: number, refs: readonly ChunkRef[]) {
  const rows = refs.map((): StoredChunk | undefined => undefined);
  for (const table of [plainChunks, chunks] as Table<StoredChunk>[]) {
    const own = refs.flatMap(({ content, offset }, at) =>
      tableOf(content) === table ? { at, key: [family, content, offset] } : [],
    );
    if (own.length === 0) continue;
    const found = await get(
      table,
      own.map(({ key }) => key),
    );
    for (const [i, { at }] of own.entries()) rows[at] = found[i];
  }
  return rows;
}

export function dataOf(row: StoredChunk): Uint8Array {
  if ("object" in row && row.object !== null && !row.data) throw notInReach(row.object);
  return row.data ?? new Uint8Array();
}

export type Opened =
  /** `spare` is the same bytes, where no row or cache holds them. One reader may take it for its own. */
  | { readonly kind: "bytes"; readonly bytes: Uint8Array; spare?: Buffer }
  | { readonly kind: "list"; readonly parts: readonly Part[] }
  | { readonly kind: "fault"; readonly message: string };

export function openChunk(row: StoredChunk | undefined, ref: ChunkRef): Opened {
  if (!row) return { kind: "fault", message: `content ${ref.content} has no chunk at byte ${ref.offset}` };
  const data = dataOf(row);
  const isIntact = data.length === storedSize(row) && crc32(data) === row.checksum;
  return (isIntact && decode(row, data)) || { kind: "fault", message: failsChecksum(ref) };
}

/** Gives nothing if the row's columns do not fit its data. */
function decode(row: StoredChunk, data: Uint8Array): Opened | undefined {
  const encoding = "encoding" in row ? row.encoding : "plain";
  try {
    if (encoding === "list") {
      const parts = parseList(data);
      return sizeOf(parts) === row.size ? { kind: "list", parts } : undefined;
    }
    const room = { maxOutputLength: MAX_CHUNK_BYTES, chunkSize: Math.min(row.size, MAX_CHUNK_BYTES) + 64 };
    const spare = encoding === "deflate" ? inflateRawSync(data, room) : undefined;
    const bytes = spare ?? data;
    return bytes.length === row.size ? { kind: "bytes", bytes, spare } : undefined;
  } catch {
    return undefined;
  }
}

export function failsChecksum({ content, offset }: ChunkRef): string {
  return `the chunk at byte ${offset} of content ${content} fails its checksum`;
}

export function damaged(fault: string): AgentFSError {
  return new AgentFSError("EIO", `stored content is damaged: ${fault}`);
}

/** Tells content that a prune or a purge took from under a reader from content that was lost. */
export async function assertNotCollected(view: View): Promise<void> {
  const [top] = view.lineage;
  await assertReadable(view.db, top);
  const head = await getOne(view.db, heads, [top.workspace]);
  if (head && head.purged_below > top.revision) throw new AgentFSError("EPRUNED", "the content has been purged");
}
