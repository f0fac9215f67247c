import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { type AgentDB, AgentFSError, type Key, type Transaction } from "@agentfs/db";
import { commitIdempotent, getOne } from "@agentfs/db/internal";
import type { Quota } from "../commit/quota.js";
import { enter, entered, leaveScope } from "../handle/scope.js";
import { type LeaseRow, leases } from "../rows/tables.js";
import { addName, keyOfLease, type LeaseName, lastToken } from "./lease-names.js";
import { HighestToken, nextToken } from "./lease-token.js";

export interface Lease {
  /** Aborts when the lease is lost. */
  readonly signal: AbortSignal;
  /** Larger than that of every earlier holder, so that a resource can refuse a stale one. */
  readonly token: number;
}

export interface LeaseOptions {
  /** How long a dead holder keeps others waiting. A live one renews. Default 30 s. */
  readonly ttlMs?: number;
  /** Gives `ETIMEDOUT` if the lease is not free within this time. By default it waits for good. */
  readonly timeoutMs?: number;
  /** Stops the wait. */
  readonly signal?: AbortSignal;
}

interface Terms extends LeaseOptions {
  /** Bounds the room that a new name takes. */
  readonly quota?: Quota | undefined;
}

const MAX_POLL_MS = 100;

/** A lease as our own code holds it. */
export interface HeldLease extends Lease {
  /**
   * As `commitIdempotent`, but gives `ECONFLICT` unless the lease is still held and the database still has every
   * earlier commit made this way. So no step of a chore runs on a database that has lost the steps before it.
   */
  commit<T>(work: (tx: Transaction) => Promise<T>): Promise<T>;
}

export function withLease<T>(db: AgentDB, name: LeaseName, work: (lease: Lease) => Promise<T> | T, options?: Terms) {
  return holdLease(db, name, ({ signal, token }) => work({ signal, token }), options);
}

export async function holdLease<T>(
  db: AgentDB,
  name: LeaseName,
  work: (lease: HeldLease) => Promise<T> | T,
  options: Terms = {},
): Promise<T> {
  const { ttlMs = 30_000 } = options;
  const id = JSON.stringify(name);
  const outer = entered(id) as Holder | undefined;
  if (outer?.holds(db))
    throw new AgentFSError("EBUSY", "the caller already holds this lock, and would wait for itself");
  const holder = new Holder(db, name, ttlMs);
  const token = await holder.acquire(options);
  try {
    return await enter(id, holder, () => work({ signal: holder.signal, token, commit: (step) => holder.commit(step) }));
  } finally {
    await holder.release();
  }
}

class Holder {
  readonly #db: AgentDB;
  readonly #name: LeaseName;
  readonly #key: Key;
  readonly #ttlMs: number;
  readonly #highestToken: HighestToken;
  readonly #id = randomUUID();
  readonly #lost = new AbortController();
  #released = false;
  /** The count of `locks` that our last commit left in the row. It only grows, unless the database goes back in time. */
  #locks = 0;
  #renewal?: NodeJS.Timeout;
  #deadline?: NodeJS.Timeout;

  constructor(db: AgentDB, name: LeaseName, ttlMs: number) {
    this.#db = db;
    this.#name = name;
    this.#key = keyOfLease(name);
    this.#ttlMs = ttlMs;
    this.#highestToken = new HighestToken(db, this.#key);
  }

  get signal(): AbortSignal {
    return this.#lost.signal;
  }

  holds(db: AgentDB): boolean {
    return db === this.#db && !this.#released;
  }

  async acquire({ timeoutMs = Number.POSITIVE_INFINITY, signal, quota }: Terms): Promise<number> {
    const giveUpAt = performance.now() + timeoutMs;
    for (let pause = 2; ; pause = Math.min(pause * 2, MAX_POLL_MS)) {
      signal?.throwIfAborted();
      const seen = await getOne(this.#db, leases, this.#key);
      this.#highestToken.note(seen?.token);
      if (!seen) await commitIdempotent(this.#db, (tx) => addName(tx, this.#name, quota));
      if (!seen?.holder || seen.expires_at <= (await this.#db.now())) {
        const token = await this.#extend((row, now) => row.holder === null || row.expires_at <= now);
        if (token !== undefined) return token;
        // A prune has dropped the name meanwhile, so the lock is still free.
        if (!(await getOne(this.#db, leases, this.#key))) continue;
      }
      const left = giveUpAt - performance.now();
      if (left <= 0) throw new AgentFSError("ETIMEDOUT", `the lock was not free within ${timeoutMs} ms`);
      await sleep(Math.min(left, pause * (0.5 + Math.random() / 2)));
    }
  }

  async commit<T>(work: (tx: Transaction) => Promise<T>): Promise<T> {
    const done = await commitIdempotent(this.#db, async (tx) => {
      const locks = this.#locks;
      const { row } = await tx.lock(leases, this.#key, "locks");
      if (!row || !this.#isOurs(row, locks)) this.#lose();
      this.signal.throwIfAborted();
      return { locks: row?.locks ?? 0, result: await work(tx) };
    });
    this.#locks = Math.max(this.#locks, done.locks);
    return done.result;
  }

  /** `locks` is what we knew to be committed before the row was locked. */
  #isOurs(row: LeaseRow, locks: number): boolean {
    return row.holder === this.#id && row.locks > locks;
  }

  /** Holds the lease for another term if it is ours, or is `free`. Gives its token. */
  async #extend(free: (row: LeaseRow, now: number) => boolean): Promise<number | undefined> {
    let asked = 0;
    const held = await commitIdempotent(this.#db, async (tx) => {
      asked = performance.now();
      const highest = this.#highestToken.value;
      const locks = this.#locks;
      const { row, now } = await tx.lock(leases, this.#key, "locks");
      if (!row || this.#released || !(this.#isOurs(row, locks) || free(row, now))) return undefined;
      const token = row.holder === this.#id ? row.token : nextToken(await lastToken(tx, row), highest, now);
      const extended = { ...row, token, holder: this.#id, expires_at: now + this.#ttlMs };
      await tx.put(leases, [extended]);
      return extended;
    });
    const token = held?.token;
    this.#highestToken.note(token);
    this.#locks = Math.max(this.#locks, held?.locks ?? 0);
    if (token !== undefined && !this.#released) leaveScope(() => this.#schedule(asked));
    return token;
  }

  /** The term is counted from before the database began it, so the signal never comes late. */
  #schedule(asked: number): void {
    clearTimeout(this.#deadline);
    this.#deadline = setTimeout(() => this.#lose(), asked + this.#ttlMs - performance.now()).unref();
    this.#renewSoon();
  }

  #renewSoon(): void {
    if (this.#released || this.signal.aborted) return;
    const renew = () =>
      this.#extend(() => false).then(
        (token) => token === undefined && this.#lose(),
        () => this.#renewSoon(),
      );
    this.#renewal = setTimeout(renew, this.#ttlMs / 3).unref();
  }

  #lose(): void {
    if (!this.#released)
      this.#lost.abort(new AgentFSError("ECONFLICT", "the lease was lost", { key: this.#name.name }));
  }

  async release(): Promise<void> {
    this.#released = true;
    clearTimeout(this.#renewal);
    clearTimeout(this.#deadline);
    // A lease that cannot be given back runs out by itself, and the work's own outcome is what the caller needs.
    await commitIdempotent(this.#db, async (tx) => {
      const { row } = await tx.lock(leases, this.#key, "locks");
      if (row?.holder === this.#id) await tx.put(leases, [{ ...row, holder: null }]);
    }).catch(() => {});
  }
}
