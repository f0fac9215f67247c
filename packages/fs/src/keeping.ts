// How the results of the commonest reads are kept until the workspace changes.
import type { DirEntry } from "@agentfs/tree";
import type { Keeping } from "@agentfs/workspace/internal";
import type { Inode } from "./tables.js";

export const KEPT_NODE: Keeping<Inode> = { sizeOf: ({ name }) => 200 + name.length };

export const KEPT_BYTES: Keeping<Buffer> = { sizeOf: ({ length }) => length, copy: (bytes) => Buffer.from(bytes) };

export const KEPT_ENTRIES: Keeping<DirEntry[]> = {
  sizeOf: (entries) => entries.reduce((sum, { name }) => sum + 100 + name.length, 0),
  copy: (entries) => entries.map((entry) => ({ ...entry })),
};
