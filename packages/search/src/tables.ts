// All of these rows are derived from files, and can be deleted at any time. Each lies under the workspace that wrote
// the file, whichever of its forks indexed it.
import { column, defineTable, type Schema } from "@agentfs/db";

const { integer, bytes, name } = column;

export type SegmentRow = {
  family: number;
  workspace: number;
  /** Random, so that it names the same rows for good, even after a backup is restored. */
  segment: number;
  /** The version of the rules by which its text was cut into passages and terms. */
  rules: number;
  /** How many blocks of terms it has. */
  blocks: number;
  bytes: number;
};

export const segments = defineTable<SegmentRow>({
  name: "search_segment",
  columns: { family: integer, workspace: integer, segment: integer, rules: integer, blocks: integer, bytes: integer },
  primaryKey: ["family", "workspace", "segment"],
});

export type BlockRow = { workspace: number; segment: number; block: number; checksum: number; data: Uint8Array };

/** Block 0 lists a segment's documents, and the others hold its terms. */
export const blocks = defineTable<BlockRow>({
  name: "search_block",
  columns: { workspace: integer, segment: integer, block: integer, checksum: integer, data: bytes },
  primaryKey: ["workspace", "segment", "block"],
  bulky: true,
});

export type VectorRow = {
  workspace: number;
  model: string;
  /** Of the passage's text. */
  hash: number;
  /** A version of a file that holds the passage. */
  ino: number;
  edition: number;
  data: Uint8Array;
};

export const vectors = defineTable<VectorRow>({
  name: "search_vector",
  columns: { workspace: integer, model: name(), hash: integer, ino: integer, edition: integer, data: bytes },
  primaryKey: ["workspace", "model", "hash"],
  bulky: true,
});

export type OwnerRow = { family: number; workspace: number; swept_epoch: number };

/** The workspaces that have rows in the other tables. One whose epoch has moved on may hold what a purge erased. */
export const owners = defineTable<OwnerRow>({
  name: "search_owner",
  columns: { family: integer, workspace: integer, swept_epoch: integer },
  primaryKey: ["family", "workspace"],
});

export const searchSchema: Schema = { layer: "search", version: 1, tables: [owners, segments, blocks, vectors] };
