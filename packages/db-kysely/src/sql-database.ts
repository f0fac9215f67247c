import {
  type AgentDB,
  AgentFSError,
  type Capabilities,
  type Durability,
  type Guard,
  type GuardedOutcome,
  type Schema,
  type StampedWrite,
} from "@agentfs/db";
import { batonQueues, type Patience, Semaphore } from "@agentfs/db/internal";
import { Batons } from "./batons.js";
import type { Connection, Driver, GuardedBatch, Result, Statement } from "./driver.js";
import { Failure, toFailure } from "./failure.js";
import { migrate } from "./migrate.js";
import type { Settings, Timeouts } from "./options.js";
import { planGuarded } from "./plan-guarded.js";
import { retry } from "./retry.js";
import { runInTrips, SqlStore } from "./sql-store.js";
import { SqlTables } from "./sql-table.js";
import { SqlTransaction } from "./sql-transaction.js";

type Work<T> = (tx: SqlTransaction) => Promise<T>;

/** A longer read goes through a connection, in pieces, so that the event loop gets its turns. */
const MAX_STATEMENTS_AT_ONCE = 2_000;

const DECLINED: GuardedOutcome = { status: "declined" };

/** `AgentDB` over any SQL driver. */
export class SqlDatabase extends SqlStore implements AgentDB {
  readonly capabilities: Capabilities;
  readonly #driver: Driver;
  readonly #tables: SqlTables;
  readonly #timeouts: Timeouts;
  readonly #connections: Semaphore;
  readonly #patience: Patience;
  readonly #running = new Set<Promise<unknown>>();
  #closed: Promise<void> | undefined;

  constructor(driver: Driver, { tablePrefix, timeouts }: Settings) {
    const tables = new SqlTables(driver.dialect, tablePrefix);
    super(tables);
    this.capabilities = driver.capabilities;
    this.#driver = driver;
    this.#tables = tables;
    this.#timeouts = timeouts;
    this.#connections = new Semaphore(driver.maxConnections);
    const error = () => new AgentFSError("EBUSY", `no database connection came free in ${timeouts.busyMs} ms`);
    this.#patience = { timeout: { ms: timeouts.busyMs, error } };
    if (!Batons.suit(driver)) return;
    const batons = new Batons(driver, tables, (work) => this.#track(() => this.#persist(work)));
    batonQueues.set(this, (request) => batons.take(request));
  }

  read(statements: readonly Statement[]): Result[] | Promise<Result[]> {
    this.#checkOpen();
    if (statements.length === 0) return [];
    if (this.#driver.readNow && statements.length <= MAX_STATEMENTS_AT_ONCE) {
      try {
        const results = this.#driver.readNow(statements);
        if (results) return results;
      } catch (error) {
        const failure = toFailure(this.#driver, error);
        if (!failure.retry) throw failure.error;
      }
    }
    return this.#track(() => this.#read(statements));
  }

  /** Even one statement gets a transaction: until COMMIT is sent, a lost connection leaves no doubt. */
  async write(statements: readonly Statement[]): Promise<void> {
    this.#checkOpen();
    if (statements.length > 0) await this.transaction((tx) => tx.write(statements));
  }

  transaction<T>(work: Work<T>, options?: { durability?: Durability }): Promise<T> {
    return this.#track(() => this.#transaction(work, options?.durability));
  }

  batchIf(
    guard: Guard | undefined,
    writes: readonly StampedWrite[],
    options?: { durability?: Durability },
  ): Promise<GuardedOutcome> {
    return this.#track(async () => {
      const batch = this.#driver.declinesBatches ? undefined : planGuarded(this.#tables, guard, writes);
      if (!batch) return DECLINED;
      return this.#persist(async () => {
        const outcome = await this.#commitIf(batch, options?.durability ?? "full");
        return outcome instanceof Failure && outcome.retry ? DECLINED : outcome;
      });
    });
  }

  migrate(schemas: readonly Schema[], options?: { readOnly?: boolean }): Promise<void> {
    const host = {
      tables: this.#tables,
      read: (statements: readonly Statement[]) => this.#read(statements),
      transaction: (work: Work<void>) => this.#transaction(work),
    };
    return this.#track(() => migrate(host, schemas, options?.readOnly ?? false));
  }

  /** Runs an adapter's own chore in its turn for a connection, with the usual retries and errors. */
  maintain(chore: () => Promise<void>): Promise<void> {
    return this.#track(() => this.#persist(() => chore().catch((error) => toFailure(this.#driver, error))));
  }

  close(): Promise<void> {
    this.#closed ??= Promise.allSettled(this.#running)
      .then(() => this.#driver.close())
      .catch((error) => Promise.reject(toFailure(this.#driver, error).error));
    return this.#closed;
  }

  get isClosed(): boolean {
    return this.#closed !== undefined;
  }

  #checkOpen(): void {
    if (this.#closed) throw new AgentFSError("ECLOSED", "the database is closed");
  }

  async #track<T>(start: () => Promise<T>): Promise<T> {
    this.#checkOpen();
    const running = start();
    this.#running.add(running);
    try {
      return await running;
    } finally {
      this.#running.delete(running);
    }
  }

  /** Keeps its place between tries, so that only the head of the queue polls a busy database. */
  async #persist<T>(attempt: () => Promise<T | Failure>): Promise<T> {
    await this.#connections.acquire(this.#patience);
    try {
      return await retry(this.#timeouts, attempt);
    } finally {
      this.#connections.release();
    }
  }

  #read(statements: readonly Statement[]): Promise<Result[]> {
    return this.#persist(async () => {
      let connection: Connection | undefined;
      let failure: Failure | undefined;
      try {
        connection = await this.#driver.connect();
        return await runInTrips(connection, statements);
      } catch (error) {
        failure = toFailure(this.#driver, error);
        return failure;
      } finally {
        await connection?.release(!failure?.spoilsConnection);
      }
    });
  }

  #transaction<T>(work: Work<T>, durability: Durability = "full"): Promise<T> {
    return this.#persist(async () => {
      let connection: Connection | undefined;
      try {
        connection = await this.#driver.connect();
        await connection.begin(durability);
      } catch (error) {
        return this.#abandon(connection, toFailure(this.#driver, error));
      }
      const tx = new SqlTransaction(this.#tables, this.#driver, connection);
      let result: T;
      try {
        result = await work(tx);
      } catch (error) {
        await tx.end();
        await this.#abandon(connection, tx.failure);
        if (tx.failure?.retry) return tx.failure;
        throw error;
      }
      await tx.end();
      return (await this.#commit(connection, tx)) ?? result;
    });
  }

  async #commit(connection: Connection, tx: SqlTransaction): Promise<Failure | undefined> {
    if (tx.failure) return this.#abandon(connection, tx.failure);
    if (connection.lost) return this.#abandon(connection, toFailure(this.#driver, connection.lost));
    try {
      await connection.commit();
    } catch (error) {
      const failure = await this.#abandon(connection, toFailure(this.#driver, error));
      return tx.wrote ? failure.atCommit() : failure;
    }
    await connection.release(true);
    return undefined;
  }

  async #commitIf(batch: GuardedBatch, durability: Durability): Promise<GuardedOutcome | Failure> {
    let connection: Connection | undefined;
    let isSent = false;
    try {
      connection = await this.#driver.connect();
      if (connection.lost) throw connection.lost;
      isSent = true;
      const outcome = await connection.commitIf(batch, durability);
      await connection.release(true);
      return outcome;
    } catch (error) {
      const failure = await this.#abandon(connection, toFailure(this.#driver, error));
      return isSent ? failure.atCommit() : failure;
    }
  }

  /** A failed rollback never hides the error that led to it: closing the connection does the same job. */
  async #abandon<F extends Failure | undefined>(connection: Connection | undefined, failure: F): Promise<F> {
    let reusable = !failure?.spoilsConnection;
    try {
      if (reusable) await connection?.rollback();
    } catch {
      reusable = false;
    }
    await connection?.release(reusable);
    return failure;
  }
}
