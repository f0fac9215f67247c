import { resolve } from "node:path";
import { AgentFSError } from "@agentfs/db";
import { checkFlags, checkInteger, checkName, checkOptions, currentCall, runAsCall } from "@agentfs/db/internal";
import type { LockedFolder, SyncResult } from "@agentfs/host";
import { MAX_PATH_BYTES, parseMountPoint, pathOf, toOuter } from "@agentfs/tree";
import type { HandleState } from "./handle.js";
import { syncStoreOf } from "./sync-store.js";

export interface AttachOptions {
  /** The folder of the workspace that is kept the same. Default `/`. */
  readonly path?: string;
  /** A larger file is not saved, and is named in `skipped`. Default 50 MiB. */
  readonly maxFileBytes?: number;
}

export interface SyncOptions {
  /** Writes nothing to the folder. */
  readonly saveOnly?: boolean;
  /** How long to wait for another sync of the folder. Default one minute. */
  readonly timeoutMs?: number;
  readonly signal?: AbortSignal;
}

/** A host folder that each `sync` makes the same as a folder of the workspace, both ways. */
export interface AttachedFolder extends AsyncDisposable {
  sync(options?: SyncOptions): Promise<SyncResult>;
  /** Waits for running syncs. It starts none, and what syncs know of the folder stays for the next attachment. */
  close(): Promise<void>;
}

/** For the command, which attaches a folder anew in each process. */
export interface ReattachOptions extends AttachOptions {
  /**
   * Whether the first sync accepts a folder that is not the one last synced here. It then starts afresh, and removes
   * nothing on either side. Otherwise such a folder gives `ENOENT`, as it does in every later sync. Default true.
   */
  readonly adopt?: boolean;
}

/** For the hooks of coding agents, which share out a folder's changes among those who made them. */
export interface ShareOptions extends SyncOptions {
  /**
   * Is asked about each changed path, and saves just those that it takes. The rest wait for a later sync. For an entry
   * that was never saved, under any name, `madeAt` is a time by which it existed.
   */
  readonly only?: (path: string, madeAt: number | undefined) => boolean;
  /** Whose revision it is. Default: the handle's agent. */
  readonly agent?: string;
  /** The call that made the folder's changes, or null for none. Default: the call being tracked, if any. */
  readonly callId?: string | null;
}

export interface HeldFolder {
  sync(options?: ShareOptions): Promise<SyncResult>;
}

/** `attach` as the command uses it, with the options and the methods that the public types leave out. */
export function reattach(afs: Attacher, hostDir: string, options: ReattachOptions): FolderAttachment {
  return afs.attach(hostDir, options) as FolderAttachment;
}

interface Attacher {
  attach(hostDir: string, options: AttachOptions): AttachedFolder;
}

const MAX_FILE_BYTES = 50 << 20;
const TIMEOUT_MS = 60_000;

export class FolderAttachment implements AttachedFolder {
  readonly #handle: HandleState;
  readonly #hostDir: string;
  readonly #names: readonly string[];
  readonly #maxFileBytes: number;
  readonly #running = new Set<Promise<unknown>>();
  #adopts: boolean;
  #isClosed = false;

  constructor(handle: HandleState, hostDir: string, options: ReattachOptions) {
    checkOptions(options, "the options of attach", ["path", "maxFileBytes", "adopt"]);
    checkFlags({ adopt: options.adopt });
    this.#adopts = options.adopt ?? true;
    this.#handle = handle;
    this.#hostDir = resolve(checkName(hostDir, "the host directory", MAX_PATH_BYTES));
    this.#names = parseMountPoint(options.path ?? "/");
    this.#maxFileBytes = checkInteger(options.maxFileBytes ?? MAX_FILE_BYTES, "maxFileBytes");
  }

  sync(options: ShareOptions = {}): Promise<SyncResult> {
    return this.withLock(({ sync }) => sync(options), { timeoutMs: options?.timeoutMs, signal: options?.signal });
  }

  /** Keeps other syncs of the folder waiting, in any process, while `work` runs. It must use the `sync` that it is given. */
  withLock<T>(
    work: (held: HeldFolder) => Promise<T>,
    options: Pick<SyncOptions, "timeoutMs" | "signal"> = {},
  ): Promise<T> {
    const { session, shared } = this.#handle;
    const running = session.lifetime.hold({ operation: "sync" }, async () => {
      if (this.#isClosed) throw new AgentFSError("ECLOSED", "the attachment is closed");
      checkOptions(options, "the options of withLock", ["timeoutMs", "signal"]);
      const wait = { timeoutMs: checkInteger(options.timeoutMs ?? TIMEOUT_MS, "timeoutMs"), signal: options.signal };
      session.assertOutsideTransaction();
      const { withFolder } = await (await import("@agentfs/host")).loadSync();
      const settings = { maxFileBytes: this.#maxFileBytes, databaseFile: shared.db.file };
      return withFolder(this.#hostDir, settings, wait, (folder) =>
        work({ sync: (given = {}) => this.#sync(folder, given) }),
      );
    });
    this.#running.add(running);
    return running.finally(() => this.#running.delete(running));
  }

  async #sync(folder: LockedFolder, options: ShareOptions): Promise<SyncResult> {
    checkOptions(options, "the options of sync", ["saveOnly", "only", "agent", "callId", "timeoutMs", "signal"]);
    const { saveOnly = false, only, callId = currentCall(), signal } = options;
    checkFlags({ saveOnly });
    if (only !== undefined && typeof only !== "function") throw new AgentFSError("EINVAL", "only must be a function");
    const agent = checkName(options.agent ?? this.#handle.session.settings.agent, "an agent's name");
    const call = callId === null || callId === undefined ? undefined : checkName(callId, "a call's id");
    const store = syncStoreOf(this.#handle, this.#names, agent);
    const outer = (path: string) => toOuter({ at: pathOf(this.#names) }, path);
    const inner: ShareOptions["only"] = only && ((path, madeAt) => only(outer(path), madeAt));
    const mode = { saveOnly, only: inner, adopt: this.#adopts };
    const result = await runAsCall(call, () => folder.sync(store, mode, signal));
    this.#adopts = false;
    return {
      revision: result.revision,
      saved: result.saved.map(outer),
      written: result.written.map(outer),
      conflicts: result.conflicts.map(({ path, reason, savedAs }) => ({
        path: outer(path),
        reason,
        ...(savedAs && { savedAs: outer(savedAs) }),
      })),
      skipped: result.skipped.map(({ path, reason }) => ({ path: outer(path), reason })),
    };
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.allSettled(this.#running);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }
}
