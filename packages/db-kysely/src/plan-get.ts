import { type Key, keyOf, type Row } from "@agentfs/db";
import { sql } from "kysely";
import { checkKey, forManyKeys, whereKey } from "./conditions.js";
import type { Result } from "./driver.js";
import type { Plan } from "./plan.js";
import type { SqlTable } from "./sql-table.js";

const selectAll = (table: SqlTable) => sql`select ${sql.raw(table.everything.sql)} from ${table.through()}`;
const selectOne = (table: SqlTable) => sql`${selectAll(table)}${whereKey(table)}`;

export function planGet(table: SqlTable, keys: readonly Key[]): Plan<(Row | undefined)[]> {
  if (keys.length > 1 && table.dialect.bulk) {
    return {
      statements: forManyKeys(table, table.shape("select", selectAll), keys),
      finish: (results) => inKeyOrder(table, keys, results),
    };
  }
  const text = table.shape("get", selectOne);
  return {
    statements: keys.map((key) => ({ sql: text, values: checkKey(table, key) })),
    finish: (results) => results.map((rows) => rows[0] && table.everything.decode(rows[0])),
  };
}

function inKeyOrder(table: SqlTable, keys: readonly Key[], results: readonly Result[]): (Row | undefined)[] {
  const found = new Map<string, Row>();
  for (const cells of results.flat()) {
    const row = table.everything.decode(cells);
    found.set(keyOf(table.definition.primaryKey, row).join("\0"), row);
  }
  const given = new Set<Row>();
  return keys.map((key) => {
    const row = found.get(key.join("\0"));
    if (!row) return undefined;
    if (given.has(row)) return copy(row);
    given.add(row);
    return row;
  });
}

/** A key that is asked for twice gets two rows, since the caller may change either. */
function copy(row: Row): Row {
  return Object.fromEntries(
    Object.entries(row).map(([name, value]) => [name, value instanceof Uint8Array ? Buffer.from(value) : value]),
  );
}
