/*
 * A commit takes one round trip while one process writes, and five or more when the workspace passes to another. So
 * processes that all write without a break get far more done in long stretches than one commit each:
 *
 *   one commit each     A.... B.... C.... A.... B....
 *   in stretches        A....AAAAAAAAAAA B....BBBBBBBBBBB
 *
 * Such a writer gives way when its batch misses, or meets another process's claim. It stays away for one stretch for each
 * writer that takes over meanwhile, but only while they keep the lock busy, and for `MAX_MS` at most. A writer that has had
 * a break takes the lock at once, and gives way only if its transaction keeps losing in a crowd.
 *
 * Taking over raises the head's count of locks once more than its revision, and that is how those who wait can count it.
 */
import { setTimeout as sleep } from "node:timers/promises";
import type { HeadRow } from "../rows/tables.js";

type Counts = Pick<HeadRow, "locks" | "revision">;

// A trip is the time that a guarded batch takes. A caller that is away for longer between two writes has had a break.
/** Others who commit less often than this, and at under half our own pace, leave room for one more. */
const QUICK_TRIPS = 4;
/** The time between two looks at the head, in such commits. */
const FIRST_LOOK = 3;
const LONGEST_LOOK = 12;
const STRETCH_TRIPS = 48;
const MAX_MS = 1400;
/** How much of that is left to chance. Writers that began together must not come back together. The others left one by one. */
const CHANCE = { afterBreak: 0.8, otherwise: 0.15 };
/** Beside a write that takes longer, a takeover costs little, and waiting would only keep writers from working at once. */
const SLOW_TRIPS = 16;

export class GiveWay {
  /** The last claim that this process has set. Its transaction needs our own queue, which must not stand still for it. */
  ownClaim: string | null = null;
  #tripMs = Number.POSITIVE_INFINITY;
  /** What a whole write takes here, with its reads. The rivals' are taken to be alike. */
  #writeMs = Number.POSITIVE_INFINITY;
  #lockWaitMs = 0;
  #committedAt = Number.NEGATIVE_INFINITY;
  /** When the first write since the last commit began. */
  #askedAt: number | undefined;
  #hasLost = false;
  #beganAfterBreak = false;
  /** When the write that is under way stops giving way. Its reruns get no more time. */
  #deadline = 0;

  /** A write begins, or a transaction begins or runs again. */
  asked(): void {
    this.#askedAt ??= performance.now();
  }

  /** A guarded batch has been answered. It may have waited for the lock, so the estimates only rise slowly. */
  answered(sentAt: number): void {
    const now = performance.now();
    this.#tripMs = Math.min(now - sentAt, this.#tripMs * 1.1);
    this.#writeMs = Math.min(now - (this.#askedAt ?? this.#committedAt), this.#writeMs * 1.1);
  }

  locked(waitMs: number): void {
    this.#lockWaitMs = waitMs;
  }

  /** Without `wrote`, it was the bare lock of a transaction that lost. */
  committed(wrote: boolean): void {
    this.#committedAt = performance.now();
    this.#askedAt = undefined;
    this.#hasLost = !wrote;
  }

  /** For a batch that was sent at `sentAt`, and did not find the head as `expected`, or met another process's claim. */
  async afterMiss(sentAt: number, expected: Counts, readHead: () => Promise<Counts>): Promise<void> {
    const trip = this.#tripMs;
    // Where no batch is ever sent, every commit takes the lock, and a stretch would gain nothing.
    if (trip === Number.POSITIVE_INFINITY) return;
    const hadBreak = (this.#askedAt ?? 0) - this.#committedAt > trip;
    if (hadBreak || !this.#hasLost) {
      this.#deadline = sentAt + MAX_MS * (1 - CHANCE[hadBreak ? "afterBreak" : "otherwise"] * Math.random());
      this.#beganAfterBreak = hadBreak;
    }
    this.#hasLost = true;
    if (this.#writeMs > SLOW_TRIPS * trip) return;
    const quickMs = Math.max(QUICK_TRIPS * trip, 2 * this.#writeMs);
    let ms = FIRST_LOOK * quickMs;
    const isCrowded = this.#lockWaitMs > FIRST_LOOK * QUICK_TRIPS * trip;
    if (hadBreak || (this.#beganAfterBreak && !isCrowded)) return;
    // A long queue at the lock must drain before anyone can be quick.
    if (isCrowded) ms = Math.max(ms, 5 * this.#lockWaitMs);
    for (let [seen, end] = [expected, this.#deadline]; performance.now() < end; ) {
      await sleep(Math.max(0, Math.min(ms, this.#deadline - performance.now())));
      const head = await readHead();
      const [locks, revisions] = [head.locks - seen.locks, head.revision - seen.revision];
      // More than two locks for a revision are transactions that keep losing, and one more writer would only add to that.
      if ((locks > 2 * revisions ? locks : revisions) <= ms / quickMs) return;
      const takeovers = head.locks - expected.locks - (head.revision - expected.revision);
      end = Math.min(this.#deadline, sentAt + Math.max(takeovers, 1) * STRETCH_TRIPS * trip);
      [seen, ms] = [head, Math.min(2 * ms, LONGEST_LOOK * quickMs)];
    }
  }
}
