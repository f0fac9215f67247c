// From stretches of contents to their bytes, through the lists that some contents are.
import type { View } from "@agentfs/workspace/internal";
import {
  type ChunkRef,
  failsChecksum,
  getChunks,
  MAX_CHUNK_BYTES,
  type Opened,
  openChunk,
  rowOffsets,
  strideOf,
} from "./chunk.js";
import type { Part } from "./list.js";

/** Bytes `from` up to `to` of what one row stands for. They belong at `at` of `owner`. */
export interface Slice<Owner> extends ChunkRef {
  readonly from: number;
  readonly to: number;
  readonly owner: Owner;
  readonly at: number;
  /** The size of the row, where a list has told it. */
  readonly size?: number;
}

export interface SliceVisitor<Owner> {
  /** Whether a chunk that a list names is to be fetched. By default all are. */
  wants?(content: number): boolean;
  /** `spare` is the same bytes, and the visitor's to keep. */
  found(slice: Slice<Owner>, bytes: Uint8Array, spare?: Buffer): void;
  failed(slice: Slice<Owner>, fault: string): Promise<void>;
}

const CHUNKS_PER_READ = 512;
const BYTES_PER_READ = 4 << 20;

/** Bytes `from` up to `to` of a content, which belong at `at` of `owner`. */
export function slicesOf<Owner>(content: number, from: number, to: number, owner: Owner, at: number): Slice<Owner>[] {
  return (from < to ? rowOffsets(content, from, to) : []).map((offset) => ({
    content,
    offset,
    from: Math.max(from - offset, 0),
    to: Math.min(to - offset, strideOf(content)),
    owner,
    at: at + Math.max(offset - from, 0),
  }));
}

/** Fetches a few megabytes at a time, and visits in no set order. */
export async function visitSlices<Owner>(view: View, slices: readonly Slice<Owner>[], visitor: SliceVisitor<Owner>) {
  for (const group of inReads(slices)) {
    const open = await openAll(view, group);
    const listed: Slice<Owner>[] = [];
    for (const slice of group) {
      const opened = open(slice);
      if (opened.kind === "fault") await visitor.failed(slice, opened.message);
      else if (opened.kind === "bytes" && opened.bytes.length >= slice.to) {
        const bytes = opened.bytes.subarray(slice.from, slice.to);
        visitor.found(slice, bytes, bytes.length === opened.bytes.length ? opened.spare : undefined);
        opened.spare = undefined;
      } else if (opened.kind === "bytes" || slice.size !== undefined || !addListed(listed, slice, opened.parts)) {
        await visitor.failed(slice, failsChecksum(slice));
      }
    }
    await visitSlices(view, visitor.wants ? listed.filter(({ content }) => visitor.wants?.(content)) : listed, visitor);
  }
}

/** False if the list ends before the slice does. */
function addListed<Owner>(slices: Slice<Owner>[], { from, to, owner, at }: Slice<Owner>, parts: readonly Part[]) {
  let start = 0;
  for (const [content, size] of parts) {
    if (start + size > from) {
      const within = { from: Math.max(from - start, 0), to: Math.min(to - start, size) };
      slices.push({ content, offset: 0, ...within, owner, at: at + Math.max(start - from, 0), size });
    }
    start += size;
    if (start >= to) return true;
  }
  return false;
}

/** A row that several slices name is fetched and unpacked once. */
async function openAll(view: View, refs: readonly ChunkRef[]): Promise<(ref: ChunkRef) => Opened> {
  const idOf = ({ content, offset }: ChunkRef) => (offset === 0 ? content : `${content} ${offset}`);
  const distinct = [...new Map(refs.map((ref) => [idOf(ref), ref])).values()];
  const rows = await getChunks((table, keys) => view.attached(table, keys, true), view.family, distinct);
  const opened = new Map(distinct.map((ref, i) => [idOf(ref), openChunk(rows[i], ref)]));
  return (ref) => opened.get(idOf(ref)) as Opened;
}

function* inReads<Owner>(slices: readonly Slice<Owner>[]): Generator<Slice<Owner>[]> {
  for (let next = 0; next < slices.length; ) {
    const first = next;
    for (let bytes = 0; next < slices.length && next - first < CHUNKS_PER_READ && bytes < BYTES_PER_READ; next++) {
      const { size, to } = slices[next] as Slice<Owner>;
      bytes += size ?? Math.min(to, MAX_CHUNK_BYTES);
    }
    yield slices.slice(first, next);
  }
}
