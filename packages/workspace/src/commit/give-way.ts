/*
 * A commit takes one round trip while one process writes, and five or more when the workspace passes to another. So
 * processes that all write without a break get far more done in long stretches than one commit each:
 *
 *   one commit each     A.... B.... C.... A.... B....
 *   in stretches        A....AAAAAAAAAAA B....BBBBBBBBBBB
 *
 * Such a writer gives way when its batch misses. It stays away for one stretch for each writer that takes over meanwhile,
 * but only while they keep the lock busy, and for `MAX_MS` at most. A writer that has had a break takes the lock at once.
 *
 * Taking over raises the head's count of locks once more than its revision, and that is how those who wait can count it.
 */
import { setTimeout as sleep } from "node:timers/promises";
import type { HeadRow } from "../rows/tables.js";

type Counts = Pick<HeadRow, "locks" | "revision">;

// A trip is the time that a one-trip commit takes.
/** A shorter gap between two commits is no break. A transaction's read of the head fits into it. */
const BREAK_TRIPS = 2;
/** A transaction that has lost is back within this, unless its callback is slow. */
const RERUN_TRIPS = 12;
const FIRST_LOOK_TRIPS = 12;
const LONGEST_LOOK_TRIPS = 96;
/** Others who commit less often than this leave room for one more. */
const QUICK_TRIPS = 4;
const STRETCH_TRIPS = 48;
const MAX_MS = 1600;

export class GiveWay {
  #tripMs = Number.POSITIVE_INFINITY;
  #lockWaitMs = 0;
  #lastCommit = { at: Number.NEGATIVE_INFINITY, wrote: true };
  /** When the write that is under way stops giving way. Its reruns get no more time. */
  #deadline = 0;

  /** A guarded batch was answered after `ms`. That may include a wait for the lock, so the estimate only rises slowly. */
  sent(ms: number): void {
    this.#tripMs = Math.min(ms, this.#tripMs * 1.1);
  }

  locked(waitMs: number): void {
    this.#lockWaitMs = waitMs;
  }

  /** Without `wrote`, it was the bare lock of a transaction that lost. */
  committed(wrote: boolean): void {
    this.#lastCommit = { at: performance.now(), wrote };
  }

  /** For a batch that was sent at `sentAt`, and did not find the head as `expected`. */
  async afterMiss(sentAt: number, expected: Counts, readHead: () => Promise<Counts>): Promise<void> {
    const trip = this.#tripMs;
    const gap = sentAt - this.#lastCommit.at;
    if (this.#lastCommit.wrote || gap > RERUN_TRIPS * trip) {
      // Chance keeps those that left together from coming back together.
      this.#deadline = sentAt + MAX_MS * (0.6 + 0.4 * Math.random());
      if (gap > BREAK_TRIPS * trip) return;
    }
    let ms = FIRST_LOOK_TRIPS * trip;
    // A long queue at the lock must drain before anyone can be quick.
    if (this.#lockWaitMs > ms) ms = 5 * this.#lockWaitMs;
    for (let [seen, end] = [expected, this.#deadline]; performance.now() < end; ) {
      await sleep(Math.max(0, Math.min(ms, this.#deadline - performance.now())));
      const head = await readHead();
      const [locks, revisions] = [head.locks - seen.locks, head.revision - seen.revision];
      // More than two locks for a revision are transactions that keep losing, and one more writer would only add to that.
      if ((locks > 2 * revisions ? locks : revisions) <= ms / (QUICK_TRIPS * trip)) return;
      const takeovers = head.locks - expected.locks - (head.revision - expected.revision);
      end = Math.min(this.#deadline, sentAt + Math.max(takeovers, 1) * STRETCH_TRIPS * trip);
      [seen, ms] = [head, Math.min(2 * ms, LONGEST_LOOK_TRIPS * trip)];
    }
  }
}
