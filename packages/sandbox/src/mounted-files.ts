import { accessSync, constants } from "node:fs";
import { changedFolders, type Kinship, kinshipOf, type PinnedTree, pinTree } from "@agentfs/core/internal";
import {
  ancestors,
  type Entry,
  entryOf,
  isWithin,
  type MountedNode,
  MountedView,
  mountOf,
  toInner,
} from "@agentfs/tree";
import type { Handover } from "./copy/ledger.js";
import type { Files } from "./executor.js";
import type { Mount } from "./mounts.js";
import { relativeTarget } from "./paths.js";
import type { Policy } from "./policy.js";

export interface PinnedMount extends Mount {
  /** A store as it was when the command began. A host folder cannot be held still. */
  readonly pinned?: PinnedTree;
}

/** The files of one command: all mounts as one tree, without what the policy hides. */
export class MountedFiles implements Files {
  readonly mounts: readonly PinnedMount[];
  readonly #view: MountedView<PinnedMount>;
  readonly #policy: Policy;
  /** The folders below which this, or the files that it follows on, left something out. */
  readonly #hiding = new Set<string>();
  readonly #listed = new Map<string, MountedNode>();

  static async pin(mounts: readonly Mount[], policy: Policy): Promise<MountedFiles> {
    const pinning = mounts.map(async (mount) => ({ ...mount, pinned: mount.store && (await pinTree(mount.store)) }));
    return new MountedFiles(await Promise.all(pinning), policy);
  }

  private constructor(mounts: readonly PinnedMount[], policy: Policy) {
    this.mounts = mounts;
    this.#policy = policy;
    this.#view = new MountedView(mounts, {
      viewOf: async ({ pinned, tree }) => pinned?.view ?? tree.view(),
      hides: (path, entry) => {
        const isHidden = this.#hides(path, entry);
        if (isHidden) for (const folder of ancestors(path)) this.#hiding.add(folder);
        return isHidden;
      },
    });
  }

  #hides(path: string, { type, mode }: Pick<Entry, "type" | "mode">): boolean {
    return Boolean(this.#policy.hidden?.(path, { type, mode: mode & 0o7777 }));
  }

  async #node(path: string): Promise<MountedNode> {
    return this.#listed.get(path) ?? this.#view.nodeAt(path);
  }

  async list(folders: readonly string[]): Promise<Entry[][]> {
    const lists = folders.map((): Entry[] => []);
    let open: { folder: MountedNode; list?: Entry[]; after?: string }[] = await Promise.all(
      folders.map(async (path, i) => ({ folder: await this.#node(path), list: lists[i] })),
    );
    while (open.length > 0) {
      const pages = await this.#view.list(open);
      open = open.flatMap((item, i) => {
        const { nodes = [], next } = pages[i] ?? {};
        for (const node of nodes) {
          this.#listed.set(node.entry.path, node);
          const entry = asShown(entryOf(node), mountOf(this.mounts, node.entry.path) as Mount);
          if (entry) item.list?.push(entry);
        }
        return next === undefined ? [] : { ...item, after: next };
      });
    }
    return lists;
  }

  async read(files: readonly string[]): Promise<(Buffer | undefined)[]> {
    return this.#view.read(await Promise.all(files.map((path) => this.#node(path))));
  }

  async *stream(file: string): AsyncGenerator<Buffer> {
    yield* this.#view.stream(await this.#node(file));
  }

  async changedSince(earlier: Files): Promise<(folder: string) => boolean> {
    if (earlier instanceof MountedFiles) for (const folder of earlier.#hiding) this.#hiding.add(folder);
    const tests = await Promise.all(
      this.mounts.map(async (mount, i) => {
        const { store, pinned } = mount;
        const from = earlier instanceof MountedFiles && earlier.mounts[i]?.pinned;
        const changed = store && from && pinned ? await changedFolders(store, from, pinned) : () => true;
        return within(mount, changed);
      }),
    );
    return (folder) => tests.some((test) => test(folder));
  }

  /** How a copy of `other`, which may be under another policy, becomes one of these. Nothing, if they have nothing in common. */
  async handoverFrom(other: MountedFiles): Promise<Handover | undefined> {
    const kinships = new Map<string | undefined, Kinship>();
    for (const { at, store, pinned, directory } of this.mounts) {
      const theirs = other.mounts.find((mount) => mount.at === at && mount.directory === directory);
      const kinship = store && pinned ? theirs?.pinned && (await kinshipOf(store, theirs.pinned, pinned)) : SAME_FOLDER;
      if (theirs && kinship) kinships.set(at, kinship);
    }
    if (kinships.size === 0) return undefined;
    const testOf = async (mount: Mount) =>
      within(mount, (await kinships.get(mount.at)?.changedFolders()) ?? (() => true));
    const tests = await Promise.all(this.mounts.map(testOf));
    return {
      keeps: (entry) =>
        Boolean(kinships.get(mountOf(other.mounts, entry.path)?.at)?.isSame(entry.stamp)) &&
        !this.#hides(entry.path, entry),
      changed: (folder) => folder === "/" || other.#hiding.has(folder) || tests.some((test) => test(folder)),
    };
  }
}

/** A host folder's stamps always tell, but only a listing shows what has changed. */
const SAME_FOLDER: Kinship = { isSame: () => true, changedFolders: async () => () => true };

/** Turns a test of a mount's own folders into one of all folders. */
function within(mount: Mount, changed: (folder: string) => boolean): (folder: string) => boolean {
  return (folder) => (folder === "/" || isWithin(folder, mount.at)) && changed(toInner(mount, folder));
}

/**
 * A host link that spells out its folder's path would lead nowhere in a sandbox, so it is shown as a relative one.
 * A host file that this process may not read is not shown.
 */
function asShown(entry: Entry, mount: Mount): Entry | undefined {
  const { directory } = mount;
  const { type, mode, target } = entry;
  if (directory === undefined) return entry;
  const path = toInner(mount, entry.path);
  if (target && directory !== "/" && isWithin(target, directory)) {
    return { ...entry, target: relativeTarget(path, target.slice(directory.length)) };
  }
  try {
    if (type === "file" && (mode & 0o444) !== 0o444) accessSync(directory + path, constants.R_OK);
    return entry;
  } catch {
    return undefined;
  }
}
