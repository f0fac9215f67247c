import type { Range, Reader } from "./agent-db.js";
import { type Key, keyOf, type Row, type Table } from "./table.js";

export async function getOne<R extends Row>(db: Reader, table: Table<R>, key: Key): Promise<R | undefined> {
  return (await db.get(table, [key]))[0];
}

export async function scanOne<R extends Row>(
  db: Reader,
  table: Table<R>,
  range: Range,
  columns?: readonly string[],
): Promise<R[]> {
  return (await db.scan(table, [range], columns))[0] as R[];
}

/** Reads a whole range, `limit` rows at a time. Rows always hold the columns that order the range. */
export async function* scanPages<R extends Row>(
  db: Reader,
  table: Table<R>,
  range: Omit<Range, "offset" | "limit"> & { limit?: number },
  columns?: readonly string[],
): AsyncGenerator<R[]> {
  const order = range.index === undefined ? table.primaryKey : (table.indexes?.[range.index] ?? []);
  const free = order.slice(range.prefix?.length ?? 0);
  const wanted = columns && [...new Set([...order, ...columns])];
  let next: Range = { ...range, limit: range.limit ?? 500 };
  for (;;) {
    const rows = await scanOne(db, table, next, wanted);
    const last = rows.at(-1);
    if (!last) return;
    const bound = keyOf(free, last);
    const full = rows.length === next.limit;
    yield rows;
    if (!full || free.length === 0) return;
    next = range.reverse ? { ...next, lte: undefined, lt: bound } : { ...next, gte: undefined, gt: bound };
  }
}

export async function scanAll<R extends Row>(...args: Parameters<typeof scanPages<R>>): Promise<R[]> {
  const all: R[] = [];
  for await (const rows of scanPages(...args)) all.push(...rows);
  return all;
}
