import type { Key, Reader, Row } from "@agentfs/db";
import { scanOne } from "@agentfs/db/internal";
import { LRUCache } from "lru-cache";
import { parseChanges } from "../rows/change-list.js";
import { type HeadRow, type RevisionRow, revisions } from "../rows/tables.js";
import { rowId, type StoredRow } from "../rows/versioned.js";
import { CacheBudget } from "./cache-budget.js";
import type { Overlay } from "./overlay.js";

interface Entry {
  readonly row: StoredRow | undefined;
  /** Under the id of a first key column: all the rows that share it. */
  readonly rows?: StoredRow[];
  /** Under a `keysId`: every second key column that a row may have. Null if they are too many to keep. */
  readonly keys?: Set<Key[number]> | null;
  /** Under `LAST_WRITTEN`: what this process's last small commit wrote to tables without history, such as its content. */
  readonly written?: Overlay["attachments"];
  /** Under any other id: what a read gave, which holds while the database's `ChangeMark` is the same. */
  readonly kept?: { readonly result: unknown; readonly mark: number };
  /** The entry holds from this revision up to the cache's own. */
  readonly since: number;
}

/** The cache as a reader at one revision may use it. */
export interface CacheLine {
  get(id: string): Entry | undefined;
  /** A row without history, if this process's last small commit wrote it. */
  lastWritten(id: string): Row | undefined;
  /** False if the row was not taken. */
  set(id: string, row: StoredRow | undefined): boolean;
  setRange(id: string, rows: StoredRow[]): void;
  setKeys(id: string, keys: Entry["keys"]): void;
}

/** Names the keys that share a first column, such as the names in a folder. No row's id ends in this way. */
export function keysId(table: string, key: Key): string {
  return `${table}\0${key[0]}`;
}

const LAST_WRITTEN = "last written";

const MAX_BYTES = 16 << 20;
const MAX_ROW_BYTES = 16 << 10;
const MAX_RESULT_BYTES = 64 << 10;
const MAX_KEYS = 20_000;
/** Further behind than this, starting afresh is cheaper than catching up. */
const MAX_CATCH_UP = 1000;
/** How many commits back the cache remembers the way it came, at least. */
const MIN_TRAIL = 256;

const processBudget = new CacheBudget(8 * MAX_BYTES);

type Position = Pick<HeadRow, "revision" | "token" | "epoch">;

const NOWHERE: Position = { revision: -1, token: 0, epoch: 0 };

/** The scan that tells a cache at `revision` what has changed since. */
export function revisionsFrom(workspace: number, revision: number) {
  const range = { prefix: [workspace], gte: [revision], limit: MAX_CATCH_UP + 1 };
  return { table: revisions, range, columns: ["revision", "token", "changes"] as const };
}

/** Current rows of one workspace, valid at a known revision. No clock is involved. */
export class RowCache {
  #rows = newRows();
  #at = NOWHERE;
  /** The tokens of the last commits that led to `#at`, oldest first. */
  readonly #trail = new Set<number>();

  get revision(): number {
    return this.#at.revision;
  }

  isAt(head: Position): boolean {
    return head.revision === this.#at.revision && head.token === this.#at.token && head.epoch === this.#at.epoch;
  }

  /** Whether the cache is at `head`, or has come by way of it. */
  covers(head: Position): boolean {
    return head.epoch === this.#at.epoch && this.#trail.has(head.token);
  }

  /** Whether the commit with `token` is known to be `head`, or to lie in its past. */
  leads(token: number, head: Position): boolean {
    return this.isAt(head) && this.#trail.has(token);
  }

  /** Nothing, if the cache does not cover `head`. */
  line(head: Position): CacheLine | undefined {
    if (!this.covers(head)) return undefined;
    const { revision } = head;
    const rows = this.#rows;
    const isCurrent = () => rows === this.#rows && revision === this.#at.revision;
    return {
      get: (id) => {
        const entry = rows.get(id);
        return entry && entry.since <= revision ? entry : undefined;
      },
      lastWritten: (id) => rows.get(LAST_WRITTEN)?.written?.get(id)?.row,
      set(id, row) {
        if (!isCurrent() || !store(rows, id, row, row?.rev ?? revision)) return false;
        processBudget.filled(rows);
        return true;
      },
      setRange(id, all) {
        if (!isCurrent()) return;
        const size = all.reduce((sum, row) => sum + sizeOf(row), id.length);
        rows.set(id, { row: undefined, rows: all, since: revision }, { size });
        processBudget.filled(rows);
      },
      setKeys(id, keys) {
        if (!isCurrent()) return;
        storeKeys(rows, id, keys, revision);
        processBudget.filled(rows);
      },
    };
  }

  /** False if the result was not taken. */
  keep(id: string, result: unknown, mark: number, size: number): boolean {
    if (size > MAX_RESULT_BYTES) return false;
    this.#rows.set(id, { row: undefined, kept: { result, mark }, since: 0 }, { size: 200 + id.length + size });
    processBudget.filled(this.#rows);
    return true;
  }

  recall(id: string, mark: number): unknown {
    const kept = this.#rows.get(id)?.kept;
    return kept?.mark === mark ? kept.result : undefined;
  }

  reset(head = NOWHERE): void {
    this.#dropRows();
    this.#trail.clear();
    this.#moveTo(head);
  }

  /**
   * Forgets what others have changed, up to `head`. False if `head` cannot be shown to follow from what it holds.
   * `log` is what `revisionsFrom` has given since `head` was read.
   */
  async catchUp(db: Reader, head: HeadRow, log?: readonly RevisionRow[]): Promise<boolean> {
    if (this.covers(head)) return true;
    const from = this.#at;
    const behind = head.revision - from.revision;
    if (from === NOWHERE || head.epoch !== from.epoch || behind <= 0 || behind > MAX_CATCH_UP) return false;
    const { range, columns } = revisionsFrom(head.workspace, from.revision);
    const rows =
      log?.filter(({ revision }) => revision >= from.revision && revision <= head.revision) ??
      (await scanOne(db, revisions, { ...range, lte: [head.revision], limit: behind + 1 }, columns));
    // Another reader or a commit may have moved the cache meanwhile.
    if (this.covers(head)) return true;
    const at = this.#at;
    const passed = at.revision - from.revision;
    const follows =
      rows.length === behind + 1 && rows[passed]?.token === at.token && rows[behind]?.token === head.token;
    if (!follows || head.epoch !== at.epoch) return false;
    this.#trimTrail();
    for (const { token, changes } of rows.slice(passed + 1)) {
      this.#trail.add(token);
      if (changes === null) this.#dropRows();
      else for (const [table, keys] of parseChanges(changes)) for (const key of keys) this.#forget(table, key);
    }
    this.#moveTo(head);
    return true;
  }

  /** Takes in a commit of our own. */
  advance(from: Position, to: Position, written: Overlay): void {
    if (!this.isAt(from)) return;
    const started = new Set<string>();
    for (const { table, key, row } of written.all()) {
      store(this.#rows, rowId(table.name, key), row, row?.rev ?? to.revision);
      // Under a new id there is nothing but what this commit wrote.
      const id = key.length === 2 && written.fresh.has(key[0] as number) && keysId(table.name, key);
      if (id && !started.has(id)) {
        started.add(id);
        storeKeys(this.#rows, id, new Set(), to.revision);
      }
      this.#noteUnderPrefix(table.name, key);
    }
    storeWritten(this.#rows, written.attachments);
    processBudget.filled(this.#rows);
    this.#trimTrail();
    this.#moveTo(to);
  }

  #moveTo(head: Position): void {
    this.#at = head;
    this.#trail.add(head.token);
  }

  /** Before a move, so that the commit it starts from is remembered however far it goes. */
  #trimTrail(): void {
    if (this.#trail.size < 2 * MIN_TRAIL) return;
    for (const token of [...this.#trail].slice(0, -MIN_TRAIL)) this.#trail.delete(token);
  }

  /** Lines that were handed out keep the old store, and so can add nothing to the new one. */
  #dropRows(): void {
    processBudget.empty(this.#rows);
    this.#rows = newRows();
  }

  #forget(table: string, key: Key): void {
    this.#rows.delete(rowId(table, key));
    this.#noteUnderPrefix(table, key);
  }

  /** The range that holds a changed row is forgotten, and its keys gain the row's. */
  #noteUnderPrefix(table: string, key: Key): void {
    if (key.length < 2) return;
    this.#rows.delete(rowId(table, key.slice(0, 1)));
    const id = keysId(table, key);
    const { keys, since = 0 } = this.#rows.peek(id) ?? {};
    if (keys && !keys.has(key[1] as Key[number])) storeKeys(this.#rows, id, keys.add(key[1] as Key[number]), since);
  }
}

function newRows(): LRUCache<string, Entry> {
  return new LRUCache({ maxSize: MAX_BYTES });
}

function sizeOf(row: Row | undefined): number {
  let size = 200;
  for (const name in row) {
    const value = row[name];
    size += typeof value === "number" || !value ? 8 : value.length;
  }
  return size;
}

function storeKeys(rows: LRUCache<string, Entry>, id: string, given: Entry["keys"], since: number): void {
  const keys = given && given.size <= MAX_KEYS ? given : null;
  rows.set(id, { row: undefined, keys, since }, { size: 200 + id.length + 100 * (keys?.size ?? 0) });
}

function storeWritten(rows: LRUCache<string, Entry>, written: Overlay["attachments"]): void {
  let size = 200;
  for (const { row } of written.values()) size += sizeOf(row);
  if (size <= MAX_RESULT_BYTES) rows.set(LAST_WRITTEN, { row: undefined, written, since: 0 }, { size });
}

function store(rows: LRUCache<string, Entry>, id: string, row: StoredRow | undefined, since: number): boolean {
  const size = id.length + sizeOf(row);
  if (size > MAX_ROW_BYTES) rows.delete(id);
  else rows.set(id, { row, rows: undefined, since }, { size });
  return size <= MAX_ROW_BYTES;
}
