import type { Reader, Row, Table } from "@agentfs/db";
import { getOne } from "@agentfs/db/internal";
import { damaged } from "../table.js";
import { hashesIn, isPacked, payloadsOf, unpack } from "./cell.js";
import { pieces } from "./tables.js";

/** The record of a call or of a run. */
export type Owner = { readonly id: string; readonly workspace: string };

const PIECES_PER_READ = 500;

const packedCells = (row: Owner) => payloadsOf(row).filter(([, cell]) => isPacked(cell));

function refuse({ id }: Owner): never {
  throw damaged(id);
}

/**
 * Records with JSON in their cells again. Pieces are read after their record, and so may be gone. The record is then
 * read again: it comes as it now is if it was erased meanwhile, and is left out if it was removed.
 */
export async function withPayloads<R extends Row & Owner>(
  db: Reader,
  table: Table<R>,
  rows: readonly R[],
  ifDamaged: (row: R) => R = refuse,
): Promise<R[]> {
  const found = await readPieces(db, rows);
  const whole: R[] = [];
  for (const row of rows) {
    const pieceOf = (hash: string) => found.get(`${hash} ${row.workspace}`);
    const cells = packedCells(row).map(([column, cell]) => [column, unpack(cell, pieceOf)]);
    if (cells.every(([, json]) => json !== undefined)) {
      whole.push(cells.length === 0 ? row : { ...row, ...Object.fromEntries(cells) });
      continue;
    }
    const now = await getOne(db, table, [row.id, row.workspace]);
    if (!now) continue;
    const isSame = packedCells(row).every(([column, cell]) => now[column] === cell);
    whole.push(...(isSame ? [ifDamaged(row)] : await withPayloads(db, table, [now], ifDamaged)));
  }
  return whole;
}

async function readPieces(db: Reader, rows: readonly Owner[]): Promise<Map<string, Uint8Array>> {
  const wanted = new Map<string, string[]>();
  for (const row of rows) {
    for (const hash of packedCells(row).flatMap(([, cell]) => hashesIn(cell))) {
      wanted.set(`${hash} ${row.workspace}`, [row.workspace, hash]);
    }
  }
  const found = new Map<string, Uint8Array>();
  for (const keys = [...wanted.values()]; keys.length > 0; ) {
    for (const piece of await db.get(pieces, keys.splice(-PIECES_PER_READ))) {
      if (piece && piece.size === piece.data.length) found.set(`${piece.hash} ${piece.workspace}`, piece.data);
    }
  }
  return found;
}
