import { column, defineTable, type Schema } from "@agentfs/db";
import { addedIn } from "@agentfs/db/internal";

const { integer, text, name, nullable } = column;

export type CounterRow = { name: string; value: number };

export const counters = defineTable<CounterRow>({
  name: "ws_counter",
  columns: { name: name(), value: integer },
  primaryKey: ["name"],
});

export type WorkspaceRow = {
  id: number;
  /** Null once deleted. The row stays while a fork or a merge still reads from it. */
  name: string | null;
  /** The id of the workspace that all its relatives were forked from. */
  family: number;
  parent: number | null;
  /** How many forks lie between it and its family's root. */
  depth: number;
  /** JSON: the `Lineage` that it was forked from; empty for a root. */
  base: string;
  created_at: number;
};

export const workspaces = defineTable<WorkspaceRow>({
  name: "ws_workspace",
  columns: {
    id: integer,
    name: nullable(name()),
    family: integer,
    parent: nullable(integer),
    depth: integer,
    base: text,
    created_at: integer,
  },
  primaryKey: ["id"],
  indexes: { name: ["name"], family: ["family", "id"] },
});

export type HeadRow = {
  workspace: number;
  revision: number;
  at: number;
  token: number;
  files: number;
  bytes: number;
  /** Revisions below it are readable only where pinned. */
  floor: number;
  deleted: number;
  /** Counts changes made outside any revision, which no cache survives. */
  epoch: number;
  /** Revisions below it were recorded with totals that a purge has since made wrong. */
  purged_below: number;
  /** JSON: a `Claim`. */
  claimed: string | null;
  /** The bytes that it has stored since a handle with `maxStoredBytes` first opened it. Until then, null. */
  charged: number | null;
  /** By how much `charged` was too high when all was last counted. Null before the first count. */
  freed: number | null;
  locks: number;
};

/** The row whose lock orders all writers of a workspace. */
export const heads = defineTable<HeadRow>({
  name: "ws_head",
  columns: {
    workspace: integer,
    revision: integer,
    at: integer,
    token: integer,
    files: integer,
    bytes: integer,
    floor: integer,
    deleted: integer,
    epoch: integer,
    purged_below: integer,
    claimed: addedIn(2, nullable(text)),
    charged: addedIn(2, nullable(integer)),
    freed: addedIn(2, nullable(integer)),
    locks: integer,
  },
  primaryKey: ["workspace"],
  // Format 1's name for `claimed`. All that a process does to a workspace begins with this row, so the loss stops it.
  retired: ["claim"],
});

export type RevisionRow = {
  workspace: number;
  revision: number;
  at: number;
  agent: string;
  call_id: string | null;
  /** Random, and shared by the revisions of one commit: how an unknown outcome is looked up. */
  token: number;
  files: number;
  bytes: number;
  /** JSON: a `Cause`. */
  cause: string | null;
  /** JSON: every changed path is one of these, or lies under one. */
  paths: string;
  /** JSON: the changed keys by table. Null when they are too many, and lie in `ws_change`. */
  changes: string | null;
};

export const revisions = defineTable<RevisionRow>({
  name: "ws_revision",
  columns: {
    workspace: integer,
    revision: integer,
    at: integer,
    agent: name(),
    call_id: nullable(name()),
    token: integer,
    files: integer,
    bytes: integer,
    cause: nullable(text),
    paths: text,
    changes: nullable(text),
  },
  primaryKey: ["workspace", "revision"],
  indexes: { call: ["call_id", "workspace", "revision"] },
});

export type ChangeRow = { workspace: number; revision: number; part: number; changes: string };

export const changeParts = defineTable<ChangeRow>({
  name: "ws_change",
  columns: { workspace: integer, revision: integer, part: integer, changes: text },
  primaryKey: ["workspace", "revision", "part"],
  bulky: true,
});

export type PinRow = {
  holder: number;
  /** A `partial` pin is that of a merge which took only `inodes`, and so is no base for a later merge as a whole. */
  kind: "snapshot" | "fork" | "merge" | "partial";
  name: string;
  workspace: number;
  revision: number;
  /** The holder's own revision when it took the pin. */
  holder_revision: number;
  /** The time by which the pinned state judges expiry. */
  at: number;
  created_at: number;
  /** JSON: the numbers of the inodes that a partial merge took. */
  inodes: string | null;
  /** The mount point of the handle that took a snapshot. Null in format 1. */
  mount: string | null;
};

/** `holder` needs `revision` of `workspace` to stay readable. A pin is taken under the lock of `workspace`. */
export const pins = defineTable<PinRow>({
  name: "ws_pin",
  columns: {
    holder: integer,
    kind: name(16),
    name: name(),
    workspace: integer,
    revision: integer,
    holder_revision: integer,
    at: integer,
    created_at: integer,
    inodes: addedIn(2, nullable(text)),
    mount: addedIn(2, nullable(text)),
  },
  primaryKey: ["holder", "kind", "name"],
  indexes: { target: ["workspace", "revision", "holder", "kind", "name"] },
});

export type LeaseRow = {
  workspace: number;
  /** An `ids` row records who reserved the block of ids whose number is its `token`. */
  kind: "user" | "upkeep" | "ids";
  name: string;
  /** Grows with each new holder. The row outlives a release so that it never starts again. */
  token: number;
  holder: string | null;
  expires_at: number;
  locks: number;
};

export const leases = defineTable<LeaseRow>({
  name: "ws_lease",
  columns: {
    workspace: integer,
    kind: name(16),
    name: name(),
    token: integer,
    holder: nullable(name(36)),
    expires_at: integer,
    locks: integer,
  },
  primaryKey: ["workspace", "kind", "name"],
});

export const workspaceSchema: Schema = {
  layer: "workspace",
  version: 2,
  tables: [counters, workspaces, heads, revisions, changeParts, pins, leases],
};
