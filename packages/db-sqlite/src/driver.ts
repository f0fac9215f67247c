import { mkdirSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { AgentFSError, type Capabilities, type Durability, type GuardedOutcome } from "@agentfs/db";
import type { Connection, Driver, GuardedBatch, Result, Statement } from "@agentfs/db-kysely/internal";
import { dialect } from "./dialect.js";
import { diagnose } from "./errors.js";
import { Handle } from "./handle.js";
import { MEMORY, Opener } from "./opener.js";
import { overdueTurn } from "./pace.js";

const LOG_KEPT_BYTES = 64 * 1024 * 1024;

/**
 * Its own one connection. Reads go through the writer, whose page cache survives its commits, except while that is in
 * a transaction or not yet open. Only a transaction creates the file or changes its journal mode.
 */
export class SqliteDriver implements Driver, Connection {
  readonly capabilities: Capabilities;
  readonly dialect = dialect;
  readonly diagnose = diagnose;
  readonly maxConnections = 1;
  readonly opener: Opener;
  readonly #path: string;
  readonly #readOnly: boolean;
  #writer: Handle | undefined;
  #reader: Handle | undefined;
  #durability: Durability | undefined;
  #writing = false;
  /** The last `changeMark`, and what it stood for. */
  #marked: { mark: number; handle?: Handle; version?: number } = { mark: 0 };

  constructor(path: string, readOnly: boolean, key?: string) {
    this.capabilities = { backend: "sqlite", persistent: path !== MEMORY };
    this.opener = new Opener(path, key);
    this.#path = path;
    this.#readOnly = readOnly;
  }

  readNow(statements: readonly Statement[]): Result[] | undefined {
    if (!this.opener.isLoaded || overdueTurn() || (this.#writing && this.#path === MEMORY)) return undefined;
    return this.reader().runAll(statements);
  }

  changeMark(): number | undefined {
    const handle = this.#writer ?? this.#reader;
    if (!handle || this.#writing || overdueTurn()) return undefined;
    try {
      const [last, version] = [this.#marked, handle.dataVersion()];
      if (handle !== last.handle || version !== last.version) this.#marked = { mark: last.mark + 1, handle, version };
      return this.#marked.mark;
    } catch {
      // The read that follows meets the same fault, and reports it.
      return undefined;
    }
  }

  async connect(): Promise<Connection> {
    if (!this.opener.isLoaded) await this.opener.load();
    await overdueTurn();
    return this;
  }

  async run(statements: readonly Statement[]): Promise<Result[]> {
    await overdueTurn();
    return (this.#writing ? this.writer() : this.reader()).runAll(statements);
  }

  async begin(durability: Durability): Promise<void> {
    this.#begin(durability);
  }

  async commitIf({ source, writes }: GuardedBatch, durability: Durability): Promise<GuardedOutcome> {
    const writer = this.#begin(durability);
    if (source && !writer.finds(source)) {
      writer.rollback();
      return { status: "missed" };
    }
    const now = Date.now();
    for (const { sql, values } of writes) writer.run(sql, values, now);
    writer.run("commit");
    return { status: "applied", now };
  }

  #begin(durability: Durability): Handle {
    const writer = this.writer();
    if (durability !== this.#durability) {
      writer.native.pragma(`synchronous = ${durability === "relaxed" ? "normal" : "full"}`);
      this.#durability = durability;
    }
    writer.run("begin immediate");
    this.#writing = true;
    this.#marked.handle = undefined;
    return writer;
  }

  async commit(): Promise<void> {
    this.writer().run("commit");
  }

  async rollback(): Promise<void> {
    this.#writer?.rollback();
  }

  release(reusable: boolean): void {
    this.#writing = false;
    if (reusable || !this.#writer?.native.inTransaction) return;
    this.#writer.native.close();
    this.#writer = undefined;
    this.#durability = undefined;
  }

  async close(): Promise<void> {
    // The last to close folds the log into the file, which a read-only connection cannot do.
    this.#reader?.native.close();
    this.#writer?.native.close();
  }

  /** A handle that sees only committed rows. */
  reader(): Handle {
    if (this.#writer && !this.#writing) return this.#writer;
    if (this.#path === MEMORY) return this.writer();
    return this.#reader ?? this.#openReader();
  }

  writer(): Handle {
    if (this.#readOnly) {
      // A missing file is the first thing wrong.
      this.reader();
      throw new AgentFSError("EROFS", "the database was opened read-only");
    }
    this.#writer ??= this.#openWriter();
    return this.#writer;
  }

  #openReader(): Handle {
    const path = this.#path;
    const file = statSync(path, { throwIfNoEntry: false });
    if (!file) throw new AgentFSError("ENOENT", "no such database", { path });
    if (file.isDirectory()) throw new AgentFSError("EISDIR", "the database's path is a directory", { path });
    // A key is salted by the file's first page, so a connection made before that is written could never read it.
    if (file.size === 0 && this.opener.kind === "encrypted") return new Handle(new Opener(MEMORY, undefined).open({}));
    // On closing, a writable connection would fold a stranger's log into its file, and a read-only one would leave
    // an empty log behind.
    const hasLog = !this.#writer && Boolean(statSync(`${path}-wal`, { throwIfNoEntry: false })?.size);
    this.#reader = new Handle(this.opener.open({ fileMustExist: true, readonly: this.#readOnly || hasLog }));
    return this.#reader;
  }

  #openWriter(): Handle {
    if (this.#path !== MEMORY) mkdirSync(dirname(this.#path), { recursive: true });
    const handle = new Handle(this.opener.open({}));
    try {
      handle.native.pragma("journal_mode = wal");
      handle.native.pragma("secure_delete = on");
      // On macOS a plain fsync stops at the drive's cache.
      handle.native.pragma("fullfsync = on");
      handle.native.pragma(`journal_size_limit = ${LOG_KEPT_BYTES}`);
      return handle;
    } catch (error) {
      handle.native.close();
      throw error;
    }
  }
}
