import type { Capabilities, Column, Durability, ErrorCode, GuardedOutcome, Key, Value } from "@agentfs/db";

/** SQL with a `?` for each value. No other `?` occurs in it. */
export interface Statement {
  readonly sql: string;
  readonly values: readonly (Value | Key)[];
}

/** The rows of one statement, each as its cells in order. */
export type Result = unknown[][];

/** What `AgentDB.batchIf` asks of a connection. */
export interface GuardedBatch {
  /** `from … where …`, which finds the guard's row only if it is as expected. */
  readonly source: Statement | undefined;
  /** Whether that row must be locked. */
  readonly holds: boolean;
  readonly writes: readonly Statement[];
}

/** What a `BatonRequest` asks of a connection. */
export interface BatonWait {
  /** Quoted. */
  readonly table: string;
  readonly id: number;
  readonly ms: number;
  /** Their values are numbers and strings. */
  readonly reads: readonly Statement[];
}

/** How one database spells things. Every name it is given is quoted already. */
export interface Dialect {
  /** Which of Kysely's compilers to use. */
  readonly family: "sqlite" | "postgres" | "mysql";
  /** Goes before the name of each table. It is not quoted. */
  readonly schema?: string;
  columnType(column: Column): string;
  tableOptions(bulky: boolean): string;
  /** What to select in place of a column, where its plain form depends on the session. */
  selectAs?(name: string, column: Column): string;
  /** Turns a selected cell that is not null into its value. */
  decoder?(column: Column): (cell: unknown) => Value;
  /** Follows a table's name to hold the planner to an index, or else to the primary key. */
  indexHint?(index: string | undefined): string;
  /** The placeholder for a value that fixes a column of a key or an index. */
  keyParameter?(column: Column): string;
  /** The placeholder for a limit or an offset. */
  readonly countParameter?: string;
  /** Epoch milliseconds. Without it, the clock is this process's. */
  readonly clock?: string;
  /** Without it, each key, row and range has a statement of its own. */
  readonly bulk?: {
    readonly maxKeys: number;
    /** A condition that holds for just these keys. */
    matchKeys(columns: readonly { name: string; column: Column }[], keys: readonly Key[]): Statement;
    /** Makes one statement of several writes. */
    combine?(writes: readonly Statement[]): Statement;
  };
  /** For the writes of a `GuardedBatch`. */
  readonly guarded: {
    /** The greater of a value and the batch's clock. */
    stamp(value: string): string;
    /** A condition for each write, where they run even after a miss. */
    readonly gate?: string;
    /** The placeholder for a cell, where its type is not inferred. */
    parameter?(column: Column): string;
  };
  /** Lists `[table, column]` for those of the tables that exist. These names are not quoted. */
  listColumns(tables: readonly string[]): Statement;
  /** Lists `[table, index]`. */
  listIndexes(tables: readonly string[]): Statement;
  /** What starts a new database, given the statements that create its format table. */
  firstStatements?(formatTable: string, create: readonly Statement[]): Statement[];
  /** Keeps other migrations out until the transaction ends, where beginning one does not. */
  readonly migrationLock?: string;
}

/** What a driver's error means. */
export interface Diagnosis {
  readonly code: ErrorCode;
  /** Goes before the driver's own message. */
  readonly reason: string;
  /** `busy`: another try may win. `lost`: the connection is gone, and another may work. */
  readonly retry?: "busy" | "lost";
}

export interface Connection {
  /** Runs the statements in order, in as few round trips as it can. */
  run(statements: readonly Statement[]): Promise<Result[]>;
  begin(durability: Durability): Promise<void>;
  commit(): Promise<void>;
  rollback(): Promise<void>;
  /** A whole transaction, in one round trip. After an error it may still be open. */
  commitIf(batch: GuardedBatch, durability: Durability): Promise<GuardedOutcome>;
  /** Gives the results of the reads. `declined` means that no baton will ever be had this way. */
  takeBaton?(wait: BatonWait): Promise<Result[] | "missed" | "declined">;
  /** Follows `takeBaton`, whatever that gave. */
  passBaton?(): Promise<void>;
  /** Set once the connection is known to be gone, so that no COMMIT is sent into the void. */
  readonly lost?: unknown;
  /** Never fails. A connection that is not `reusable` is closed, which rolls its transaction back. */
  release(reusable: boolean): void | Promise<void>;
}

export interface Driver {
  readonly capabilities: Capabilities;
  readonly dialect: Dialect;
  /** No more connections than this are asked for at once. */
  readonly maxConnections: number;
  /** Kept out of every error. */
  readonly secrets?: readonly string[];
  /** Set once it is known that `commitIf` would decline every batch. */
  readonly declinesBatches?: boolean;
  connect(): Promise<Connection>;
  /** Reads committed rows on the spot, or gives `undefined` if that would mean waiting. */
  readNow?(statements: readonly Statement[]): Result[] | undefined;
  diagnose(error: unknown): Diagnosis;
  close(): Promise<void>;
}
