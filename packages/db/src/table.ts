/** What a cell holds. Strings are well formed and hold no NUL: the layers check, so an adapter need not. */
export type Value = number | string | Uint8Array | null;

export type Row = Record<string, Value>;

/** The values of a primary key or an index, in column order. */
export type Key = readonly (number | string)[];

export interface Column {
  /**
   * - `integer`: a safe JavaScript integer.
   * - `real`: a finite double.
   * - `name`: a string of at most `maxBytes`, compared and ordered as UTF-8 bytes.
   * - `text`, `bytes`: up to 4 MiB, never compared.
   *
   * Keys and indexes hold no `text` or `bytes`.
   */
  readonly type: "integer" | "real" | "name" | "text" | "bytes";
  readonly maxBytes?: number;
  readonly nullable?: boolean;
}

export interface Table<R extends Row = Row> {
  readonly name: string;
  readonly columns: Readonly<Record<string, Column>>;
  readonly primaryKey: readonly string[];
  /**
   * Other orders to scan in. The columns of each identify a row, so a scan can resume after one.
   * A row with a null in one of those columns is not in the index.
   */
  readonly indexes?: Readonly<Record<string, readonly string[]>>;
  /** Rows may run to many kilobytes, so they are better kept apart from their keys. */
  readonly bulky?: boolean;
  /**
   * Nullable columns of an older format. If `migrate` drops them, a process of that format which is still running
   * fails on this table, and so cannot act on rows that it does not understand.
   */
  readonly retired?: readonly string[];
  /** Carries the row's type. Never set. */
  readonly $row?: R;
}

export interface TableDefinition<R extends Row> extends Omit<Table<R>, "$row"> {
  readonly columns: { readonly [C in keyof R]: Column };
  readonly primaryKey: readonly (keyof R & string)[];
  readonly indexes?: Readonly<Record<string, readonly (keyof R & string)[]>>;
}

/** Checks a table's columns and keys against its row type. */
export function defineTable<R extends Row>(table: TableDefinition<R>): Table<R> {
  return table;
}

export const column = {
  integer: { type: "integer" } as Column,
  real: { type: "real" } as Column,
  text: { type: "text" } as Column,
  bytes: { type: "bytes" } as Column,
  name: (maxBytes = 255): Column => ({ type: "name", maxBytes }),
  nullable: (of: Column): Column => ({ ...of, nullable: true }),
};

export function keyOf(columns: readonly string[], row: Row): Key {
  return columns.map((name) => row[name] as number | string);
}
