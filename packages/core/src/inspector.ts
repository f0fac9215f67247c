// What a viewer of history needs beyond the public API: the content on both sides of a change that is no revision's,
// such as a dry run's or a run's own, and a few lookups that only a viewer asks for.
import { type Inode, StoredTreeView, volumeOf } from "@agentfs/fs/internal";
import type { Diff, Outcome, Ref, UndoTarget } from "@agentfs/history";
import {
  aroundOwnWrites,
  diffViews,
  type Handle,
  KEYS,
  keyLog,
  type LogPage,
  mergesFrom,
  ON_DRY_RUN,
  placedLog,
  reachOf,
  resolveRef,
  undoneSubjects,
} from "@agentfs/history/internal";
import { decode, liveRow } from "@agentfs/kv/internal";
import { agentsOf, type CallFilter, failedCommands, type Recorder } from "@agentfs/recorder/internal";
import type { ParsedPath, TreeNode, TreeView } from "@agentfs/tree";
import { type View, viewAt } from "@agentfs/workspace/internal";
import type { AgentFS } from "./agent-fs.js";

/** Files and keys that do not change. It can be read for as long as the database is open. */
export interface State {
  /** The revision that it is, or that it was made from. */
  readonly revision: number;
  readonly tree: TreeView & { follow(path: ParsedPath): Promise<TreeNode<unknown>> };
  value(namespace: string, key: string): Promise<unknown>;
}

export interface Sides {
  readonly before: State;
  readonly after: State;
}

export class Inspector {
  readonly #handle: Handle;

  constructor(afs: AgentFS) {
    const { session, mount } = volumeOf(afs.fs);
    this.#handle = { session, mount, workspace: afs.workspace, recorder: afs.tools as Recorder };
  }

  /** The one that the handle was opened with. */
  get quota() {
    return this.#handle.session.settings.quota;
  }

  #stateOf(view: View): State {
    return {
      revision: view.lineage[0].revision,
      tree: new StoredTreeView(view, this.#handle.mount),
      async value(namespace, key) {
        const row = await liveRow(view, namespace, key);
        return row && decode(row);
      },
    };
  }

  async #viewAt(ref: Ref | undefined): Promise<View> {
    const { engine } = this.#handle.session;
    const past = await resolveRef(this.#handle, ref);
    // A state is read for long, so a prune or a restored backup may come in between.
    return viewAt(engine.db, past, { bookmark: engine.bookmark(), confirmEachRead: true });
  }

  async #compare(a: View, b: View): Promise<Sides & Diff> {
    return { before: this.#stateOf(a), after: this.#stateOf(b), ...(await diffViews(a, b, this.#handle.mount)) };
  }

  /**
   * Within one `epoch`, a revision's number stands for its content. That ends with a purge, which changes the past,
   * and when another workspace takes this one's name.
   */
  async head(): Promise<{ revision: number; epoch: string }> {
    const { engine } = this.#handle.session;
    const { revision, epoch } = await engine.head();
    return { revision, epoch: [engine.id, engine.row.created_at, epoch].join(".") };
  }

  /** Without a ref, the present. */
  async stateAt(ref?: Ref): Promise<State> {
    return this.#stateOf(await this.#viewAt(ref));
  }

  async between(from: Ref, to?: Ref): Promise<Sides & Diff> {
    return this.#compare(await this.#viewAt(from), await this.#viewAt(to));
  }

  /** What the target wrote itself, without what others wrote meanwhile. */
  async ownChange(target: UndoTarget): Promise<Sides & Diff> {
    return this.#compare(...(await aroundOwnWrites(this.#handle, target)));
  }

  /** Those of the target's own changes that stand undone. It goes by inode, so later renames make no difference. */
  async undoneAmong(target: UndoTarget, { before, after, files, keys }: Sides & Diff): Promise<Diff> {
    const subjects = await undoneSubjects(this.#handle, target);
    const stateOf = async ({ tree }: State, path: string) =>
      subjects.get(((await tree.open(path)).handle as Inode).ino);
    const undone: Diff = { files: [], keys: subjects.get(KEYS) === "wholly" ? keys : [] };
    for (const file of files) {
      const { path, from = path, change, type } = file;
      const states = [
        change === "added" ? undefined : await stateOf(before, from),
        change === "removed" ? undefined : await stateOf(after, path),
      ].filter((state) => state !== undefined);
      // A folder gets no mark for a revision that only changed what it lists.
      const isUndone = (state: string) => (type === "directory" ? state !== "no" : state === "wholly");
      if (states.length > 0 && states.every(isUndone)) undone.files.push(file);
    }
    return undone;
  }

  /** `work` passes the options on to an undo, a restore or a merge. `after` is the state that this would leave. */
  async dryRun<T extends Outcome>(work: (options: { dryRun: true }) => Promise<T>): Promise<Sides & T> {
    let sides: Sides | undefined;
    const keep = (before: View, after: View) => {
      sides = { before: this.#stateOf(before), after: this.#stateOf(after) };
    };
    const options = { dryRun: true, [ON_DRY_RUN]: keep } as const;
    const outcome = await work(options);
    return { ...outcome, ...(sides as Sides) };
  }

  reachOf(target: UndoTarget) {
    return reachOf(this.#handle, target);
  }

  mergesFrom(name: string, limit: number) {
    return mergesFrom(this.#handle, name, limit);
  }

  pathLog(path: string, page: LogPage) {
    return placedLog(this.#handle, path, page);
  }

  keyLog(namespace: string, key: string, page: LogPage) {
    return keyLog(this.#handle, namespace, key, page);
  }

  agents(limit: number) {
    return agentsOf(this.#handle.session.engine.db, this.#handle.workspace, limit);
  }

  failedCommands(filter: CallFilter, limit: number) {
    return failedCommands(this.#handle.session.engine.db, this.#handle.workspace, filter, limit);
  }
}
