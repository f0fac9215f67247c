import { posix } from "node:path";
import { descendants, findInodes, type Inode, inodes } from "@agentfs/fs/internal";
import { childPath, type FileFilter, type Pace, type WalkEntry } from "@agentfs/tree";
import { isReadable, type Lineage, readChanges, revisions, type View } from "@agentfs/workspace/internal";
import { type File, type Folder, Placement } from "./placement.js";
import type { Screen } from "./types.js";

/** Which files a search is over. */
export interface Selection {
  readonly top: Inode;
  /** The path of `top`, as the caller sees it. */
  readonly path: string;
  readonly filter?: FileFilter;
  readonly screen?: Screen;
}

/** With more revisions to read than this and one for each file, listing the files again is cheaper. */
const MIN_CATCH_UP = 1000;
const REVISIONS_PER_READ = 500;

/** The files that one kind of search is over, at one revision. It follows the workspace by its lists of changes. */
export class Corpus {
  readonly placement = new Placement();
  readonly #files = new Map<number, File>();
  readonly #folders = new Map<number, Folder>();
  #revision: number | undefined;

  get size(): number {
    return this.#files.size + this.#folders.size;
  }

  /** `view` is of a state that follows from the last one. After an error, the corpus is of no more use. */
  async moveTo(view: View, selection: Selection, pace: Pace): Promise<void> {
    const { revision } = view.lineage[0];
    if (revision === this.#revision) return;
    const changed = await this.#changedInodes(view);
    if (changed) await this.#apply(view, selection, changed, pace);
    else {
      for (const ino of this.#files.keys()) this.#dropFile(ino);
      this.#folders.clear();
      await this.#addTree(view, selection, selection.top, pace);
    }
    this.#revision = revision;
  }

  /** Undefined where the revisions in between are too many, or pruned. */
  async #changedInodes(view: View): Promise<number[] | undefined> {
    const [since, { workspace, revision }] = [this.#revision, view.lineage[0]];
    if (since === undefined || revision - since > MIN_CATCH_UP + this.size) return undefined;
    const inos = new Set<number>();
    let hadParts = false;
    for (let after = since; after < revision; after += REVISIONS_PER_READ) {
      const length = Math.min(revision - after, REVISIONS_PER_READ);
      const wanted = Array.from({ length }, (_, i) => [workspace, after + 1 + i]);
      for (const row of await view.attached(revisions, wanted, true)) {
        if (!row) return undefined;
        hadParts ||= row.changes === null;
        for await (const [table, keys] of readChanges(view.db, row)) {
          if (table === inodes.name) for (const [ino] of keys) inos.add(ino as number);
        }
      }
    }
    // A missing revision shows, but a missing part of its list does not.
    return !hadParts || (await isReadable(view.db, { workspace, revision: since })) ? [...inos] : undefined;
  }

  /** A folder that has moved is dropped with all that it holds, and listed again, since its new paths may be hidden. */
  async #apply(view: View, selection: Selection, inos: readonly number[], pace: Pace): Promise<void> {
    const nodes = await findInodes(view, inos);
    const moved = new Set<Folder>();
    for (const [i, ino] of inos.entries()) {
      this.#dropFile(ino);
      const folder = this.#folders.get(ino);
      if (!folder?.parent) continue;
      const node = nodes[i];
      const hasStayed = node && this.#folders.get(node.parent) === folder.parent && node.name === folder.name;
      if (!hasStayed) moved.add(folder);
    }
    if (moved.size > 0) this.#dropFolders(moved);
    for (const node of nodes)
      if (node && !this.#folders.has(node.ino)) await this.#addTree(view, selection, node, pace);
  }

  #dropFolders(gone: Set<Folder>): void {
    // A folder is added after its parent, so one pass finds all that lie below.
    for (const [ino, folder] of this.#folders) {
      if (folder.parent && gone.has(folder.parent)) gone.add(folder);
      if (gone.has(folder)) this.#folders.delete(ino);
    }
    for (const [ino, { folder }] of this.#files) if (gone.has(folder)) this.#dropFile(ino);
  }

  #dropFile(ino: number): void {
    const file = this.#files.get(ino);
    if (file) this.placement.remove(file);
    this.#files.delete(ino);
  }

  async #addTree(view: View, selection: Selection, top: Inode, pace: Pace): Promise<void> {
    this.#add(view.lineage, selection, top);
    if (!this.#folders.has(top.ino)) return;
    for await (const nodes of descendants(view, top.ino, (ino) => this.#folders.has(ino))) {
      for (const node of nodes) this.#add(view.lineage, selection, node);
      if (pace.isDue()) await pace.pause();
    }
  }

  #add(lineage: Lineage, selection: Selection, node: Inode): void {
    const { ino, type, edition } = node;
    if (type === "symlink" || this.#files.has(ino)) return;
    const isTop = ino === selection.top.ino;
    const parent = this.#folders.get(node.parent);
    if (!isTop && !(parent && admits(selection, parent, node))) return;
    const name = isTop ? posix.basename(selection.path) : node.name;
    if (type === "directory") {
      this.#folders.set(ino, { path: parent ? childPath(parent.path, name) : selection.path, name, parent });
    } else if (node.size > 0) {
      const folder = parent ?? { path: posix.dirname(selection.path), name: "", parent };
      if (isTop && !admits({ ...selection, screen: undefined }, folder, { ...node, name })) return;
      const file = { ino, edition, folder, name, owner: writerOf(lineage, node), shard: undefined, document: 0 };
      this.#files.set(ino, file);
      this.placement.add(file);
    }
  }
}

function admits({ filter, screen }: Selection, folder: Folder, { name, type, size, mode, mtime }: Inode): boolean {
  if (!filter && !screen) return true;
  const entry: WalkEntry = { path: childPath(folder.path, name), name, type, size, mode, mtimeMs: mtime };
  if (screen?.hides(entry)) return false;
  if (!filter) return true;
  return !filter.excludes(entry) && (type === "file" ? filter.includes(entry) : filter.mayHold(entry));
}

/** A fork continues its parent's numbers, so a row's revision tells which workspace wrote it. */
function writerOf(lineage: Lineage, { rev }: Inode): number {
  return (lineage.findLast(({ revision }) => rev <= revision) ?? lineage[0]).workspace;
}
