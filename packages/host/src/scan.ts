// Entries and small files are read synchronously, which is several times quicker than the thread pool. A loop over
// many of them keeps a `Pace`, to let other work in.
import { isUtf8 } from "node:buffer";
import { closeSync, constants, lstatSync, openSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { open } from "node:fs/promises";
import { sep } from "node:path";
import { AgentFSError } from "@agentfs/db";
import { codeOf } from "@agentfs/db/internal";
import { childPath, type Entry, type Skipped, SMALL_FILE_BYTES, type TreeOptions } from "@agentfs/tree";

export const NOT_A_FILE = "it is a socket, a pipe or a device";

/** A link or a pipe that took a file's place since it was listed is neither followed nor waited on. */
const READ = constants.O_RDONLY | (constants.O_NOFOLLOW ?? 0) | (constants.O_NONBLOCK ?? 0);

/** Where a path of the tree at `root` is on the host. */
export function hostPath(root: string, path: string): string {
  if (sep === "\\" && /[\\:]/.test(path))
    throw new AgentFSError("EINVAL", 'a name cannot hold "\\" or ":" here', { path });
  if (path === "/") return root;
  const below = root.endsWith(sep) ? path.slice(1) : path;
  return root + (sep === "/" ? below : below.replaceAll("/", sep));
}

/** Gives what is at `path` under `root`, or the reason why it can be no part of a tree. */
export function readEntry(root: string, path: string): Entry | string | undefined {
  const file = hostPath(root, path);
  const stats = lstatSync(file, { throwIfNoEntry: false });
  if (!stats) return undefined;
  const type = stats.isFile() ? "file" : stats.isDirectory() ? "directory" : stats.isSymbolicLink() ? "symlink" : null;
  if (!type) {
    // Node resolves no links in a module's path for as long as its last `stat` was of a socket or a pipe.
    lstatSync(root);
    return NOT_A_FILE;
  }
  const target = type === "symlink" ? readlinkSync(file, "buffer") : undefined;
  if (target && !isUtf8(target)) return "its target is not UTF-8";
  const { ino, mtimeMs, ctimeMs } = stats;
  const size = type === "directory" ? 0 : (target?.length ?? stats.size);
  const stamp = `${ino}:${stats.size}:${mtimeMs}:${ctimeMs}`;
  return { path, type, mode: stats.mode & 0o7777, size, mtimeMs, target: target?.toString(), stamp };
}

/** All that `root` holds. A folder is not entered until its own entry has been taken. */
export function* scanFolder(root: string, filter?: TreeOptions["filter"]): Generator<Entry | Skipped> {
  const folders = ["/"];
  for (let folder = folders.pop(); folder !== undefined; folder = folders.pop()) {
    for (const name of namesIn(hostPath(root, folder))) {
      const path = childPath(folder, name.toString());
      const entry = inspect(root, path, name);
      const type = typeof entry === "string" ? "file" : entry.type;
      if (filter && !filter(path.slice(1), type)) continue;
      if (type === "directory") folders.push(path);
      yield typeof entry === "string" ? { path, reason: entry } : entry;
    }
  }
}

/** A buffer for each name takes far longer, so only a folder with a name that may not be UTF-8 gives those. */
function namesIn(folder: string): string[] | Buffer[] {
  const names = readdirSync(folder);
  return names.some((name) => name.includes("\ufffd")) ? readdirSync(folder, "buffer") : names;
}

function inspect(root: string, path: string, name: string | Buffer): Entry | string {
  if (typeof name !== "string" && !isUtf8(name)) return "its name is not UTF-8";
  if (Buffer.byteLength(name) > 255) return "its name is over the limit of 255 bytes";
  try {
    return readEntry(root, path) ?? "it vanished while its folder was read";
  } catch (error) {
    if (codeOf(error) === "ENAMETOOLONG") return "its path is too long";
    throw error;
  }
}

export function readSmallFile(file: string): Buffer {
  const descriptor = openSync(file, READ);
  try {
    return readFileSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** In parts as large as a stored file's. `onOpen` may refuse the file before any of it is read. */
export async function* streamLargeFile(file: string, onOpen?: () => void): AsyncGenerator<Buffer> {
  const handle = await open(file, READ);
  try {
    onOpen?.();
    yield* handle.createReadStream({ highWaterMark: SMALL_FILE_BYTES, autoClose: false });
  } finally {
    await handle.close();
  }
}

/** Equal for names that some disk takes for the same. */
export function foldName(name: string): string {
  return name.normalize().toLowerCase();
}
