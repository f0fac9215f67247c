/*
 * Contents on their way into the database. Each has a fresh id, and so has each of its chunks, but a chunk whose bytes
 * are stored already gives up its id for that one's. Say that chunk -4 holds B:
 *
 *   content 20, of 100 bytes     a plain row 20                                 files point to 20
 *   content 21, which is B       no row                                         files point to -4
 *   content 22, which is A B     chunk -23, and the list -22 of -23 and -4      files point to -22
 */
import { crc32 } from "node:zlib";
import type { Key, Row, Table } from "@agentfs/db";
import type { Draft } from "@agentfs/workspace/internal";
import type { GetRows } from "../stored/chunk.js";
import { BYTES_PER_LIST_ROW, listRow, type Part } from "../stored/list.js";
import { type ChunkRow, chunks, hashes, type PlainRow, plainChunks } from "../tables.js";
import type { Piece } from "./piece.js";

/** Up to this size, sharing and compression would save too little to pay for a row. */
export const MAX_PLAIN_BYTES = 1 << 10;

/** A content that has been given its id. */
export interface Named {
  readonly id: number;
  readonly size: number;
}

/** A content that is part of a commit. Its `id` is its own, but equal contents may have one `pointer`. */
export interface Stored extends Named {
  readonly pointer: number;
}

/** For each chunk that gave up its id, the one that stands for it. */
export type Shared = Map<number, number>;

interface List {
  readonly content: number;
  readonly offset: number;
  readonly parts: Part[];
}

export class Parcel {
  readonly family: number;
  readonly plain: PlainRow[] = [];
  /** By the ids that they would have. */
  readonly pieces = new Map<number, Piece>();
  readonly lists: List[] = [];
  /** The size of the plain rows and the pieces. */
  bytes = 0;
  #lastList?: List;

  constructor(family: number) {
    this.family = family;
  }

  /** The lists whose chunks all went with earlier parcels. No other can be written before its chunks are settled. */
  get settledLists(): List[] {
    return this.lists.filter(({ parts }) => parts.every(([chunk]) => !this.pieces.has(chunk)));
  }

  /** What is left once the pieces, the plain rows and the settled lists are stored. */
  rest(): Parcel {
    const rest = new Parcel(this.family);
    const settled = new Set(this.settledLists);
    rest.lists.push(...this.lists.filter((list) => !settled.has(list)));
    rest.#lastList = this.#lastList;
    return rest;
  }

  /** Takes the pieces of the content `id` in their order. */
  add(id: number, piece: Piece, newId: () => number): void {
    const { bytes, offset } = piece;
    this.bytes += bytes.length;
    if (piece.isWhole && bytes.length <= MAX_PLAIN_BYTES) {
      this.plain.push(plainRow(this.family, id, bytes));
      return;
    }
    const chunk = piece.isWhole ? -id : -newId();
    this.pieces.set(chunk, piece);
    if (piece.isWhole) return;
    if (offset % BYTES_PER_LIST_ROW === 0) this.#lastList = { content: -id, offset, parts: [] };
    const list = this.#lastList as List;
    list.parts.push([chunk, bytes.length]);
    if (piece.isLast || (offset + bytes.length) % BYTES_PER_LIST_ROW === 0) this.lists.push(list);
  }

  /**
   * Makes it part of the draft's commit. `earlier` is what the parcels before it came to share.
   * A trial holds no lock, so a chunk that it shared could be collected under it. Its rows are never stored.
   */
  async attachTo(draft: Draft, earlier?: Shared): Promise<Shared> {
    const attach = (table: Table, rows: readonly Row[]) => {
      for (const row of rows) draft.attach(table, row);
    };
    // Most writes are of one piece, and its commit can do without the round trip for that.
    const get: GetRows = async (table, keys) =>
      keys.length === 1 ? [await draft.presumed(table, keys[0] as Key)] : draft.attached(table, keys);
    const shared: Shared = draft.isTrial ? new Map() : await findShared(get, this.family, this.pieces);
    for (const [content, piece] of this.pieces) {
      if (shared.has(content)) continue;
      draft.attach(chunks, piece.row(this.family, content, !draft.isTrial));
      if (!draft.isTrial) draft.attach(hashes, { family: this.family, hash: piece.hash, content });
    }
    attach(plainChunks, this.plain);
    attach(chunks, listRows(this.family, this.lists, shared, earlier));
    return shared;
  }
}

export function plainRow(family: number, content: number, data: Uint8Array): PlainRow {
  return { family, content, offset: 0, size: data.length, checksum: crc32(data), upload: null, data };
}

/** Finds the pieces that are stored already, or that repeat an earlier one of them. */
export async function findShared(get: GetRows, family: number, pieces: ReadonlyMap<number, Piece>): Promise<Shared> {
  const shared: Shared = new Map();
  if (pieces.size === 0) return shared;
  const distinct = new Set([...pieces.values()].map(({ hash }) => hash));
  const rows = await get(
    hashes,
    [...distinct].map((hash) => [family, hash]),
  );
  const known = new Map(rows.flatMap((row) => (row ? [[row.hash, row.content] as const] : [])));
  for (const [content, { hash }] of pieces) {
    const other = known.get(hash);
    if (other === undefined) known.set(hash, content);
    else shared.set(content, other);
  }
  return shared;
}

export function listRows(family: number, lists: readonly List[], shared: Shared, earlier?: Shared): ChunkRow[] {
  const settled = ([chunk, size]: Part): Part => [shared.get(chunk) ?? earlier?.get(chunk) ?? chunk, size];
  return lists.map(({ content, offset, parts }) => listRow(family, content, offset, parts.map(settled)));
}

/** What a file that has this content points to. */
export function pointerTo({ id, size }: Named, shared: Shared, earlier?: Shared): number {
  return size <= MAX_PLAIN_BYTES ? id : (shared.get(-id) ?? earlier?.get(-id) ?? -id);
}
