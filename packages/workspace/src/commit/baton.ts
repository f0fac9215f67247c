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
 * a write waits for that long at most, and then for one commit of each.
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
const MAX_MS = 1550;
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

/** One write, with all its reruns. */
interface Write {
  readonly askedAt: number;
  /** How long the caller had been away by then. */
  readonly awayMs: number;
  hasLost: boolean;
  /** Only once, and early, which bounds its wait. After that it has the lock, and a transaction its claims. */
  mayQueue: boolean;
}

export class Baton {
  readonly #queue: BatonQueue | undefined;
  readonly #runner: Runner;
  #held: { readonly since: number; readonly endsBy: number; pass(): void } | undefined;
  #isQueued = false;
  #lapse: NodeJS.Timeout | undefined;
  /** Whether others want it, as far as is known. */
  #isWanted = false;
  #tripMs = Number.POSITIVE_INFINITY;
  /** How long a batch takes to make. */
  #makingMs = Number.POSITIVE_INFINITY;
  #write: Write = { askedAt: 0, awayMs: Number.POSITIVE_INFINITY, hasLost: false, mayQueue: false };
  /** When work on the next batch began, if it has. */
  #beganAt: number | undefined;
  #endedAt = Number.NEGATIVE_INFINITY;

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

  get #shouldQueue(): boolean {
    const { awayMs, hasLost, mayQueue } = this.#write;
    const trip = this.#tripMs;
    if (this.#held || this.#isQueued || !mayQueue || !Number.isFinite(trip) || this.#runner.isClaimed()) return false;
    return (hasLost || awayMs <= trip) && this.#makingMs <= (hasLost ? SLOW_TRIPS : QUICK_TRIPS) * trip;
  }

  /** A commit or a transaction begins, or one that has had `losses` runs again. A promise means a wait for the baton. */
  begin(losses = 0): Promise<unknown> | undefined {
    if (!this.#queue || this.#beganAt !== undefined) return undefined;
    const now = performance.now();
    this.#beganAt = now;
    if (losses === 0) this.#write = { askedAt: now, awayMs: now - this.#endedAt, hasLost: false, mayQueue: true };
    else this.#write.hasLost = true;
    if (losses > 1) this.#write.mayQueue = false;
    if (this.#held) this.#lapseAfter(SLOW_TRIPS);
    else this.#isWanted = (this.#isWanted || losses > 0) && this.#shouldQueue;
    return this.#isWanted && !this.#held ? this.#take() : undefined;
  }

  /** A guarded batch has been answered. One may wait for the lock, or need more reads, so the estimates rise slowly. */
  answered(sentAt: number): void {
    this.#tripMs = Math.min(performance.now() - sentAt, this.#tripMs * 1.1);
    this.#makingMs = Math.min(sentAt - (this.#beganAt ?? sentAt), this.#makingMs + this.#tripMs);
  }

  /** Another process has written. True if this one has waited for the baton, and should try again without the lock. */
  async afterMiss(): Promise<boolean> {
    if (!this.#shouldQueue || !(await this.#take())) return false;
    this.#isWanted = true;
    return true;
  }

  /** A commit has ended, in whatever way. */
  end(wrote: boolean): void {
    if (!this.#queue) return;
    const now = performance.now();
    this.#endedAt = now;
    this.#beganAt = undefined;
    if (!this.#held) return;
    const { since, endsBy } = this.#held;
    if (wrote && now > Math.min(since + STRETCH_TRIPS * this.#tripMs, endsBy)) this.#pass();
    else this.#lapseAfter(1);
  }

  async #take(): Promise<boolean> {
    const write = this.#write;
    write.mayQueue = false;
    const queuedAt = performance.now();
    const { scans, take } = this.#runner.askForNews();
    this.#isQueued = true;
    const held = await this.#queue?.({ table: heads, id: this.#runner.id, ms: PATIENCE_MS, scans });
    this.#isQueued = false;
    const since = performance.now();
    this.#isWanted = held !== undefined && since - queuedAt > QUICK_TRIPS * this.#tripMs;
    if (!held) return false;
    this.#held = { since, endsBy: write.askedAt + MAX_MS, pass: held.pass };
    this.#beganAt = since;
    this.#lapseAfter(SLOW_TRIPS);
    await take(held.rows);
    return true;
  }

  #lapseAfter(trips: number): void {
    clearTimeout(this.#lapse);
    this.#lapse = setTimeout(() => this.#pass(), Math.min(trips * this.#tripMs, MAX_MS));
  }

  #pass(): void {
    clearTimeout(this.#lapse);
    this.#held?.pass();
    this.#held = undefined;
  }
}
