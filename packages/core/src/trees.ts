// How the packages above this one reach a workspace's files. They never see the engine.
import { hasCode } from "@agentfs/db/internal";
import type { FileSystem } from "@agentfs/fs";
import { revisionOfStamp, StoredTree, volumeOf } from "@agentfs/fs/internal";
import type { Ref } from "@agentfs/history";
import { ancestors, type FileTree, type TreeView } from "@agentfs/tree";
import { type RevisionId, revisions } from "@agentfs/workspace/internal";
import type { AgentFS } from "./agent-fs.js";

/** Gives `EINVAL` for anything but a filesystem of agentfs. */
export function treeOf(fs: FileSystem): FileTree & { readonly isReadOnly: boolean } {
  return new StoredTree(volumeOf(fs));
}

/** The files at one committed revision. */
export interface PinnedTree {
  readonly view: TreeView;
  readonly revision: number;
  /** Differs after a purge, which rewrites the past so that no diff shows it. */
  readonly epoch: number;
  /** False once the database has gone back to before it, after which its number can name another state. */
  survives(): Promise<boolean>;
  /** The head of its workspace, and the state of each ancestor that it was forked from, with their commits' tokens. */
  readonly descent: readonly (RevisionId & { readonly token: number | undefined })[];
}

export async function pinTree(store: AgentFS, ref?: Ref): Promise<PinnedTree> {
  const { engine } = volumeOf(store.fs).session;
  const head = await engine.head();
  const bookmark = engine.bookmark(head);
  const { fs, revision } = await store.history.at(ref ?? head.revision);
  const tokens = [head.token, ...(await tokensOf(store, engine.base))];
  return {
    view: await treeOf(fs).view(),
    revision,
    epoch: head.epoch,
    survives: () => bookmark.survives(engine.db),
    descent: engine.lineageAt(head.revision).map((state, depth) => ({ ...state, token: tokens[depth] })),
  };
}

async function tokensOf(store: AgentFS, states: readonly RevisionId[]): Promise<(number | undefined)[]> {
  const keys = states.map(({ workspace, revision }) => [workspace, revision]);
  return (await volumeOf(store.fs).session.engine.db.get(revisions, keys)).map((row) => row?.token);
}

/**
 * Tells which stamps of `other`, a tree from any database, stand for the same in `own`: those from before the two
 * parted. Only a commit's random token shows that they were ever one, and otherwise this gives nothing.
 */
export async function sharedStamps(store: AgentFS, other: PinnedTree, own: PinnedTree) {
  const inOwn = ({ workspace }: RevisionId) => own.descent.find((state) => state.workspace === workspace);
  const candidates = other.descent.filter((state) => state.token !== undefined && inOwn(state));
  const tokens = await tokensOf(store, candidates);
  const shared = candidates.find(({ token }, i) => token === tokens[i]);
  if (!shared) return undefined;
  const parted = Math.min(shared.revision, (inOwn(shared) as RevisionId).revision);
  return (stamp: string) => revisionOfStamp(stamp) <= parted;
}

/** Tells which folders may hold a difference, at any depth. It costs what changed, not what there is. */
export async function changedFolders(store: AgentFS, from: PinnedTree, to: PinnedTree) {
  if (from.epoch !== to.epoch || !(await from.survives())) return () => true;
  if (from.revision === to.revision) return () => false;
  const diff = await store.history.diff(from.revision, to.revision).catch((error) => {
    if (!hasCode(error, "EPRUNED")) throw error;
  });
  if (!diff) return () => true;
  const changed = new Set(diff.files.flatMap(({ path, from }) => (from === undefined ? [path] : [path, from])));
  const above = new Set([...changed].flatMap((path) => [...ancestors(path)]));
  // A renamed folder is listed once, for all that it holds.
  return (folder: string) => above.has(folder) || [folder, ...ancestors(folder)].some((path) => changed.has(path));
}
