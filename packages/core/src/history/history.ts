import { AgentFSError } from "@agentfs/db";
import { checkOptions } from "@agentfs/db/internal";
import { context, lookupFile, parsePath, pathOf } from "@agentfs/fs/internal";
import type { Snapshot } from "@agentfs/workspace";
import {
  checkFlags,
  createSnapshot,
  dropSnapshot,
  listSnapshots,
  type View,
  viewAt,
} from "@agentfs/workspace/internal";
import { type Layers, layersOf } from "../layers.js";
import type { Parts } from "../parts.js";
import { type PruneOptions, type PruneResult, prune } from "../upkeep/prune.js";
import { type PurgeResult, type PurgeTarget, purge } from "../upkeep/purge.js";
import { type BlameLine, blame } from "./blame.js";
import { type Diff, diffViews } from "./diff.js";
import { locate } from "./locate.js";
import { type LogOptions, log } from "./log.js";
import { patchViews } from "./patch.js";
import type { Outcome, SettleOptions } from "./reconcile/reconcile.js";
import { type Ref, resolveRef } from "./refs.js";
import { type RestoreOptions, restore } from "./restore.js";
import type { Revision } from "./revision.js";
import { aroundOwnWrites, undo } from "./undo.js";
import { type WatchOptions, watch } from "./watch.js";

/** A state to compare from, or a call, which stands for what it wrote itself. */
export type DiffFrom = Ref | { readonly call: string };

/** The past of a workspace's files and keys. It sees only what has been committed. */
export class History {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  #run<T>(name: string, work: () => Promise<T>, path?: unknown): Promise<T> {
    return this.#parts.session.gate.run(context(`history.${name}`, path), work);
  }

  /** The latest revision; 0 before the first write. */
  head(): Promise<number> {
    return this.#run("head", async () => (await this.#parts.session.engine.head()).revision);
  }

  /** Newest first. */
  log(options: LogOptions = {}): Promise<Revision[]> {
    return this.#run("log", () => log(this.#parts, options));
  }

  /** Names the present state, or the one `at`, and keeps it from being pruned. Nothing is copied. */
  snapshot(name: string, options: { at?: Ref } = {}): Promise<Snapshot> {
    const { session } = this.#parts;
    return this.#run("snapshot", async () => {
      checkOptions(options, "the options of snapshot", ["at"]);
      session.assertOutsideTransaction();
      return createSnapshot(session.engine, name, await resolveRef(this.#parts, options.at));
    });
  }

  /** Oldest first. */
  snapshots(): Promise<Snapshot[]> {
    return this.#run("snapshots", () => listSnapshots(this.#parts.session.engine));
  }

  dropSnapshot(name: string): Promise<void> {
    const { session } = this.#parts;
    return this.#run("dropSnapshot", () => {
      session.assertOutsideTransaction();
      return dropSnapshot(session.engine, name);
    });
  }

  /** The files and keys as they were, read-only. */
  at(ref: Ref): Promise<Layers & { readonly revision: number }> {
    const { session, mount } = this.#parts;
    return this.#run("at", async () => {
      const moment = await resolveRef(this.#parts, ref);
      return { ...layersOf({ session: session.at(moment), mount }), revision: moment.point[0].revision };
    });
  }

  async #view(ref: Ref | undefined): Promise<View> {
    return viewAt(this.#parts.shared.db, await resolveRef(this.#parts, ref));
  }

  async #views(from: DiffFrom, to: Ref | undefined): Promise<[View, View]> {
    if (from === undefined) throw new AgentFSError("EINVAL", "a ref to compare from is needed");
    if (typeof from !== "object" || from === null || !("call" in from))
      return [await this.#view(from), await this.#view(to)];
    if (to !== undefined) throw new AgentFSError("EINVAL", "{ call } takes no second ref");
    return aroundOwnWrites(this.#parts, from.call);
  }

  /** What differs between two states; `to` is the present by default. A change of times alone is none. */
  diff(from: DiffFrom, to?: Ref, options: { path?: string } = {}): Promise<Diff> {
    const { mount } = this.#parts;
    return this.#run("diff", async () => {
      checkOptions(options, "the options of diff", ["path"]);
      const [a, b] = await this.#views(from, to);
      return diffViews(a, b, mount, options.path === undefined ? undefined : await locate(b, mount, options.path));
    });
  }

  /** The changes to files, as text for `git apply`. With `binary: false`, binary files are only named. */
  patch(from: DiffFrom, to?: Ref, options: { path?: string; binary?: boolean } = {}): Promise<string> {
    const { mount } = this.#parts;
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
    return this.#run("restore", () => restore(this.#parts, ref, options), options?.path);
  }

  /** Takes back a call with those nested in it, or one revision, in a new revision that keeps all later work. */
  undo(callIdOrRevision: string | number, options: SettleOptions = {}): Promise<Outcome> {
    const { gate } = this.#parts.session;
    return gate.hold({ operation: "history.undo" }, () => undo(this.#parts, callIdOrRevision, options));
  }

  /** Who last changed each line of a text file. */
  blame(path: string, options: { at?: Ref } = {}): Promise<BlameLine[]> {
    const work = async () => {
      checkOptions(options, "the options of blame", ["at"]);
      const view = await this.#view(options.at);
      return blame(view, await lookupFile(view, this.#parts.mount, parsePath(path)));
    };
    return this.#run("blame", work, path);
  }

  /** Each new revision, from any process, in order and with no gap. */
  watch(options: WatchOptions = {}): AsyncIterableIterator<Revision> {
    return watch(this.#parts, options);
  }

  /** Forgets the states before a ref, and frees what no state, snapshot or fork needs. */
  prune(options: PruneOptions = {}): Promise<PruneResult> {
    return this.#run("prune", () => prune(this.#parts, options));
  }

  /** Erases a path or a key from the present and the past, snapshots and forks included. It cannot be undone. */
  purge(target: PurgeTarget): Promise<PurgeResult> {
    return this.#run("purge", () => purge(this.#parts, target));
  }
}
