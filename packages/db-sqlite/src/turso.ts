import { constants, copyFileSync, realpathSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { AgentFSError } from "@agentfs/db";
import Database from "better-sqlite3";
import { diagnose } from "./errors.js";

export interface TursoEntry {
  readonly name: string;
  readonly ino: number;
  /** Type and permission bits. */
  readonly mode: number;
  readonly size: number;
  readonly mtimeMs: number;
  readonly target: string | null;
}

/** A row as stored: `parameters` and `result` are JSON, and times are epoch seconds. */
export interface TursoCall {
  readonly id: number;
  readonly name: string;
  readonly parameters: string | null;
  readonly result: string | null;
  readonly error: string | null;
  /** Early versions recorded only finished calls, and have no status. */
  readonly status?: string;
  readonly started_at: number;
  readonly completed_at: number | null;
}

const COPY_ATTEMPTS = 3;
const ZEROS = Buffer.alloc(1 << 20);

/** A database of Turso's AgentFS, read from a copy: SQLite writes beside any file whose log it reads. */
export class TursoFile {
  readonly #db: Database.Database;
  readonly #statements = new Map<string, Database.Statement<unknown[]>>();

  /** Copies the file and its log into `scratch`, which the caller removes. Undefined for any other database. */
  static open(path: string, scratch: string): TursoFile | undefined {
    const copy = join(scratch, "turso.db");
    copyAtRest(realpathSync(path), copy);
    const file = new TursoFile(new Database(copy));
    let recognised = false;
    try {
      recognised = file.#has("fs_dentry", "parent_ino") && file.#has("fs_data", "chunk_index");
    } finally {
      if (!recognised) file.close();
    }
    return recognised ? file : undefined;
  }

  private constructor(db: Database.Database) {
    this.#db = db;
  }

  /** Such a file holds only what differs from a host folder. */
  get isOverlay(): boolean {
    return this.#has("fs_overlay_config", "key") && [...this.#rows("select 1 from fs_overlay_config")].length > 0;
  }

  /** What a folder holds; by default the root. */
  entries(folder = 1): TursoEntry[] {
    const fraction = this.#has("fs_inode", "mtime_nsec") ? "i.mtime_nsec / 1000000" : "0";
    const sql = `select d.name, i.ino, i.mode, i.size, i.mtime * 1000 + ${fraction} as mtimeMs, s.target
      from fs_dentry d join fs_inode i on i.ino = d.ino left join fs_symlink s on s.ino = d.ino
      where d.parent_ino = ? order by d.name`;
    return [...this.#rows<TursoEntry>(sql, folder)];
  }

  /** A file's bytes. Chunks that a sparse file lacks read as zeros. */
  *content({ ino, size }: TursoEntry): Generator<Buffer> {
    const [config] = this.#rows<{ value: string }>("select value from fs_config where key = 'chunk_size'");
    const chunkBytes = Number(config?.value ?? 4096);
    const sql = `select chunk_index as i, cast(data as blob) as data from fs_data
      where ino = ? and chunk_index >= ? order by chunk_index limit 256`;
    let offset = 0;
    function* zerosUpTo(end: number) {
      while (offset < end) {
        const zeros = ZEROS.subarray(0, end - offset);
        offset += zeros.length;
        yield zeros;
      }
    }
    for (let next = 0; next * chunkBytes < size; ) {
      const page = [...this.#rows<{ i: number; data: Buffer }>(sql, ino, next)];
      if (page.length === 0) break;
      for (const { i, data } of page) {
        yield* zerosUpTo(Math.min(i * chunkBytes, size));
        const part = data.subarray(0, size - offset);
        offset += part.length;
        next = i + 1;
        yield part;
      }
    }
    yield* zerosUpTo(size);
  }

  /** Values are JSON text. */
  keys(): Iterable<{ key: string; value: string }> {
    return this.#has("kv_store", "key") ? this.#rows("select key, value from kv_store order by key") : [];
  }

  calls(): Iterable<TursoCall> {
    return this.#has("tool_calls", "id") ? this.#rows("select * from tool_calls order by id") : [];
  }

  close(): void {
    this.#db.close();
  }

  #has(table: string, column: string): boolean {
    return [...this.#rows("select 1 from pragma_table_info(?) where name = ?", table, column)].length > 0;
  }

  *#rows<Row>(sql: string, ...values: unknown[]): Generator<Row> {
    try {
      const statement = this.#statements.get(sql) ?? this.#db.prepare(sql);
      this.#statements.set(sql, statement);
      yield* statement.iterate(...values) as Iterable<Row>;
    } catch (cause) {
      const { code, reason } = diagnose(cause);
      throw new AgentFSError(code, reason, { cause });
    }
  }
}

/** A file and a log from different moments would not fit together. */
function copyAtRest(path: string, copy: string): void {
  const suffixes = ["", "-wal"];
  const stat = (suffix: string) => statSync(path + suffix, { throwIfNoEntry: false, bigint: true });
  const state = () => suffixes.map(stat).flatMap((file) => [file?.size, file?.mtimeNs]);
  for (let attempt = 0; attempt < COPY_ATTEMPTS; attempt++) {
    const before = state().join();
    for (const suffix of suffixes) {
      rmSync(copy + suffix, { force: true });
      if (stat(suffix)) copyFileSync(path + suffix, copy + suffix, constants.COPYFILE_FICLONE);
    }
    if (state().join() === before) return;
  }
  throw new AgentFSError("EBUSY", "the file keeps changing; stop the program that writes to it", { path });
}
