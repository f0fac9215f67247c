/*
 * The one write path. Jobs that wait in this process share a commit, and so its lock and its sync:
 *
 *   A arrives                  commit 1 takes A
 *   B, C and D arrive          they wait for commit 1
 *   commit 1 ends              commit 2 takes B, C and D. B is "done", C "failed", and D is "held" by a claim
 *   E arrives                  commit 3 takes D, and then E
 */
import { setTimeout as sleep } from "node:timers/promises";
import { hasCode } from "@agentfs/db/internal";
import { leaveScope } from "../handle/scope.js";
import { othersHaveRun } from "../read/batching-reader.js";
import type { Bid } from "./baton.js";
import { type CommitTarget, commit } from "./commit.js";
import { type Job, type JobResult, resultOfError } from "./job.js";

interface Waiter {
  readonly job: Job<unknown>;
  readonly bid: Bid;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

const MAX_JOBS = 256;
const MAX_WEIGHT = 8 << 20;
const MS_PER_TURN = 2;
const CLAIM_POLL_MS = 10;
/** Only the lock comes with the clock that tells whether a claim has run out. */
const POLLS_WITHOUT_LOCK = 10;

export class CommitQueue {
  readonly #target: CommitTarget;
  readonly #waiting: Waiter[] = [];
  #draining = false;

  constructor(target: CommitTarget) {
    this.#target = target;
  }

  submit<T>(job: Job<T>, bid = this.#target.baton.bid()): Promise<T> {
    return new Promise<T>((resolve, reject) => {
      this.#waiting.push({ job, bid, resolve: resolve as Waiter["resolve"], reject });
      if (this.#draining) return;
      this.#draining = true;
      leaveScope(() => void this.#drain());
    });
  }

  async #drain(): Promise<void> {
    let held: Waiter[] = [];
    let turnDue = 0;
    while (this.#waiting.length + held.length > 0) {
      if (this.#waiting.length === 0) await this.#awaitClaim();
      else if (performance.now() >= turnDue) {
        // A turn of the event loop lets those join who are woken by timers and sockets.
        await new Promise(setImmediate);
        turnDue = performance.now() + MS_PER_TURN;
      }
      held = await this.#commit([...held, ...this.#take()]);
      // All whom that commit has woken can join the next.
      await othersHaveRun();
    }
    this.#draining = false;
  }

  /** Until the claim is given back, or more work comes. Asking under the lock would hold up the claim's owner. */
  async #awaitClaim(): Promise<void> {
    for (let polls = 0; polls < POLLS_WITHOUT_LOCK; polls++) {
      await sleep(CLAIM_POLL_MS);
      if (this.#waiting.length > 0) return;
      // The commit that follows reports the error.
      const head = await this.#target.head().catch(() => undefined);
      if (!head?.claimed) return;
    }
  }

  #take(): Waiter[] {
    let count = 0;
    for (let weight = 0; count < Math.min(this.#waiting.length, MAX_JOBS) && weight < MAX_WEIGHT; count++) {
      weight += (this.#waiting[count] as Waiter).job.weight;
    }
    return this.#waiting.splice(0, count);
  }

  /** Settles the waiters, and gives back those that are held. */
  async #commit(group: Waiter[]): Promise<Waiter[]> {
    const jobs = group.map(({ job }) => job);
    let results: JobResult[];
    try {
      results = await commit(this.#target, jobs, (group[0] as Waiter).bid);
    } catch (error) {
      const hitsAll = hasCode(error, "EUNCERTAIN", "EUNAVAILABLE", "EBUSY", "ETIMEDOUT", "ECLOSED");
      if (group.length > 1 && !hitsAll) return this.#commitEachAlone(group);
      results = jobs.map(() => resultOfError(error));
    }
    const held: Waiter[] = [];
    for (const [i, waiter] of group.entries()) {
      const result = results[i] as JobResult;
      if (result.status === "done") waiter.resolve(result.value);
      else if (result.status === "failed") waiter.reject(result.error);
      else held.push(waiter);
    }
    return held;
  }

  /** The database refused one job's rows, or a job failed after it had spilled. The others must not fail with it. */
  async #commitEachAlone(group: Waiter[]): Promise<Waiter[]> {
    const held: Waiter[] = [];
    for (const waiter of group) held.push(...(await this.#commit([waiter])));
    return held;
  }
}
