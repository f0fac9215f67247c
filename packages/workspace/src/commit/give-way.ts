/*
 * A commit takes one round trip while one process writes, and five or more when the workspace passes to another. So
 * processes that all write without a break get far more done in long stretches than one commit each:
 *
 *   one commit each     A.... B.... C.... A.... B....
 *   in stretches        A....AAAAAAAAAAA B....BBBBBBBBBBB
 *
 * Such a writer gives way when its batch misses. It stays away from the lock while others keep taking it quickly, and
 * for `MAX_MS` at most, so nobody starves. A writer that has had a break takes the lock at once.
 */
import { setTimeout as sleep } from "node:timers/promises";

// A trip is the time that a one-trip commit takes.
/** A shorter gap between two commits is no break. A transaction's read of the head fits into it. */
const BREAK_TRIPS = 2;
/** A transaction that has lost is back within this, unless its callback is slow. */
const RERUN_TRIPS = 12;
const FIRST_LOOK_TRIPS = 12;
const LONGEST_LOOK_TRIPS = 96;
/** Others who take the lock less often than this leave room for one more. */
const QUICK_TRIPS = 4;
const MAX_TRIPS = 500;
const MAX_MS = 1400;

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

  /** For a batch that was sent at `sentAt` and missed. `locks` is the head's count as it expected it, and `look` reads that. */
  async afterMiss(sentAt: number, locks: number, look: () => Promise<number>): Promise<void> {
    const trip = this.#tripMs;
    const gap = sentAt - this.#lastCommit.at;
    if (this.#lastCommit.wrote || gap > RERUN_TRIPS * trip) {
      // Chance keeps those that left together from coming back together.
      this.#deadline = sentAt + Math.min(MAX_TRIPS * trip, MAX_MS) * (0.4 + 0.6 * Math.random());
      if (gap > BREAK_TRIPS * trip) return;
    }
    // A queue at the lock must drain before anyone can be quick.
    let ms = FIRST_LOOK_TRIPS * trip + 4 * this.#lockWaitMs;
    for (let seen = locks; performance.now() < this.#deadline; ms = Math.min(2 * ms, LONGEST_LOOK_TRIPS * trip)) {
      await sleep(Math.max(0, Math.min(ms, this.#deadline - performance.now())));
      const found = await look();
      if (found - seen < ms / (QUICK_TRIPS * trip)) return;
      seen = found;
    }
  }
}
