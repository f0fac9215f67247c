import { type AgentDB, AgentFSError } from "@agentfs/db";
import { checkInteger, checkName, checkOptions } from "@agentfs/db/internal";
import type { ImportResult, TreeCounts, TreeOptions } from "@agentfs/fs";
import { backUpWithObjects, type FileSystem } from "@agentfs/fs/internal";
import type { Outcome, Ref, SettleOptions } from "@agentfs/history";
import { merge, resolvePast, TABLES } from "@agentfs/history/internal";
import type { KeyValue } from "@agentfs/kv";
import type { Runs, ToolCalls } from "@agentfs/recorder";
import type { SearchOptions, SearchResults } from "@agentfs/search";
import type { Lease, LeaseOptions, WorkspaceInfo } from "@agentfs/workspace";
import { closeSession, createFork, listWorkspaces, withLease } from "@agentfs/workspace/internal";
import { type AttachedFolder, type AttachOptions, FolderAttachment } from "./attach.js";
import { Audit } from "./audit/audit.js";
import { startSealing } from "./audit/sealing.js";
import { type HandleOptions, type HandleState, openHandle, SharedDatabase } from "./handle.js";
import { History } from "./history.js";
import { exportDirectory, importDirectory } from "./host-folders.js";
import { type Layers, layersOf } from "./layers.js";
import { runsOf } from "./runs.js";
import { loadSearch } from "./search.js";
import { type TrackedCall, type TrackOptions, track } from "./track.js";
import { clearName } from "./upkeep/calls.js";
import { type CheckResult, check } from "./upkeep/check.js";
import { type DeleteOptions, deleteWorkspace } from "./upkeep/delete-workspace.js";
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
  /** With `erase`, nothing of it stays in any table. */
  delete(name: string, options: DeleteOptions): Promise<void>;
}

const MAX_TIMER_MS = 2 ** 31 - 1;

/** One agent's handle on one workspace: its files, its keys, its tool calls and their history. */
export class AgentFS implements AsyncDisposable {
  readonly agent: string;
  readonly workspace: string;
  readonly fs: FileSystem;
  readonly kv: KeyValue;
  readonly tools: ToolCalls;
  readonly runs: Runs;
  readonly history: History;
  readonly audit: Audit;
  readonly workspaces: Workspaces<this>;
  readonly #handle: HandleState;
  readonly #sealLast: () => Promise<void>;

  static async open(options: OpenOptions): Promise<AgentFS> {
    return new AgentFS(await openHandle(new SharedDatabase(options?.db, false), options));
  }

  protected constructor(handle: HandleState) {
    const { session, shared } = handle;
    this.#handle = handle;
    this.agent = session.settings.agent;
    this.workspace = handle.workspace;
    ({ fs: this.fs, kv: this.kv } = layersOf(handle));
    this.tools = handle.recorder;
    this.runs = runsOf(handle);
    this.history = new History(handle);
    this.audit = new Audit(handle);
    this.workspaces = {
      list: () => this.#run("workspaces.list", () => listWorkspaces(shared.db)),
      open: (name, options = {}) =>
        this.#run("workspaces.open", () => {
          checkOptions(options, "the options of workspaces.open", ["agent"]);
          return this.#sibling(name, options.agent);
        }),
      delete: (name: string, options: DeleteOptions = {}) =>
        this.#run("workspaces.delete", () => deleteWorkspace(handle, name, options)),
    };
    startRetention(session, handle.options.retention);
    this.#sealLast = startSealing(session, handle.workspace, handle.options.audit);
  }

  #run<T>(operation: string, work: () => Promise<T>): Promise<T> {
    return this.#handle.session.lifetime.run({ operation }, work);
  }

  #hold<T>(operation: string, work: () => Promise<T>): Promise<T> {
    return this.#handle.session.lifetime.hold({ operation }, work);
  }

  async #sibling(name: string, agent = this.agent): Promise<this> {
    const { shared, options } = this.#handle;
    const workspace = checkName(name, "a workspace name");
    const handle = await openHandle(shared, { ...options, agent, workspace, create: false });
    return new (this.constructor as new (handle: HandleState) => this)(handle);
  }

  /**
   * All that `work` writes, through its argument or through this handle, is one commit, or none.
   * It holds no lock while it runs, and is run again if what it read has changed meanwhile.
   */
  transaction<T>(work: (layers: Layers) => T | Promise<T>): Promise<T> {
    const { session, mount } = this.#handle;
    return this.#hold("transaction", () => {
      if (typeof work !== "function") throw new AgentFSError("EINVAL", "transaction takes a function");
      return session.transact(async (inner) => work(layersOf({ session: inner, mount })));
    });
  }

  /** Records a tool call, and attributes to it every write that `work` makes or starts. It runs `work` once. */
  track<T>(name: string, params: unknown, work: (call: TrackedCall) => T | Promise<T>, options: TrackOptions = {}) {
    return this.#hold<T>("track", () => track(this.#handle, name, params, work, options));
  }

  /** Runs `work` while holding an advisory lease that all processes on this workspace respect. */
  withLock<T>(name: string, work: (lease: Lease) => T | Promise<T>, options: LeaseOptions = {}): Promise<T> {
    const { engine, settings } = this.#handle.session;
    return this.#hold("withLock", async () => {
      checkOptions(options, "the options of withLock", ["ttlMs", "timeoutMs", "signal"]);
      if (options.ttlMs !== undefined) checkInteger(options.ttlMs, "ttlMs", 1, MAX_TIMER_MS);
      if (options.timeoutMs !== undefined) checkInteger(options.timeoutMs, "timeoutMs");
      if (typeof work !== "function") throw new AgentFSError("EINVAL", "withLock takes a name and a function");
      if (settings.readOnly) throw new AgentFSError("EROFS", "the workspace was opened read-only");
      const lock = { workspace: engine.id, kind: "user", name: checkName(name, "a lock name") } as const;
      // A restored backup may have given our id to another workspace, which the head shows.
      await engine.head();
      return withLease(engine.db, lock, work, { ...options, quota: settings.quota });
    });
  }

  /** The text files that fit a query best, as they are now. It indexes what has changed since the last search. */
  search(query: string, options: SearchOptions = {}): Promise<SearchResults> {
    const handle = this.#handle;
    return this.#run("search", async () => (await loadSearch()).search(handle, query, options, handle.options.search));
  }

  /** Throws away what searches have stored for this workspace's files, vectors too. The next search builds it again. */
  dropSearchIndex(): Promise<void> {
    return this.#run("dropSearchIndex", async () => (await loadSearch()).dropIndex(this.#handle));
  }

  /** Adds a host directory's files, links and folders to `path`, with their modes and times. */
  importDirectory(hostDir: string, path = "/", options: TreeOptions = {}): Promise<ImportResult> {
    return importDirectory(this.#handle, hostDir, path, options);
  }

  /** Writes one revision of the folder `path` into a host directory, and never outside it. */
  exportDirectory(path: string, hostDir: string, options: TreeOptions = {}): Promise<TreeCounts> {
    return exportDirectory(this.#handle, path, hostDir, options);
  }

  /** Pairs a host folder with the workspace, to be kept the same by `sync`. Nothing happens until then. */
  attach(hostDir: string, options: AttachOptions = {}): AttachedFolder {
    return new FolderAttachment(this.#handle, hostDir, options);
  }

  /** Reads the whole workspace and reports what is wrong with it. It repairs nothing. */
  check(): Promise<CheckResult> {
    return this.#run("check", () => check(this.#handle.session));
  }

  usage(): Promise<Usage> {
    return this.#run("usage", () => usage(this.#handle.session));
  }

  /** A new workspace that starts as this one is, or was `at`. Nothing is copied. Close its handle when done. */
  fork(name: string, options: { at?: Ref } = {}): Promise<this> {
    const { session } = this.#handle;
    return this.#run("fork", async () => {
      checkOptions(options, "the options of fork", ["at"]);
      session.assertOutsideTransaction();
      await clearName(session.engine.db, checkName(name, "a workspace name"));
      const past = await resolvePast(this.#handle, options.at);
      await createFork(session.engine, name, past?.lineage, TABLES);
      return this.#sibling(name);
    });
  }

  /** Brings in what a related workspace has changed, as one revision, or gives `ECONFLICT` and changes nothing. */
  merge(name: string, options: SettleOptions = {}): Promise<Outcome> {
    return this.#hold("merge", () => merge(this.#handle, name, options));
  }

  /** Copies this workspace to a new one in any database. Writers need not stop. */
  transfer(target: AgentDB, options: TransferOptions = {}): Promise<TransferResult> {
    return this.#run("transfer", () => transfer(this.#handle, target, options));
  }

  /** Writes a consistent copy of a whole SQLite database, with what it keeps in a bucket, to a new file. Writers need not stop. */
  backup(path: string): Promise<void> {
    const { db } = this.#handle.shared;
    return this.#run("backup", () => {
      if (this.#handle.mount.length > 0) throw new AgentFSError("EACCES", "a backup reaches outside the mount point");
      if (db.backup) return backUpWithObjects(db, db.backup, path);
      throw new AgentFSError("ENOTSUP", `use the backup tools of ${db.capabilities.backend}, or transfer`);
    });
  }

  /** Waits for pending work. Later calls give `ECLOSED`. */
  close(): Promise<void> {
    const { session, recorder, shared } = this.#handle;
    return closeSession(session, () =>
      recorder
        .close()
        .then(this.#sealLast)
        .then(() => shared.release()),
    );
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }
}
