import type { Guard, Row, StampedWrite } from "@agentfs/db";
import { sql } from "kysely";
import { checkKey, compare, fix, where, whereKey } from "./conditions.js";
import type { GuardedBatch, Statement } from "./driver.js";
import { intoTrips } from "./plan.js";
import { planWrite } from "./plan-write.js";
import type { SqlTable, SqlTables } from "./sql-table.js";

/** Gives nothing if the batch does not fit one round trip. */
export function planGuarded(
  tables: SqlTables,
  guard: Guard | undefined,
  writes: readonly StampedWrite[],
): GuardedBatch | undefined {
  const statements: Statement[] = guard?.set ? [update(tables.of(guard.table), guard, guard.set)] : [];
  for (const write of writes) {
    const table = tables.of(write.table);
    for (const statement of "delete" in write ? deletes(table, write) : inserts(table, write))
      statements.push(statement);
  }
  if (intoTrips(statements).length > 1) return undefined;
  return { source: guard && source(tables, guard), holds: Boolean(guard?.set), writes: statements };
}

function source(tables: SqlTables, { table: definition, key, equal, absent = [] }: Guard): Statement {
  const table = tables.of(definition);
  const columns = Object.keys(equal);
  const others = absent.map((row) => tables.of(row.table));
  const text = table.shapeOf(["guard", ...columns, ...others], () => {
    const conditions = [
      ...table.definition.primaryKey.map((column) => fix(table, column)),
      ...columns.map((column) => compare(table, column, "=")),
      ...others.map((other) => sql`not exists (select 1 from ${other.through()}${whereKey(other)})`),
    ];
    return sql`from ${table.through()}${where(conditions)}`;
  });
  const values = [...checkKey(table, key), ...Object.values(equal)];
  for (const [i, row] of absent.entries()) values.push(...checkKey(others[i] as SqlTable, row.key));
  return { sql: text, values };
}

function update(table: SqlTable, { key, stamp }: Guard, set: Row): Statement {
  const columns = Object.keys(set);
  const text = table.shapeOf(["update", stamp, ...columns], () => {
    const cells = columns.map((column) => sql`${table.ref(column)} = ${sql.raw(cell(table, column, stamp))}`);
    return sql`update ${table.id} set ${sql.join(cells)}${whereKey(table)}`;
  });
  return { sql: gated(table, text), values: [...Object.values(set), ...checkKey(table, key)] };
}

function deletes(table: SqlTable, write: StampedWrite): Statement[] {
  return planWrite(table, write).map(({ sql: text, values }) => ({ sql: gated(table, text), values }));
}

const PLACEHOLDERS = /values (\(\?[?, ]*\)(?:, \(\?[?, ]*\))*)/;

/** The plain inserts, with their rows of placeholders spelt anew. */
function inserts(table: SqlTable, write: StampedWrite): Statement[] {
  const { stamp } = write;
  const { gate } = table.dialect.guarded;
  const plain = planWrite(table, write);
  if (stamp === undefined && !gate) return plain;
  if (stamp !== undefined) table.column(stamp);
  return plain.map(({ sql: text, values }) => {
    const count = values.length / table.columns.length;
    const build = () => {
      const row = `(${table.columns.map((column) => cell(table, column, stamp)).join(", ")})`;
      const rows = `values ${row}${`, ${row}`.repeat(count - 1)}`;
      return sql.raw(text.replace(PLACEHOLDERS, () => (gate ? `select * from (${rows}) as new where ${gate}` : rows)));
    };
    const words = ["put" in write ? "put" : "add", stamp];
    return { sql: count === 1 ? table.shapeOf(words, build) : table.shape(`guarded ${words} ${count}`, build), values };
  });
}

function cell(table: SqlTable, column: string, stamp: string | undefined): string {
  const { guarded } = table.dialect;
  const parameter = guarded.parameter?.(table.column(column)) ?? "?";
  return column === stamp ? guarded.stamp(parameter) : parameter;
}

/** For a statement that ends in its WHERE clause. */
function gated({ dialect }: SqlTable, text: string): string {
  return dialect.guarded.gate ? `${text} and ${dialect.guarded.gate}` : text;
}
