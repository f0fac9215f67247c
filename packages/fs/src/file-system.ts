import { Readable } from "node:stream";
import { AgentFSError, type ErrorDetails } from "@agentfs/db";
import { checkInteger, checkOptions, checkString, hasCode } from "@agentfs/db/internal";
import type { GrepMatch, WalkEntry } from "@agentfs/tree";
import {
  type DirEntry,
  fsError,
  type GrepRules,
  globTree,
  grepTree,
  MAX_PATH_BYTES,
  type ParsedPath,
  parsePath,
  walkTree,
} from "@agentfs/tree";
import type { Paging, Written } from "@agentfs/workspace";
import type { Draft, Keeping, View } from "@agentfs/workspace/internal";
import { checkMode, type EncodingOption, encodingOf, inEncoding, timeOf } from "./arguments.js";
import type { DataSource } from "./content/content.js";
import { type ByteRange, readRange, streamRange } from "./content/read.js";
import { KEPT_BYTES, KEPT_ENTRIES, KEPT_NODE } from "./keeping.js";
import { copy } from "./ops/copy.js";
import { linkFields, mkdir, remove, rename, symlink } from "./ops/entries.js";
import { alter, type FileWrite, parseFlag, truncate, writeData } from "./ops/files.js";
import { listFolder } from "./ops/list.js";
import { existing, lookup, lookupFile, realPath, resolve } from "./resolve.js";
import { Stats } from "./stats.js";
import { StoredTreeView } from "./stored-tree-view.js";
import type { Inode } from "./tables.js";
import { VOLUME, type Volume } from "./volume.js";

export interface VersionOptions {
  /** Writes only if this is the file's version; 0 stands for an absent file. */
  readonly ifVersion?: number;
}

export interface WriteOptions extends VersionOptions {
  /** `w` replaces and `a` appends. With `x`, an existing file gives `EEXIST`. */
  readonly flag?: "w" | "wx" | "a" | "ax";
  /** For a new file. Default `0o644`. */
  readonly mode?: number;
  /** Of a string. Default UTF-8. */
  readonly encoding?: BufferEncoding;
}

export interface RangeOptions {
  readonly offset?: number;
  /** Default: to the end. */
  readonly length?: number;
}

export interface GrepOptions extends GrepRules {
  /** A file or a folder. Default `/`. */
  readonly path?: string;
}

const MAX_READ_BYTES = 2 ** 31;

/** Names and error codes are those of `node:fs/promises`. Every call is atomic, and every read sees one revision. */
export class FileSystem {
  readonly #volume: Volume;

  constructor(volume: Volume) {
    this.#volume = volume;
    Object.defineProperty(this, VOLUME, { value: volume });
  }

  #run<T>(operation: string, path: string, work: (path: ParsedPath) => Promise<T>): Promise<T> {
    return this.#volume.session.lifetime.run(context(operation, path), () => work(parsePath(path)));
  }

  #read<T>(
    operation: string,
    path: string,
    work: (view: View, mount: Volume["mount"], path: ParsedPath) => Promise<T>,
  ) {
    const { session, mount } = this.#volume;
    return this.#run(operation, path, (parsed) => session.read({ path }, (view) => work(view, mount, parsed)));
  }

  /** As `#read`, for the commonest reads, which are then answered with no look at the path. */
  #readKept<K, T>(
    operation: string,
    path: string,
    keeping: Keeping<K>,
    work: (view: View, mount: Volume["mount"], path: ParsedPath) => Promise<K>,
    finish: (result: K) => T,
  ): Promise<T> {
    const { session, mount } = this.#volume;
    return session.lifetime.run(context(operation, path), async () => {
      const id = `${operation} ${mount.join("/")}\0${checkString(path, "a path", MAX_PATH_BYTES)}`;
      return finish(await session.readKept(id, { path }, (view) => work(view, mount, parsePath(path)), keeping));
    });
  }

  #write(
    operation: string,
    path: string,
    work: (draft: Draft, mount: Volume["mount"], path: ParsedPath) => Promise<Written>,
  ) {
    const { session, mount } = this.#volume;
    return this.#run(operation, path, (parsed) => session.write({ path }, (draft) => work(draft, mount, parsed)));
  }

  #iterate<T>(operation: string, path: string, work: (view: View, path: ParsedPath) => AsyncIterable<T>) {
    const { session } = this.#volume;
    return session.lifetime.iterate(context(operation, path), async function* () {
      const parsed = parsePath(path);
      yield* work(await session.view({ path }), parsed);
    });
  }

  readFile(path: string): Promise<Buffer>;
  readFile(path: string, encoding: BufferEncoding | { encoding: BufferEncoding }): Promise<string>;
  readFile(path: string, encoding?: EncodingOption): Promise<Buffer | string>;
  readFile(path: string, encoding?: EncodingOption): Promise<Buffer | string> {
    return this.#readKept("readFile", path, KEPT_BYTES, readWhole, (bytes) => inEncoding(bytes, encodingOf(encoding)));
  }

  /** Gives fewer bytes than asked for at the end of the file. */
  read(path: string, options: RangeOptions = {}): Promise<Buffer> {
    return this.#read("read", path, async (view, mount, parsed) => {
      checkOptions(options, "the options of read", ["offset", "length"]);
      return readRange(view, bounded(rangeOf(await lookupFile(view, mount, parsed), options)));
    });
  }

  /** `end` is inclusive, as in `node:fs`. */
  createReadStream(path: string, options: { start?: number; end?: number; encoding?: BufferEncoding } = {}): Readable {
    checkOptions(options, "the options of createReadStream", ["start", "end", "encoding"]);
    const { start = 0, end = Number.POSITIVE_INFINITY } = options;
    const length = end === Number.POSITIVE_INFINITY ? undefined : checkInteger(end, "end", start) - start + 1;
    const { mount } = this.#volume;
    const parts = this.#iterate("createReadStream", path, async function* (view, parsed) {
      yield* streamRange(view, rangeOf(await lookupFile(view, mount, parsed), { offset: start, length }));
    });
    return Readable.from(parts, { objectMode: false, encoding: encodingOf(options.encoding) });
  }

  /** Creates missing folders. A stream of any length becomes visible whole, or not at all. */
  writeFile(path: string, data: DataSource, options: WriteOptions | BufferEncoding = {}): Promise<Written> {
    return this.#writeWhole("writeFile", "w", path, data, options);
  }

  appendFile(path: string, data: DataSource, options: WriteOptions | BufferEncoding = {}): Promise<Written> {
    return this.#writeWhole("appendFile", "a", path, data, options);
  }

  #writeWhole(operation: string, usual: string, path: string, data: DataSource, given: WriteOptions | BufferEncoding) {
    return this.#run(operation, path, (parsed) => {
      const options = typeof given === "string" ? { encoding: given } : given;
      checkOptions(options, `the options of ${operation}`, ["flag", "mode", "ifVersion", "encoding"]);
      const { flag = usual, mode, ifVersion } = options;
      const how: FileWrite = {
        ...parseFlag(flag),
        parents: true,
        mode: mode === undefined ? mode : checkMode(mode),
        ifVersion,
      };
      const encoding = encodingOf(options.encoding);
      return writeData(
        this.#volume,
        parsed,
        encoding && typeof data === "string" ? Buffer.from(data, encoding) : data,
        how,
      );
    });
  }

  /** Writes over part of a file, creating it if need be. A gap before `offset` reads as zeros and takes no space. */
  write(path: string, data: DataSource, options: VersionOptions & { offset?: number } = {}): Promise<Written> {
    return this.#run("write", path, (parsed) => {
      checkOptions(options, "the options of write", ["offset", "ifVersion"]);
      const { offset = 0, ifVersion } = options;
      return writeData(this.#volume, parsed, data, { at: checkInteger(offset, "offset"), parents: true, ifVersion });
    });
  }

  truncate(path: string, size = 0): Promise<Written> {
    return this.#write("truncate", path, (draft, mount, at) => truncate(draft, mount, at, checkInteger(size, "size")));
  }

  /** Atomic read, change and write of an existing file. `change` may be run again. */
  update(path: string, change: (bytes: Buffer) => DataSource | Promise<DataSource>): Promise<Written> {
    const { session, mount } = this.#volume;
    return session.lifetime.hold(context("update", path), () => {
      const parsed = parsePath(path);
      if (typeof change !== "function") throw new AgentFSError("EINVAL", "update takes a function");
      session.assertWritable();
      return session.transact(async (inner) => {
        const data = await change(await readWhole(await inner.view({ path }), mount, parsed));
        return writeData({ session: inner, mount }, parsed, data, { parents: false });
      });
    });
  }

  mkdir(path: string, options: { recursive?: boolean; mode?: number } = {}): Promise<Written> {
    return this.#write("mkdir", path, (draft, mount, parsed) => {
      checkOptions(options, "the options of mkdir", ["recursive", "mode"]);
      const { recursive = true, mode } = options;
      return mkdir(draft, mount, parsed, { recursive, mode: mode === undefined ? mode : checkMode(mode) });
    });
  }

  /** Removes a link itself, never what it points to. With `force`, a missing path is no error. */
  remove(path: string, options: VersionOptions & { recursive?: boolean; force?: boolean } = {}): Promise<Written> {
    return this.#write("remove", path, (draft, mount, parsed) => {
      checkOptions(options, "the options of remove", ["recursive", "force", "ifVersion"]);
      return remove(draft, mount, parsed, { ...options, recursive: options.recursive ?? true });
    });
  }

  /** Replaces a file, or an empty folder, that is at `to`. */
  rename(from: string, to: string): Promise<Written> {
    return this.#write("rename", from, (draft, mount, parsed) => rename(draft, mount, parsed, parsePath(to)));
  }

  /** Copies a file or a folder, creating missing folders and replacing files. The copies share the stored content. */
  copy(from: string, to: string): Promise<Written> {
    return this.#write("copy", from, (draft, mount, parsed) => copy(draft, mount, parsed, parsePath(to)));
  }

  symlink(target: string, path: string): Promise<Written> {
    return this.#write("symlink", path, (draft, mount, parsed) => symlink(draft, mount, parsed, linkFields(target)));
  }

  /** Always gives `ENOTSUP`: there are no hard links. */
  link(_existing: string, path: string): Promise<never> {
    return this.#run("link", path, () => Promise.reject(fsError("ENOTSUP")));
  }

  /** Modes are kept for export and for commands. They forbid nothing here. */
  chmod(path: string, mode: number): Promise<Written> {
    return this.#write("chmod", path, (draft, mount, at) => alter(draft, mount, at, () => ({ mode: checkMode(mode) })));
  }

  /** Numbers are seconds, as in `node:fs`. Access times are not kept. */
  utimes(path: string, _atime: Date | number, mtime: Date | number): Promise<Written> {
    return this.#write("utimes", path, (draft, mount, at) => alter(draft, mount, at, () => ({ mtime: timeOf(mtime) })));
  }

  stat(path: string): Promise<Stats> {
    return this.#readKept("stat", path, KEPT_NODE, lookup, (node) => new Stats(node));
  }

  lstat(path: string): Promise<Stats> {
    return this.#read("lstat", path, async (view, mount, at) => new Stats(await lookup(view, mount, at, "lookup")));
  }

  /** Follows links, so one that leads nowhere does not exist. */
  exists(path: string): Promise<boolean> {
    return this.#read("exists", path, (view, mount, parsed) =>
      resolve(view, mount, parsed, { follow: "always" })
        .then((place) => Boolean(existing(place, parsed)))
        .catch((error) => (hasCode(error, "ENOENT", "ENOTDIR", "ELOOP") ? false : Promise.reject(error))),
    );
  }

  readlink(path: string): Promise<string> {
    return this.#read("readlink", path, async (view, mount, parsed) => {
      const { target } = await lookup(view, mount, parsed, "lookup");
      if (target === null) throw new AgentFSError("EINVAL", "not a symbolic link");
      return target;
    });
  }

  realpath(path: string): Promise<string> {
    return this.#read("realpath", path, async (view, mount, parsed) => {
      const place = await resolve(view, mount, parsed, { follow: "always" });
      existing(place, parsed);
      return realPath(place, mount.length);
    });
  }

  /** In the byte order of the names. */
  readdir(path: string, paging?: Paging): Promise<DirEntry[]> {
    if (paging === undefined) return this.#readKept("readdir", path, KEPT_ENTRIES, listFolder, (entries) => entries);
    return this.#read("readdir", path, (view, mount, parsed) => listFolder(view, mount, parsed, paging));
  }

  /** Everything under a folder: each folder before what it holds, names in byte order. Links are not followed. */
  walk(path = "/", options: { maxDepth?: number } = {}): AsyncIterableIterator<WalkEntry> {
    const { mount } = this.#volume;
    return this.#iterate("walk", path, async function* (view, parsed) {
      checkOptions(options, "the options of walk", ["maxDepth"]);
      const maxDepth = checkInteger(options.maxDepth ?? Number.MAX_SAFE_INTEGER, "maxDepth", 1);
      const tree = new StoredTreeView(view, mount);
      const enter = (_: WalkEntry, depth: number) => depth < maxDepth;
      for await (const nodes of walkTree(tree, await tree.followToFolder(parsed), { enter })) {
        for (const { entry } of nodes) yield entry;
      }
    });
  }

  /** Absolute paths, in the order of a walk. A relative pattern starts from `cwd`. */
  glob(pattern: string, options: { cwd?: string } = {}): AsyncIterableIterator<string> {
    const { mount } = this.#volume;
    const cwd = typeof pattern === "string" && pattern.startsWith("/") ? "/" : (options?.cwd ?? "/");
    return this.#iterate("glob", cwd, async function* (view, parsed) {
      checkOptions(options, "the options of glob", ["cwd"]);
      const tree = new StoredTreeView(view, mount);
      for await (const { path } of globTree(tree, await tree.followToFolder(parsed), pattern)) yield path;
    });
  }

  /** The lines that hold `pattern`, which is literal text unless `regex` is set. */
  grep(pattern: string, options: GrepOptions = {}): AsyncIterableIterator<GrepMatch> {
    const { mount } = this.#volume;
    return this.#iterate("grep", options?.path ?? "/", async function* (view, parsed) {
      checkOptions(options, "the options of grep", [
        "path",
        "regex",
        "ignoreCase",
        "glob",
        "context",
        "encoding",
        "signal",
      ]);
      const tree = new StoredTreeView(view, mount);
      yield* grepTree(tree, await tree.follow(parsed), pattern, options);
    });
  }
}

export function context(operation: string, path: unknown): ErrorDetails {
  return { operation, path: typeof path === "string" ? path : undefined };
}

function rangeOf(node: Inode, { offset = 0, length = node.size }: RangeOptions): ByteRange {
  const from = Math.min(checkInteger(offset, "offset"), node.size);
  return { node, from, to: Math.min(from + checkInteger(length, "length"), node.size) };
}

async function readWhole(view: View, mount: Volume["mount"], path: ParsedPath): Promise<Buffer> {
  return readRange(view, bounded(rangeOf(await lookupFile(view, mount, path), {})));
}

function bounded(range: ByteRange): ByteRange {
  if (range.to - range.from <= MAX_READ_BYTES) return range;
  throw new AgentFSError("EFBIG", "one read is limited to 2 GiB; use createReadStream, or read a range");
}
