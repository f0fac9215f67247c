/*
 * A commit takes one round trip while one process writes, and five or more when another has written since. So processes
 * that all write without a break get far more done in long stretches than one commit each:
 *
 *   one commit each     A.... B.... C.... A.... B....
 *   in stretches        A....AAAAAAAAAAA.BBBBBBBBBBB.CCCC
 *
 * Such a writer queues for the workspace's baton when its batch misses, or its transaction loses. It passes the baton on
 * when it takes a break or its stretch is over, and in that case queues again. Any other writer ignores the baton, and
 * takes the lock at once. So the baton only orders those who are willing, and nothing rests on it but speed.
 *
 * A stretch is over at the latest `MAX_MS` after its first write began. All who are ahead in the queue began earlier, so
 * a write waits for that long at most, and then for `MIN_COMMITS` of each.
 */
import type { AgentDB, Row } from "@agentfs/db";
import { type BatonQueue, batonQueues, type Scan } from "@agentfs/db/internal";
import { heads } from "../rows/tables.js";

// A trip is the time that a guarded batch takes. A caller that is away for longer between two writes has had a break.
const STRETCH_TRIPS = 32;
/** Writers that take longer over their reads get more done side by side, unless they need the same rows. */
const QUICK_TRIPS = 4;
/** A holder that commits nothing for so long loses the baton. */
const SLOW_TRIPS = 16;
const MAX_MS = 1400;
/** The second is for a transaction's rerun, and for the writes that came during the wait. */
const MIN_COMMITS = 2;
/** Only a holder that has stalled, or a very long queue, keeps anyone waiting for so long. */
const PATIENCE_MS = 2000;

/** The workspace, as this process knows it. */
export interface Runner {
  readonly id: number;
  /** A claim may be our own, and hold up the baton's holder. */
  isClaimed(): boolean;
  /** What to read as soon as the baton is held, and what to do with the rows. */
  askForNews(): { readonly scans: readonly Scan[]; take(rows: Row[][]): Promise<void> };
}

/** One write or transaction, with all its reruns. */
export interface Bid {
  readonly askedAt: number;
  /** How long it had been since the last commit. */
  readonly awayMs: number;
  losses: number;
}

export class Baton {
  readonly #queue: BatonQueue | undefined;
  readonly #runner: Runner;
  #held: { readonly endsBy: number; commits: number; pass(): void } | undefined;
  #lapse: NodeJS.Timeout | undefined;
  /** Whether to queue again after a stretch, since others want it too. */
  #isWanted = false;
  /** When the last wait for it ended. Infinite during one. */
  #waitedUntil = Number.NEGATIVE_INFINITY;
  #endedAt = Number.NEGATIVE_INFINITY;
  #tripMs = Number.POSITIVE_INFINITY;
  /** How long a batch takes to make. */
  #makingMs = Number.POSITIVE_INFINITY;

  constructor(db: AgentDB, runner: Runner) {
    this.#queue = batonQueues.get(db);
    this.#runner = runner;
  }

  get isOffered(): boolean {
    return this.#queue !== undefined;
  }

  get isHeld(): boolean {
    return this.#held !== undefined;
  }

  bid(): Bid {
    const askedAt = performance.now();
    return { askedAt, awayMs: askedAt - this.#endedAt, losses: 0 };
  }

  /** A commit or an attempt at a transaction begins. It gives a promise if it has to wait. */
  begin(bid: Bid): Promise<unknown> | undefined {
    if (this.#held) this.#lapseAfter(SLOW_TRIPS);
    return (this.#isWanted || bid.losses > 0) && this.#shouldQueue(bid) ? this.#take(bid) : undefined;
  }

  /** A guarded batch has been answered. One may wait for the lock, or need more reads, so the estimates rise slowly. */
  answered({ askedAt }: Bid, sentAt: number): void {
    this.#tripMs = Math.min(performance.now() - sentAt, this.#tripMs * 1.1);
    const makingMs = sentAt - Math.max(askedAt, this.#endedAt);
    this.#makingMs = Math.min(makingMs, this.#makingMs + this.#tripMs);
  }

  /** Another process has written. True if this one has waited for the baton, and should try again without the lock. */
  async afterMiss(bid: Bid): Promise<boolean> {
    if (!this.#shouldQueue(bid) || !(await this.#take(bid))) return false;
    this.#isWanted = true;
    return true;
  }

  /** A commit has ended, in whatever way. */
  end(): void {
    const now = performance.now();
    this.#endedAt = now;
    const held = this.#held;
    if (!held) return;
    const isOver = now > Math.min(this.#waitedUntil + STRETCH_TRIPS * this.#tripMs, held.endsBy);
    if (++held.commits >= MIN_COMMITS && isOver) this.#pass();
    else this.#lapseAfter(1);
  }

  /** A write queues only early, and not after a wait. After that it has the lock, and a transaction its claims. */
  #shouldQueue({ askedAt, awayMs, losses }: Bid): boolean {
    const trip = this.#tripMs;
    if (!this.#queue || this.#held || !Number.isFinite(trip) || this.#runner.isClaimed()) return false;
    if (askedAt < this.#waitedUntil || losses > 1) return false;
    return losses > 0 ? this.#makingMs <= SLOW_TRIPS * trip : awayMs <= trip && this.#makingMs <= QUICK_TRIPS * trip;
  }

  async #take({ askedAt }: Bid): Promise<boolean> {
    const queuedAt = performance.now();
    const { scans, take } = this.#runner.askForNews();
    this.#waitedUntil = Number.POSITIVE_INFINITY;
    const held = await this.#queue?.({ table: heads, id: this.#runner.id, ms: PATIENCE_MS, scans });
    this.#waitedUntil = performance.now();
    this.#isWanted = held !== undefined && this.#waitedUntil - queuedAt > QUICK_TRIPS * this.#tripMs;
    if (!held) return false;
    this.#held = { endsBy: askedAt + MAX_MS, commits: 0, pass: held.pass };
    this.#lapseAfter(SLOW_TRIPS);
    await take(held.rows);
    return true;
  }

  /** They count from the last commit or wait, so transactions that commit nothing cannot put it off. */
  #lapseAfter(trips: number): void {
    clearTimeout(this.#lapse);
    const lapse = () => {
      this.#isWanted = false;
      this.#pass();
    };
    const idleMs = performance.now() - Math.max(this.#endedAt, this.#waitedUntil);
    const leftMs = Math.min(trips * this.#tripMs, MAX_MS) - idleMs;
    if (leftMs > 0) this.#lapse = setTimeout(lapse, leftMs);
    else lapse();
  }

  #pass(): void {
    clearTimeout(this.#lapse);
    this.#held?.pass();
    this.#held = undefined;
  }
}
