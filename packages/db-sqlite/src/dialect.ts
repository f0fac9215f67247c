import type { Dialect, Statement } from "@agentfs/db-kysely/internal";

/** The one named parameter. */
export const STAMP = ":now";

const TYPES = { integer: "integer", real: "real", name: "text", text: "text", bytes: "blob" };

/** SQLite ignores the case of a table's name, so a stranger's `KV_STORE` takes the name `kv_store` too. */
function catalog(pragma: string, tables: readonly string[]): Statement {
  return {
    sql: `select wanted.value, member.name from json_each(?) as wanted, ${pragma}(wanted.value) as member`,
    values: [JSON.stringify(tables)],
  };
}

export const dialect: Dialect = {
  family: "sqlite",
  columnType: (column) => TYPES[column.type],
  tableOptions: (bulky) => (bulky ? "strict" : "strict, without rowid"),
  indexHint: (index) => (index ? `indexed by ${index}` : ""),
  // With a bare parameter as its limit, a statement is prepared afresh each time it is bound.
  countParameter: "cast(? as integer)",
  guarded: { stamp: (value) => `max(${value}, ${STAMP})` },
  listColumns: (tables) => catalog("pragma_table_info", tables),
  listIndexes: (tables) => catalog("pragma_index_list", tables),
};
