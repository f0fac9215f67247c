import { type Column, column, type Key, type Row, type Table, type Value } from "@agentfs/db";

/** What a workspace holds, as quotas count it. */
export interface Tally {
  readonly files: number;
  readonly bytes: number;
}

/** A row with the revision that wrote it. Rows are shared with caches, so they are never changed in place. */
export type Stamped<R extends Row = Row> = Readonly<R> & { readonly rev: number };

/** `deleted` is set on the mark by which a fork hides a row of its parent. */
export type StoredRow = Row & { workspace: number; rev: number; deleted: number | null };

/** An earlier state, which held from revision `rev` up to, but not at, `until`. */
export type HistoryRow = StoredRow & { until: number };

/** A table whose rows belong to a workspace and have a past. */
export interface Versioned<R extends Row = Row> {
  readonly name: string;
  readonly key: readonly string[];
  readonly values: readonly string[];
  /** The columns that a `light` scan reads. */
  readonly light: readonly string[];
  /** The values that come out the same in each run of an operation. */
  readonly repeatable: readonly string[];
  /** Copying a row of the right shape is several times quicker than building one up. */
  readonly blank: Readonly<Row>;
  readonly blankHistory: Readonly<Row>;
  readonly current: Table<StoredRow>;
  readonly history: Table<HistoryRow>;
  tally?(row: R): Tally;
}

export function defineVersioned<R extends Row>(definition: {
  name: string;
  columns: { readonly [C in keyof R]: Column };
  /** A leading integer must be an id from `Draft.newId`, so that rows under a new one are known to be absent. */
  key: readonly (keyof R & string)[];
  /** Columns that may hold megabytes. */
  heavy?: readonly (keyof R & string)[];
  /** Columns that say only where something lies, which the commit may settle otherwise than a trial run did. */
  incidental?: readonly (keyof R & string)[];
  tally?(row: R): Tally;
}): Versioned<R> {
  const { name, key, heavy = [], incidental = [], tally } = definition;
  const declared: Record<string, Column> = definition.columns;
  const values = Object.keys(declared).filter((each) => !key.includes(each));
  const keyColumns = Object.fromEntries(key.map((each) => [each, declared[each] as Column]));
  const valueColumns = Object.fromEntries(values.map((each) => [each, column.nullable(declared[each] as Column)]));
  const front = { workspace: column.integer, ...keyColumns };
  const back = { rev: column.integer, deleted: column.nullable(column.integer), ...valueColumns };
  const bulky = heavy.length > 0;
  return {
    name,
    key,
    values,
    light: ["workspace", ...key, "rev", "deleted", ...values.filter((each) => !heavy.includes(each))],
    repeatable: values.filter((each) => !incidental.includes(each)),
    blank: blankOf({ ...front, ...back }),
    blankHistory: blankOf({ ...front, ...back, until: column.integer }),
    current: { name, columns: { ...front, ...back }, primaryKey: ["workspace", ...key], bulky },
    history: {
      name: `${name}_history`,
      columns: { ...front, until: column.integer, ...back },
      primaryKey: ["workspace", ...key, "until"],
      bulky,
    },
    tally,
  };
}

function blankOf(columns: Record<string, Column>): Row {
  return Object.fromEntries(Object.keys(columns).map((each) => [each, null]));
}

export function historyRow(table: Versioned, row: StoredRow, until: number): HistoryRow {
  const earlier = { ...table.blankHistory } as HistoryRow;
  for (const name in row) earlier[name] = row[name] as Value;
  earlier.until = until;
  return earlier;
}

/** The stored form of `row`, or of a deletion mark when there is none. */
export function storedRow(table: Versioned, workspace: number, rev: number, key: Key, row?: Row): StoredRow {
  const stored = { ...table.blank } as StoredRow;
  stored.workspace = workspace;
  stored.rev = rev;
  stored.deleted = row ? null : 1;
  for (let i = 0; i < key.length; i++) stored[table.key[i] as string] = key[i] as number | string;
  if (row) for (const name of table.values) stored[name] = row[name] ?? null;
  return stored;
}

/** Names a row. The id of a key's prefix is a prefix of the key's id. */
export function rowId(table: string, key: Key): string {
  let id = `${table}\0`;
  for (const part of key) id += `${part}\0`;
  return id;
}

export function sameValues(table: Versioned, a: Row | undefined, b: Row | undefined, columns = table.values): boolean {
  if (!a || !b) return a === b;
  return columns.every((name) => {
    const x = a[name] ?? null;
    const y = b[name] ?? null;
    return x === y || (x instanceof Uint8Array && y instanceof Uint8Array && Buffer.compare(x, y) === 0);
  });
}
