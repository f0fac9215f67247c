import type { Key, Row, Write } from "@agentfs/db";
import { sql } from "kysely";
import { checkKey, forManyKeys, whereKey } from "./conditions.js";
import type { Statement } from "./driver.js";
import { intoTrips, type Plan, pack } from "./plan.js";
import { planGet } from "./plan-get.js";
import { type Builder, PARAMETER, type SqlTable, type SqlTables } from "./sql-table.js";

export function planBatch(tables: SqlTables, writes: readonly Write[]): readonly Statement[] {
  const statements: Statement[] = [];
  for (const write of writes)
    for (const statement of planWrite(tables.of(write.table), write)) statements.push(statement);
  const combine = tables.dialect.bulk?.combine;
  return combine && statements.length > 1 ? intoTrips(statements).map(combine) : statements;
}

export function planWrite(table: SqlTable, write: Write): Statement[] {
  if ("put" in write) return inserts(table, table.shape("put", put), write.put);
  return "add" in write ? inserts(table, table.shape("add", add), write.add) : deletes(table, write.delete);
}

export function planLock(table: SqlTable, key: Key, counter: string): Plan<{ row: Row | undefined; now: number }> {
  const { clock, family } = table.dialect;
  const update = table.shape(`lock ${counter}`, () => {
    const column = table.ref(counter);
    return sql`update ${table.id} set ${column} = ${column} + 1${whereKey(table)}`;
  });
  const values = checkKey(table, key);
  if (family === "postgres") {
    // The outer join gives the clock even where there is no row, and RETURNING reads it after any wait.
    const text = table.shape(`lock and read ${counter}`, () =>
      sql.raw(
        `with held as (${update} returning ${table.everything.sql}, ${clock} as agentfs_clock) ` +
          `select held.*, ${clock} from (select 1) as one left join held on true`,
      ),
    );
    return {
      statements: [{ sql: text, values }],
      finish([rows]) {
        const cells = rows?.[0] ?? [];
        const held = cells.at(-2);
        return { row: held === null ? undefined : table.everything.decode(cells), now: Number(held ?? cells.at(-1)) };
      },
    };
  }
  const get = planGet(table, [key]);
  if (family === "sqlite") {
    return {
      statements: [{ sql: update, values }, ...get.statements],
      finish: (results) => ({ row: get.finish(results.slice(1))[0], now: Date.now() }),
    };
  }
  return {
    statements: [{ sql: update, values }, { sql: `select row_count(), ${clock}`, values: [] }, ...get.statements],
    finish(results) {
      const [updated, now] = Array.from(results[1]?.[0] ?? [], Number) as [number, number];
      // An update that finds no row locks nothing, and the read may then show one that another has just added.
      return { row: updated > 0 ? get.finish(results.slice(2))[0] : undefined, now };
    },
  };
}

function put(table: SqlTable, builder: Builder) {
  const others = table.columns.filter((column) => !table.definition.primaryKey.includes(column));
  return upsert(table, builder, others);
}

function add(table: SqlTable, builder: Builder) {
  return upsert(table, builder, []);
}

/** Inserts one row. If its key is taken, only the `replaced` columns change. */
function upsert(table: SqlTable, builder: Builder, replaced: readonly string[]) {
  const { primaryKey } = table.definition;
  const assign = (columns: readonly string[], value: (column: string) => unknown) =>
    Object.fromEntries(columns.map((column) => [column, value(column)]));
  const { schema } = table.dialect;
  const insert = builder
    .insertInto(schema ? `${schema}.${table.name}` : table.name)
    .values(assign(table.columns, () => PARAMETER));
  if (table.dialect.family === "mysql") {
    // INSERT IGNORE would also ignore a value that does not fit.
    return insert.onDuplicateKeyUpdate(
      replaced.length > 0
        ? assign(replaced, (column) => sql`values(${sql.id(column)})`)
        : assign(primaryKey.slice(0, 1), sql.id),
    );
  }
  return insert.onConflict((conflict) =>
    replaced.length > 0
      ? conflict.columns(primaryKey).doUpdateSet(assign(replaced, (column) => sql.id("excluded", column)))
      : conflict.columns(primaryKey).doNothing(),
  );
}

function inserts(table: SqlTable, text: string, rows: readonly Row[]): Statement[] {
  const tuples = rows.map((row) => table.columns.map((column) => row[column] ?? null));
  if (!table.dialect.bulk || tuples.length === 1) return tuples.map((values) => ({ sql: text, values }));
  // Repeating the one row's placeholders keeps the number of rows out of the statement's shape.
  return pack(tuples, (values) => values).map((some) => ({
    sql: text.replace(/\(\?[?, ]*\)/, (tuple) => tuple + `, ${tuple}`.repeat(some.length - 1)),
    values: some.flat(),
  }));
}

/** MySQL takes an index hint only in the form that names the table twice. */
const deleteAll = (table: SqlTable) =>
  table.dialect.family === "mysql" ? sql`delete ${table.id} from ${table.through()}` : sql`delete from ${table.id}`;

const deleteOne = (table: SqlTable) => sql`delete from ${table.id}${whereKey(table)}`;

function deletes(table: SqlTable, keys: readonly Key[]): Statement[] {
  if (keys.length > 1 && table.dialect.bulk) return forManyKeys(table, table.shape("delete many", deleteAll), keys);
  const text = table.shape("delete", deleteOne);
  return keys.map((key) => ({ sql: text, values: checkKey(table, key) }));
}
