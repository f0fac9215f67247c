import { keyOf, type Row } from "@agentfs/db";
import { getOne, scanPages } from "@agentfs/db/internal";
import type { View } from "@agentfs/workspace/internal";
import { findInodes } from "../../nodes.js";
import type { Inode, InodeRow } from "../../tables.js";
import { extentsIn, slicesIn, whole } from "../read.js";
import { assertNotCollected } from "../stored/chunk.js";
import { visitSlices } from "../stored/slices.js";
import { type Extent, extents } from "../tables.js";
import { POINTING_TABLES } from "./pointers.js";

const MAX_REMEMBERED = 200_000;

export interface ContentFault {
  readonly kind: "tree" | "size" | "content";
  readonly message: string;
  readonly node?: Inode;
}

/** Reads every byte of those of `nodes` that are files. */
export async function* faultsOfFiles(view: View, nodes: readonly Inode[]): AsyncGenerator<ContentFault> {
  const files = nodes.filter(({ type }) => type === "file");
  const overlays = await extentsIn(
    view,
    files.map((node) => ({ node, from: 0, to: Number.MAX_SAFE_INTEGER })),
  );
  for (const [i, node] of files.entries()) {
    const fits = (extent: Extent, at: number, all: Extent[]) =>
      (all[at - 1]?.end ?? 0) <= extent.start && extent.start < extent.end && extent.end <= node.size;
    const based = node.content_size <= node.size && (node.content !== null || node.content_size === 0);
    if (!based || !overlays[i]?.every(fits))
      yield { kind: "size", message: "the content does not fit the file's size", node };
  }
  for (const { node, message } of await damagedChunks(view, files, overlays, new Set())) {
    await assertNotCollected(view);
    yield { kind: "content", message, node };
  }
}

/** Finds the rows of a file's bytes that no file owns. */
export async function* strayBodyRows(view: View): AsyncGenerator<ContentFault> {
  for await (const rows of view.scanPages(extents, { prefix: [] })) {
    const nodes = await findInodes(
      view,
      rows.map(({ ino }) => ino),
    );
    for (const [i, { ino }] of rows.entries()) {
      if (!nodes[i]?.patched) yield { kind: "tree", message: `an extent belongs to inode ${ino}, which has none` };
    }
  }
}

/** Reads the content of the workspace's own earlier states, which undo and restore would bring back. */
export async function* faultsOfPast(view: View): AsyncGenerator<ContentFault> {
  const { db, lineage } = view;
  const sound = new Set<number>();
  for (const { history } of POINTING_TABLES) {
    let previous: unknown;
    for await (const rows of scanPages(db, history, { prefix: [lineage[0].workspace] })) {
      const files = rows.flatMap((row) => {
        const isNew = row.content !== null && row.content !== previous;
        previous = row.content;
        return isNew ? asFile(row) : [];
      });
      for (const { node, message } of await damagedChunks(view, files, [], sound)) {
        // A prune deletes the row before its content.
        const still = await getOne(db, history, keyOf(history.primaryKey, node.row));
        if (still?.content != null) yield { kind: "content", message: `in revision ${node.row.rev}, ${message}` };
      }
    }
  }
}

/** A file that is just as much of one content as an inode's or an extent's row needs. */
function asFile(row: Row): InodeRow & { row: Row } {
  const size = row.content_size ?? (row.offset as number) + (row.end as number) - (row.start as number);
  return { row, content: row.content, size, content_size: size } as unknown as InodeRow & { row: Row };
}

/** Versions share most of their chunks, so those that `sound` has are not read again. */
async function damagedChunks<N extends InodeRow>(
  view: View,
  files: readonly N[],
  overlays: readonly Extent[][],
  sound: Set<number>,
) {
  if (sound.size > MAX_REMEMBERED) sound.clear();
  const faults: { node: N; message: string }[] = [];
  const slices = files.flatMap((node, i) => slicesIn(whole(node), overlays[i] ?? [], node));
  await visitSlices(view, slices, {
    wants: (content) => !sound.has(content),
    found: ({ content }) => void sound.add(content),
    failed: async ({ owner: node }, message) => void faults.push({ node, message }),
  });
  return faults;
}
