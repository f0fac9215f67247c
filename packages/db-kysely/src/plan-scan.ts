import { AgentFSError, compareKeys, type Key, keyOf, type Range, type Row } from "@agentfs/db";
import { checkInteger } from "@agentfs/db/internal";
import { sql } from "kysely";
import { type Condition, compare, filterShape, fix, slices, where } from "./conditions.js";
import type { Statement } from "./driver.js";
import type { Plan } from "./plan.js";
import { PARAMETER, type Projection, type SqlTable } from "./sql-table.js";

const BOUNDS = [
  ["gt", ">"],
  ["gte", ">="],
  ["lt", "<"],
  ["lte", "<="],
] as const;

const RANGES_PER_STATEMENT = 128;

export function planScan(table: SqlTable, ranges: readonly Range[], columns?: readonly string[]): Plan<Row[][]> {
  if (ranges.length > 1 && table.dialect.bulk) return planUnion(table, ranges, columns);
  const projection = columns?.length ? table.project(columns) : table.everything;
  const head = `select ${projection.sql}`;
  return {
    statements: ranges.map((range) => ({
      sql: table.shape(head + shapeOf(range), () => sql`${sql.raw(head)} ${source(table, range)}`),
      values: valuesOf(table, range),
    })),
    finish: (results) => results.map((rows) => rows.map(projection.decode)),
  };
}

/** A union promises no order, so each row carries its range's number and the columns to sort it by. */
function planUnion(table: SqlTable, ranges: readonly Range[], columns?: readonly string[]): Plan<Row[][]> {
  const projection = columns
    ? table.project([...new Set([...columns, ...ranges.flatMap((range) => table.order(range.index))])])
    : table.everything;
  const members = ranges.map((range, i) => member(table, projection, range, i));
  return {
    statements: slices(members, RANGES_PER_STATEMENT).map((some) => ({
      sql: some.map((one) => one.sql).join(" union all "),
      values: some.flatMap((one) => one.values),
    })),
    finish(results) {
      const lists = ranges.map((): Row[] => []);
      for (const cells of results.flat()) lists[Number(cells.at(-1))]?.push(projection.decode(cells));
      return ranges.map((range, i) => {
        const order = table.order(range.index);
        const sign = range.reverse ? -1 : 1;
        return (lists[i] as Row[]).sort((a, b) => sign * compareKeys(keyOf(order, a), keyOf(order, b)));
      });
    },
  };
}

function member(table: SqlTable, projection: Projection, range: Range, number: number): Statement {
  const from = table.shape(shapeOf(range), () => source(table, range));
  return { sql: `(select ${projection.sql}, ${number} as agentfs_range ${from})`, values: valuesOf(table, range) };
}

function shapeOf({ index, prefix, gt, gte, lt, lte, where: filters, reverse, offset }: Range): string {
  const bounds = `${gt?.length},${gte?.length},${lt?.length},${lte?.length}`;
  return `|${index ?? ""}|${prefix?.length ?? 0}|${bounds}|${filterShape(filters)}|${!reverse}|${!offset}`;
}

function source(table: SqlTable, range: Range): Condition {
  const order = table.order(range.index);
  const fixed = range.prefix?.length ?? 0;
  const free = order.slice(fixed);
  if (fixed + Math.max(...BOUNDS.map(([name]) => range[name]?.length ?? 0)) > order.length) {
    throw new AgentFSError("EINVAL", `a range of ${table.name} gives more values than ${order.join(", ")}`);
  }
  const conditions = [
    ...order.slice(0, fixed).map((column) => fix(table, column)),
    ...BOUNDS.flatMap(([name, operator]) => {
      const values = range[name];
      return values ? [bound(table, free.slice(0, values.length), operator)] : [];
    }),
    ...(range.where ?? []).map(([column, operator]) => compare(table, column, operator)),
    ...free.filter((column) => table.column(column).nullable).map((column) => sql`${table.ref(column)} is not null`),
  ];
  const direction = sql.raw(range.reverse ? " desc" : "");
  const sorted = free.map((column) => sql`${table.ref(column)}${direction}`);
  const orderBy = free.length > 0 ? sql` order by ${sql.join(sorted)}` : sql``;
  const count = sql.raw(table.dialect.countParameter ?? "?");
  const offset = range.offset ? sql` offset ${count}` : sql``;
  return sql`from ${table.through(range.index)}${where(conditions)}${orderBy} limit ${count}${offset}`;
}

/** MySQL and MariaDB seek on `a > ? or (a = ? and b > ?)`, but not on `(a, b) > (?, ?)`. */
function spellsOutBounds(table: SqlTable): boolean {
  return table.dialect.family === "mysql";
}

function bound(table: SqlTable, columns: readonly string[], operator: string): Condition {
  const [first, ...rest] = columns;
  if (first === undefined) return sql.raw(operator.endsWith("=") ? "1 = 1" : "1 = 0");
  if (rest.length === 0) return compare(table, first, operator);
  if (spellsOutBounds(table)) {
    const beyond = compare(table, first, operator.charAt(0));
    return sql`(${beyond} or (${compare(table, first, "=")} and ${bound(table, rest, operator)}))`;
  }
  const left = sql.join(columns.map((column) => table.ref(column)));
  return sql`(${left}) ${sql.raw(operator)} (${sql.join(columns.map(() => PARAMETER))})`;
}

function valuesOf(table: SqlTable, range: Range): Key {
  const values = range.prefix ? [...range.prefix] : [];
  for (const [name] of BOUNDS) {
    const key = range[name];
    if (key) values.push(...(spellsOutBounds(table) ? key.flatMap((value) => [value, value]).slice(0, -1) : key));
  }
  for (const filter of range.where ?? []) values.push(filter[2]);
  values.push(checkInteger(Math.min(range.limit, Number.MAX_SAFE_INTEGER), "a range's limit"));
  if (range.offset) values.push(checkInteger(range.offset, "a range's offset"));
  return values;
}
