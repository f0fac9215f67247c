import { column, type Schema } from "@agentfs/db";
import type { FileType } from "@agentfs/tree";
import { defineVersioned, type Stamped } from "@agentfs/workspace/internal";
import { BODY_COLUMNS, type Body, bodyTables, contentTables, upgradeContent } from "./content/tables.js";

const { integer, real, text, name } = column;

export type { Body };

/** The root folder's row is written on its first change, so opening a workspace makes no revision. */
export const ROOT = 1;

export type InodeRow = Body & {
  ino: number;
  /** There are no hard links, so an inode has one place. 0 for the root. */
  parent: number;
  name: string;
  type: FileType;
  /** Permission bits only. */
  mode: number;
  mtime: number;
  ctime: number;
  birthtime: number;
  target: string | null;
};

export type Inode = Stamped<InodeRow>;

export const inodes = defineVersioned<InodeRow>({
  name: "fs_inode",
  columns: {
    ino: integer,
    parent: integer,
    name: name(),
    type: name(16),
    mode: integer,
    ...BODY_COLUMNS,
    mtime: real,
    ctime: real,
    birthtime: real,
    target: text,
  },
  key: ["ino"],
  incidental: ["content"],
  tally: ({ type, size }) => ({ files: type === "directory" ? 0 : 1, bytes: type === "file" ? size : 0 }),
});

/** Holds the type too, so that following a path reads no folder's inode, which changes with each entry. */
export type Dentry = { parent: number; name: string; ino: number; type: FileType };

export const dentries = defineVersioned<Dentry>({
  name: "fs_dentry",
  columns: { parent: integer, name: name(), ino: integer, type: name(16) },
  key: ["parent", "name"],
});

export const fileTables = [inodes, dentries, ...bodyTables] as const;

export const fsSchema: Schema = {
  layer: "fs",
  version: 2,
  tables: [...fileTables.flatMap((table) => [table.current, table.history]), ...contentTables],
  upgrade: upgradeContent,
};
