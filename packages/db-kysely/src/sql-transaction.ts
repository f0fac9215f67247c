import { AgentFSError, type Key, type Row, type Table, type Transaction } from "@agentfs/db";
import type { Connection, Driver, Result, Statement } from "./driver.js";
import { type Failure, toFailure } from "./failure.js";
import { planLock } from "./plan-write.js";
import { runInTrips, SqlStore } from "./sql-store.js";
import type { SqlTables } from "./sql-table.js";

/** Runs calls one after another. The first statement to fail dooms it, whatever the caller does with the error. */
export class SqlTransaction extends SqlStore implements Transaction {
  failure: Failure | undefined;
  wrote = false;
  readonly #tables: SqlTables;
  readonly #driver: Driver;
  readonly #connection: Connection;
  #last: Promise<unknown> | undefined;
  #ended = false;

  constructor(tables: SqlTables, driver: Driver, connection: Connection) {
    super(tables);
    this.#tables = tables;
    this.#driver = driver;
    this.#connection = connection;
  }

  async lock<R extends Row>(table: Table<R>, key: Key, counter: string): Promise<{ row: R | undefined; now: number }> {
    const plan = planLock(this.#tables.of(table), key, counter);
    return plan.finish(await this.write(plan.statements)) as { row: R | undefined; now: number };
  }

  read(statements: readonly Statement[]): Promise<Result[]> {
    if (this.#ended) throw new AgentFSError("ECLOSED", "the transaction has ended");
    const results = this.#runAfter(this.#last, statements);
    this.#last = results.catch(() => {});
    return results;
  }

  write(statements: readonly Statement[]): Promise<Result[]> {
    this.wrote ||= statements.length > 0;
    return this.read(statements);
  }

  /** Refuses further calls, and waits for those already made. */
  end(): Promise<unknown> | undefined {
    this.#ended = true;
    return this.#last;
  }

  async #runAfter(previous: Promise<unknown> | undefined, statements: readonly Statement[]): Promise<Result[]> {
    await previous;
    if (this.failure) throw this.failure.error;
    try {
      return await runInTrips(this.#connection, statements);
    } catch (error) {
      this.failure = toFailure(this.#driver, error);
      throw this.failure.error;
    }
  }
}
