import { childPath } from "@agentfs/tree";
import type { DocumentId } from "./segment/documents.js";
import type { Segment } from "./segment/segment.js";

export interface Folder {
  readonly path: string;
  readonly name: string;
  /** Undefined for the one that is searched. */
  readonly parent: Folder | undefined;
}

export interface File extends DocumentId {
  readonly folder: Folder;
  readonly name: string;
  /** The workspace that wrote it. */
  readonly owner: number;
  /** Where it is indexed, if it is. */
  shard: Shard | undefined;
  document: number;
}

export const pathOf = ({ folder, name }: File) => childPath(folder.path, name);

/** A segment as one corpus sees it: each document is one of its files, or does not count. */
export interface Shard {
  readonly segment: Segment;
  readonly files: (File | undefined)[];
  count: number;
}

/** Finds each file of a corpus in the segments, and keeps the totals that ranking needs, over those files alone. */
export class Placement {
  /** By inode, the files that no segment is known to hold. */
  readonly unplaced = new Map<number, File>();
  /** Files with no word in them count for nothing. */
  readonly totals = { files: 0, passages: 0, length: 0 };
  readonly #shards = new Map<Segment, Shard>();

  /** Those that hold any of the files. */
  get shards(): Shard[] {
    return [...this.#shards.values()].filter(({ count }) => count > 0);
  }

  add(file: File): void {
    this.unplaced.set(file.ino, file);
  }

  remove(file: File): void {
    this.#count(file, -1);
    if (file.shard) file.shard.files[file.document] = undefined;
    file.shard = undefined;
    this.unplaced.delete(file.ino);
  }

  /** Lets go of the segments that are not among these, and places all the files that these hold. */
  use(segments: ReadonlySet<Segment>): void {
    for (const [segment, { files }] of this.#shards) {
      if (segments.has(segment)) continue;
      this.#shards.delete(segment);
      for (const file of files) {
        if (!file) continue;
        this.remove(file);
        this.add(file);
      }
    }
    for (const segment of segments) if (this.unplaced.size > 0) this.placeIn(segment);
  }

  placeIn(segment: Segment): void {
    const { documents } = segment;
    if (this.unplaced.size * 16 < documents.count) {
      for (const file of this.unplaced.values()) this.#place(file, segment, documents.find(file));
      return;
    }
    for (let document = 0; document < documents.count; document++) {
      const { ino, edition } = documents.idOf(document);
      const file = this.unplaced.get(ino);
      if (file?.edition === edition) this.#place(file, segment, document);
    }
  }

  #place(file: File, segment: Segment, document: number | undefined): void {
    if (document === undefined) return;
    const shard = this.#shards.get(segment) ?? { segment, files: new Array(segment.documents.count), count: 0 };
    this.#shards.set(segment, shard);
    shard.files[document] = file;
    file.shard = shard;
    file.document = document;
    this.unplaced.delete(file.ino);
    this.#count(file, 1);
  }

  #count({ shard, document }: File, sign: 1 | -1): void {
    if (!shard) return;
    shard.count += sign;
    const length = shard.segment.documents.documentLength[document] as number;
    if (length === 0) return;
    const [first, end] = shard.segment.documents.passagesOf(document);
    this.totals.files += sign;
    this.totals.passages += sign * (end - first);
    this.totals.length += sign * length;
  }
}
