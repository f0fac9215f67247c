import { type AgentDB, AgentFSError, keyOf, type Reader, type Transaction } from "@agentfs/db";
import { checkName, commitIdempotent, scanAll, scanOne } from "@agentfs/db/internal";
import { newToken } from "../commit/batch.js";
import { tallyOf } from "../commit/stage.js";
import { StoredView } from "../read/stored-view.js";
import type { Lineage } from "../rows/lineage.js";
import { type HeadRow, heads, pins, type WorkspaceRow, workspaces } from "../rows/tables.js";
import type { Tally, Versioned } from "../rows/versioned.js";
import { nextValue } from "./counters.js";

/**
 * Gives the next workspace id. Holding this counter is what keeps names unique.
 * Lock any head first, so that a wait for one busy workspace does not hold up the whole database.
 */
export function lockCatalog(tx: Transaction): Promise<{ value: number; now: number }> {
  return nextValue(tx, "workspaces");
}

export async function findWorkspace(db: Reader, name: string): Promise<WorkspaceRow | undefined> {
  return (await scanOne(db, workspaces, { index: "name", prefix: [checkName(name, "a workspace name")], limit: 1 }))[0];
}

export async function requireWorkspace(db: Reader, name: string): Promise<WorkspaceRow> {
  const row = await findWorkspace(db, name);
  if (!row) throw new AgentFSError("ENOENT", `there is no workspace named ${JSON.stringify(name)}`);
  return row;
}

export function nameTaken(name: string): AgentFSError {
  return new AgentFSError("EEXIST", `a workspace named ${JSON.stringify(name)} already exists`);
}

/** Deleted members too. */
export function familyOf(db: Reader, family: number): Promise<WorkspaceRow[]> {
  return scanAll(db, workspaces, { index: "family", prefix: [family] });
}

export function newHead(workspace: number, revision: number, at: number, { files, bytes }: Tally): HeadRow {
  const rest = { deleted: 0, epoch: 0, purged_below: 0, claimed: null, charged: null, freed: null, locks: 0 };
  return { workspace, revision, at, token: newToken(), files, bytes, floor: revision, ...rest };
}

export function rootRow(id: number, name: string | null, now: number): WorkspaceRow {
  return { id, name, family: id, parent: null, depth: 0, base: "[]", created_at: now };
}

export async function ensureWorkspace(db: AgentDB, name: string): Promise<WorkspaceRow> {
  return (
    (await findWorkspace(db, name)) ??
    commitIdempotent(db, async (tx) => {
      const { value: id, now } = await lockCatalog(tx);
      const raced = await findWorkspace(tx, name);
      if (raced) return raced;
      const row = rootRow(id, name, now);
      await tx.batch([
        { table: workspaces, put: [row] },
        { table: heads, put: [newHead(id, 0, now, { files: 0, bytes: 0 })] },
      ]);
      return row;
    })
  );
}

/** Counts what the head row and each revision keep a running total of. */
export async function countTally(db: Reader, lineage: Lineage, tables: readonly Versioned[]): Promise<Tally> {
  const view = new StoredView(db, lineage);
  const total = { files: 0, bytes: 0 };
  for (const table of tables.filter((each) => each.tally)) {
    for await (const rows of view.scanPages(table, { prefix: [] })) {
      for (const { files, bytes } of rows.map((row) => tallyOf(table, row))) {
        total.files += files;
        total.bytes += bytes;
      }
    }
  }
  return total;
}

/** Takes the name and the snapshots, in a commit that `finish` adds to. The rows go once no relative reads from them. */
export function hideWorkspace(
  db: AgentDB,
  row: WorkspaceRow,
  finish: (tx: Transaction) => Promise<void>,
): Promise<void> {
  return commitIdempotent(db, async (tx) => {
    const { row: head } = await tx.lock(heads, [row.id], "locks");
    await lockCatalog(tx);
    if (!head || head.deleted) return;
    const held = await scanAll(tx, pins, { prefix: [row.id, "snapshot"] });
    await tx.batch([
      { table: workspaces, put: [{ ...row, name: null }] },
      { table: heads, put: [{ ...head, deleted: 1 }] },
      { table: pins, delete: held.map((pin) => keyOf(pins.primaryKey, pin)) },
    ]);
    await finish(tx);
  });
}

export interface WorkspaceInfo {
  readonly name: string;
  /** The workspace it was forked from; null for a root, or when that one has been deleted. */
  readonly parent: string | null;
  /** The revision it was forked at; null for a root. */
  readonly forkedAt: number | null;
  readonly revision: number;
  readonly createdAt: number;
}

export async function listWorkspaces(db: Reader): Promise<WorkspaceInfo[]> {
  const rows = await scanAll(db, workspaces, { index: "name" });
  const names = new Map(rows.map((row) => [row.id, row.name]));
  const found = await db.get(
    heads,
    rows.map((row) => [row.id]),
  );
  return rows.map((row, i) => ({
    name: row.name as string,
    parent: names.get(row.parent ?? 0) ?? null,
    forkedAt: (JSON.parse(row.base) as Partial<Lineage>)[0]?.revision ?? null,
    revision: found[i]?.revision ?? 0,
    createdAt: row.created_at,
  }));
}

/** The latest state of any member of a family. */
export function lineageOf(row: WorkspaceRow, revision: number): Lineage {
  return [{ workspace: row.id, revision }, ...JSON.parse(row.base)];
}
