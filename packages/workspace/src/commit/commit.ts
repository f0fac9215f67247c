/*
 * One commit of a workspace. With the head at revision 7, as far as this process knows, and three jobs:
 *
 *   1. Run the jobs in turn on a batch in memory. A makes revision 8, B fails and adds nothing, C makes revision 9.
 *   2. Send the batch with the new head, which has revision 9 and a random token. It applies only if the head row is
 *      as it was, down to the count of its locks.
 *
 * Then nobody has held the lock since before the jobs began, so they saw what they would have seen under it. Otherwise
 * all that they gave is dropped, errors too. They run again in a database transaction that locks the head row first,
 * and so waits its turn. That is also the way of a job that needs the clock or spills, and of a backend with no `batchIf`.
 * A process that writes without a break waits for the `Baton` instead, and tries without the lock once more.
 *
 * If the connection breaks during the commit, the lock is taken again. That waits out a transaction in doubt, and makes
 * a batch miss that is still on its way. Then:
 *
 *   revision 9 has our token                      "committed"   A and C resolve
 *   it has another, or the head is below 9        "lost"        the jobs run again
 *   it was pruned, or there is no answer          "unknown"     all three give `EUNCERTAIN`
 */
import { type AgentDB, AgentFSError, type Durability, type Transaction } from "@agentfs/db";
import { type CommitOutcome, commitIdempotent, commitOnce, getOne } from "@agentfs/db/internal";
import { type HeadRow, heads, revisions } from "../rows/tables.js";
import type { Batch } from "./batch.js";
import type { Baton, Bid } from "./baton.js";
import { type Job, type JobResult, NeedsLock, runJobs, watched, withoutLock } from "./job.js";

/** The workspace that is written. */
export interface CommitTarget {
  readonly db: AgentDB;
  readonly baton: Baton;
  /** Runs before the lock is taken. */
  reserveIds(): Promise<void>;
  lock(tx: Transaction): Promise<{ status: "locked"; batch: Batch } | { status: "idsLost" }>;
  /** A batch on the head as it was last seen, unless this commit has to take the lock. */
  assume(tx: Transaction): Batch | undefined;
  head(): Promise<HeadRow>;
  committed(batch: Batch): void;
}

/** The way out of a database transaction that has nothing to keep. A rollback spares the sync of a commit. */
class Rollback extends Error {}

function ignoreRollback(error: unknown): void {
  if (!(error instanceof Rollback)) throw error;
}

/** Each further try means that the database went back in time once more. */
const MAX_RESERVATIONS = 3;
const TRIES_WITHOUT_LOCK = 2;

/** Gives each job's result, or throws if the commit as a whole failed. `bid` is the first job's. */
export async function commit(target: CommitTarget, jobs: readonly Job<unknown>[], bid: Bid): Promise<JobResult[]> {
  try {
    const waiting = target.baton.begin(bid);
    if (waiting) await waiting;
    for (let tries = 0; tries < MAX_RESERVATIONS; tries++) {
      await target.reserveIds();
      const round = await commitWithReservedIds(target, jobs, bid, TRIES_WITHOUT_LOCK);
      if (round.status === "ran") return round.results;
    }
  } finally {
    target.baton.end();
  }
  throw new AgentFSError("EUNAVAILABLE", "the database keeps losing what was just committed; is it a lagging replica?");
}

type Ran = { status: "ran"; batch: Batch; results: JobResult[] };
type Round = Ran | { status: "idsLost" };

/** More would be slow to send twice, and beside sending it a few round trips do not count. */
const MAX_WEIGHT_WITHOUT_LOCK = 1 << 20;
/**
 * The guard would not notice a restored backup that has the same head, but lacks a row without history that a job has
 * read. A restore or a failover does not fit between reads and a write that follow closely.
 */
const MAX_MS_WITHOUT_LOCK = 1000;

async function runWithoutLock(target: CommitTarget, jobs: readonly Job<unknown>[]): Promise<Ran | undefined> {
  if (!target.db.batchIf || jobs.reduce((sum, job) => sum + job.weight, 0) > MAX_WEIGHT_WITHOUT_LOCK) return undefined;
  const started = performance.now();
  const isOverdue = () => performance.now() - started > MAX_MS_WITHOUT_LOCK;
  const tx = watched(withoutLock(target.db, isOverdue));
  const batch = target.assume(tx);
  if (!batch) return undefined;
  try {
    const results = await runJobs(jobs, batch, tx);
    return isOverdue() ? undefined : { status: "ran", batch, results };
  } catch (error) {
    if (error instanceof NeedsLock) return undefined;
    throw error;
  }
}

/** The batch has missed, and another may not. */
class TryAgain extends Error {}

async function send(target: CommitTarget, batch: Batch, bid: Bid, durability: Durability): Promise<boolean> {
  const { db, baton } = target;
  const { guard, writes } = batch.guarded();
  const sentAt = performance.now();
  const outcome = await db.batchIf?.(guard, writes, { durability });
  if (!outcome || outcome.status === "declined") return false;
  baton.answered(bid, sentAt);
  if (outcome.status === "applied") {
    batch.stamped(outcome.now);
    return true;
  }
  if ((await batch.presumptions.areRefuted(db)) || (await baton.afterMiss(bid))) throw new TryAgain();
  return false;
}

/** For a batch that has nothing to send, and whose results hold only if its head did. */
async function isConfirmed(target: CommitTarget, { start, presumptions }: Batch): Promise<boolean> {
  if (presumptions.absent.length > 0) return false;
  const { token, epoch, locks } = await target.head();
  return token === start.token && epoch === start.epoch && locks === start.locks - 1;
}

async function commitWithReservedIds(
  target: CommitTarget,
  jobs: readonly Job<unknown>[],
  bid: Bid,
  tries: number,
): Promise<Round> {
  const assumed = tries > 0 ? await runWithoutLock(target, jobs) : undefined;
  if (assumed?.batch.isEmpty && (await isConfirmed(target, assumed.batch))) return assumed;
  const ready = assumed?.batch.isEmpty ? undefined : assumed?.batch;
  let round: Round = assumed ?? { status: "idsLost" };
  const work = async (raw: Transaction) => {
    const tx = watched(raw);
    const lock = await target.lock(tx);
    round =
      lock.status === "locked"
        ? { status: "ran", batch: lock.batch, results: await runJobs(jobs, lock.batch, tx) }
        : lock;
    // If the baton's holder has lost to another process, it commits the bare lock, so that the other misses and queues.
    if (round.status === "idsLost" || (round.batch.isEmpty && !target.baton.isHeld)) throw new Rollback();
    if (!round.batch.isEmpty) await raw.batch(round.batch.writes());
    return round.batch;
  };
  const durability = jobs.every((job) => job.durability === "relaxed") ? "relaxed" : "full";
  const lookUp = async () => (round.status === "ran" ? lookUpBatch(target.db, round.batch) : "lost");
  const shortcut = ready && { result: ready, send: () => send(target, ready, bid, durability) };
  try {
    target.committed(await commitOnce(target.db, work, { shortcut, durability, lookUp }));
  } catch (error) {
    if (error instanceof TryAgain) return commitWithReservedIds(target, jobs, bid, tries - 1);
    ignoreRollback(error);
  }
  return round;
}

async function lookUpBatch(db: AgentDB, batch: Batch): Promise<CommitOutcome> {
  const { start, head } = batch;
  // Without a revision the batch only set a claim, which is harmless to set twice.
  if (head.revision === start.revision) return "lost";
  let outcome: CommitOutcome = "unknown";
  await commitIdempotent(db, async (tx) => {
    const { row: locked } = await tx.lock(heads, [head.workspace], "locks");
    const row = await getOne(tx, revisions, [head.workspace, head.revision]);
    if (row?.token === head.token) batch.stamped(row.at);
    if (row) outcome = row.token === head.token ? "committed" : "lost";
    else outcome = locked && locked.revision < head.revision ? "lost" : "unknown";
    // "Lost" rests on the lock, and on a multi-writer cluster a lock holds across nodes only if it is committed.
    if (outcome !== "lost") throw new Rollback();
  }).catch(ignoreRollback);
  return outcome;
}
