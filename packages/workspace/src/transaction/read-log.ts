import { AgentFSError, compareKeys, type Key, keyOf, type Row, type Table } from "@agentfs/db";
import type { Subject } from "../commit/version.js";
import { type KeyRange, type Page, present, View } from "../read/view.js";
import { rowId, type StoredRow, sameValues, type Versioned } from "../rows/versioned.js";

/** A read, or the result of a write, that no longer holds. */
export interface Stale {
  /** The id of the row, or of the range's prefix; empty if unknown. */
  readonly id: string;
  readonly subject: Subject;
}

export function conflictOf({ subject }: Stale): AgentFSError {
  const reason = "changed by another writer after the transaction read it";
  const { path, key } = subject;
  return new AgentFSError("ECONFLICT", reason, { path, key, conflicts: [{ ...subject, reason }] });
}

/** Repeats a read on a newer state. */
export type Recheck = (view: View) => Promise<Stale | undefined>;

/** What is kept of a row that was read. A committed one is known by its revision, and a pending one by its values. */
type Witness = number | StoredRow | undefined;

/** Passes reads on, and notes how to tell whether each would still give the same. */
export class LoggingView extends View {
  readonly #inner: View;
  readonly #log: Recheck[];
  readonly #subject: Subject;

  constructor(inner: View, log: Recheck[], subject: Subject) {
    super();
    this.#inner = inner;
    this.#log = log;
    this.#subject = subject;
  }

  get lineage() {
    return this.#inner.lineage;
  }

  get db() {
    return this.#inner.db;
  }

  #witnesses(rows: readonly (StoredRow | undefined)[]): Witness[] {
    const { revision } = this.lineage[0];
    return rows.map((row) => {
      if (!row || row.deleted) return undefined;
      return row.rev <= revision ? row.rev : row;
    });
  }

  async raw(table: Versioned, keys: readonly Key[]): Promise<(StoredRow | undefined)[]> {
    const rows = await this.#inner.raw(table, keys);
    this.#log.push(recheckRows(table, keys, this.#witnesses(rows), this.#subject));
    return rows;
  }

  async pages(table: Versioned, ranges: readonly KeyRange[], light?: boolean): Promise<Page[]> {
    const pages = await this.#inner.pages(table, ranges, light);
    for (const [at, range] of ranges.entries()) {
      const { rows, next } = pages[at] as Page;
      const seen = { keys: rows.map((row) => keyOf(table.key, row)), witnesses: this.#witnesses(rows) };
      this.#log.push(recheckRange(table, { ...range, lte: next ?? range.lte }, light, seen, this.#subject));
    }
    return pages;
  }

  attached<R extends Row>(table: Table<R>, keys: readonly Key[], immutable?: boolean): Promise<(R | undefined)[]> {
    return this.#inner.attached(table, keys, immutable);
  }

  pendingKeys(tables: readonly Versioned[]) {
    return this.#inner.pendingKeys(tables);
  }

  now(): Promise<number> {
    return this.#inner.now();
  }
}

// These are made outside the view, so that the log keeps neither the view nor the rows that were read in memory.

function recheckRows(table: Versioned, keys: readonly Key[], witnesses: Witness[], subject: Subject): Recheck {
  return async (view) => {
    const rows = await view.raw(table, keys);
    const key = keys.find((_, i) => !matches(table, witnesses[i], present(rows[i])));
    return key && { id: rowId(table.name, key), subject };
  };
}

function recheckRange(
  table: Versioned,
  range: KeyRange,
  light: boolean | undefined,
  { keys, witnesses }: { keys: Key[]; witnesses: Witness[] },
  subject: Subject,
): Recheck {
  const isAsSeen = (row: Row, i: number) =>
    compareKeys(keyOf(table.key, row), keys[i] as Key) === 0 && matches(table, witnesses[i], row);
  return async (view) => {
    const rows = await view.scanAll(table, range, light);
    if (rows.length === keys.length && rows.every(isAsSeen)) return undefined;
    return { id: rowId(table.name, range.prefix), subject };
  };
}

function matches(table: Versioned, witness: Witness, row: Row | undefined): boolean {
  return typeof witness === "number" ? row?.rev === witness : sameValues(table, witness, row, table.repeatable);
}
