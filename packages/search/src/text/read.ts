import { isUtf8 } from "node:buffer";
import { type InodeRow, readRanges, whole } from "@agentfs/fs/internal";
import { FileDecoder, isText, MAX_TEXT_BYTES, markOf, NotTextError, TEXT_SAMPLE_BYTES } from "@agentfs/tree";
import type { View } from "@agentfs/workspace/internal";

export interface FileText {
  readonly node: InodeRow;
  /** Empty for a file that is binary or too large. */
  readonly utf8: Buffer;
  /** `utf8` is the file's own bytes, so a passage can be read alone. */
  readonly isVerbatim: boolean;
}

const BYTES_PER_READ = 1 << 20;
const NOTHING = Buffer.alloc(0);

/** The text of each file, in order, read a few at a time. */
export async function* textsOf(view: View, nodes: readonly InodeRow[]): AsyncGenerator<FileText> {
  for (let next = 0; next < nodes.length; ) {
    const batch: InodeRow[] = [];
    for (let bytes = 0; next < nodes.length && bytes < BYTES_PER_READ; next++) {
      const node = nodes[next] as InodeRow;
      batch.push(node);
      bytes += node.size;
    }
    const ranges = [];
    for (const node of batch) ranges.push((await mayBeText(view, node)) ? whole(node) : { node, from: 0, to: 0 });
    for (const [i, bytes] of (await readRanges(view, ranges)).entries()) {
      const utf8 = await toUtf8(bytes);
      yield { node: batch[i] as InodeRow, utf8, isVerbatim: utf8.equals(bytes) };
    }
  }
}

/** Spares reading all of a large file that is binary. */
async function mayBeText(view: View, node: InodeRow): Promise<boolean> {
  if (node.size > MAX_TEXT_BYTES) return false;
  if (node.size < BYTES_PER_READ) return true;
  return isText((await readRanges(view, [{ node, from: 0, to: TEXT_SAMPLE_BYTES }]))[0] as Buffer);
}

/** Reads a file as `grep` does, so that the two count lines alike. */
async function toUtf8(bytes: Buffer): Promise<Buffer> {
  if (isUtf8(bytes) && !bytes.includes(0) && !bytes.includes("\r") && !markOf(bytes)) return bytes;
  const parts: Buffer[] = [];
  try {
    for await (const part of new FileDecoder({ lenient: true }).utf8Lines([bytes])) parts.push(part);
  } catch (error) {
    if (error instanceof NotTextError) return NOTHING;
    throw error;
  }
  return Buffer.concat(parts);
}
