import type { Column, Value } from "@agentfs/db";
import type { Dialect } from "@agentfs/db-kysely/internal";
import { CLOCK, GATE, STAMP } from "./guarded.js";
import { firstStatements } from "./schema.js";

const TYPES = { integer: "bigint", real: "double precision", name: "text", text: "text", bytes: "bytea" };

/** Every cell arrives as text. */
const DECODERS: Record<Column["type"], (cell: unknown) => Value> = {
  integer: Number,
  real: Number,
  name: String,
  text: String,
  bytes: (cell) => Buffer.from(cell as string, "hex"),
};

/** The bytes of "agentfs", as a number. */
const MIGRATION_LOCK = "27416758083413619";

const WANTED = "from unnest(?::text[]) as wanted(name)";

const COMMON: Omit<Dialect, "listColumns" | "listIndexes"> = {
  family: "postgres",
  columnType: ({ type }) => (type === "name" ? 'text collate "C"' : TYPES[type]),
  tableOptions: () => "",
  // The plain form follows `bytea_output`.
  selectAs: (name, { type }) => (type === "bytes" ? `encode(${name}, 'hex')` : name),
  decoder: ({ type }) => DECODERS[type],
  // A subquery hides the value from the planner. Shown a workspace that is newer than its statistics, it would expect
  // no rows, and read them all through any index that starts with that column.
  keyParameter: ({ type }) => `(select ?::${TYPES[type]})`,
  clock: CLOCK,
  guarded: {
    stamp: (value) => `greatest(${value}, ${STAMP})`,
    gate: GATE,
    parameter: ({ type }) => `?::${TYPES[type]}`,
  },
  bulk: {
    maxKeys: 2_000,
    matchKeys(columns, keys) {
      const arrays = columns.map(({ column }) => `?::${TYPES[column.type]}[]`);
      return {
        sql: `(${columns.map(({ name }) => name).join(", ")}) in (select * from unnest(${arrays.join(", ")}))`,
        values: columns.map((_, i) => keys.map((key) => key[i] as number | string)),
      };
    },
    combine: (writes) => ({
      sql: `with ${writes.map((write, i) => `write_${i} as (${write.sql})`).join(", ")} select`,
      values: writes.flatMap((write) => write.values),
    }),
  },
  migrationLock: `select pg_advisory_xact_lock(${MIGRATION_LOCK})`,
};

export function dialectFor(schema: string | undefined): Dialect {
  // With no schema, `to_regclass` follows the search path, as the statements themselves will.
  const oid = `to_regclass(${schema ? `'"${schema}".' || ` : ""}quote_ident(wanted.name))`;
  return {
    ...COMMON,
    schema,
    firstStatements: (table, create) => firstStatements(table, create, schema),
    listColumns: (tables) => ({
      sql: `select wanted.name, attname ${WANTED} join pg_attribute on attrelid = ${oid} and not attisdropped`,
      values: [tables],
    }),
    listIndexes: (tables) => ({
      sql: `select wanted.name, relname ${WANTED} join pg_index on indrelid = ${oid} join pg_class on oid = indexrelid`,
      values: [tables],
    }),
  };
}
