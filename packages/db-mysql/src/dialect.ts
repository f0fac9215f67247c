import type { Column, Key, Value } from "@agentfs/db";
import type { Dialect, Statement } from "@agentfs/db-kysely/internal";
import { CLOCK, STAMP } from "./guarded.js";

const TYPES = { integer: "bigint", real: "double", text: "longtext character set utf8mb4", bytes: "longblob" };

/** Strings arrive as bytes. From a lent pool, numbers do too. */
const DECODERS: Record<Column["type"], (cell: unknown) => Value> = {
  integer: Number,
  real: Number,
  name: String,
  text: String,
  bytes: (cell) => cell as Buffer,
};

export const dialect: Dialect = {
  family: "mysql",
  // Every collation, even utf8mb4_bin, takes some different names for the same.
  columnType: ({ type, maxBytes = 255 }) => (type === "name" ? `varbinary(${maxBytes})` : TYPES[type]),
  tableOptions: () => "engine = InnoDB row_format = dynamic",
  // The plain form follows the connection's character set.
  selectAs: (name, { type }) => (type === "text" ? `cast(${name} as binary)` : name),
  decoder: ({ type }) => DECODERS[type],
  indexHint: (index) => `force index (${index ?? "primary"})`,
  clock: CLOCK,
  guarded: { stamp: (value) => `greatest(${value}, ${STAMP})` },
  bulk: {
    // From 1,000 values on, MariaDB turns a list into a subquery.
    maxKeys: 500,
    matchKeys: (columns, keys) =>
      matchKeys(
        columns.map(({ name }) => name),
        keys,
        0,
      ),
  },
  listColumns: (tables) => catalog("column_name", "columns", tables),
  listIndexes: (tables) => catalog("index_name", "statistics", tables),
};

/** Gives `a = ? and b in (?, ?) or …`: both servers seek on that, where a list of rows may scan the table. */
function matchKeys(columns: readonly string[], keys: readonly Key[], depth: number): Statement {
  if (depth === columns.length - 1) {
    return { sql: `${columns[depth]} in (${placeholders(keys)})`, values: keys.map((key) => key[depth] ?? null) };
  }
  const groups = new Map<Value, Key[]>();
  for (const key of keys) {
    const value = key[depth] ?? null;
    if (!groups.get(value)?.push(key)) groups.set(value, [key]);
  }
  const branches = [...groups].map(([value, some]) => ({ value, rest: matchKeys(columns, some, depth + 1) }));
  return {
    sql: `(${branches.map(({ rest }) => `${columns[depth]} = ? and ${rest.sql}`).join(" or ")})`,
    values: branches.flatMap(({ value, rest }) => [value, ...rest.values]),
  };
}

function catalog(member: string, view: string, tables: readonly string[]): Statement {
  const wanted = `table_schema = database() and table_name in (${placeholders(tables)})`;
  return { sql: `select table_name, ${member} from information_schema.${view} where ${wanted}`, values: tables };
}

function placeholders(items: readonly unknown[]): string {
  return items.map(() => "?").join(", ");
}
