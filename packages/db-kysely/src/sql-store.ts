import type { Group, Key, Query, Range, Reader, Row, Table, Write, Writer } from "@agentfs/db";
import type { Connection, Result, Statement } from "./driver.js";
import { intoTrips, type Plan } from "./plan.js";
import { planGet } from "./plan-get.js";
import { planQuery } from "./plan-query.js";
import { planScan } from "./plan-scan.js";
import { planBatch } from "./plan-write.js";
import type { SqlTables } from "./sql-table.js";

/** The reads and writes that a database and a transaction share. They differ only in where statements run. */
export abstract class SqlStore implements Reader, Writer {
  readonly #tables: SqlTables;

  constructor(tables: SqlTables) {
    this.#tables = tables;
  }

  /** Both are also called with no statements, so that they can refuse a store that is closed. */
  abstract read(statements: readonly Statement[]): Result[] | Promise<Result[]>;
  abstract write(statements: readonly Statement[]): Promise<unknown>;

  async get<R extends Row>(table: Table<R>, keys: readonly Key[]): Promise<(R | undefined)[]> {
    return this.#answer(planGet(this.#tables.of(table), keys) as Plan<(R | undefined)[]>);
  }

  async scan<R extends Row>(table: Table<R>, ranges: readonly Range[], columns?: readonly string[]): Promise<R[][]> {
    return this.#answer(planScan(this.#tables.of(table), ranges, columns) as Plan<R[][]>);
  }

  async query(table: Table, query: Query): Promise<Group[]> {
    return this.#answer(planQuery(this.#tables.of(table), query));
  }

  async now(): Promise<number> {
    const { clock } = this.#tables.dialect;
    return this.#answer({
      statements: clock ? [{ sql: `select ${clock}`, values: [] }] : [],
      finish: ([rows]) => (rows ? Number(rows[0]?.[0]) : Date.now()),
    });
  }

  put<R extends Row>(table: Table<R>, rows: readonly R[]): Promise<void> {
    return this.batch([{ table, put: rows }]);
  }

  delete(table: Table, keys: readonly Key[]): Promise<void> {
    return this.batch([{ table, delete: keys }]);
  }

  async batch(writes: readonly Write[]): Promise<void> {
    await this.write(planBatch(this.#tables, writes));
  }

  #answer<T>(plan: Plan<T>): T | Promise<T> {
    const results = this.read(plan.statements);
    return Array.isArray(results) ? plan.finish(results) : results.then(plan.finish);
  }
}

export async function runInTrips(connection: Connection, statements: readonly Statement[]): Promise<Result[]> {
  const results: Result[] = [];
  for (const trip of intoTrips(statements)) {
    for (const result of await connection.run(trip)) results.push(result);
  }
  return results;
}
