import { posix } from "node:path";
import { hasCode } from "@agentfs/db/internal";
import { type Content, type Entry, entryOf, type FileTree, isAsSeen, type Replacement } from "@agentfs/tree";
import { FileSystem } from "./file-system.js";
import { StoredTreeView } from "./stored-tree-view.js";
import type { Volume } from "./volume.js";

/** A workspace's files as a `FileTree`. `exclusively` is a transaction. */
export class StoredTree implements FileTree {
  readonly isChroot = true;
  readonly isReadOnly: boolean;
  readonly #volume: Volume;
  readonly #fs: FileSystem;

  constructor(volume: Volume) {
    this.isReadOnly = volume.session.settings.readOnly;
    this.#volume = volume;
    this.#fs = new FileSystem(volume);
  }

  view(): Promise<StoredTreeView> {
    const { session, mount } = this.#volume;
    return session.lifetime.run({}, async () => new StoredTreeView(await session.view({}), mount));
  }

  withView<T>(work: (view: StoredTreeView) => Promise<T>): Promise<T> {
    const { session, mount } = this.#volume;
    return session.lifetime.run({}, () => session.read({}, (view) => work(new StoredTreeView(view, mount))));
  }

  exclusively<T>(work: () => Promise<T>): Promise<T> {
    const { session } = this.#volume;
    return session.lifetime.hold({ operation: "transaction" }, () => session.transact(() => work(), true, true));
  }

  async write(path: string, content: Content, options: Parameters<FileTree["write"]>[2]): Promise<void> {
    await this.#fs.writeFile(path, whole(content), options);
  }

  async update(path: string, change: (bytes: Buffer) => Promise<Uint8Array>): Promise<void> {
    await this.#fs.update(path, change);
  }

  async mkdir(path: string): Promise<void> {
    await this.#fs.mkdir(path);
  }

  async remove(path: string, recursive: boolean): Promise<void> {
    await this.#fs.remove(path, { recursive });
  }

  rename(from: string, to: string): Promise<void> {
    return this.exclusively(async () => {
      // A file in the folder's place is left for the rename to report.
      await this.#fs.mkdir(posix.dirname(to)).catch((error) => hasCode(error, "EEXIST") || Promise.reject(error));
      await this.#fs.rename(from, to);
    });
  }

  async swap(path: string, seen: Entry | undefined, next: Replacement | undefined): Promise<boolean> {
    const fs = this.#fs;
    try {
      if (seen && !isAsSeen(seen, entryOf(await (await this.view()).open(path)))) return false;
      if (seen && (!next || next.type === "symlink")) await this.remove(path, false);
      if (!next) return true;
      const { type, mode, mtimeMs, target, content } = next;
      if (target !== undefined) return Boolean(await fs.symlink(target, path));
      if (type === "directory" && !seen) await fs.mkdir(path, { mode, recursive: false });
      else if (content || !seen) await this.write(path, content ?? [], { flag: seen ? "w" : "wx", mode });
      if (seen && seen.mode !== mode) await fs.chmod(path, mode);
      if (mtimeMs !== undefined) await fs.utimes(path, 0, new Date(mtimeMs));
      return true;
    } catch (error) {
      if (hasCode(error, seen ? "ENOENT" : "EEXIST")) return false;
      throw error;
    }
  }
}

/** Bytes that are at hand go into the commit itself, where a stream would be uploaded ahead of it. */
function whole(content: Content): Content | Uint8Array {
  if (!Array.isArray(content)) return content;
  return content.length === 1 ? content[0] : Buffer.concat(content);
}
