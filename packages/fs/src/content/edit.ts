import { fsError } from "@agentfs/tree";
import type { Draft, View } from "@agentfs/workspace/internal";
import { EMPTY } from "../nodes.js";
import type { InodeRow } from "../tables.js";
import { type Content, inlineContent } from "./content.js";
import { extentsIn, readRanges, whole } from "./read.js";
import { MAX_FILE_BYTES } from "./stored/chunk.js";
import { type Body, type Extent, extents, litter } from "./tables.js";
import type { Stored } from "./write/parcel.js";

/** A prime, so that writes which take turns among a few places do not always leave the same ones unfolded. */
const WRITES_PER_FOLD = 61;
const BYTES_PER_FOLD = 256 << 10;
const MIN_EXTENTS_TO_FOLD = 32;

export function bodyOf({ size, content, content_size, patched, edition, appended_to }: Body): Body {
  return { size, content, content_size, patched, edition, appended_to };
}

/** Equal for two files or links only if one got its bytes from the other, by a rename, a copy or a merge. */
export function fingerprint({ type, edition, target }: InodeRow): string {
  return `${type} ${edition} ${target}`;
}

/** Where the bytes that `next` added to `old` begin, if that is all that it did to them. Otherwise 0. */
export function appendedFrom(old: Body, next: Body): number {
  return next.appended_to === old.edition ? old.size : 0;
}

/** Takes a stretch out of a file's extents, keeping the parts of those that reach past it. `known` are those in it. */
export async function cutExtents(
  draft: Draft,
  node: InodeRow & { rev?: number },
  from = 0,
  to = node.size,
  known?: readonly Extent[],
): Promise<void> {
  // Bytes that one revision both writes and replaces are stored, though no state ever points to them.
  if (node.rev === draft.revision && from < to) {
    draft.attach(litter, { family: draft.family, workspace: draft.lineage[0].workspace });
  }
  if (!node.patched) return;
  for (const extent of known ?? (await extentsIn(draft, [{ node, from, to }])).flat()) {
    const { ino, start, end, offset } = extent;
    if (start < from) draft.put(extents, { ...extent, end: from });
    if (end > to) draft.put(extents, { ...extent, start: to, offset: offset + to - start });
    else draft.delete(extents, [ino, end]);
  }
}

export async function newBody(draft: Draft, content: Content): Promise<Body> {
  return content.size === 0 ? EMPTY : wholeBody(await content.store(draft));
}

/** A file that is just one content. */
export function wholeBody({ id, size, pointer }: Stored): Body {
  return size === 0 ? EMPTY : { ...EMPTY, size, content: pointer, content_size: size, edition: id };
}

export async function writtenAt(draft: Draft, node: InodeRow, start: number, content: Content): Promise<Body> {
  if (content.size === 0) return bodyOf(node);
  const end = start + content.size;
  if (end > MAX_FILE_BYTES) throw fsError("EFBIG");
  if (start === 0 && end >= node.size) return cutExtents(draft, node).then(() => newBody(draft, content));
  const { id, pointer } = await content.store(draft);
  const patched = node.patched + 1;
  if (patched % WRITES_PER_FOLD === 0) await fold(draft, node, Math.min(start, node.size - 1));
  await cutExtents(draft, node, start, Math.min(end, node.size));
  draft.put(extents, { ino: node.ino, start, end, content: pointer, offset: 0 });
  const appended_to = start === node.size ? node.edition : null;
  return { ...bodyOf(node), size: Math.max(node.size, end), patched, edition: id, appended_to };
}

/**
 * Makes one extent of the many that lie round `at`, so that a log reads as fast after any number of appends.
 * The stretch always begins at the same place, and so shares all but its last chunks with the fold before.
 */
async function fold(draft: Draft, node: InodeRow, at: number): Promise<void> {
  const from = at - (at % BYTES_PER_FOLD);
  const range = { node, from, to: Math.min(from + BYTES_PER_FOLD, node.size) };
  const found = (await extentsIn(draft, [range])).flat();
  if (found.length < MIN_EXTENTS_TO_FOLD) return;
  const [bytes] = await readRanges(draft, [range], [found]);
  const { pointer } = await inlineContent(bytes as Buffer).store(draft);
  await cutExtents(draft, node, from, range.to, found);
  draft.put(extents, { ino: node.ino, start: from, end: range.to, content: pointer, offset: 0 });
}

export async function truncatedTo(draft: Draft, node: InodeRow, size: number): Promise<Body> {
  if (size > MAX_FILE_BYTES) throw fsError("EFBIG");
  if (size === node.size) return bodyOf(node);
  await cutExtents(draft, node, size);
  if (size === 0) return EMPTY;
  const content_size = Math.min(node.content_size, size);
  return { ...bodyOf(node), size, content_size, edition: draft.newId(), appended_to: null };
}

/** Gives inode `ino`, which has no extents, the bytes of `source` without storing any. */
export async function sharedBody(draft: Draft, ino: number, view: View, source: InodeRow): Promise<Body> {
  for (const extent of (await extentsIn(view, [whole(source)])).flat()) draft.put(extents, { ...extent, ino });
  return bodyOf(source);
}
