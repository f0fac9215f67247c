// How the packages above this one reach a workspace's files. They never see the engine.
import { hasCode } from "@agentfs/db/internal";
import type { FileSystem } from "@agentfs/fs";
import { revisionOfStamp, StoredTree, volumeOf } from "@agentfs/fs/internal";
import type { Ref } from "@agentfs/history";
import { ancestors, type FileTree, type TreeView } from "@agentfs/tree";
import { heads, type RevisionId, revisions } from "@agentfs/workspace/internal";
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
  /** The handle's mount point. */
  readonly root: string;
  /** The head of its workspace, and the state of each ancestor that it was forked from. */
  readonly descent: readonly Forebear[];
}

interface Forebear extends RevisionId {
  readonly token: number | undefined;
  readonly epoch: number | undefined;
}

export async function pinTree(store: AgentFS, ref?: Ref): Promise<PinnedTree> {
  const { session, mount } = volumeOf(store.fs);
  const { engine } = session;
  const head = await engine.head();
  const bookmark = engine.bookmark(head);
  const { fs, revision } = await store.history.at(ref ?? head.revision);
  const tokens = [head.token, ...(await tokensOf(store, engine.base))];
  const others = await engine.db.get(
    heads,
    engine.base.map(({ workspace }) => [workspace]),
  );
  const epochs = [head, ...others].map((row) => row?.epoch);
  return {
    root: mount.join("/"),
    view: await treeOf(fs).view(),
    revision,
    epoch: head.epoch,
    survives: () => bookmark.survives(engine.db),
    descent: engine
      .lineageAt(head.revision)
      .map((state, depth) => ({ ...state, token: tokens[depth], epoch: epochs[depth] })),
  };
}

async function tokensOf(store: AgentFS, states: readonly RevisionId[]): Promise<(number | undefined)[]> {
  const keys = states.map(({ workspace, revision }) => [workspace, revision]);
  return (await volumeOf(store.fs).session.engine.db.get(revisions, keys)).map((row) => row?.token);
}

/** How a tree compares with another that was once the same. */
export interface Kinship {
  /** Whether a stamp of the other stands for the same here, as those from before the two parted do. */
  isSame(stamp: string): boolean;
  /** As `changedFolders`. It rules folders out only if the other is an earlier state of this one. */
  changedFolders(): Promise<(folder: string) => boolean>;
}

/** `other` may be from any database. Only a commit's random token shows that the two were ever one. */
export async function kinshipOf(store: AgentFS, other: PinnedTree, own: PinnedTree): Promise<Kinship | undefined> {
  const inOwn = ({ workspace }: RevisionId) => own.descent.find((state) => state.workspace === workspace);
  const candidates = other.descent.filter((state) => state.token !== undefined && inOwn(state));
  const tokens = await tokensOf(store, candidates);
  const theirs = candidates.find(({ token }, i) => token === tokens[i]);
  const ours = theirs && inOwn(theirs);
  if (!theirs || !ours) return undefined;
  const parted = Math.min(theirs.revision, ours.revision);
  const forks = [
    ...other.descent.slice(0, other.descent.indexOf(theirs)),
    ...own.descent.slice(0, own.descent.indexOf(ours)),
  ];
  const isUnpurged = ours.epoch !== undefined && ours.epoch === theirs.epoch && forks.every(({ epoch }) => epoch === 0);
  const isEarlier = other.revision === parted && other.root === own.root && isUnpurged;
  return {
    isSame: (stamp) => revisionOfStamp(stamp) <= parted,
    changedFolders: async () => (isEarlier ? foldersOfDiff(store, other, own) : () => true),
  };
}

/** Tells which folders may hold a difference, at any depth. It costs what changed, not what there is. */
export async function changedFolders(store: AgentFS, from: PinnedTree, to: PinnedTree) {
  return from.epoch === to.epoch && (await from.survives()) ? foldersOfDiff(store, from, to) : () => true;
}

async function foldersOfDiff(store: AgentFS, from: PinnedTree, to: PinnedTree): Promise<(folder: string) => boolean> {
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
