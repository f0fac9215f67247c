import { EventEmitter } from "node:events";
import type { AgentDB, Guard, Reader, Row, Transaction } from "@agentfs/db";
import { currentCall, getOne, KeyedMutex } from "@agentfs/db/internal";
import { assertStillExists, isSameWorkspace } from "../catalog/identity.js";
import { Batch } from "../commit/batch.js";
import { Baton, type Runner } from "../commit/baton.js";
import type { CommitTarget } from "../commit/commit.js";
import { CommitQueue } from "../commit/commit-queue.js";
import { IdSource } from "../commit/ids.js";
import { KnownRows, Presumptions } from "../commit/presumptions.js";
import { Bookmark } from "../read/bookmark.js";
import { RowCache } from "../read/cache.js";
import { likelyRows, News, type RowName } from "../read/news.js";
import { liveHead } from "../read/readable.js";
import { StoredView } from "../read/stored-view.js";
import type { Lineage, RevisionId } from "../rows/lineage.js";
import { type HeadRow, heads, type RevisionRow, type WorkspaceRow } from "../rows/tables.js";

const open = new WeakMap<AgentDB, Map<number, Engine>>();

/** What all handles on one workspace of one `AgentDB` share: its cache, its ids and its queue of writes. */
export class Engine {
  readonly db: AgentDB;
  /** The workspace as it was opened. */
  readonly row: WorkspaceRow;
  readonly id: number;
  readonly family: number;
  readonly createdAt: number;
  /** The state it was forked from; empty for a root. */
  readonly base: readonly RevisionId[];
  readonly ids: IdSource;
  readonly queue: CommitQueue;
  readonly baton: Baton;
  /** Transactions that lost on the same row run again one after another. */
  readonly reruns = new KeyedMutex();
  /** Tells of commits made in this process. */
  readonly events = new EventEmitter<{ commit: [] }>().setMaxListeners(0);
  /** The tool call whose start has just checked the head, until the head is read again. It is only a hint. */
  checkedFor: string | undefined;
  /** Counts all that the workspace stores again. It is set by whoever knows all its layers. */
  recount: (() => Promise<void>) | undefined;
  readonly #cache = new RowCache();
  readonly #knownRows = new KnownRows();
  #lastRead: HeadRow;
  /** The latest committed head that is known, whether it was read or written. */
  #known: HeadRow;
  #likely: RowName[] = [];
  #hasWritten = false;
  #users = 0;

  /** `row` has just been read, so the head that goes with it is known to be this workspace's. */
  static async acquire(db: AgentDB, row: WorkspaceRow): Promise<Engine> {
    const head = liveHead(await getOne(db, heads, [row.id]));
    const engines = open.get(db) ?? new Map<number, Engine>();
    const known = engines.get(row.id);
    const engine = known && isSameWorkspace(known.row, row) ? known : new Engine(db, row, head);
    open.set(db, engines.set(row.id, engine));
    engine.#users++;
    return engine;
  }

  private constructor(db: AgentDB, row: WorkspaceRow, head: HeadRow) {
    this.db = db;
    this.row = row;
    this.id = row.id;
    this.family = row.family;
    this.createdAt = row.created_at;
    this.base = JSON.parse(row.base);
    this.#cache.reset(head);
    this.#lastRead = head;
    this.#known = head;
    this.ids = new IdSource(db, row);
    this.baton = new Baton(db, {
      id: row.id,
      isClaimed: () => this.#known.claimed !== null,
      askForNews: () => this.#askForNews(),
    });
    this.queue = new CommitQueue({
      db,
      baton: this.baton,
      reserveIds: () => this.ids.reserve(),
      lock: (tx) => this.#lock(tx),
      assume: (tx) => this.#assume(tx),
      head: () => this.head(),
      committed: (batch) => this.#committed(batch),
    });
  }

  release(): void {
    if (--this.#users > 0) return;
    const engines = open.get(this.db);
    if (engines?.get(this.id) === this) engines.delete(this.id);
    this.#cache.reset();
  }

  lineageAt(revision: number): Lineage {
    return [{ workspace: this.id, revision }, ...this.base];
  }

  /** One read of the head row is all it takes to trust the cache, unless the head has moved. */
  async head(db: Reader = this.db): Promise<HeadRow> {
    const known = this.#cache.revision;
    this.checkedFor = undefined;
    const head = liveHead((await db.get(heads, [[this.id]]))[0]);
    if (!this.#cache.isAt(head)) await this.#follow(db, head, known);
    this.#lastRead = head;
    this.note(head);
    return head;
  }

  #askForNews(): ReturnType<Runner["askForNews"]> {
    const known = this.#cache.revision;
    const news = new News(this.id, known, this.#likely);
    const take = async (rows: Row[][]) => {
      const { head: row, log } = news.read(rows);
      const head = liveHead(row);
      if (!this.#cache.isAt(head)) await this.#follow(this.db, head, known, log);
      this.note(head);
      const line = this.#cache.line(head);
      if (line) news.fill(line, head, rows);
    };
    return { scans: news.scans, take };
  }

  /** The head as this process last saw it, and the guard by which a batch can check that it still is. */
  assumption(): { revision: number; guard: Guard } {
    const { revision, token, epoch } = this.#known;
    return { revision, guard: { table: heads, key: [this.id], equal: { revision, token, epoch, deleted: 0 } } };
  }

  /** The head, with no read, if the running call's start has just checked it. It may be out of date all the same. */
  takeCheckedHead(): HeadRow | undefined {
    const call = this.checkedFor;
    this.checkedFor = undefined;
    return call !== undefined && call === currentCall() && this.#cache.isAt(this.#known) ? this.#known : undefined;
  }

  /** It may be out of date. */
  get knownHead(): HeadRow {
    return this.#known;
  }

  /** Takes a head that has been committed as the one for the next commit to assume. */
  note(head: HeadRow): void {
    if (this.#cache.isAt(head)) this.#known = head;
  }

  /** Marks a head, by default the one that `head` last gave, to find out later whether the database has lost it. */
  bookmark(head = this.#lastRead): Bookmark {
    return new Bookmark(head, this.#cache);
  }

  /** The latest committed state. */
  async latest(options?: { confirmEachRead: boolean }): Promise<StoredView> {
    return this.viewOf(await this.head(), options);
  }

  viewOf(
    head: HeadRow,
    options?: { confirmEachRead?: boolean; forWriter?: boolean; followsWrites?: boolean },
  ): StoredView {
    return new StoredView(this.db, this.lineageAt(head.revision), {
      cache: this.#cache.line(head),
      bookmark: this.bookmark(head),
      confirmEachRead: options?.confirmEachRead,
      learnsKeys: options?.forWriter && this.#hasWritten,
      followsWrites: options?.followsWrites ?? options?.forWriter,
    });
  }

  /** The results of reads, which share the room of the cached rows. */
  get results(): Pick<RowCache, "keep" | "recall"> {
    return this.#cache;
  }

  /** Shows what the database holds, not what this process remembers. */
  uncached(revision: number): StoredView {
    return new StoredView(this.db, this.lineageAt(revision));
  }

  async #lock(tx: Transaction): ReturnType<CommitTarget["lock"]> {
    const known = this.#cache.revision;
    const { row, now } = await tx.lock(heads, [this.id], "locks");
    const head = liveHead(row);
    if (!this.#cache.isAt(head)) await this.#follow(tx, head, known);
    if (!(await this.ids.isHeldForCommit(tx, (token) => this.#cache.leads(token, head)))) return { status: "idsLost" };
    // That is what a rollback leaves.
    this.note({ ...head, locks: head.locks - 1 });
    return { status: "locked", batch: this.#batchOn(tx, head, now) };
  }

  #assume(tx: Transaction): Batch | undefined {
    const head = this.#known;
    // Only the database's clock tells whether a claim still holds.
    if (head.claimed !== null || !this.ids.isHeldWithoutLock((token) => this.#cache.leads(token, head)))
      return undefined;
    return this.#batchOn(tx, { ...head, locks: head.locks + 1 });
  }

  #batchOn(tx: Transaction, head: HeadRow, now?: number): Batch {
    const presumptions = new Presumptions(this.#knownRows.at(head, head.locks - 1), now === undefined);
    const cache = this.#cache.line(head);
    return new Batch(tx, { head, now, base: this.base, cache, learnsKeys: this.#hasWritten, presumptions });
  }

  #committed(batch: Batch): void {
    if (batch.head.token !== batch.start.token) this.ids.committed(batch.head.token);
    // After a spill the cache stays behind, and catches up as it does with others' commits.
    if (batch.spills === 0) this.#cache.advance(batch.start, batch.head, batch.written);
    batch.presumptions.committed(batch.written);
    this.#knownRows.movedTo(batch.head);
    this.note(batch.head);
    this.#hasWritten = true;
    if (this.baton.isOffered) this.#likely = likelyRows(batch.written);
    this.events.emit("commit");
  }

  /**
   * Brings the cache to `head`. `known` is a revision that was committed before `head` was asked for.
   * Unless `head` can be shown to follow from what we knew, nothing is trusted, not even that the workspace is ours.
   */
  async #follow(db: Reader, head: HeadRow, known: number, log?: RevisionRow[]): Promise<void> {
    const wentBack = head.revision < known;
    if (!wentBack && (await this.#cache.catchUp(db, head, log))) return;
    await assertStillExists(db, this.row);
    if (wentBack) this.ids.retire();
    if (wentBack || !this.#cache.covers(head)) this.#cache.reset(head);
  }
}
