import type { AgentDB, Reader, Transaction } from "@agentfs/db";
import { commitIdempotent, getOne, rangeBytes, rowBytes, scanOne, scanPages } from "@agentfs/db/internal";
import { batchesOf } from "@agentfs/history/internal";
import { hashOf, leafOf, ORIGIN, summaryOf } from "./hash.js";
import {
  type BlockRow,
  blocks,
  type ChainRow,
  chains,
  type Entry,
  type EntryRow,
  entries,
  type Salts,
} from "./tables.js";

/** An export lists every leaf of each block that it touches, so blocks are kept small. */
export const BLOCK_ENTRIES = 500;
export const BLOCKS_PER_READ = 100;
const RANGES_PER_READ = 100;

export type NewEntry = Omit<Entry, "seq"> & Salts;

/** Names a record in the chain. */
export interface Subject {
  readonly subject: string;
  readonly revision: number;
}

/** An entry that stands for no record. */
export function noteEntry(kind: Entry["kind"], note: object): NewEntry {
  const nothing = { subject: null, runs: null, claimed_at: null, digest: null, detail_digest: null };
  return { ...nothing, kind, revision: 0, note: JSON.stringify(note), salt: null, detail_salt: null };
}

export function keptKind({ kind, salt }: Pick<EntryRow, "kind" | "salt">): string | null {
  return salt !== null && ["call", "run", "outcome"].includes(kind) ? kind : null;
}

export async function lastBlock(db: Reader, workspace: number): Promise<BlockRow | undefined> {
  return (await scanOne(db, blocks, { prefix: [workspace], reverse: true, limit: 1 }))[0];
}

/** `after` is the size of the block before. One more than a block can hold is asked for, so that too many show. */
export function entriesIn(db: Reader, { workspace, size }: BlockRow, after: number): Promise<EntryRow[]> {
  return scanOne(db, entries, { prefix: [workspace], gt: [after], lte: [size], limit: BLOCK_ENTRIES + 1 });
}

/** The `seal` entry that ends a block, if one does. */
export async function sealEnding(db: Reader, block: BlockRow | undefined): Promise<EntryRow | undefined> {
  const entry = block && (await getOne(db, entries, [block.workspace, block.size]));
  return entry?.kind === "seal" ? entry : undefined;
}

/** For each record its own entries, oldest first, and the revision at which its subject next changed. */
export async function entriesOf(db: Reader, workspace: number, subjects: readonly Subject[]) {
  const found: { own: EntryRow[]; nextRevision: number | undefined }[] = [];
  for (const some of batchesOf(subjects, RANGES_PER_READ)) {
    const ranges = some.map(({ subject, revision }) => ({
      index: "by_subject",
      prefix: [workspace, subject],
      gte: [revision],
      limit: 2,
    }));
    for (const [i, first] of (await db.scan(entries, ranges)).entries()) {
      const { revision } = some[i] as Subject;
      const rows = [...first];
      // A version has several entries only where a purge has put one row in place of another.
      if (first[1]?.revision === revision) {
        const rest = { ...ranges[i], gte: undefined, gt: [revision, first[1].seq] };
        for await (const page of scanPages(db, entries, rest)) {
          rows.push(...page);
          if (page.at(-1)?.revision !== revision) break;
        }
      }
      const own = rows.filter((row) => row.revision === revision);
      found.push({ own, nextRevision: rows[own.length]?.revision });
    }
  }
  return found;
}

/** Holds a workspace's chain until the transaction ends. */
export async function lockChain(tx: Transaction, workspace: number): Promise<{ row: ChainRow; now: number }> {
  const { row, now } = await tx.lock(chains, [workspace], "locks");
  if (row) return { row, now };
  await tx.batch([{ table: chains, add: [{ workspace, in_use: 0, locks: 0 }] }]);
  return lockChain(tx, workspace);
}

/** Where the next block goes. The chain must be locked. */
export interface ChainEnd {
  readonly workspace: number;
  readonly last: BlockRow | undefined;
  readonly now: number;
}

/** Adds one block, or as many as the entries need, and gives the last and their size. `sealedTo` is a revision that they complete. */
export async function append(tx: Transaction, end: ChainEnd, added: readonly NewEntry[], sealedTo = 0) {
  const { workspace } = end;
  const batches = added.length > 0 ? [...batchesOf(added, BLOCK_ENTRIES)] : [[]];
  let { last } = end;
  let bytes = 0;
  for (const batch of batches) {
    const before = last ?? { number: 0, at: 0, revision: 0, size: 0, hash: ORIGIN };
    const rows = batch.map((entry, i) => ({ ...entry, workspace, seq: before.size + i + 1, kept: keptKind(entry) }));
    const block = {
      number: before.number + 1,
      at: Math.max(before.at, end.now),
      revision: Math.max(before.revision, batch === batches.at(-1) ? sealedTo : 0),
      size: before.size + rows.length,
      ...summaryOf(rows.map(leafOf)),
    };
    last = { ...block, workspace, hash: hashOf(before.hash, block) };
    await tx.batch([
      { table: entries, put: rows },
      { table: blocks, put: [last] },
    ]);
    bytes += rows.reduce((sum, row) => sum + rowBytes(entries, row), rowBytes(blocks, last));
  }
  return { last: last as BlockRow, bytes };
}

/** As `quota.maxStoredBytes` counts it. */
export async function chainBytes(db: Reader, workspace: number): Promise<number> {
  const range = { prefix: [workspace] };
  return (await rangeBytes(db, entries, range)) + (await rangeBytes(db, blocks, range));
}

/** Deletes the chain of a deleted workspace. Its own row goes last, so that what is cut short can be found and finished. */
export async function dropChain(db: AgentDB, workspace: number): Promise<void> {
  const range = { prefix: [workspace] };
  // A seal that is under way sees the deletion once it has had to wait for this.
  await commitIdempotent(db, (tx) => tx.lock(chains, [workspace], "locks"));
  for await (const rows of scanPages(db, entries, range, [])) {
    await commitIdempotent(db, (tx) =>
      tx.delete(
        entries,
        rows.map(({ seq }) => [workspace, seq]),
      ),
    );
  }
  for await (const rows of scanPages(db, blocks, range, [])) {
    await commitIdempotent(db, (tx) =>
      tx.delete(
        blocks,
        rows.map(({ number }) => [workspace, number]),
      ),
    );
  }
  await commitIdempotent(db, (tx) => tx.delete(chains, [[workspace]]));
}

/** Those of the workspaces that have a row for a chain. */
export async function withChains(db: Reader, workspaces: readonly number[]): Promise<number[]> {
  const rows = await db.get(
    chains,
    workspaces.map((id) => [id]),
  );
  return rows.flatMap((row) => row?.workspace ?? []);
}
