import { type AgentDB, AgentFSError } from "@agentfs/db";
import { checkInteger, checkName, checkOptions } from "@agentfs/db/internal";
import type { ImportResult, TreeCounts, TreeOptions } from "@agentfs/fs";
import { exportDirectory, type FileSystem, importDirectory } from "@agentfs/fs/internal";
import type { KeyValue } from "@agentfs/kv";
import type { ToolCalls } from "@agentfs/recorder";
import type { Lease, LeaseOptions, WorkspaceInfo } from "@agentfs/workspace";
import { closeSession, createFork, listWorkspaces, withLease } from "@agentfs/workspace/internal";
import { History } from "./history/history.js";
import { merge } from "./history/merge.js";
import type { Outcome, SettleOptions } from "./history/reconcile/reconcile.js";
import { type Ref, resolveRef } from "./history/refs.js";
import { type Layers, layersOf } from "./layers.js";
import { type HandleOptions, openParts, type Parts, SharedDatabase } from "./parts.js";
import { TABLES } from "./tables.js";
import { type TrackOptions, track } from "./track.js";
import { type CheckResult, check } from "./upkeep/check.js";
import { deleteWorkspace } from "./upkeep/prune.js";
import { startRetention } from "./upkeep/retention.js";
import { type TransferOptions, type TransferResult, transfer } from "./upkeep/transfer.js";
import { type Usage, usage } from "./upkeep/usage.js";

export interface OpenOptions extends HandleOptions {
  /** It stays open when the handle closes. */
  readonly db: AgentDB;
}

export interface Workspaces<Handle> {
  /** Every workspace of the database, by name. */
  list(): Promise<WorkspaceInfo[]>;
  /** Another handle like this one, on the same connection. The workspace must exist. */
  open(name: string, options?: { agent?: string }): Promise<Handle>;
  /** Its forks, and its tool calls, stay. */
  delete(name: string): Promise<void>;
}

const MAX_TIMER_MS = 2 ** 31 - 1;

/** One agent's handle on one workspace: its files, its keys, its tool calls and their history. */
export class AgentFS implements AsyncDisposable {
  readonly agent: string;
  readonly workspace: string;
  readonly fs: FileSystem;
  readonly kv: KeyValue;
  readonly tools: ToolCalls;
  readonly history: History;
  readonly workspaces: Workspaces<this>;
  readonly #parts: Parts;

  static async open(options: OpenOptions): Promise<AgentFS> {
    return new AgentFS(await openParts(new SharedDatabase(options?.db, false), options));
  }

  protected constructor(parts: Parts) {
    const { session, shared } = parts;
    this.#parts = parts;
    this.agent = session.settings.agent;
    this.workspace = parts.workspace;
    ({ fs: this.fs, kv: this.kv } = layersOf(parts));
    this.tools = parts.recorder;
    this.history = new History(parts);
    this.workspaces = {
      list: () => this.#run("workspaces.list", () => listWorkspaces(shared.db)),
      open: (name, options = {}) =>
        this.#run("workspaces.open", () => {
          checkOptions(options, "the options of workspaces.open", ["agent"]);
          return this.#sibling(name, options.agent);
        }),
      delete: (name) => this.#run("workspaces.delete", () => deleteWorkspace(session, name)),
    };
    startRetention(session, parts.options.retention);
  }

  #run<T>(operation: string, work: () => Promise<T>): Promise<T> {
    return this.#parts.session.gate.run({ operation }, work);
  }

  #hold<T>(operation: string, work: () => Promise<T>): Promise<T> {
    return this.#parts.session.gate.hold({ operation }, work);
  }

  async #sibling(name: string, agent = this.agent): Promise<this> {
    const { shared, options } = this.#parts;
    const workspace = checkName(name, "a workspace name");
    const parts = await openParts(shared, { ...options, agent, workspace, create: false });
    return new (this.constructor as new (parts: Parts) => this)(parts);
  }

  /**
   * All that `work` writes, through its argument or through this handle, is one commit, or none.
   * It holds no lock while it runs, and is run again if what it read has changed meanwhile.
   */
  transaction<T>(work: (layers: Layers) => T | Promise<T>): Promise<T> {
    const { session, mount } = this.#parts;
    return this.#hold("transaction", () => {
      if (typeof work !== "function") throw new AgentFSError("EINVAL", "transaction takes a function");
      return session.transact(async (inner) => work(layersOf({ session: inner, mount })));
    });
  }

  /** Records a tool call, and attributes to it every write that `work` makes or starts. It runs `work` once. */
  track<T>(name: string, params: unknown, work: (call: { id: string }) => T | Promise<T>, options: TrackOptions = {}) {
    return this.#hold<T>("track", () => track(this.#parts, name, params, work, options));
  }

  /** Runs `work` while holding an advisory lease that all processes on this workspace respect. */
  withLock<T>(name: string, work: (lease: Lease) => T | Promise<T>, options: LeaseOptions = {}): Promise<T> {
    const { engine, settings } = this.#parts.session;
    return this.#hold("withLock", () => {
      checkOptions(options, "the options of withLock", ["ttlMs", "timeoutMs", "signal"]);
      if (options.ttlMs !== undefined) checkInteger(options.ttlMs, "ttlMs", 1, MAX_TIMER_MS);
      if (options.timeoutMs !== undefined) checkInteger(options.timeoutMs, "timeoutMs");
      if (typeof work !== "function") throw new AgentFSError("EINVAL", "withLock takes a name and a function");
      if (settings.readOnly) throw new AgentFSError("EROFS", "the workspace was opened read-only");
      const lock = { workspace: engine.id, kind: "user", name: checkName(name, "a lock name") } as const;
      return withLease(engine.db, lock, work, options);
    });
  }

  /** Adds a host directory's files, links and folders to `path`, with their modes and times. */
  importDirectory(hostDir: string, path = "/", options: TreeOptions = {}): Promise<ImportResult> {
    return importDirectory(this.#parts, hostDir, path, options);
  }

  /** Writes one revision of the folder `path` into a host directory, and never outside it. */
  exportDirectory(path: string, hostDir: string, options: TreeOptions = {}): Promise<TreeCounts> {
    return exportDirectory(this.#parts, path, hostDir, options);
  }

  /** Reads the whole workspace and reports what is wrong with it. It repairs nothing. */
  check(): Promise<CheckResult> {
    return this.#run("check", () => check(this.#parts.session));
  }

  usage(): Promise<Usage> {
    return this.#run("usage", () => usage(this.#parts.session));
  }

  /** A new workspace that starts as this one is, or was `at`. Nothing is copied. Close its handle when done. */
  fork(name: string, options: { at?: Ref } = {}): Promise<this> {
    const { session } = this.#parts;
    return this.#run("fork", async () => {
      checkOptions(options, "the options of fork", ["at"]);
      session.assertOutsideTransaction();
      const { point } = await resolveRef(this.#parts, options.at);
      await createFork(session.engine, name, point, TABLES);
      return this.#sibling(name);
    });
  }

  /** Brings in what a related workspace has changed, as one revision, or gives `ECONFLICT` and changes nothing. */
  merge(name: string, options: SettleOptions = {}): Promise<Outcome> {
    return this.#hold("merge", () => merge(this.#parts, name, options));
  }

  /** Copies this workspace to a new one in any database. Writers need not stop. */
  transfer(target: AgentDB, options: TransferOptions = {}): Promise<TransferResult> {
    return this.#run("transfer", () => transfer(this.#parts, target, options));
  }

  /** Writes a consistent copy of a whole SQLite database to a new file. Writers need not stop. */
  backup(path: string): Promise<void> {
    const { db } = this.#parts.shared;
    return this.#run("backup", () => {
      if (this.#parts.mount.length > 0) throw new AgentFSError("EACCES", "a backup reaches outside the mount point");
      if (db.backup) return db.backup(path);
      throw new AgentFSError("ENOTSUP", `use the backup tools of ${db.capabilities.backend}, or transfer`);
    });
  }

  /** Waits for pending work. Later calls give `ECLOSED`. */
  close(): Promise<void> {
    const { session, recorder, shared } = this.#parts;
    return closeSession(session, () => recorder.close().then(() => shared.release()));
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }
}
