import { column, defineTable, type Transaction } from "@agentfs/db";
import { addedIn, scanPages } from "@agentfs/db/internal";
import { defineVersioned, type Versioned, workspaces } from "@agentfs/workspace/internal";

const { integer, bytes, nullable } = column;

/** A file's bytes are the start of one content, overlaid with the file's extents. What neither covers reads as zeros. */
export type Body = {
  size: number;
  content: number | null;
  /** How many bytes of `content` count. */
  content_size: number;
  /** 1 if the file may have extents. */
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

export type ChunkRow = {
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

/** Immutable, and shared by a family of forks. */
export const chunks = defineTable<ChunkRow>({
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

export type UploadRow = { family: number; id: number; workspace: number; touched_at: number; locks: number };

/** Keeps chunks that no file points to yet from being collected. The commit that publishes them deletes it. */
export const uploads = defineTable<UploadRow>({
  name: "fs_upload",
  columns: { family: integer, id: integer, workspace: integer, touched_at: integer, locks: integer },
  primaryKey: ["family", "id"],
});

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

export const contentTables = [chunks, uploads, litter];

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
