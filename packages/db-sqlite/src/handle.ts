import { BoundedCache, type Result, type Statement } from "@agentfs/db-kysely/internal";
import type Database from "better-sqlite3";
import { STAMP } from "./dialect.js";

const PREPARED_STATEMENTS = 1_000;
const NO_ROWS: Result = [];

interface Prepared {
  readonly statement: Database.Statement<unknown[], unknown[]>;
  readonly reader: boolean;
  readonly isStamped: boolean;
}

/** One open SQLite connection, with its prepared statements. */
export class Handle {
  readonly native: Database.Database;
  readonly #prepared = new BoundedCache<Prepared>(PREPARED_STATEMENTS);
  #dataVersion?: Database.Statement<[], number>;

  constructor(native: Database.Database) {
    this.native = native;
  }

  run(sql: string, values: Statement["values"] = [], now?: number): Result {
    const { statement, reader, isStamped } = this.#prepared.get(sql) ?? this.#prepare(sql);
    if (reader) return statement.all(values);
    if (isStamped) statement.run(values, { now });
    else statement.run(values);
    return NO_ROWS;
  }

  runAll(statements: readonly Statement[]): Result[] {
    // Outside a transaction, each statement would take and drop the file's read lock.
    const shareLock = statements.length > 2 && !this.native.inTransaction;
    if (shareLock) this.run("begin");
    try {
      return statements.map(({ sql, values }) => this.run(sql, values));
    } finally {
      if (shareLock) this.rollback();
    }
  }

  /** For a FROM clause. It is its own key, since joining it to the rest would mean hashing it anew each time. */
  finds({ sql, values }: Statement): boolean {
    const { statement } = this.#prepared.get(sql) ?? this.#prepare(`select 1 ${sql}`, sql);
    return statement.get(values) !== undefined;
  }

  /** Changes when another connection commits. */
  dataVersion(): number | undefined {
    this.#dataVersion ??= this.native.prepare<[], number>("pragma data_version").pluck();
    return this.#dataVersion.get();
  }

  /** After some errors SQLite has rolled back by itself. */
  rollback(): void {
    if (this.native.inTransaction) this.run("rollback");
  }

  #prepare(sql: string, key = sql): Prepared {
    const statement = this.native.prepare<unknown[], unknown[]>(sql);
    const { reader } = statement;
    return this.#prepared.add(key, {
      statement: reader ? statement.raw() : statement,
      reader,
      isStamped: sql.includes(STAMP),
    });
  }
}
