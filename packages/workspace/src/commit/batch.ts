import { randomInt } from "node:crypto";
import type { Guard, Key, Row, StampedWrite, Table, Transaction, Write } from "@agentfs/db";
import { batchingReader } from "../read/batching-reader.js";
import type { CacheLine } from "../read/cache.js";
import { Overlay } from "../read/overlay.js";
import { OverlayView } from "../read/overlay-view.js";
import { StoredView } from "../read/stored-view.js";
import type { View } from "../read/view.js";
import type { Lineage, RevisionId } from "../rows/lineage.js";
import { type HeadRow, heads, revisions } from "../rows/tables.js";
import { rowId } from "../rows/versioned.js";
import { activeClaim, type Claim, HeldByClaim } from "./claim.js";
import { Draft, type Operation } from "./draft.js";
import type { Presumptions } from "./presumptions.js";
import { checkQuota, type Quota } from "./quota.js";
import { type Author, type AuthoredChange, type CommitContext, StagedRevision } from "./stage.js";

/** What a job's writes must keep to. */
export interface WriteRules {
  readonly quota: Quota | undefined;
  /** The transaction that writes, which its own claim does not hold back. */
  readonly owner?: string;
}

/** Where a batch begins. */
export interface BatchStart {
  readonly head: HeadRow;
  /** The database's clock once the lock was held. Without it the lock is not held, and `head` may be out of date. */
  readonly now?: number;
  readonly base: readonly RevisionId[];
  readonly cache: CacheLine | undefined;
  /** Whether more writes are likely to follow. */
  readonly learnsKeys: boolean;
  readonly presumptions: Presumptions;
}

/** A change with more rows than this is staged and sent in parts. */
const ROWS_PER_PART = 8000;

const HEAD_COLUMNS = Object.keys(heads.columns) as (keyof HeadRow)[];

export function newToken(): number {
  return randomInt(2 ** 48 - 1);
}

/**
 * The revisions of one commit, gathered under the workspace lock, or else on the head that this process last saw. In that
 * case `tx` refuses all but reads, and so whatever needs the lock or the clock ends the batch.
 *
 * Their rows wait in memory and go to the database together, so a job that throws leaves no trace. A large write
 * spills: its rows go early, with all that came before. If it then throws, the database transaction must be rolled back.
 */
export class Batch {
  readonly tx: Transaction;
  /** The head as the lock found it, or as it would. */
  readonly start: HeadRow;
  readonly presumptions: Presumptions;
  readonly #now: number | undefined;
  readonly #learnsKeys: boolean;
  readonly #commit: CommitContext;
  readonly #cache: CacheLine | undefined;
  #head: HeadRow;
  /** What the database transaction holds. */
  #stored: StoredView;
  #view: OverlayView;
  #spills = 0;

  constructor(tx: Transaction, { head, now, base, cache, learnsKeys, presumptions }: BatchStart) {
    this.tx = tx;
    this.presumptions = presumptions;
    this.#now = now;
    this.#learnsKeys = learnsKeys;
    this.start = head;
    this.#head = head;
    this.#commit = { tx, now: now ?? head.at, base, token: newToken() };
    this.#cache = cache;
    this.#stored = this.#viewOfHead(cache);
    this.#view = new OverlayView(this.#stored);
  }

  /** The state after every revision added so far. */
  get view(): View {
    return this.#view;
  }

  /** How many times rows have gone to the database early. `written` and `writes` leave those out. */
  get spills(): number {
    return this.#spills;
  }

  get head(): HeadRow {
    return this.#head;
  }

  get isEmpty(): boolean {
    return this.#head === this.start && this.#view.overlay.attachments.size === 0 && this.#spills === 0;
  }

  /** The database's clock when the lock was taken. */
  async now(): Promise<number> {
    return this.#now ?? this.tx.now();
  }

  /** A head that has one is only ever written under the lock. */
  get claim(): Claim | undefined {
    return activeClaim(this.#head.claimed, this.#commit.now);
  }

  set claim(claim: Claim | undefined) {
    this.#head = { ...this.#head, claimed: claim ? JSON.stringify(claim) : null };
  }

  /** Runs reads side by side to fill the cache, where the operations that need them would each wait for the server. */
  async warm(reads: readonly ((view: View) => Promise<unknown>)[]): Promise<void> {
    const db = batchingReader(this.tx);
    const view = new StoredView(db, this.#view.lineage, {
      presume: (table, key) => this.presumptions.get(db, table, key, true),
      cache: this.#cache,
      locked: this.#now !== undefined,
    });
    await Promise.allSettled(reads.map((read) => read(view)));
  }

  async lockWorkspace(workspace: number): Promise<void> {
    await this.tx.lock(heads, [workspace], "locks");
  }

  /** Runs an operation, and makes a revision of what it writes. */
  async write<T>(
    operation: Operation<T>,
    { author, time, newId }: { author: Author; time: number; newId(): number },
    rules: WriteRules,
  ): Promise<T> {
    const [before, spills] = [this.#head, this.#spills];
    const revision = new StagedRevision(this.#commit, before, rules.quota);
    const change = new Draft(this.#view, {
      revision: revision.number,
      time,
      newId,
      now: () => this.now(),
      lockWorkspace: (workspace) => this.lockWorkspace(workspace),
      spill: (rows) => this.#spillInParts(revision, rows, rules).then(() => this.#stored),
    });
    const result = await operation(change);
    if (this.#spills === spills) {
      await this.add([{ author, change }], rules);
    } else {
      await this.#spillRest(revision, { author, change }, rules);
      if (rules.quota) checkQuota(rules.quota, before, this.#head, revision.isRemoval);
    }
    return result;
  }

  /** Makes a revision of each change that is not empty, or throws. Gives each one's revision. */
  async add(changes: readonly AuthoredChange[], rules: WriteRules): Promise<number[]> {
    let rows = 0;
    for (const { change } of changes) rows += change.overlay.size;
    if (rows > ROWS_PER_PART) return this.#addBySpilling(changes, rules);
    const staged = new OverlayView(this.#view);
    const numbers: number[] = [];
    let head = this.#head;
    let isRemoval = true;
    for (const authored of changes) {
      const revision = new StagedRevision(this.#commit, head, rules.quota);
      await revision.finish(staged, authored.change.overlay, authored);
      isRemoval &&= revision.isRemoval || revision.head === head;
      head = revision.head;
      numbers.push(head.revision);
    }
    if (rules.quota) checkQuota(rules.quota, this.#head, head, isRemoval);
    this.#checkClaim(staged.overlay, rules);
    this.#view.overlay.absorb(staged.overlay);
    this.#head = head;
    return numbers;
  }

  async #addBySpilling(changes: readonly AuthoredChange[], rules: WriteRules): Promise<number[]> {
    const before = this.#head;
    const numbers: number[] = [];
    let isRemoval = true;
    for (const authored of changes) {
      const head = this.#head;
      const revision = new StagedRevision(this.#commit, head, rules.quota);
      await this.#spillRest(revision, authored, rules);
      isRemoval &&= revision.isRemoval || revision.head === head;
      numbers.push(this.#head.revision);
    }
    if (rules.quota) checkQuota(rules.quota, before, this.#head, isRemoval);
    return numbers;
  }

  async #spillInParts(revision: StagedRevision, rows: Overlay, rules: WriteRules): Promise<void> {
    for (const part of rows.split(ROWS_PER_PART)) {
      await this.#spill(revision, (staged) => revision.addPart(staged, part), rules);
    }
  }

  /** The revision's own row is sent too, because a later job looks in the database for what this one changed. */
  async #spillRest(revision: StagedRevision, authored: AuthoredChange, rules: WriteRules): Promise<void> {
    const { overlay } = authored.change;
    const isLarge = overlay.size > ROWS_PER_PART;
    if (isLarge) await this.#spillInParts(revision, overlay, rules);
    await this.#spill(
      revision,
      (staged) => revision.finish(staged, isLarge ? new Overlay() : overlay, authored),
      rules,
    );
  }

  /** The old view is replaced and not changed, since a draft still reads its base from it. */
  async #spill(revision: StagedRevision, stage: (staged: OverlayView) => Promise<void>, rules: WriteRules) {
    await this.#requireLock();
    this.#spills++;
    const staged = new OverlayView(this.#view);
    await stage(staged);
    this.#checkClaim(staged.overlay, rules);
    const rows = new Overlay();
    rows.absorb(this.#view.overlay);
    rows.absorb(staged.overlay);
    this.#stored.leaveBehind();
    this.#head = revision.head;
    await this.tx.batch([{ table: heads, put: [this.#head] }, ...writesOf(this.#head, rows)]);
    this.#stored = this.#viewOfHead();
    this.#view = new OverlayView(this.#stored);
  }

  #checkClaim(rows: Overlay, { owner }: WriteRules): void {
    const { claim } = this;
    if (!claim || claim.owner === owner) return;
    const ids = rows.all().map(({ table, key }) => rowId(table.name, key));
    if (ids.some((id) => claim.rows.some((prefix) => id.startsWith(prefix)))) throw new HeldByClaim();
  }

  #viewOfHead(cache?: CacheLine): StoredView {
    const { workspace, revision } = this.#head;
    const lineage: Lineage = [{ workspace, revision }, ...this.#commit.base];
    const locked = this.#now !== undefined;
    // An earlier answer knows nothing of the rows that have spilled since.
    const presume =
      this.#spills > 0 ? undefined : (table: Table, key: Key) => this.presumptions.get(this.tx, table, key);
    return new StoredView(this.tx, lineage, { cache, locked, time: this.#now, learnsKeys: this.#learnsKeys, presume });
  }

  async #requireLock(): Promise<void> {
    await this.now();
  }

  get written(): Overlay {
    return this.#view.overlay;
  }

  /** For the database transaction that holds the lock. A claim that has run out goes, since it asks for the lock. */
  writes(): Write[] {
    if (this.#head.claimed !== null && !this.claim) this.claim = undefined;
    return [{ table: heads, put: [this.#head] }, ...writesOf(this.#head, this.written)];
  }

  /** For `batchIf`. The guard holds only while nobody has taken the lock, and applying it counts as taking it. */
  guarded(): { guard: Guard; writes: StampedWrite[] } {
    const set: Row = { locks: this.#head.locks, at: this.#head.at };
    for (const name of HEAD_COLUMNS) if (this.#head[name] !== this.start[name]) set[name] = this.#head[name];
    const { workspace, revision, token, epoch, floor, deleted, locks } = this.start;
    const equal = { revision, token, epoch, floor, deleted, locks: locks - 1 };
    const stamp = this.#head.revision > revision ? "at" : undefined;
    const writes = writesOf(this.#head, this.written).map((write) =>
      write.table === revisions ? Object.assign(write, { stamp }) : write,
    );
    return { guard: { table: heads, key: [workspace], equal, set, stamp, absent: this.presumptions.absent }, writes };
  }

  /** The guarded writes were applied when the database's clock showed `now`. */
  stamped(now: number): void {
    if (this.#head.revision > this.start.revision && now > this.#head.at) this.#head = { ...this.#head, at: now };
  }
}

function writesOf(head: HeadRow, overlay: Overlay): Write[] {
  const byTable = new Map<Table, { put: Row[]; gone: Key[] }>();
  const file = (table: Table, key: Key, row: Row | undefined) => {
    const group = byTable.get(table) ?? { put: [], gone: [] };
    byTable.set(table, group);
    if (row) group.put.push(row);
    else group.gone.push(key);
  };
  for (const { table, key, row } of overlay.all()) file(table.current, [head.workspace, ...key], row);
  for (const { table, key, row } of overlay.attachments.values()) file(table, key, row);
  const writes: Write[] = [];
  for (const [table, { put, gone }] of byTable) {
    if (put.length > 0) writes.push({ table, put });
    if (gone.length > 0) writes.push({ table, delete: gone });
  }
  return writes;
}
