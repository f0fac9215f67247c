import { AgentFSError } from "@agentfs/db";
import { checkFlags, checkOptions } from "@agentfs/db/internal";
import { context, lookupFile } from "@agentfs/fs/internal";
import type {
  BlameLine,
  Diff,
  LogOptions,
  Outcome,
  Ref,
  RestoreOptions,
  Revision,
  SettleOptions,
  UndoStatus,
  UndoTarget,
  WatchOptions,
} from "@agentfs/history";
import {
  aroundOwnWrites,
  blame,
  diffViews,
  locate,
  log,
  patchViews,
  resolvePast,
  resolveRef,
  restore,
  undo,
  undoStatus,
  watch,
} from "@agentfs/history/internal";
import { parsePath, pathOf } from "@agentfs/tree";
import type { Snapshot } from "@agentfs/workspace";
import { createSnapshot, dropSnapshot, listSnapshots, type View, viewAt } from "@agentfs/workspace/internal";
import type { HandleState } from "./handle.js";
import { type Layers, layersOf } from "./layers.js";
import { type PruneOptions, type PruneResult, prune } from "./upkeep/prune.js";
import { type PurgeOptions, type PurgeResult, type PurgeTarget, purge } from "./upkeep/purge/purge.js";

/** A state to compare from, or a call or a run, which stands for what it wrote itself. */
export type DiffFrom = Ref | { readonly call: string } | { readonly run: string };

/** The past of a workspace's files and keys. It sees only what has been committed. */
export class History {
  readonly #handle: HandleState;

  constructor(handle: HandleState) {
    this.#handle = handle;
  }

  #run<T>(name: string, work: () => Promise<T>, path?: unknown): Promise<T> {
    return this.#handle.session.lifetime.run(context(`history.${name}`, path), work);
  }

  /** The latest revision; 0 before the first write. */
  head(): Promise<number> {
    return this.#run("head", async () => (await this.#handle.session.engine.head()).revision);
  }

  /** Newest first. */
  log(options: LogOptions = {}): Promise<Revision[]> {
    return this.#run("log", () => log(this.#handle, options));
  }

  /** Names the present state, or the one `at`, and keeps it from being pruned. Nothing is copied. */
  snapshot(name: string, options: { at?: Ref } = {}): Promise<Snapshot> {
    const { session } = this.#handle;
    return this.#run("snapshot", async () => {
      checkOptions(options, "the options of snapshot", ["at"]);
      session.assertOutsideTransaction();
      return createSnapshot(
        session.engine,
        name,
        await resolvePast(this.#handle, options.at),
        pathOf(this.#handle.mount),
        session.settings.quota,
      );
    });
  }

  /** Oldest first. */
  snapshots(): Promise<Snapshot[]> {
    const { engine } = this.#handle.session;
    return this.#run("snapshots", () => engine.head().then(() => listSnapshots(engine)));
  }

  dropSnapshot(name: string): Promise<void> {
    const { session } = this.#handle;
    return this.#run("dropSnapshot", async () => {
      session.assertOutsideTransaction();
      await session.engine.head();
      return dropSnapshot(session.engine, name, pathOf(this.#handle.mount));
    });
  }

  /** The files and keys as they were, read-only. */
  at(ref: Ref): Promise<Layers & { readonly revision: number }> {
    const { session, mount } = this.#handle;
    return this.#run("at", async () => {
      const past = await resolveRef(this.#handle, ref);
      return { ...layersOf({ session: session.at(past), mount }), revision: past.lineage[0].revision };
    });
  }

  async #view(ref: Ref | undefined): Promise<View> {
    return viewAt(this.#handle.shared.db, await resolveRef(this.#handle, ref));
  }

  async #views(from: DiffFrom, to: Ref | undefined): Promise<[View, View]> {
    if (from === undefined) throw new AgentFSError("EINVAL", "a ref to compare from is needed");
    if (typeof from !== "object" || from === null || !("call" in from || "run" in from))
      return [await this.#view(from), await this.#view(to)];
    if (to !== undefined) throw new AgentFSError("EINVAL", `{ ${"run" in from ? "run" : "call"} } takes no second ref`);
    return aroundOwnWrites(this.#handle, "run" in from ? from : from.call);
  }

  /** What differs between two states; `to` is the present by default. A change of times alone is none. */
  diff(from: DiffFrom, to?: Ref, options: { path?: string } = {}): Promise<Diff> {
    const { mount } = this.#handle;
    return this.#run("diff", async () => {
      checkOptions(options, "the options of diff", ["path"]);
      const [a, b] = await this.#views(from, to);
      return diffViews(a, b, mount, options.path === undefined ? undefined : await locate(b, mount, options.path));
    });
  }

  /** The changes to files, as text for `git apply`. With `binary: false`, binary files are only named. */
  patch(from: DiffFrom, to?: Ref, options: { path?: string; binary?: boolean } = {}): Promise<string> {
    const { mount } = this.#handle;
    return this.#run("patch", async () => {
      checkOptions(options, "the options of patch", ["path", "binary"]);
      checkFlags({ binary: options.binary });
      const [a, b] = await this.#views(from, to);
      const folder = options.path === undefined ? pathOf(mount) : await locate(b, mount, options.path);
      return patchViews(a, b, mount, folder, options.binary ?? true);
    });
  }

  /** Makes everything, or one path, exactly as it was, in a new revision. */
  restore(ref: Ref, options: RestoreOptions = {}): Promise<Outcome> {
    return this.#run("restore", () => restore(this.#handle, ref, options), options?.path);
  }

  /** Takes back a call with those nested in it, or one revision, in a new revision that keeps all later work. */
  undo(callIdOrRevision: string | number, options?: SettleOptions): Promise<Outcome>;
  /** A list of calls, or `{ run }`, is taken back as one revision, all or nothing. */
  undo(target: UndoTarget, options?: SettleOptions): Promise<Outcome>;
  undo(target: UndoTarget, options: SettleOptions = {}): Promise<Outcome> {
    const { lifetime } = this.#handle.session;
    return lifetime.hold({ operation: "history.undo" }, () => undo(this.#handle, target, options));
  }

  /** Whether a call, a run or a revision stands undone now, and by what. */
  undoStatus(target: UndoTarget): Promise<UndoStatus> {
    return this.#run("undoStatus", () => undoStatus(this.#handle, target));
  }

  /** Who last changed each line of a text file. */
  blame(path: string, options: { at?: Ref } = {}): Promise<BlameLine[]> {
    const work = async () => {
      checkOptions(options, "the options of blame", ["at"]);
      const view = await this.#view(options.at);
      return blame(view, await lookupFile(view, this.#handle.mount, parsePath(path)));
    };
    return this.#run("blame", work, path);
  }

  /** Each new revision, from any process, in order and with no gap. */
  watch(options: WatchOptions = {}): AsyncIterableIterator<Revision> {
    return watch(this.#handle, options);
  }

  /** Forgets the states before a ref, and frees what no state, snapshot or fork needs. */
  prune(options: PruneOptions = {}): Promise<PruneResult> {
    return this.#run("prune", () => prune(this.#handle, options));
  }

  /** Erases a path or a key from the present and the past, snapshots and forks included. It cannot be undone. */
  purge(target: PurgeTarget): Promise<PurgeResult>;
  /** `scope: "own"` erases only what this workspace wrote, and `dryRun` only tells what would go. */
  purge(target: PurgeTarget, options: PurgeOptions): Promise<PurgeResult>;
  purge(target: PurgeTarget, options: PurgeOptions = {}): Promise<PurgeResult> {
    return this.#run("purge", () => purge(this.#handle, target, options));
  }
}
