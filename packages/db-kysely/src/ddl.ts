import { AgentFSError } from "@agentfs/db";
import { type RawBuilder, sql } from "kysely";
import { where } from "./conditions.js";
import type { Statement } from "./driver.js";
import type { SqlTable } from "./sql-table.js";

/** The statements that give a table what it lacks, and take what is retired. `columns` is `undefined` if there is no such table. */
export function completeTable(
  table: SqlTable,
  columns: ReadonlySet<string> | undefined,
  indexes: ReadonlySet<string> | undefined,
): Statement[] {
  const missing = Object.keys(table.definition.indexes ?? {}).filter((index) => !indexes?.has(table.indexName(index)));
  // MySQL syncs after each statement, and has no partial indexes, so a new table declares its indexes itself.
  const inline = !columns && table.dialect.family === "mysql";
  const steps = columns
    ? table.columns.filter((column) => !columns.has(column)).map((column) => addColumn(table, column))
    : [createTable(table, inline ? missing : [])];
  if (!inline) steps.push(...missing.map((index) => createIndex(table, index)));
  const retired = table.definition.retired?.filter((column) => columns?.has(column)) ?? [];
  steps.push(...retired.map((column) => sql`alter table ${table.id} drop column ${sql.id(column)}`));
  return steps.map((step) => ({ sql: table.compile(step), values: [] }));
}

function list(table: SqlTable, index?: string): RawBuilder<unknown> {
  return sql.join(table.order(index).map((column) => table.ref(column)));
}

function declare(table: SqlTable, name: string): RawBuilder<unknown> {
  const column = table.column(name);
  return sql`${sql.id(name)} ${sql.raw(table.dialect.columnType(column) + (column.nullable ? "" : " not null"))}`;
}

function createTable(table: SqlTable, indexes: readonly string[]): RawBuilder<unknown> {
  const parts = [
    ...table.columns.map((column) => declare(table, column)),
    sql`primary key (${list(table)})`,
    ...indexes.map((index) => sql`index ${sql.id(table.indexName(index))} (${list(table, index)})`),
  ];
  const options = sql.raw(table.dialect.tableOptions(table.definition.bulky ?? false));
  return sql`create table if not exists ${table.id} (${sql.join(parts)}) ${options}`;
}

function addColumn(table: SqlTable, column: string): RawBuilder<unknown> {
  if (!table.column(column).nullable) {
    throw new AgentFSError("EFORMAT", `table ${table.name} lacks the column ${column}, which is not nullable`);
  }
  return sql`alter table ${table.id} add column ${declare(table, column)}`;
}

function createIndex(table: SqlTable, index: string): RawBuilder<unknown> {
  const nullable = table.order(index).filter((column) => table.column(column).nullable);
  const sparse = table.dialect.family === "mysql" ? [] : nullable.map((column) => sql`${sql.id(column)} is not null`);
  const name = sql.id(table.indexName(index));
  return sql`create index ${name} on ${table.id} (${list(table, index)})${where(sparse)}`;
}
