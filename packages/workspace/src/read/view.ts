import { compareKeys, type Key, keyOf, type Reader, type Row, type Table } from "@agentfs/db";
import type { ChangeList } from "../rows/change-list.js";
import type { Lineage, RevisionId } from "../rows/lineage.js";
import type { Stamped, StoredRow, Versioned } from "../rows/versioned.js";

/** Bounds are on the key columns after `prefix`, as in `Range`. */
export interface KeyRange {
  readonly prefix: Key;
  readonly gt?: Key;
  readonly gte?: Key;
  readonly lt?: Key;
  readonly lte?: Key;
  readonly limit: number;
}

/** Holds every row of the range up to `next`, and may be short or empty even when more follow. */
export interface Page<R = StoredRow> {
  readonly rows: R[];
  /** The `gt` that resumes the range. Absent at its end. */
  readonly next?: Key;
}

/** One unchanging state of a workspace. */
export abstract class View {
  /** The committed state that this is, or that its pending writes lie over. */
  abstract readonly lineage: Lineage;
  /** Where it reads from. Under the workspace lock this is the transaction, and nothing else may be used. */
  abstract readonly db: Reader;

  /** Every line of forks ends at the workspace that names the family. */
  get family(): number {
    return (this.lineage.at(-1) as RevisionId).workspace;
  }

  /** Rows as stored, deletion marks included. */
  abstract raw(table: Versioned, keys: readonly Key[]): Promise<(StoredRow | undefined)[]>;
  /** Pages that hold no deletion marks. With `light`, rows may lack the table's heavy columns. */
  abstract pages(table: Versioned, ranges: readonly KeyRange[], light?: boolean): Promise<Page[]>;
  /** Rows of a table that has no history, those attached by pending writes included. `immutable` ones may be cached. */
  abstract attached<R extends Row>(
    table: Table<R>,
    keys: readonly Key[],
    immutable?: boolean,
  ): Promise<(R | undefined)[]>;
  /** The keys written since `lineage`. A key may come twice, and other tables' keys may come too. */
  abstract pendingKeys(tables: readonly Versioned[]): AsyncIterable<ChangeList[number]>;
  /** The time by which this state judges expiry. */
  abstract now(): Promise<number>;

  /** As `attached`, for a row that a commit may know of or presume absent. See `Presumptions` for the tables that this suits. */
  async presumed<R extends Row>(table: Table<R>, key: Key): Promise<R | undefined> {
    return (await this.attached(table, [key]))[0];
  }

  async get<R extends Row>(table: Versioned<R>, key: Key): Promise<Stamped<R> | undefined> {
    return present((await this.raw(table, [key]))[0]);
  }

  async getMany<R extends Row>(table: Versioned<R>, keys: readonly Key[]): Promise<(Stamped<R> | undefined)[]> {
    return (await this.raw(table, keys)).map((row) => present(row));
  }

  scan<R extends Row>(table: Versioned<R>, ranges: readonly KeyRange[], light?: boolean): Promise<Page<Stamped<R>>[]> {
    return this.pages(table, ranges, light) as Promise<unknown> as Promise<Page<Stamped<R>>[]>;
  }

  /** A whole range, in lists that are never empty. */
  async *scanPages<R extends Row>(
    table: Versioned<R>,
    range: Omit<KeyRange, "limit"> & { limit?: number },
    light?: boolean,
  ): AsyncGenerator<Stamped<R>[]> {
    let rest: KeyRange = { limit: 500, ...range };
    for (;;) {
      const [{ rows, next }] = (await this.scan(table, [rest], light)) as [Page<Stamped<R>>];
      if (rows.length > 0) yield rows;
      if (!next) return;
      rest = { ...rest, gte: undefined, gt: next };
    }
  }

  async scanAll<R extends Row>(table: Versioned<R>, range: Omit<KeyRange, "limit">, light?: boolean) {
    const all: Stamped<R>[] = [];
    for await (const rows of this.scanPages(table, range, light)) for (const row of rows) all.push(row);
    return all;
  }
}

export function present<R extends Row>(row: StoredRow | undefined): Stamped<R> | undefined {
  return row?.deleted ? undefined : (row as Stamped<R> | undefined);
}

export function withinBounds({ gt, gte, lt, lte }: KeyRange, suffix: Key): boolean {
  return (
    (!gt || compareKeys(suffix, gt) > 0) &&
    (!gte || compareKeys(suffix, gte) >= 0) &&
    (!lt || compareKeys(suffix, lt) < 0) &&
    (!lte || compareKeys(suffix, lte) <= 0)
  );
}

/** Lays pages of one range over each other. The first that has a key decides it. */
export function mergePages(table: Versioned, range: KeyRange, sources: readonly Page[]): Page {
  let next: Key | undefined;
  for (const source of sources) if (source.next && (!next || compareKeys(source.next, next) < 0)) next = source.next;
  const filled = sources.filter((source) => source.rows.length > 0);
  if (filled.length === 1 && filled[0]?.next === next) {
    return { rows: (filled[0] as Page).rows.filter((row) => !row.deleted), next };
  }
  const free = table.key.slice(range.prefix.length);
  const keyed = filled
    .flatMap((source) => source.rows.map((row) => ({ row, suffix: keyOf(free, row) })))
    .filter(({ suffix }) => !next || compareKeys(suffix, next) <= 0)
    .sort((a, b) => compareKeys(a.suffix, b.suffix));
  const rows = keyed
    .filter(({ row, suffix }, i) => !row.deleted && (i === 0 || compareKeys(suffix, keyed[i - 1]?.suffix ?? []) !== 0))
    .map(({ row }) => row);
  return { rows, next };
}
