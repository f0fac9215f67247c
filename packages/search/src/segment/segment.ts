import { Documents } from "./documents.js";

/** A segment of this size is merged no further, so that making or rewriting one takes bounded memory. */
export const FULL_BYTES = 4 << 20;

export interface SegmentInfo {
  /** The workspace that wrote its files. */
  readonly workspace: number;
  readonly segment: number;
  readonly blocks: number;
  readonly bytes: number;
}

/** The index of some documents. It never changes, and says nothing of where they lie or whether they still do. */
export class Segment {
  readonly info: SegmentInfo;
  readonly documents: Documents;
  /** All its blocks, until it is stored. */
  unsaved: readonly Uint8Array[] | undefined;

  constructor(info: SegmentInfo, firstBlock: Uint8Array, unsaved?: readonly Uint8Array[]) {
    this.info = info;
    this.documents = new Documents(firstBlock);
    this.unsaved = unsaved;
  }
}

/**
 * The segments that are worth making one, if any are. It takes the smallest, for as long as the next is not much larger
 * than all before it, so a document is rewritten only a logarithmic number of times.
 */
export function worthMerging(all: readonly Segment[], atLeast: number): Segment[] {
  const sorted = all.toSorted((a, b) => a.info.bytes - b.info.bytes);
  let [total, count] = [0, 0];
  for (const [i, { info }] of sorted.entries()) {
    if (total + info.bytes > FULL_BYTES) break;
    if (i + 1 >= atLeast && info.bytes <= total) count = i + 1;
    total += info.bytes;
  }
  return sorted.slice(0, count);
}
