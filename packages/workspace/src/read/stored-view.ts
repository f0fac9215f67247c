import { type Filter, type Key, keyOf, type Range, type Reader, type Row, type Table } from "@agentfs/db";
import type { Lineage, RevisionId } from "../rows/lineage.js";
import { heads } from "../rows/tables.js";
import { rowId, type StoredRow, type Versioned } from "../rows/versioned.js";
import type { Bookmark } from "./bookmark.js";
import { type CacheLine, keysId } from "./cache.js";
import { assertReadable } from "./readable.js";
import { type KeyRange, mergePages, type Page, present, View } from "./view.js";

export interface StoredViewOptions {
  readonly cache?: CacheLine;
  /** The workspace lock is held, so the top segment cannot move. */
  readonly locked?: boolean;
  /** Without it, expiry goes by the database's clock. */
  readonly time?: number;
  /** The head from which the state was named, for `confirm`. */
  readonly bookmark?: Bookmark;
  /** For a reader that hands out results as it goes, and so cannot wait to `confirm` them all at its end. */
  readonly confirmEachRead?: boolean;
  /** For a writer. Having missed a row, it reads the keys beside it, so that the next new key needs no read. */
  readonly learnsKeys?: boolean;
  /** For one that is likely to read what was just written, and need not see that it was stored whole. */
  readonly followsWrites?: boolean;
  /** For a commit, which answers `presumed` itself. */
  readonly presume?: (table: Table, key: Key) => Promise<Row | undefined>;
}

const MEMO_ROWS = 20_000;
const KEYS_LEARNT = 2_000;
/** An operation that writes into many folders is better off without. */
const PREFIXES_LEARNT = 2;

/**
 * A committed state, read without a lock or a database snapshot.
 *
 * A write moves a row's earlier state to the history table in one commit, and nothing moves back. So reading
 * current rows first and history second misses nothing, and history can be skipped for a workspace whose head,
 * read after the current rows, is still the revision wanted.
 */
export class StoredView extends View {
  readonly lineage: Lineage;
  readonly db: Reader;
  readonly #options: StoredViewOptions;
  /** Rows that the shared cache would not take. */
  #memo?: Map<string, StoredRow | undefined>;
  #moved?: Set<RevisionId>;
  #locked: boolean;
  /** Rows have been read since a head last showed that the database has not gone back in time. */
  #unconfirmed = false;
  #prefixesLearnt = 0;

  constructor(db: Reader, lineage: Lineage, options: StoredViewOptions = {}) {
    super();
    this.db = db;
    this.lineage = lineage;
    this.#options = options;
    this.#locked = options.locked ?? false;
  }

  /** The holder of the lock is about to write a later revision, so this one must now be read as a past state. */
  leaveBehind(): void {
    this.#locked = false;
  }

  /** Gives `EPRUNED` if the database has lost this state, since what was read may then belong to another. */
  async confirm(): Promise<void> {
    if (!this.#unconfirmed) return;
    await this.#options.bookmark?.assertSurvives(this.db);
    this.#unconfirmed = false;
  }

  override get<R extends Row>(table: Versioned<R>, key: Key) {
    const hit = this.#options.cache?.get(rowId(table.name, key));
    return hit ? Promise.resolve(present<R>(hit.row)) : super.get(table, key);
  }

  async raw(table: Versioned, keys: readonly Key[]): Promise<(StoredRow | undefined)[]> {
    const { cache } = this.#options;
    const missing: { at: number; id: string; key: Key }[] = [];
    const rows = keys.map((key, at) => {
      const id = rowId(table.name, key);
      const hit = cache?.get(id);
      if (!hit && !this.#memo?.has(id) && !this.#isKnownAbsent(table, key)) missing.push({ at, id, key });
      return hit ? hit.row : this.#memo?.get(id);
    });
    if (missing.length === 0) return rows;
    const found = await this.#fetch(
      table,
      missing.map(({ key }) => key),
    );
    if (this.#options.confirmEachRead) await this.confirm();
    for (const [i, { at, id }] of missing.entries()) {
      rows[at] = found[i];
      if (cache?.set(id, found[i])) continue;
      // A row with a heavy column is worth keeping only for the write that replaces it.
      if (table.current.bulky && !this.#locked) continue;
      if (!this.#memo || this.#memo.size >= MEMO_ROWS) this.#memo = new Map();
      this.#memo.set(id, found[i]);
    }
    if (this.#options.learnsKeys && keys.length === 1 && !rows[0]) await this.#learnKeys(table, keys[0] as Key);
    return rows;
  }

  #isKnownAbsent(table: Versioned, key: Key): boolean {
    const known = key.length === 2 && this.#options.cache?.get(keysId(table.name, key))?.keys;
    return known ? !known.has(key[1] as Key[number]) : false;
  }

  /** A key too many does no harm, so those of deletion marks and of rows that a fork hides are kept too. */
  async #learnKeys(table: Versioned, key: Key): Promise<void> {
    const { cache } = this.#options;
    const id = keysId(table.name, key);
    if (key.length !== 2 || !cache || cache.get(id) || this.#prefixesLearnt++ >= PREFIXES_LEARNT) return;
    if (this.#moved?.has(this.lineage[0])) return;
    const name = table.key[1] as string;
    const under = ({ workspace }: RevisionId) => ({ prefix: [workspace, key[0] as Key[number]], limit: KEYS_LEARNT });
    const current = await this.db.scan(table.current, this.lineage.map(under), [name]);
    const moved = await this.#movedSegments();
    if (moved.includes(this.lineage[0])) return;
    const earlier = await this.#history(
      table,
      moved.map((segment) => ({ ...under(segment), where: [["until", ">", segment.revision]] })),
      [name],
    );
    const lists = [...current, ...earlier];
    const isWhole = lists.every((rows) => rows.length < KEYS_LEARNT);
    cache.setKeys(id, isWhole ? new Set(lists.flat().map((row) => row[name] as Key[number])) : null);
  }

  async #fetch(table: Versioned, keys: readonly Key[]): Promise<(StoredRow | undefined)[]> {
    const { lineage } = this;
    const stored: Key[] = [];
    for (const { workspace } of lineage) for (const key of keys) stored.push([workspace, ...key]);
    const current = await this.db.get(table.current, stored);
    this.#unconfirmed = true;
    const rows: (StoredRow | undefined)[] = [];
    // Segments above the first with a fitting current row may have had one that has since gone to history.
    const doubts: { at: number; segment: RevisionId }[] = [];
    for (let at = 0; at < keys.length; at++) {
      rows[at] = undefined;
      for (let depth = 0; depth < lineage.length && !rows[at]; depth++) {
        const segment = lineage[depth] as RevisionId;
        const row = current[depth * keys.length + at];
        if (row && row.rev <= segment.revision) rows[at] = row;
        else doubts.push({ at, segment });
      }
    }
    if (doubts.length === 0 || (lineage.length === 1 && this.#locked)) return rows;
    const moved = await this.#movedSegments();
    const open = doubts.filter(({ segment }) => moved.includes(segment));
    const earlier = await this.#history(
      table,
      open.map(({ at, segment }) => ({
        prefix: [segment.workspace, ...(keys[at] as Key)],
        gt: [segment.revision],
        limit: 1,
      })),
    );
    for (let i = open.length - 1; i >= 0; i--) {
      const { at, segment } = open[i] as (typeof open)[number];
      const row = earlier[i]?.[0];
      if (row && row.rev <= segment.revision) rows[at] = row;
    }
    return rows;
  }

  async pages(table: Versioned, ranges: readonly KeyRange[], light?: boolean): Promise<Page[]> {
    const { cache } = this.#options;
    const [only] = ranges;
    if (!only) return [];
    const isWhole = only.prefix.length === 1 && !(only.gt ?? only.gte ?? only.lt ?? only.lte);
    if (!cache || ranges.length > 1 || light || !isWhole) return this.#fetchPages(table, ranges, light);
    // Such as a folder's listing.
    const id = rowId(table.name, only.prefix);
    const rows = cache.get(id)?.rows;
    if (rows) return [{ rows }];
    const pages = await this.#fetchPages(table, ranges);
    if (pages[0] && !pages[0].next) cache.setRange(id, pages[0].rows);
    return pages;
  }

  async #fetchPages(table: Versioned, ranges: readonly KeyRange[], light?: boolean): Promise<Page[]> {
    const columns = light ? table.light : undefined;
    const across = (segments: readonly RevisionId[], also: (segment: RevisionId) => Filter[]): Range[] =>
      segments.flatMap((segment) =>
        ranges.map((range) => ({
          ...range,
          prefix: [segment.workspace, ...range.prefix],
          where: [["rev", "<=", segment.revision], ...also(segment)],
        })),
      );
    const current = await this.db.scan(
      table.current,
      across(this.lineage, () => []),
      columns,
    );
    this.#unconfirmed = true;
    const moved = await this.#movedSegments();
    const earlier = await this.#history(
      table,
      across(moved, (segment) => [["until", ">", segment.revision]]),
      columns,
    );
    if (this.#options.confirmEachRead) await this.confirm();
    return ranges.map((range, at) => {
      const free = table.key.slice(range.prefix.length);
      const page = (rows: StoredRow[] = []): Page =>
        rows.length < range.limit ? { rows } : { rows, next: keyOf(free, rows.at(-1) as StoredRow) };
      const sources = this.lineage.flatMap((segment, depth) => {
        const own = page(current[depth * ranges.length + at]);
        return moved.includes(segment) ? [own, page(earlier[moved.indexOf(segment) * ranges.length + at])] : [own];
      });
      return mergePages(table, range, sources);
    });
  }

  async #movedSegments(): Promise<RevisionId[]> {
    const unsure = this.lineage.filter(
      (segment, depth) => !this.#moved?.has(segment) && !(depth === 0 && this.#locked),
    );
    if (unsure.length > 0) {
      const rows = await this.db.get(
        heads,
        unsure.map(({ workspace }) => [workspace]),
      );
      for (const [i, segment] of unsure.entries()) {
        const head = rows[i];
        if (head && this.#options.bookmark?.leadsTo(head)) this.#unconfirmed = false;
        if (head?.revision === segment.revision && head.floor <= segment.revision && !head.deleted) continue;
        this.#moved = (this.#moved ?? new Set()).add(segment);
      }
    }
    return this.lineage.filter((segment) => this.#moved?.has(segment));
  }

  async #history(table: Versioned, ranges: readonly Range[], columns?: readonly string[]): Promise<StoredRow[][]> {
    if (ranges.length === 0) return [];
    const rows = await this.db.scan(table.history, ranges, columns);
    this.#unconfirmed = true;
    // Lower segments are pinned for as long as the top one is readable.
    if (this.#moved?.has(this.lineage[0])) await assertReadable(this.db, this.lineage[0]);
    return rows;
  }

  async attached<R extends Row>(
    table: Table<R>,
    keys: readonly Key[],
    immutable?: boolean,
  ): Promise<(R | undefined)[]> {
    // Reads of many rows are searches and exports, which would only flush the cache.
    const cache = immutable && keys.length === 1 ? this.#options.cache : undefined;
    const id = cache ? rowId(table.name, keys[0] as Key) : "";
    const hit = cache?.get(id)?.row ?? (this.#options.followsWrites ? cache?.lastWritten(id) : undefined);
    if (hit) return [hit as R];
    const rows = await this.db.get(table, keys);
    this.#unconfirmed = true;
    if (this.#options.confirmEachRead) await this.confirm();
    if (rows[0]) cache?.set(id, rows[0] as Row as StoredRow);
    return rows;
  }

  override presumed<R extends Row>(table: Table<R>, key: Key): Promise<R | undefined> {
    return (this.#options.presume?.(table, key) as Promise<R | undefined> | undefined) ?? super.presumed(table, key);
  }

  async *pendingKeys(): AsyncGenerator<never> {}

  now(): Promise<number> {
    const { time } = this.#options;
    return time === undefined ? this.db.now() : Promise.resolve(time);
  }
}
