/*
 * A lease's row outlives its release, so that its token never starts again. A prune drops the free rows of `withLock`,
 * and leaves their highest token under the empty name, which no lock can have. A new row counts on from there.
 */
import type { Reader, Transaction } from "@agentfs/db";
import { getOne, rowBytes, scanPages } from "@agentfs/db/internal";
import { type Quota, reserveOf } from "../commit/quota.js";
import { type LeaseRow, leases } from "../rows/tables.js";
import { adjustCount, lockIfCounted } from "../upkeep/stored-count.js";
import type { Upkeep } from "../upkeep/upkeep.js";

export type LeaseName = Pick<LeaseRow, "workspace" | "kind" | "name">;

const NAMES_PER_COMMIT = 100;

export const keyOfLease = ({ workspace, kind, name }: LeaseName) => [workspace, kind, name];
const freeRow = (name: LeaseName, token = 0): LeaseRow => ({ ...name, token, holder: null, expires_at: 0, locks: 0 });
const markOf = (workspace: number): LeaseName => ({ workspace, kind: "user", name: "" });
const bytesOf = (name: LeaseName) => rowBytes(leases, freeRow(name));

/** A lock may be what it takes to delete, so a name may use the reserve. */
export async function addName(tx: Transaction, name: LeaseName, quota: Quota | undefined): Promise<void> {
  const head = name.kind === "user" ? await lockIfCounted(tx, name.workspace) : undefined;
  if (head && !(await getOne(tx, leases, keyOfLease(name)))) {
    await adjustCount(tx, head, bytesOf(name), quota, reserveOf(quota));
  }
  await tx.batch([{ table: leases, add: [freeRow(name)] }]);
}

/** The token of the last holder, or one above it if a prune has dropped that holder's row. */
export async function lastToken(db: Reader, row: LeaseRow): Promise<number> {
  if (row.token > 0 || row.kind !== "user") return row.token;
  return (await getOne(db, leases, keyOfLease(markOf(row.workspace))))?.token ?? 0;
}

export async function dropFreeNames(upkeep: Upkeep, workspace: number): Promise<void> {
  const range = { prefix: [workspace, "user"], gt: [""], limit: NAMES_PER_COMMIT };
  for await (const names of scanPages(upkeep.db, leases, range, [])) {
    await upkeep.commit(async (tx) => {
      const free: LeaseRow[] = [];
      for (const name of names) {
        const { row, now } = await tx.lock(leases, keyOfLease(name), "locks");
        if (row && (row.holder === null || row.expires_at <= now)) free.push(row);
      }
      const mark = markOf(workspace);
      const token = Math.max(await lastToken(tx, freeRow(mark)), ...free.map((row) => row.token));
      await tx.batch([
        { table: leases, put: [freeRow(mark, token)] },
        { table: leases, delete: free.map(keyOfLease) },
      ]);
    });
  }
}

/** As if none were held, since taking and releasing a lock leave the count alone. */
export async function lockNameBytes(db: Reader, workspace: number): Promise<number> {
  let bytes = 0;
  for await (const rows of scanPages(db, leases, { prefix: [workspace, "user"] }, [])) {
    for (const row of rows) bytes += bytesOf(row);
  }
  return bytes;
}
