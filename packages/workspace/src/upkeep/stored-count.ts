/*
 * The count of all that a workspace stores is `charged` less `freed`, in its head. Whatever adds to the workspace adds to
 * `charged`, in the same commit. Whatever frees room counts it all again, with no lock held:
 *
 *   the count begins                   charged 900   freed 0
 *   a write adds 50                    charged 950   freed 0
 *   the count ends, having seen 300    charged 950   freed 600    so 350 are stored
 *
 * A count may see that write too, and is then too high until the next. It is never too low, also where two overlap.
 */
import type { AgentDB, Guard, Reader, Table, Transaction } from "@agentfs/db";
import { commitIdempotent, getOne, rangeBytes } from "@agentfs/db/internal";
import { assertRoom, hasRoom, type Quota } from "../commit/quota.js";
import { changeParts, type HeadRow, heads, pins, revisions } from "../rows/tables.js";
import type { Versioned } from "../rows/versioned.js";

/** For what is stored outside any revision. Gives the head as the transaction leaves it. */
export async function charge(tx: Transaction, workspace: number, bytes: number, quota?: Quota, reserve = 0) {
  const { row } = await tx.lock(heads, [workspace], "locks");
  if (!row || row.deleted) return undefined;
  assertRoom(quota, row, bytes, reserve);
  const head: HeadRow = { ...row, charged: (row.charged ?? 0) + bytes };
  await tx.put(heads, [head]);
  return head;
}

/** The same without a transaction: the guard holds, and counts as a lock, only if nobody has locked `known` since. */
export function chargeIf(known: HeadRow, bytes: number, quota: Quota | undefined, reserve: number) {
  if (!hasRoom(quota, known, bytes, reserve)) return undefined;
  const { workspace, token, epoch, locks } = known;
  const set = { charged: (known.charged ?? 0) + bytes, locks: locks + 1 };
  const guard: Guard = { table: heads, key: [workspace], equal: { token, epoch, locks, deleted: 0 }, set };
  return { guard, head: { ...known, ...set } };
}

export async function keepsCount(db: Reader, workspace: number): Promise<boolean> {
  return (await getOne(db, heads, [workspace]))?.charged != null;
}

/** Locks the head only of a workspace that keeps a count, so that the writers of any other are left alone. */
export async function lockIfCounted(tx: Transaction, workspace: number): Promise<HeadRow | undefined> {
  if (!(await keepsCount(tx, workspace))) return undefined;
  return (await tx.lock(heads, [workspace], "locks")).row;
}

/** For a transaction that holds the lock of `head`, and stores `bytes` more or less. Without a count it does nothing. */
export async function adjustCount(tx: Transaction, head: HeadRow, bytes: number, quota?: Quota, reserve = 0) {
  const { charged, freed } = head;
  if (bytes > 0 && charged !== null) {
    assertRoom(quota, head, bytes, reserve);
    await tx.put(heads, [{ ...head, charged: charged + bytes }]);
  }
  if (bytes < 0 && freed !== null) await tx.put(heads, [{ ...head, freed: freed - bytes }]);
}

/** Sets the count to what `count` finds, and keeps one from then on. */
export async function recount(db: AgentDB, workspace: number, count: () => Promise<number>): Promise<void> {
  const start = await commitIdempotent(db, (tx) => charge(tx, workspace, 0));
  if (!start) return;
  const freed = (start.charged as number) - (await count());
  await commitIdempotent(db, async (tx) => {
    const { row } = await tx.lock(heads, [workspace], "locks");
    // A restored backup may have taken `charged` back.
    if (row?.charged != null && row.charged >= (start.charged as number)) await tx.put(heads, [{ ...row, freed }]);
  });
}

/** What a workspace's own rows of a table take. Rows move from the present to the past, so this order misses none. */
export async function versionBytes(db: Reader, workspace: number, table: Versioned) {
  const heavy = table.values.filter((column) => !table.light.includes(column));
  const present = await rangeBytes(db, table.current, { prefix: [workspace] }, heavy);
  return { present, past: await rangeBytes(db, table.history, { prefix: [workspace] }, heavy) };
}

/** With the pins of its snapshots and merges. */
export async function revisionBytes(db: Reader, workspace: number): Promise<number> {
  const of = (table: Table, ...rest: string[]) => rangeBytes(db, table, { prefix: [workspace, ...rest] });
  let bytes = (await of(revisions)) + (await of(changeParts));
  for (const kind of ["snapshot", "merge", "partial"]) bytes += await of(pins, kind);
  return bytes;
}
