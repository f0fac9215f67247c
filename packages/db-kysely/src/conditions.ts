import { AgentFSError, type Filter, type Key } from "@agentfs/db";
import { type RawBuilder, sql } from "kysely";
import type { Statement } from "./driver.js";
import { PARAMETER, type SqlTable } from "./sql-table.js";

export type Condition = RawBuilder<unknown>;

const OPERATORS = ["=", "<", "<=", ">", ">="];

export function compare(table: SqlTable, column: string, operator: string): Condition {
  if (!OPERATORS.includes(operator)) throw new AgentFSError("EINVAL", `unknown operator ${operator}`);
  return sql`${table.ref(column)} ${sql.raw(operator)} ${PARAMETER}`;
}

export function fix(table: SqlTable, column: string): Condition {
  return sql`${table.ref(column)} = ${sql.raw(table.dialect.keyParameter?.(table.column(column)) ?? "?")}`;
}

export function where(conditions: readonly Condition[]): Condition {
  return conditions.length === 0 ? sql`` : sql` where ${sql.join(conditions, sql` and `)}`;
}

export function whereKey(table: SqlTable): Condition {
  return where(table.definition.primaryKey.map((column) => fix(table, column)));
}

export function filterShape(filters: readonly Filter[] = []): string {
  let shape = "";
  for (const filter of filters) shape += filter[0] + filter[1];
  return shape;
}

export function checkKey(table: SqlTable, key: Key): Key {
  const { primaryKey } = table.definition;
  if (key.length === primaryKey.length) return key;
  throw new AgentFSError("EINVAL", `a key of ${table.name} must give ${primaryKey.join(", ")}`);
}

/** Statements that apply `action` to the rows with these keys, for a dialect that takes many keys at once. */
export function forManyKeys(table: SqlTable, action: string, keys: readonly Key[]): Statement[] {
  const { bulk } = table.dialect;
  if (!bulk) return [];
  const columns = table.definition.primaryKey.map((name) => ({ name: table.quote(name), column: table.column(name) }));
  return slices(keys, bulk.maxKeys).map((some) => {
    const match = bulk.matchKeys(
      columns,
      some.map((key) => checkKey(table, key)),
    );
    return { sql: `${action} where ${match.sql}`, values: match.values };
  });
}

export function slices<T>(items: readonly T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, i) => items.slice(i * size, (i + 1) * size));
}
