import { column, defineTable, type Transaction } from "@agentfs/db";
import { addedIn, scanPages } from "@agentfs/db/internal";
import { defineVersioned, type Versioned, workspaces } from "@agentfs/workspace/internal";

const { integer, bytes, name, text, nullable } = column;

export const MAX_OBJECT_BYTES = 512;

/** A file's bytes are the start of one content, overlaid with the file's extents. What neither covers reads as zeros. */
export type Body = {
  size: number;
  content: number | null;
  /** How many bytes of `content` count. */
  content_size: number;
  /** How many ranged writes and appends it has had since it was last written whole. At 0 it has no extents. */
  patched: number;
  /** Equal editions have equal bytes. 0 for an empty file. */
  edition: number;
  /** The edition that this one only added bytes to. */
  appended_to: number | null;
};

/** The columns of an inode that say where its bytes are. */
export const BODY_COLUMNS = {
  size: integer,
  content: integer,
  content_size: integer,
  patched: integer,
  edition: integer,
  appended_to: integer,
};

/** Bytes `start` up to `end` of a file lie in `content` from `offset` on. A file's extents never overlap. */
export type Extent = { ino: number; end: number; start: number; content: number; offset: number };

export const extents = defineVersioned<Extent>({
  name: "fs_extent",
  columns: { ino: integer, end: integer, start: integer, content: integer, offset: integer },
  key: ["ino", "end"],
  incidental: ["content"],
});

export type PlainRow = {
  family: number;
  content: number;
  offset: number;
  size: number;
  /** CRC-32 of `data`. */
  checksum: number;
  /** The upload that stored it ahead of its commit. */
  upload: number | null;
  data: Uint8Array;
};

/** Contents with a positive id, which are kept just as they are: short ones, and all that format 1 stored. */
export const plainChunks = defineTable<PlainRow>({
  name: "fs_data",
  columns: {
    family: integer,
    content: integer,
    offset: integer,
    size: integer,
    checksum: integer,
    upload: nullable(integer),
    data: bytes,
  },
  primaryKey: ["family", "content", "offset"],
  bulky: true,
});

export type ChunkRow = {
  family: number;
  content: number;
  offset: number;
  /** How many bytes of the content it stands for. */
  size: number;
  encoding: "plain" | "deflate" | "list";
  /** The length of `data`. */
  stored: number;
  /** CRC-32 of `data`. */
  checksum: number;
  /** Where `data` lies, if that is in a bucket. */
  object: string | null;
  data: Uint8Array | null;
};

/** Contents with a negative id. Each is one chunk, or a list of contents that are one chunk. */
export const chunks = addedIn(
  2,
  defineTable<ChunkRow>({
    name: "fs_chunk",
    columns: {
      family: integer,
      content: integer,
      offset: integer,
      size: integer,
      encoding: name(8),
      stored: integer,
      checksum: integer,
      object: nullable(name(MAX_OBJECT_BYTES)),
      data: nullable(bytes),
    },
    primaryKey: ["family", "content", "offset"],
    indexes: { encoding: ["family", "encoding", "content", "offset"], object: ["family", "object"] },
    bulky: true,
  }),
);

export type HashRow = { family: number; hash: string; content: number };

/** Leads a writer to a chunk that already has its bytes. No reader needs it, and a chunk without a row is only not shared. */
export const hashes = addedIn(
  2,
  defineTable<HashRow>({
    name: "fs_hash",
    columns: { family: integer, hash: name(40), content: integer },
    primaryKey: ["family", "hash"],
  }),
);

export type UploadRow = { family: number; id: number; workspace: number; touched_at: number; locks: number };

/** Content that no file points to yet. The commit that publishes it deletes this row. */
export const uploads = defineTable<UploadRow>({
  name: "fs_upload",
  columns: { family: integer, id: integer, workspace: integer, touched_at: integer, locks: integer },
  primaryKey: ["family", "id"],
});

export type HoldRow = { family: number; upload: number; part: number; contents: string };

/** Keeps what an upload has stored or means to share from being collected. `contents` is a JSON list of ids. */
export const holds = addedIn(
  2,
  defineTable<HoldRow>({
    name: "fs_hold",
    columns: { family: integer, upload: integer, part: integer, contents: text },
    primaryKey: ["family", "upload", "part"],
    bulky: true,
  }),
);

export type LitterRow = { family: number; workspace: number };

/** Says that a family may hold content that no row points to, which only a full collection finds. */
export const litter = addedIn(
  2,
  defineTable<LitterRow>({
    name: "fs_litter",
    columns: { family: integer, workspace: integer },
    primaryKey: ["family", "workspace"],
  }),
);

/** The tables, keyed first by inode number, whose rows belong to a file's bytes, and change only along with its inode. */
export const bodyTables: readonly Versioned[] = [extents];

export const contentTables = [plainChunks, chunks, hashes, uploads, holds, litter];

/** Format 1 kept no note of litter, so any of its families may hold some. */
export async function upgradeContent(tx: Transaction): Promise<void> {
  for await (const rows of scanPages(tx, workspaces, {}, ["family"])) {
    const roots = rows.filter(({ id, family }) => id === family);
    await tx.put(
      litter,
      roots.map(({ family }) => ({ family, workspace: family })),
    );
  }
}
