import { accessSync, constants } from "node:fs";
import { changedFolders, type PinnedTree, pinTree, sharedStamps } from "@agentfs/core/internal";
import { type Entry, entryOf, isWithin, type MountedNode, MountedView, mountOf, toInner } from "@agentfs/tree";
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
  readonly #listed = new Map<string, MountedNode>();

  static async pin(mounts: readonly Mount[], policy: Policy): Promise<MountedFiles> {
    const pinning = mounts.map(async (mount) => ({ ...mount, pinned: mount.store && (await pinTree(mount.store)) }));
    return new MountedFiles(await Promise.all(pinning), policy);
  }

  private constructor(mounts: readonly PinnedMount[], policy: Policy) {
    this.mounts = mounts;
    this.#view = new MountedView(mounts, {
      viewOf: async ({ pinned, tree }) => pinned?.view ?? tree.view(),
      hides: (path, { type, mode }) => Boolean(policy.hidden?.(path, { type, mode: mode & 0o7777 })),
    });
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
    const tests = await Promise.all(
      this.mounts.map(async (mount, i) => {
        const { store, pinned } = mount;
        const from = earlier instanceof MountedFiles && earlier.mounts[i]?.pinned;
        const changed = store && from && pinned ? await changedFolders(store, from, pinned) : () => true;
        return (folder: string) => (folder === "/" || isWithin(folder, mount.at)) && changed(toInner(mount, folder));
      }),
    );
    return (folder) => tests.some((test) => test(folder));
  }

  /** Tells the entries of `other` whose stamps stand for the same here. Nothing, if there can be none. */
  async sameAsIn(other: MountedFiles): Promise<((entry: Entry) => boolean) | undefined> {
    const tests = new Map<PinnedMount | undefined, (stamp: string) => boolean>();
    for (const { at, store, pinned, directory } of this.mounts) {
      const theirs = other.mounts.find((mount) => mount.at === at && mount.directory === directory);
      const test = store && pinned ? theirs?.pinned && (await sharedStamps(store, theirs.pinned, pinned)) : () => true;
      if (theirs && test) tests.set(theirs, test);
    }
    if (tests.size === 0) return undefined;
    return ({ path, stamp }) => tests.get(mountOf(other.mounts, path))?.(stamp) ?? false;
  }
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
