import type { Page, View } from "@agentfs/workspace/internal";
import type { InodeRow } from "../tables.js";
import { assertNotCollected, damaged, openChunk, tableOf } from "./stored/chunk.js";
import { type Slice, slicesOf, visitSlices } from "./stored/slices.js";
import { type Extent, extents } from "./tables.js";
import { MAX_UNCUT_BYTES } from "./write/cut.js";

export interface ByteRange {
  readonly node: InodeRow;
  readonly from: number;
  /** At most the file's size. */
  readonly to: number;
}

const EXTENTS_PER_READ = 128;

/** The extents that overlap each range. */
export async function extentsIn(view: View, ranges: readonly ByteRange[]): Promise<Extent[][]> {
  const found = ranges.map((): Extent[] => []);
  let open = ranges.flatMap(({ node, from, to }, i) =>
    node.patched && from < to ? { i, to, prefix: [node.ino], gt: [from] as Page["next"] } : [],
  );
  while (open.length > 0) {
    const pages = await view.scan(
      extents,
      open.map(({ prefix, gt }) => ({ prefix, gt, limit: EXTENTS_PER_READ })),
    );
    open = open.flatMap((range, at) => {
      const { rows, next } = pages[at] as Page<Extent>;
      const inside = rows.filter(({ start }) => start < range.to);
      found[range.i]?.push(...inside);
      return next && inside.length === rows.length ? { ...range, gt: next } : [];
    });
  }
  return found;
}

/** Each is placed from the start of the range. Holes have none. */
export function slicesIn<Owner>(
  { node, from, to }: ByteRange,
  overlay: readonly Extent[],
  owner: Owner,
): Slice<Owner>[] {
  const slices: Slice<Owner>[][] = [];
  const add = (content: number | null, start: number, end: number, shift: number) => {
    if (content !== null) slices.push(slicesOf(content, start + shift, end + shift, owner, start - from));
  };
  let at = from;
  for (const { start, end, content, offset } of overlay) {
    add(node.content, at, Math.min(start, node.content_size), 0);
    at = Math.min(end, to);
    add(content, Math.max(start, from), at, offset - start);
  }
  add(node.content, at, Math.min(to, node.content_size), 0);
  return slices.flat();
}

interface Result {
  readonly range: ByteRange;
  buffer?: Buffer;
}

function bufferOf(result: Result): Buffer {
  const { node, from, to } = result.range;
  result.buffer ??= node.content_size >= to ? Buffer.allocUnsafeSlow(to - from) : Buffer.alloc(to - from);
  return result.buffer;
}

/** Reads from many files with few statements. `known` is what `extentsIn` gives for them. */
export async function readRanges(view: View, ranges: readonly ByteRange[], known?: Extent[][]): Promise<Buffer[]> {
  const overlays = known ?? (ranges.some(({ node }) => node.patched) ? await extentsIn(view, ranges) : []);
  const results = ranges.map((range): Result => ({ range }));
  const slices = results.flatMap((result, i) => slicesIn(result.range, overlays[i] ?? [], result));
  await visitSlices(view, slices, {
    found({ owner, at }, bytes, spare) {
      if (spare?.length === owner.range.to - owner.range.from) owner.buffer = spare;
      else bufferOf(owner).set(bytes, at);
    },
    async failed(_, fault) {
      await assertNotCollected(view);
      throw damaged(fault);
    },
  });
  return results.map(bufferOf);
}

export function whole(node: InodeRow): ByteRange {
  return { node, from: 0, to: node.size };
}

export async function readRange(view: View, range: ByteRange): Promise<Buffer> {
  const { node, from, to } = range;
  const { content } = node;
  // Most files are one chunk, and need no plan.
  if (
    !node.patched &&
    content !== null &&
    from < to &&
    to <= node.content_size &&
    node.content_size <= MAX_UNCUT_BYTES
  ) {
    const [row] = await view.attached(tableOf(content), [[view.family, content, 0]], true);
    const opened = openChunk(row, { content, offset: 0 });
    if (opened.kind === "bytes" && to <= opened.bytes.length) return Buffer.from(opened.bytes.subarray(from, to));
  }
  return (await readRanges(view, [range]))[0] as Buffer;
}

const FIRST_WINDOW_BYTES = 1 << 20;
const MAX_WINDOW_BYTES = 4 << 20;

/** A reader may want only the start. But a chunk at the edge of two windows is fetched for both, so they grow. */
export async function* streamRange(view: View, { node, from, to }: ByteRange): AsyncGenerator<Buffer> {
  for (let at = from, size = FIRST_WINDOW_BYTES; at < to; size = Math.min(2 * size, MAX_WINDOW_BYTES)) {
    const end = Math.min(to, at + size);
    yield await readRange(view, { node, from: at, to: end });
    at = end;
  }
}

/** Compares a file of one view with a file of another, reading them only if it must. */
export async function sameBytes(a: View, x: InodeRow, b: View, y: InodeRow): Promise<boolean> {
  if (x.size !== y.size || x.edition === y.edition) return x.size === y.size;
  const other = streamRange(b, whole(y));
  for await (const part of streamRange(a, whole(x))) if (!part.equals((await other.next()).value)) return false;
  return true;
}
