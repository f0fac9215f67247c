import { AgentFSError, type Durability } from "@agentfs/db";
import { changeMarks, hasCode } from "@agentfs/db/internal";
import type { Operation } from "../commit/draft.js";
import type { Job } from "../commit/job.js";
import type { Quota } from "../commit/quota.js";
import type { Subject } from "../commit/version.js";
import type { Bookmark } from "../read/bookmark.js";
import { type PastState, viewAt } from "../read/past-state.js";
import type { StoredView } from "../read/stored-view.js";
import type { View } from "../read/view.js";
import type { Attempt } from "../transaction/attempt.js";
import { transact } from "../transaction/transact.js";
import type { Engine } from "./engine.js";
import type { Lifetime } from "./lifetime.js";
import { currentCall, enter, entered } from "./scope.js";

/** What a session is tied to, if it is not live. */
interface Binding {
  readonly attempt?: Attempt;
  readonly past?: PastState;
  /** The head from which `past` was named. */
  readonly bookmark?: Bookmark;
}

export interface SessionSettings {
  readonly agent: string;
  readonly readOnly: boolean;
  readonly durability: Durability;
  readonly quota: Quota | undefined;
}

/** How the results of one kind of read are kept. */
export interface Keeping<T> {
  /** Roughly, in bytes. Infinite for a result that may change while the workspace does not. */
  sizeOf(result: T): number;
  /** For a result that its caller may change. */
  copy?(result: T): T;
}

const MAX_READ_TRIES = 5;
/** A restore or a failover seldom fits into a quicker read, which is spared the round trip that would look for one. */
const CONFIRM_AFTER_MS = 1000;

/** How a handle reads and writes a workspace: live, inside a transaction, or fixed at a past state. */
export class Session {
  readonly engine: Engine;
  readonly lifetime: Lifetime;
  readonly settings: SessionSettings;
  readonly #bound: Binding;

  constructor(engine: Engine, lifetime: Lifetime, settings: SessionSettings, bound: Binding = {}) {
    this.engine = engine;
    this.lifetime = lifetime;
    this.settings = settings;
    this.#bound = bound;
  }

  get #attempt(): Attempt | undefined {
    return this.#bound.attempt ?? (entered(this.engine) as Attempt | undefined);
  }

  /** Call it right after `past` was resolved, while the engine's bookmark is still the head that was used for that. */
  at(past: PastState): Session {
    return new Session(this.engine, this.lifetime, this.settings, { past, bookmark: this.engine.bookmark() });
  }

  /** The transaction whose state reads must see, if any. */
  get #readingAttempt(): Attempt | undefined {
    const attempt = this.#bound.past ? undefined : this.#attempt;
    return attempt?.ended ? undefined : attempt;
  }

  get isInTransaction(): boolean {
    return this.#readingAttempt !== undefined;
  }

  /** Runs `work`, which must not fail, once the outcome of the transaction is known. Outside one it does nothing. */
  afterTransaction(work: () => Promise<void>): void {
    this.#readingAttempt?.afterwards.push(work);
  }

  /** Whether what it stores has to be charged to the workspace. */
  get isCounted(): boolean {
    return this.settings.quota?.maxStoredBytes !== undefined || this.engine.knownHead.charged !== null;
  }

  #committedView(confirmEachRead: boolean): Promise<StoredView> {
    const { past, bookmark } = this.#bound;
    return past ? viewAt(this.engine.db, past, { bookmark, confirmEachRead }) : this.engine.latest({ confirmEachRead });
  }

  /** One state to read from, for as long as the reader takes. For a result that comes all at once, `read` is cheaper. */
  view(subject: Subject): Promise<View> {
    return this.#readingAttempt?.view(subject) ?? this.#committedView(true);
  }

  /** Starts again on the latest state if the one that it reads is pruned or lost meanwhile. */
  async read<T>(subject: Subject, work: (view: View) => Promise<T>): Promise<T> {
    const attempt = this.#readingAttempt;
    if (attempt) return work(await attempt.view(subject));
    for (let tries = 1; ; tries++) {
      try {
        return await this.#readCommitted(work);
      } catch (error) {
        if (!hasCode(error, "EPRUNED") || this.#bound.past || tries === MAX_READ_TRIES) throw error;
      }
    }
  }

  /**
   * As `read`, but until the database changes, the same `id` gives the same result again without running `work`.
   * An id begins with a word and a space, as no row's does.
   */
  readKept<T>(id: string, subject: Subject, work: (view: View) => Promise<T>, { sizeOf, copy }: Keeping<T>) {
    const { db, results } = this.engine;
    const mark = this.#bound.past || this.#readingAttempt ? undefined : changeMarks.get(db)?.();
    if (mark === undefined) return this.read(subject, work);
    const kept = results.recall(id, mark) as T | undefined;
    if (kept !== undefined) return copy ? copy(kept) : kept;
    return this.read(subject, work).then((result) =>
      results.keep(id, result, mark, sizeOf(result)) && copy ? copy(result) : result,
    );
  }

  async #readCommitted<T>(work: (view: View) => Promise<T>): Promise<T> {
    const started = performance.now();
    const view = await this.#committedView(false);
    let result: T;
    try {
      result = await work(view);
    } catch (error) {
      // What looks missing or damaged may only be gone with the state.
      if (hasCode(error, "EIO") || (this.#bound.past && hasCode(error, "ENOENT", "ENOTDIR", "EISDIR")))
        await view.confirm();
      throw error;
    }
    if (this.#bound.past || performance.now() - started > CONFIRM_AFTER_MS) await view.confirm();
    return result;
  }

  assertWritable(): void {
    if (this.#bound.past) throw new AgentFSError("EROFS", "a past view is read-only");
    if (this.settings.readOnly) throw new AgentFSError("EROFS", "the workspace was opened read-only");
    if (this.#attempt?.ended) throw new AgentFSError("ECLOSED", "the transaction has ended");
  }

  /** For what commits on its own, and so could not be rolled back. */
  assertOutsideTransaction(): void {
    this.assertWritable();
    if (this.#attempt) throw new AgentFSError("EINVAL", "this cannot be part of a transaction");
  }

  write<T>(
    subject: Subject,
    operation: Operation<T>,
    { weight = 0, warm }: Partial<Pick<Job<T>, "weight" | "warm">> = {},
  ): Promise<T> {
    this.assertWritable();
    const { agent, durability, quota } = this.settings;
    const author = { agent, callId: currentCall() ?? null };
    const time = Date.now();
    const attempt = this.#attempt;
    if (attempt) return attempt.write({ operation, author, subject, time, weight });
    return this.engine.queue.submit({
      durability,
      weight,
      warm,
      run: (batch) => batch.write(operation, { author, time, newId: () => this.engine.ids.take() }, { quota }),
    });
  }

  /** Makes all that `work` writes, through its own session or any other on this workspace, one commit. */
  transact<T>(work: (session: Session) => Promise<T>, rerun = true, mayAssume = false): Promise<T> {
    const inside = (attempt: Attempt) =>
      enter(this.engine, attempt, () => work(new Session(this.engine, this.lifetime, this.settings, { attempt })));
    const outer = this.#attempt;
    if (this.#bound.past || outer?.ended) this.assertWritable();
    return outer ? outer.nest(inside, rerun) : transact(this.engine, inside, { ...this.settings, rerun, mayAssume });
  }
}
