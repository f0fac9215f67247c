/*
 * A lease's row outlives its release, so that its token never starts again. Where those of `withLock` count against a
 * quota, a prune drops the free ones. It leaves their highest token under the empty name, which no lock can have, and
 * every lock counts on from there.
 */
import type { Reader, Transaction } from "@agentfs/db";
import { getOne, rowBytes, scanOne, scanPages } from "@agentfs/db/internal";
import type { Quota } from "../commit/quota.js";
import { type LeaseRow, leases } from "../rows/tables.js";
import { adjustCount, keepsCount, lockIfCounted } from "../upkeep/stored-count.js";

export type LeaseName = Pick<LeaseRow, "workspace" | "kind" | "name">;

/** What a prune needs of `Upkeep`, which itself stands on leases. */
interface Steps {
  readonly db: Reader;
  commit(work: (tx: Transaction) => Promise<void>): Promise<void>;
}

const NAMES_PER_COMMIT = 100;
/** A lock may be what it takes to delete, so no quota refuses a name while there are fewer. */
const ASSURED_NAMES = 100;

export const keyOfLease = ({ workspace, kind, name }: LeaseName) => [workspace, kind, name];
const freeRow = (name: LeaseName, token = 0): LeaseRow => ({ ...name, token, holder: null, expires_at: 0, locks: 0 });
const markOf = (workspace: number): LeaseName => ({ workspace, kind: "user", name: "" });
const namesIn = (workspace: number) => ({ prefix: [workspace, "user"], gt: [""] });
const bytesOf = (name: LeaseName) => rowBytes(leases, freeRow(name));

export async function addName(tx: Transaction, name: LeaseName, quota: Quota | undefined): Promise<void> {
  const head = name.kind === "user" ? await lockIfCounted(tx, name.workspace) : undefined;
  if (head && !(await getOne(tx, leases, keyOfLease(name)))) {
    const names = await scanOne(tx, leases, { ...namesIn(name.workspace), limit: ASSURED_NAMES }, []);
    await adjustCount(tx, head, bytesOf(name), names.length < ASSURED_NAMES ? undefined : quota);
  }
  await tx.batch([{ table: leases, add: [freeRow(name)] }]);
}

/** No lower than the token of any earlier holder, even one whose row a prune has dropped. */
export async function lastToken(db: Reader, row: LeaseRow): Promise<number> {
  const mark = row.kind === "user" ? await getOne(db, leases, keyOfLease(markOf(row.workspace))) : undefined;
  return Math.max(row.token, mark?.token ?? 0);
}

export async function dropFreeNames(upkeep: Steps, workspace: number): Promise<void> {
  if (!(await keepsCount(upkeep.db, workspace))) return;
  const range = { ...namesIn(workspace), limit: NAMES_PER_COMMIT };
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
