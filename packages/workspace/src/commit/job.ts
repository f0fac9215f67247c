import type { Durability, Reader, Transaction } from "@agentfs/db";
import type { View } from "../read/view.js";
import type { Batch } from "./batch.js";
import { HeldByClaim } from "./claim.js";

/** One caller's share of a commit: a write, a transaction's replay, or a claim. */
export interface Job<T> {
  /** Adds to the batch. It may be run again, and its result counts only once the batch is committed. */
  run(batch: Batch): Promise<T>;
  readonly durability: Durability;
  /** Roughly how many bytes it writes. */
  readonly weight: number;
  /** Reads what `run` is likely to. */
  readonly warm?: (view: View) => Promise<unknown>;
}

export type JobResult =
  | { readonly status: "done"; readonly value: unknown }
  | { readonly status: "failed"; readonly error: unknown }
  /** It met a transaction's claim, and runs again later. */
  | { readonly status: "held" };

export function resultOfError(error: unknown): JobResult {
  return error instanceof HeldByClaim ? { status: "held" } : { status: "failed", error };
}

/** Runs jobs in turn, each with a result of its own. It throws only if the whole database transaction is spoilt. */
export async function runJobs(jobs: readonly Job<unknown>[], batch: Batch, tx: WatchedTransaction) {
  if (jobs.length > 2) await batch.warm(jobs.flatMap((job) => job.warm ?? []));
  const results: JobResult[] = [];
  for (const job of jobs) {
    const { spills } = batch;
    try {
      results.push({ status: "done", value: await job.run(batch) });
    } catch (error) {
      if (batch.spills > spills) throw error;
      results.push(resultOfError(error));
    }
    tx.throwIfFailed();
  }
  return results;
}

/** Tells a failure of the database, which ends the whole transaction, from a job's own. */
export interface WatchedTransaction extends Transaction {
  throwIfFailed(): void;
}

/** Ends a batch that began without the lock. Its jobs run again under it, so no caller sees this. */
export class NeedsLock extends Error {}

/** Stands in for the database transaction of a batch that has none. It reads until the batch `isOverdue`. */
export function withoutLock(db: Reader, isOverdue: () => boolean): Transaction {
  const refuse = () => Promise.reject(new NeedsLock());
  return {
    get: (table, keys) => (isOverdue() ? refuse() : db.get(table, keys)),
    scan: (table, ranges, columns) => (isOverdue() ? refuse() : db.scan(table, ranges, columns)),
    query: (table, query) => (isOverdue() ? refuse() : db.query(table, query)),
    now: refuse,
    lock: refuse,
    put: refuse,
    delete: refuse,
    batch: refuse,
  };
}

export function watched(tx: Transaction): WatchedTransaction {
  let failure: { error: unknown } | undefined;
  const note = (error: unknown): never => {
    failure ??= { error };
    throw error;
  };
  return {
    get: (table, keys) => tx.get(table, keys).catch(note),
    scan: (table, ranges, columns) => tx.scan(table, ranges, columns).catch(note),
    query: (table, query) => tx.query(table, query).catch(note),
    now: () => tx.now().catch(note),
    lock: (table, key, counter) => tx.lock(table, key, counter).catch(note),
    put: (table, rows) => tx.put(table, rows).catch(note),
    delete: (table, keys) => tx.delete(table, keys).catch(note),
    batch: (writes) => tx.batch(writes).catch(note),
    throwIfFailed() {
      if (failure) throw failure.error;
    },
  };
}
