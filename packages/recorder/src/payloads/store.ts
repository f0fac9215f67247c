/*
 * A piece stays for exactly as long as a record uses it. A writer puts its pieces without looking, in the commit that
 * stores its record and their uses. Whoever drops a use puts the piece too, which holds its row, and only then looks for
 * other uses. So where a call reuses a piece just as its last use goes:
 *
 *   the writer puts first     the remover waits, then finds the new use, and keeps the piece
 *   the remover puts first    the writer waits, the piece is deleted, and the writer's put stores it again
 *
 * Two removers are ordered in the same way, so the second finds no use, and no piece is left behind.
 */
import { randomInt } from "node:crypto";
import type { AgentDB, Reader, Row, Table, Transaction, Write } from "@agentfs/db";
import { commitIdempotent, scanPages } from "@agentfs/db/internal";
import { firstIdAt } from "../id.js";
import { toolRuns } from "../run-tables.js";
import { toolCalls } from "../table.js";
import type { Packed, Pieces } from "./cell.js";
import type { Owner } from "./read.js";
import { type PieceRow, pieces, type UseRow, uses } from "./tables.js";

/** More than the three largest payloads of a record have. */
const MAX_USES = 2000;
const PIECES_PER_STEP = 200;

const newStamp = () => randomInt(2 ** 23);

/** What goes in the commit of these records, which are all of one workspace. Pieces go in order, against deadlocks. */
export function writesOfPieces(records: Iterable<readonly [Owner, Pieces]>): Write[] {
  const rows = new Map<string, PieceRow>();
  const add: UseRow[] = [];
  for (const [{ id, workspace }, own] of records) {
    for (const [hash, data] of own) {
      rows.set(hash, { workspace, hash, size: data.length, stamp: newStamp(), data });
      add.push({ workspace, id, hash });
    }
  }
  if (add.length === 0) return [];
  return [
    { table: pieces, put: [...rows.keys()].sort().map((hash) => rows.get(hash) as PieceRow) },
    { table: uses, add },
  ];
}

/** Adds records, with their pieces. */
export function writesOfNew<R extends Row & Owner>(table: Table<R>, records: readonly Packed<R>[]): Write[] {
  const add = records.map(({ cells }) => cells);
  return [{ table, add }, ...writesOfPieces(records.map(({ cells, pieces }) => [cells, pieces]))];
}

async function usesOf(db: Reader, workspace: string, ids: readonly string[]): Promise<UseRow[]> {
  const ranges = ids.map((id) => ({ prefix: [workspace, id], limit: MAX_USES }));
  return (await db.scan(uses, ranges)).flat();
}

/** The pieces of these uses, a few at a time. */
async function* piecesOf(db: Reader, workspace: string, used: readonly UseRow[]): AsyncGenerator<PieceRow[]> {
  for (const hashes = [...new Set(used.map(({ hash }) => hash))].sort(); hashes.length > 0; ) {
    const keys = hashes.splice(0, PIECES_PER_STEP).map((hash) => [workspace, hash]);
    yield (await db.get(pieces, keys)).flatMap((row) => (row ? { ...row, stamp: newStamp() } : []));
  }
}

/** Call once the records are blanked or deleted, in the same transaction. */
export async function releasePieces(tx: Transaction, workspace: string, ids: readonly string[]): Promise<void> {
  const used = await usesOf(tx, workspace, ids);
  if (used.length === 0) return;
  await tx.delete(
    uses,
    used.map(({ id, hash }) => [workspace, id, hash]),
  );
  for await (const rows of piecesOf(tx, workspace, used)) {
    await tx.put(pieces, rows);
    const ranges = rows.map(({ hash }) => ({ index: "by_hash", prefix: [workspace, hash], limit: 1 }));
    const others = await tx.scan(uses, ranges);
    await tx.delete(
      pieces,
      rows.flatMap(({ hash }, i) => (others[i]?.length ? [] : [[workspace, hash]])),
    );
  }
}

/** For records that move to another workspace. Nothing is inflated, so damage stands in nobody's way. */
export async function movePieces(tx: Transaction, from: string, to: string, ids: readonly string[]): Promise<void> {
  const used = await usesOf(tx, from, ids);
  if (used.length === 0) return;
  const moved = <R>(rows: readonly R[]) => rows.map((row) => ({ ...row, workspace: to }));
  for await (const rows of piecesOf(tx, from, used)) await tx.put(pieces, moved(rows));
  await tx.put(uses, moved(used));
  await releasePieces(tx, from, ids);
}

/** A process of format 1 prunes calls without their pieces. This frees those of the calls that were made before a time. */
export async function releaseStrayPieces(db: AgentDB, workspace: string, before: number): Promise<void> {
  for await (const page of scanPages(db, uses, { prefix: [workspace], lt: [firstIdAt(before)] })) {
    let stray = [...new Set(page.map(({ id }) => id))];
    for (const table of [toolCalls, toolRuns] as Table[]) {
      const ranges = stray.map((id) => ({ prefix: [id, workspace], limit: 1 }));
      const records = await db.scan(table, ranges, ["id"]);
      stray = stray.filter((_, i) => records[i]?.length === 0);
    }
    if (stray.length > 0) await commitIdempotent(db, (tx) => releasePieces(tx, workspace, stray));
  }
}
