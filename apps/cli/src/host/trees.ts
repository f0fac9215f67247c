import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import * as host from "node:fs/promises";
import { join, posix } from "node:path";
import type { FileSystem } from "agentfs";
import { hasCode } from "../failure.js";

export interface Item {
  readonly type: "file" | "directory" | "symlink" | "other";
  readonly mode: number;
  readonly size: number;
  /** Changes whenever the item does. */
  readonly stamp: string;
}

type Source = Pick<FileSystem, "readlink"> & {
  lstat(path: string): Promise<Pick<Item, "mode" | "size"> & { mtimeMs: number; ino: number }>;
  createReadStream(path: string): AsyncIterable<Buffer>;
};

const TYPES: Record<number, Item["type"]> = { 8: "file", 4: "directory", 10: "symlink" };

export const parentOf = (path: string) => path.slice(0, Math.max(path.lastIndexOf("/"), 0));

/** A folder of the host or of a workspace, by paths from its top. What lies behind a link counts as absent. */
export class Tree {
  readonly #source: Source;
  readonly #items = new Map<string, Promise<Item | undefined>>();
  readonly locate: (path: string) => string;

  static onHost(top: string): Tree {
    const source = { lstat: host.lstat, readlink: (path: string) => host.readlink(path), createReadStream };
    return new Tree(source, (path) => join(top, path));
  }

  static stored(fs: FileSystem, top: string): Tree {
    return new Tree(fs, (path) => posix.join(top, path));
  }

  private constructor(source: Source, locate: (path: string) => string) {
    this.#source = source;
    this.locate = locate;
  }

  /** As it was when first asked for. */
  item(path: string): Promise<Item | undefined> {
    const item = this.#items.get(path) ?? this.#look(path);
    this.#items.set(path, item);
    return item;
  }

  async #look(path: string): Promise<Item | undefined> {
    if (parentOf(path) && (await this.item(parentOf(path)))?.type !== "directory") return undefined;
    try {
      const { mode, size, mtimeMs, ino } = await this.#source.lstat(this.locate(path));
      return { type: TYPES[mode >> 12] ?? "other", mode: mode & 0o777, size, stamp: `${ino} ${mtimeMs} ${size}` };
    } catch (error) {
      if (hasCode(error, "ENOENT") || hasCode(error, "ENOTDIR")) return undefined;
      throw error;
    }
  }

  target(path: string): Promise<string> {
    return this.#source.readlink(this.locate(path));
  }

  bytes(path: string): AsyncIterable<Buffer> {
    return this.#source.createReadStream(this.locate(path));
  }

  /** Whether both have the same thing at `path`, modes aside, or both have nothing. */
  async agrees(other: Tree, path: string): Promise<boolean> {
    const [a, b] = [await this.item(path), await other.item(path)];
    if (a?.type !== b?.type) return false;
    if (a?.type === "symlink") return (await this.target(path)) === (await other.target(path));
    return a?.type !== "file" || (a.size === b?.size && (await this.#hash(path)) === (await other.#hash(path)));
  }

  async #hash(path: string): Promise<string> {
    const hash = createHash("sha256");
    for await (const part of this.bytes(path)) hash.update(part);
    return hash.digest("hex");
  }
}
