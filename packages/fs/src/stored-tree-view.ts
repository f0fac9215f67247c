import type { Listing, Peeked, TreeNode, TreeView } from "@agentfs/tree";
import { childPath, fsError, type ParsedPath, parsePath, pathOf } from "@agentfs/tree";
import type { View } from "@agentfs/workspace/internal";
import { readRanges, streamRange, whole } from "./content/read.js";
import { getInode, getInodes, UNWRITTEN_ROOT } from "./nodes.js";
import { existing, lookup, realPath, resolve } from "./resolve.js";
import { dirEntryOf } from "./stats.js";
import { dentries, type Inode } from "./tables.js";

const ENTRIES_PER_PAGE = 256;

/** One revision of a workspace, as a tree to walk and search. */
export class StoredTreeView implements TreeView {
  readonly unreadable = [];
  readonly #view: View;
  readonly #mount: readonly string[];

  constructor(view: View, mount: readonly string[]) {
    this.#view = view;
    this.#mount = mount;
  }

  async peek(path: string): Promise<Peeked | undefined> {
    const { entry } = await resolve(this.#view, this.#mount, parsePath(path), { follow: "never" });
    if (entry?.type !== "symlink") return entry;
    return { type: entry.type, target: (await getInode(this.#view, entry.ino)).target as string };
  }

  async open(path: string): Promise<TreeNode<Inode>> {
    return nodeOf(path, await lookup(this.#view, this.#mount, parsePath(path), "never"));
  }

  /** Follows links. Paths below it start as the caller spelt this one. */
  async follow(path: ParsedPath): Promise<TreeNode<Inode>> {
    const place = await resolve(this.#view, this.#mount, path, { follow: "always" });
    const entry = existing(place, path);
    // A folder's own row changes with every entry, and a transaction that only looks inside must not depend on it.
    const node = entry.type === "directory" ? { ...UNWRITTEN_ROOT, ...entry } : await getInode(this.#view, entry.ino);
    const real = realPath(place, this.#mount.length);
    const shown = path.names.includes("..") ? real : pathOf(path.names.filter((name) => name !== "."));
    return nodeOf(shown, node);
  }

  async followToFolder(path: ParsedPath): Promise<TreeNode<Inode>> {
    const top = await this.follow(path);
    if (top.entry.type !== "directory") throw fsError("ENOTDIR", path.text);
    return top;
  }

  async list(folders: readonly { folder: TreeNode<Inode>; after?: string }[]): Promise<Listing<Inode>[]> {
    const pages = await this.#view.scan(
      dentries,
      folders.map(({ folder, after }) => ({
        prefix: [folder.handle.ino],
        gt: after === undefined ? undefined : [after],
        limit: ENTRIES_PER_PAGE,
      })),
    );
    const found = await getInodes(
      this.#view,
      pages.flatMap(({ rows }) => rows.map(({ ino }) => ino)),
    );
    let used = 0;
    return pages.map(({ rows, next }, i) => {
      const base = folders[i]?.folder.entry.path as string;
      const nodes = rows.map(({ name }) => nodeOf(childPath(base, name), found[used++] as Inode));
      return { nodes, next: next?.[0] as string | undefined };
    });
  }

  read(files: readonly TreeNode<Inode>[]): Promise<Buffer[]> {
    return readRanges(
      this.#view,
      files.map(({ handle }) => whole(handle)),
    );
  }

  stream({ handle }: TreeNode<Inode>): AsyncIterable<Buffer> {
    return streamRange(this.#view, whole(handle));
  }
}

/** A walk makes one for each entry, so it spreads no object and prints only small integers. */
function nodeOf(path: string, handle: Inode): TreeNode<Inode> {
  const { name, type, size, mode, mtimeMs } = dirEntryOf(handle);
  const stamp = stampOf(handle);
  return { entry: { path, name, type, size, mode, mtimeMs }, target: handle.target ?? undefined, stamp, handle };
}

/** After a backup is restored, revisions' numbers are used again. The time's low bits tell those apart. */
export function stampOf({ ino, rev, ctime }: Inode): string {
  return `${ino}:${rev}:${ctime | 0}`;
}

export function revisionOfStamp(stamp: string): number {
  return Number.parseInt(stamp.slice(stamp.indexOf(":") + 1), 10);
}
