import type { Key, Row, Table, Value } from "./table.js";

/** A null cell matches no filter. */
export type Filter = readonly [column: string, operator: "=" | "<" | "<=" | ">" | ">=", value: number | string];

/**
 * A stretch of a table in the order of its primary key, or of `index`.
 * `prefix` fixes the leading columns. A bound gives values for the columns that follow, and is compared
 * with as many of them as it has values. Bounds keep their meaning under `reverse`.
 */
export interface Range {
  readonly index?: string;
  readonly prefix?: Key;
  readonly gt?: Key;
  readonly gte?: Key;
  readonly lt?: Key;
  readonly lte?: Key;
  /** Applied before `offset` and `limit`. */
  readonly where?: readonly Filter[];
  readonly reverse?: boolean;
  readonly offset?: number;
  readonly limit: number;
}

export interface Query {
  readonly where?: readonly Filter[];
  /** With `step`, a non-negative integer column is rounded down to a multiple of it. Never a nullable column. */
  readonly groupBy?: readonly { readonly column: string; readonly step?: number }[];
  readonly sum?: readonly string[];
}

export interface Group {
  readonly key: readonly Value[];
  readonly count: number;
  /** One per column of `Query.sum`. Nulls count as 0. */
  readonly sums: readonly number[];
}

export type Write =
  /** Inserts each row, or replaces the one with its key. */
  | { readonly table: Table; readonly put: readonly Row[] }
  /** Inserts each row unless one has its key. */
  | { readonly table: Table; readonly add: readonly Row[] }
  | { readonly table: Table; readonly delete: readonly Key[] };

/** What a row must hold for a batch to apply. */
export interface Guard {
  readonly table: Table;
  readonly key: Key;
  /** Values of `integer` and `name` columns. A row that is absent has none of them. */
  readonly equal: Readonly<Record<string, number | string>>;
  /**
   * New values for some of its other columns. With them the row is held as by `lock`, and is compared as whoever held
   * it before has left it. Without them it is only read.
   */
  readonly set?: Readonly<Row>;
  /** Rows of any table that must not be there. They are only read, so one that is being written may go unseen. */
  readonly absent?: readonly { readonly table: Table; readonly key: Key }[];
  /** A column of `set` to stamp. */
  readonly stamp?: string;
}

/** In the integer column `stamp`, a value that is below the database's clock is replaced by the clock. */
export type StampedWrite = Write & { readonly stamp?: string };

export type GuardedOutcome =
  /** `now` is the clock of every stamp. It was read once the guard's row was held. */
  | { readonly status: "applied"; readonly now: number }
  /** A row is not as the guard says. */
  | { readonly status: "missed" }
  /** Nothing was written, since the batch cannot go in one step, or not at once. The caller uses a transaction. */
  | { readonly status: "declined" };

/** Each read sees all that was committed before it began. The rows it returns belong to the caller. */
export interface Reader {
  /** One result per key, in the order of `keys`. */
  get<R extends Row>(table: Table<R>, keys: readonly Key[]): Promise<(R | undefined)[]>;
  /** One list of rows per range. With `columns`, rows need hold only those. */
  scan<R extends Row>(table: Table<R>, ranges: readonly Range[], columns?: readonly string[]): Promise<R[][]>;
  /** Counts and sums, in the order of the groups' keys. Where no row matches there is no group. */
  query(table: Table, query: Query): Promise<Group[]>;
  /** The database's clock, in whole epoch milliseconds. It keeps running during a transaction. */
  now(): Promise<number>;
}

export interface Writer {
  put<R extends Row>(table: Table<R>, rows: readonly R[]): Promise<void>;
  delete(table: Table, keys: readonly Key[]): Promise<void>;
  /** All or nothing, and of any size. No two of the writes name one row, so their order is free. */
  batch(writes: readonly Write[]): Promise<void>;
}

/** Reads see the transaction's own writes. Nobody else sees them before the commit. */
export interface Transaction extends Reader, Writer {
  /**
   * Adds 1 to the integer column `counter` of a row, and holds the row until the transaction ends: whoever else locks
   * it waits, or is run again. Gives the row as it now is (`undefined` if there is none) and the clock once it was held.
   */
  lock<R extends Row>(table: Table<R>, key: Key, counter: string): Promise<{ row: R | undefined; now: number }>;
}

/** `relaxed` lets a commit resolve before it is synced to disk. It stays atomic. */
export type Durability = "full" | "relaxed";

/** The tables of one layer, at one format version. */
export interface Schema {
  readonly layer: string;
  readonly version: number;
  readonly tables: readonly Table[];
  /** Rewrites the rows of an older format, in the transaction that stores the new version. */
  readonly upgrade?: (tx: Transaction, from: number) => Promise<void>;
}

export interface Capabilities {
  /** Such as `sqlite`, `postgres` or `mysql`. */
  readonly backend: string;
  /** Whether data outlives `close()`. */
  readonly persistent: boolean;
}

/** A typed, ordered table store: all that agentfs asks of a database. Every failure is an `AgentFSError`. */
export interface AgentDB extends Reader, Writer {
  readonly capabilities: Capabilities;
  /** The file that holds it, if one does. A sync leaves that file alone. */
  readonly file?: string;
  /**
   * Commits if `work` resolves, and rolls back and rethrows if it rejects. `work` uses only `tx`, never the
   * `AgentDB` itself, and may be run again after a deadlock or a connection lost before the commit.
   * `EUNCERTAIN` means that the commit may have happened; after any other error it has not.
   */
  transaction<T>(work: (tx: Transaction) => Promise<T>, options?: { durability?: Durability }): Promise<T>;
  /**
   * Commits `writes` if the guard holds, or if there is none, and otherwise changes nothing. It is worth having where
   * that takes one round trip. No write names the guard's row. Errors are those of `transaction`: once the batch has
   * been sent, a lost connection gives `EUNCERTAIN`. Where a transaction would try again, this declines, since the
   * database may be another by then than the one that the caller has just read.
   */
  batchIf?(
    guard: Guard | undefined,
    writes: readonly StampedWrite[],
    options?: { durability?: Durability },
  ): Promise<GuardedOutcome>;
  /**
   * Brings each layer to its version: creates missing tables, nullable columns and indexes, then runs `upgrade`.
   * Safe to run from many processes at once, and again after a crash.
   * If any layer is newer, or its table names are taken by a stranger, it gives `EFORMAT` and changes nothing.
   * With `readOnly` it only checks: `ENOENT` for a layer that is absent, `EFORMAT` for an older one.
   */
  migrate(schemas: readonly Schema[], options?: { readOnly?: boolean }): Promise<void>;
  /** Waits for running work. Later calls give `ECLOSED`. */
  close(): Promise<void>;
  /** Writes a consistent copy of a live database to a new file. `complete` may change the copy before it counts as made. */
  backup?(path: string, complete?: (copy: AgentDB) => Promise<void>): Promise<void>;
  /** Wipes what deleted rows left behind in the database's own files. */
  scrub?(): Promise<void>;
  /** Does any part of a `scrub` that was put off. A handle calls it on closing, if it leaves the database open. */
  finishScrub?(): Promise<void>;
}
