import type { Key, Reader, Row, Table } from "@agentfs/db";

/** Resolves once all code that can go on without the event loop has done so, which is when a tick comes. */
export function othersHaveRun(): Promise<void> {
  return new Promise((resolve) => queueMicrotask(() => process.nextTick(resolve)));
}

/** A reader that makes one `get` of all that are asked for, of one table, before its callers have to wait. */
export function batchingReader(db: Reader): Reader {
  const open = new Map<Table, { keys: Key[]; rows: Promise<(Row | undefined)[]> }>();
  const begin = (table: Table) => {
    const keys: Key[] = [];
    const rows = othersHaveRun().then(() => {
      open.delete(table);
      return db.get(table, keys);
    });
    open.set(table, { keys, rows });
    return { keys, rows };
  };
  return {
    async get<R extends Row>(table: Table<R>, keys: readonly Key[]) {
      const group = open.get(table) ?? begin(table);
      const end = group.keys.push(...keys);
      return (await group.rows).slice(end - keys.length, end) as (R | undefined)[];
    },
    scan: (table, ranges, columns) => db.scan(table, ranges, columns),
    query: (table, query) => db.query(table, query),
    now: () => db.now(),
  };
}
