/*
 * A transaction holds no lock while its callback runs. Say that two of them add 1 to a key that is 5 at revision 7:
 *
 *   A reads 5 and writes 6      B reads 5 and writes 6      each in an `Attempt`, which notes it all in a `Script`
 *   A's script is replayed under the lock                   "committed", as revision 8
 *   B's is replayed, and its read no longer holds           "stale", and nothing is written
 *   B's callback runs again, reads 6 and writes 7           "committed", as revision 9
 *
 * Those that lose on the same row run again one after another. One that keeps losing takes a `Claim`.
 */
import { randomUUID } from "node:crypto";
import type { Durability } from "@agentfs/db";
import { hasCode } from "@agentfs/db/internal";
import type { Batch } from "../commit/batch.js";
import type { Bid } from "../commit/baton.js";
import { HeldByClaim } from "../commit/claim.js";
import type { Quota } from "../commit/quota.js";
import type { Engine } from "../handle/engine.js";
import type { Bookmark } from "../read/bookmark.js";
import { isReadable } from "../read/readable.js";
import type { StoredView } from "../read/stored-view.js";
import type { HeadRow } from "../rows/tables.js";
import { Attempt, type AttemptResult } from "./attempt.js";
import { conflictOf, type Stale } from "./read-log.js";
import { type Staged, stageScript } from "./stage-script.js";

export interface TransactOptions {
  /** Without it, a conflict is the caller's `ECONFLICT`. */
  readonly rerun: boolean;
  /**
   * The callback is our own, and may be shown a state that is out of date, since nothing comes of it unless the commit
   * finds that all it read still holds. That spares the first transaction of a tool call its read of the head.
   */
  readonly mayAssume?: boolean;
  readonly durability: Durability;
  readonly quota: Quota | undefined;
}

/** After so many lost attempts a transaction claims the rows it lost on, then every row, and then gives up. */
const CLAIM_ROWS_AFTER = 3;
const CLAIM_ALL_AFTER = 6;
const GIVE_UP_AFTER = 16;
const MAX_CLAIM_MS = 60_000;

/** The whole state that an attempt stood on is gone: it was pruned, or the database went back in time. */
const STATE_GONE = { status: "stale", stale: { id: "", subject: {} } } as const;

/** Runs `work` until its writes commit. */
export function transact<T>(engine: Engine, work: (attempt: Attempt) => Promise<T>, options: TransactOptions) {
  return new Attempts(engine, work, options).run();
}

class Attempts<T> {
  readonly #engine: Engine;
  readonly #work: (attempt: Attempt) => Promise<T>;
  readonly #options: TransactOptions;
  readonly #bid: Bid;
  readonly #owner = randomUUID();
  /** What each attempt so far lost on. */
  readonly #lost: Stale[] = [];
  readonly #afterwards: Attempt["afterwards"] = [];
  /** How long the callback last took. */
  #lastMs = 0;
  #holdsClaim = false;

  constructor(engine: Engine, work: (attempt: Attempt) => Promise<T>, options: TransactOptions) {
    this.#engine = engine;
    this.#work = work;
    this.#options = options;
    this.#bid = engine.baton.bid();
  }

  async run(): Promise<T> {
    try {
      const assumed = this.#options.mayAssume ? this.#engine.takeCheckedHead() : undefined;
      let result = await this.#attempt(assumed);
      while (result.status === "stale") {
        const { stale } = result;
        if (!this.#options.rerun || this.#lost.push(stale) === GIVE_UP_AFTER) throw conflictOf(stale);
        this.#bid.losses++;
        result = await this.#engine.reruns.run(stale.id, () => this.#attempt(), 250 + 2 * this.#lastMs);
      }
      return result.value;
    } catch (error) {
      if (hasCode(error, "EUNCERTAIN", "EUNAVAILABLE")) this.#afterwards.length = 0;
      throw error;
    } finally {
      // A claim that cannot be given back runs out by itself.
      if (this.#holdsClaim) await this.#setClaim(undefined).catch(() => {});
      for (const work of this.#afterwards) await work();
    }
  }

  async #attempt(assumed?: HeadRow): Promise<AttemptResult<T>> {
    const engine = this.#engine;
    const waiting = engine.baton.begin(this.#bid);
    if (waiting) await waiting;
    if (this.#lost.length >= CLAIM_ROWS_AFTER) {
      this.#holdsClaim = true;
      await this.#setClaim(this.#lost.length >= CLAIM_ALL_AFTER ? [""] : this.#lost.map(({ id }) => id));
    }
    const started = performance.now();
    const head = assumed && !waiting ? assumed : await engine.head();
    const base = engine.viewOf(head, { forWriter: true });
    const attempt = new Attempt(engine, base, this.#afterwards);
    const [outcome] = await Promise.allSettled([this.#work(attempt)]);
    await attempt.end();
    this.#lastMs = Math.ceil(performance.now() - started);
    // With no commit to check what it read, the head has to be read after all.
    if (assumed && (outcome.status === "rejected" || attempt.script.writes === 0)) {
      const { token, epoch } = await engine.head();
      if (token !== head.token || epoch !== head.epoch) return this.#attempt();
    }
    if (outcome.status === "rejected") {
      if (this.#options.rerun && (await this.#failedOnGoneState(attempt, base, outcome.reason))) return STATE_GONE;
      throw outcome.reason;
    }
    const committed = { status: "committed", value: outcome.value } as const;
    if (attempt.script.writes === 0) return (await isLost(base)) ? STATE_GONE : committed;

    const bookmark = engine.bookmark(head);
    const { durability } = this.#options;
    const run = (batch: Batch) => this.#stage(attempt, bookmark, batch);
    const staged = await engine.queue.submit({ durability, weight: attempt.script.weight, run }, this.#bid);
    if (staged.status === "stale") return staged;
    this.#holdsClaim = false;
    for (const { result, version } of staged.versions) Reflect.set(result, "version", version);
    return committed;
  }

  async #stage(attempt: Attempt, bookmark: Bookmark, batch: Batch): Promise<Staged> {
    if (attempt.hasLostIds || !(await bookmark.survives(batch.tx, batch.start))) return STATE_GONE;
    const staged = await stageScript(attempt.script, batch, { quota: this.#options.quota, owner: this.#owner });
    if (staged.status === "staged" && batch.claim?.owner === this.#owner) batch.claim = undefined;
    return staged;
  }

  async #failedOnGoneState(attempt: Attempt, base: StoredView, error: unknown): Promise<boolean> {
    if (hasCode(error, "EPRUNED") && !(await isReadable(base.db, base.lineage[0]))) return true;
    if (hasCode(error, "EUNAVAILABLE", "EBUSY")) return false;
    // If the database cannot be asked, the callback's own error is the one to report.
    return attempt.hasLostIds || isLost(base).catch(() => false);
  }

  /** Without `rows`, gives the claim back. */
  #setClaim(rows: string[] | undefined): Promise<void> {
    const owner = this.#owner;
    const run = async (batch: Batch) => {
      const now = await batch.now();
      const isOthers = batch.claim !== undefined && batch.claim.owner !== owner;
      if (isOthers && rows) throw new HeldByClaim();
      if (isOthers) return;
      batch.claim = rows && { owner, rows, until: now + Math.min(1000 + 3 * this.#lastMs, MAX_CLAIM_MS) };
    };
    return this.#engine.queue.submit({ durability: "relaxed", weight: 0, run }, this.#bid);
  }
}

async function isLost(base: StoredView): Promise<boolean> {
  try {
    await base.confirm();
    return false;
  } catch (error) {
    if (hasCode(error, "EPRUNED")) return true;
    throw error;
  }
}
