import { AgentFSError, type Column, type Row, type Table, type Value } from "@agentfs/db";
import {
  type Compilable,
  DummyDriver,
  Kysely,
  MysqlAdapter,
  MysqlIntrospector,
  MysqlQueryCompiler,
  PostgresAdapter,
  PostgresIntrospector,
  PostgresQueryCompiler,
  type RawBuilder,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
  sql,
} from "kysely";
import { BoundedCache } from "./bounded-cache.js";
import type { Dialect } from "./driver.js";

export type Builder = Kysely<Record<string, Record<string, unknown>>>;

const FAMILIES = {
  sqlite: [SqliteAdapter, SqliteIntrospector, SqliteQueryCompiler],
  postgres: [PostgresAdapter, PostgresIntrospector, PostgresQueryCompiler],
  mysql: [MysqlAdapter, MysqlIntrospector, MysqlQueryCompiler],
} as const;

const SHAPES_PER_TABLE = 256;

/** PostgreSQL would cut a longer name short in silence. */
const IDENTIFIER = /^[A-Za-z_]\w{0,62}$/;

export const PARAMETER = sql.raw("?");

/** Some columns of a table: how to select them, and how to make a row of their cells. */
export interface Projection {
  readonly sql: string;
  decode(cells: readonly unknown[]): Row;
}

interface ShapeNode {
  sql?: string;
  readonly next: Map<unknown, ShapeNode>;
}

/** A declared table as one database has it, with the statements compiled for it so far. */
export class SqlTable {
  readonly definition: Table;
  readonly dialect: Dialect;
  readonly name: string;
  /** Its name in a statement. */
  readonly id: RawBuilder<unknown>;
  readonly columns: readonly string[];
  readonly everything: Projection;
  readonly #builder: Builder;
  readonly #shapes = new BoundedCache<string>(SHAPES_PER_TABLE);
  readonly #byWords: ShapeNode = { next: new Map() };
  readonly #projections = new BoundedCache<Projection>(SHAPES_PER_TABLE);

  constructor(definition: Table, prefix: string, dialect: Dialect, builder: Builder) {
    this.definition = definition;
    this.dialect = dialect;
    this.#builder = builder;
    this.name = checkIdentifier(prefix + definition.name);
    this.id = dialect.schema ? sql.id(dialect.schema, this.name) : sql.id(this.name);
    this.columns = Object.keys(definition.columns).map(checkIdentifier);
    this.everything = this.project(this.columns);
  }

  column(name: string): Column {
    if (Object.hasOwn(this.definition.columns, name)) return this.definition.columns[name] as Column;
    throw new AgentFSError("EINVAL", `table ${this.name} has no column ${name}`);
  }

  ref(name: string): RawBuilder<unknown> {
    this.column(name);
    return sql.id(name);
  }

  /** The columns of an index, or else of the primary key. */
  order(index: string | undefined): readonly string[] {
    const columns = index === undefined ? this.definition.primaryKey : this.definition.indexes?.[index];
    if (!columns) throw new AgentFSError("EINVAL", `table ${this.name} has no index ${index}`);
    return columns;
  }

  indexName(index: string): string {
    return checkIdentifier(`${this.name}_${index}`);
  }

  /** The table in a FROM clause, to be read through an index or its primary key. */
  through(index?: string): RawBuilder<unknown> {
    const hint = this.dialect.indexHint?.(index === undefined ? undefined : this.quote(this.indexName(index)));
    return hint ? sql`${this.id} ${sql.raw(hint)}` : this.id;
  }

  quote(name: string): string {
    return this.compile(sql.id(name));
  }

  compile(query: Compilable | RawBuilder<unknown>): string {
    return ("isRawBuilder" in query ? query.compile(this.#builder) : query.compile()).sql;
  }

  /** The SQL of a shape, which is built only the first time. */
  shape(key: string, build: (table: SqlTable, builder: Builder) => Compilable | RawBuilder<unknown>): string {
    return this.#shapes.get(key) ?? this.#shapes.add(key, this.compile(build(this, this.#builder)));
  }

  /** As `shape`, for a key of several words. Joining them would cost more than the rest of a plan. All are kept. */
  shapeOf(words: readonly unknown[], build: () => RawBuilder<unknown>): string {
    let node = this.#byWords;
    for (const word of words) {
      if (!node.next.has(word)) node.next.set(word, { next: new Map() });
      node = node.next.get(word) as ShapeNode;
    }
    node.sql ??= this.compile(build());
    return node.sql;
  }

  project(names: readonly string[]): Projection {
    const key = names.join();
    return this.#projections.get(key) ?? this.#projections.add(key, this.#newProjection([...names]));
  }

  #newProjection(names: readonly string[]): Projection {
    const { dialect } = this;
    const decoders = names.map((name) => dialect.decoder?.(this.column(name)));
    const blank: Row = Object.fromEntries(names.map((name) => [name, null]));
    const selected = names.map((name) => {
      const quoted = this.compile(this.ref(name));
      return dialect.selectAs?.(quoted, this.column(name)) ?? quoted;
    });
    return {
      sql: selected.join(", "),
      decode(cells) {
        const row = { ...blank };
        for (let i = 0; i < names.length; i++) {
          const cell = cells[i];
          const decode = decoders[i];
          if (cell !== null) row[names[i] as string] = decode ? decode(cell) : (cell as Value);
        }
        return row;
      },
    };
  }
}

/** The tables that one database has been asked about. */
export class SqlTables {
  readonly dialect: Dialect;
  readonly #prefix: string;
  readonly #builder: Builder;
  readonly #known = new WeakMap<Table, SqlTable>();

  constructor(dialect: Dialect, prefix: string) {
    const [Adapter, Introspector, Compiler] = FAMILIES[dialect.family];
    this.dialect = dialect;
    this.#prefix = prefix;
    // Kysely only compiles. The adapters run the SQL themselves, which spares a lookup most of its cost.
    this.#builder = new Kysely({
      dialect: {
        createAdapter: () => new Adapter(),
        createDriver: () => new DummyDriver(),
        createIntrospector: (db) => new Introspector(db),
        createQueryCompiler: () => new Compiler(),
      },
    });
  }

  of(definition: Table): SqlTable {
    let table = this.#known.get(definition);
    if (!table) {
      table = new SqlTable(definition, this.#prefix, this.dialect, this.#builder);
      this.#known.set(definition, table);
    }
    return table;
  }
}

function checkIdentifier(name: string): string {
  if (IDENTIFIER.test(name)) return name;
  throw new AgentFSError("EINVAL", `${JSON.stringify(name)} must be at most 63 letters, digits and underscores`);
}
