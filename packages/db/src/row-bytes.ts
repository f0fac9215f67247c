// What rows take in a database, by one rule for every backend: their cells, those of their indexes, and a little for each.
import type { Range, Reader, Write } from "./agent-db.js";
import { scanPages } from "./read.js";
import type { Row, Table, Value } from "./table.js";

const ENTRY_BYTES = 16;
const NUMBER_BYTES = 8;

function cellBytes(cell: Value | undefined): number {
  if (cell === null || cell === undefined) return 0;
  return typeof cell === "number" ? NUMBER_BYTES : Buffer.byteLength(cell);
}

export function rowBytes(table: Table, row: Readonly<Row>): number {
  let bytes = 0;
  for (const columns of [Object.keys(table.columns), ...Object.values(table.indexes ?? {})]) {
    bytes += ENTRY_BYTES;
    for (const column of columns) bytes += cellBytes(row[column]);
  }
  return bytes;
}

/** The `heavy` columns are not read: the column `size` must give their length. */
export async function rangeBytes(db: Reader, table: Table, range: Omit<Range, "limit">, heavy: readonly string[] = []) {
  const light = Object.keys(table.columns).filter((column) => !heavy.includes(column));
  const limit = table.bulky && heavy.length === 0 ? 100 : 1000;
  let bytes = 0;
  for await (const rows of scanPages(db, table, { ...range, limit }, light)) {
    for (const row of rows) {
      // A backend may give more columns than it was asked for.
      for (const column of heavy) row[column] = null;
      bytes += rowBytes(table, row) + (heavy.length > 0 ? Number(row.size) : 0);
    }
  }
  return bytes;
}

/** What the rows that `writes` store take, each by `measure`. */
export function writtenBytes(writes: readonly Write[], measure = rowBytes): number {
  let bytes = 0;
  for (const write of writes) {
    const rows = "put" in write ? write.put : "add" in write ? write.add : [];
    for (const row of rows) bytes += measure(write.table, row);
  }
  return bytes;
}
