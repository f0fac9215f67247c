import { randomUUID } from "node:crypto";
import { constants, createReadStream } from "node:fs";
import * as host from "node:fs/promises";
import { dirname, join } from "node:path";
import { inTurn, SCRATCH_PREFIX } from "@agentfs/sandbox/internal";
import { codeOf } from "../tool-error.js";
import { withFileLock } from "./disk-locks.js";
import { checkRemovable } from "./disk-removal.js";
import { DiskTree, hostPath, ifPresent } from "./disk-tree.js";
import type { Content, Storage, Tree } from "./storage.js";

const RECENT_KEPT = 256;

/** Ordinary files in a host folder. A reader sees a file's old content or its new one, never a part. */
export class DiskStorage implements Storage {
  readonly isChroot = false;
  readonly #root: string;
  /** What this toolkit wrote, oldest first. */
  readonly #recent = new Set<string>();

  /** `root` holds no link. */
  constructor(root: string) {
    this.#root = root;
  }

  async tree(): Promise<Tree> {
    return new DiskTree(this.#root);
  }

  exclusively<T>(work: () => Promise<T>): Promise<T> {
    return inTurn(this.#root, work);
  }

  write(path: string, content: Content, { overwrite, mode }: { overwrite: boolean; mode?: number }): Promise<void> {
    return this.#change(path, (file) =>
      overwrite ? withFileLock(file, () => put(file, content, true, mode)) : put(file, content, false, mode),
    );
  }

  append(path: string, content: Uint8Array): Promise<void> {
    async function* joined(file: string) {
      if (await ifPresent(host.lstat(file))) yield* createReadStream(file);
      yield content;
    }
    return this.#change(path, (file) => withFileLock(file, () => put(file, joined(file), true)));
  }

  update(path: string, change: (bytes: Buffer) => Promise<Uint8Array>): Promise<void> {
    return this.#change(path, (file) =>
      withFileLock(file, async () => put(file, await change(await host.readFile(file)), true)),
    );
  }

  mkdir(path: string): Promise<void> {
    return this.#change(path, (folder) => host.mkdir(folder, { recursive: true }));
  }

  async remove(path: string, recursive: boolean): Promise<void> {
    const target = hostPath(this.#root, path);
    if (!(await host.lstat(target)).isDirectory()) return host.unlink(target);
    if (!recursive) return host.rmdir(target);
    await checkRemovable(target);
    await host.rm(target, { recursive });
  }

  rename(from: string, to: string): Promise<void> {
    return this.#change(to, (target) => host.rename(hostPath(this.#root, from), target));
  }

  async recentPaths(limit: number): Promise<string[]> {
    return [...this.#recent].reverse().slice(0, limit);
  }

  /** Creates the folders above `path`, and takes them away again if `work` fails. */
  async #change(path: string, work: (target: string) => Promise<unknown>): Promise<void> {
    const target = hostPath(this.#root, path);
    const topCreated = await host.mkdir(dirname(target), { recursive: true });
    try {
      await work(target);
    } catch (error) {
      for (let at = dirname(target); topCreated && at.startsWith(topCreated); at = dirname(at)) {
        await host.rmdir(at).catch(() => {});
      }
      throw error;
    }
    await syncFolder(dirname(target));
    this.#recent.delete(path);
    if (this.#recent.add(path).size > RECENT_KEPT) this.#recent.delete(this.#recent.keys().next().value as string);
  }
}

async function put(target: string, content: Content, overwrite: boolean, newMode?: number): Promise<void> {
  const old = overwrite ? await ifPresent(host.lstat(target)) : undefined;
  // A rename asks only the folder for permission, and would replace a write-protected file.
  if (old) await host.access(target, constants.W_OK);
  const mode = old ? old.mode & 0o7777 : newMode;
  const scratch = join(dirname(target), `${SCRATCH_PREFIX}${randomUUID()}`);
  const file = await host.open(scratch, "wx", mode === undefined ? 0o666 : 0o600);
  try {
    try {
      await host.writeFile(file, content);
      // Only root may give a file away.
      if (old) await file.chown(old.uid, old.gid).catch(() => {});
      if (mode !== undefined) await file.chmod(mode);
      await file.sync();
    } finally {
      await file.close();
    }
    await (overwrite ? host.rename(scratch, target) : publishNew(scratch, target));
  } finally {
    await host.rm(scratch, { force: true });
  }
}

/** Unlike a rename, a link fails if another process got there first. Some filesystems have no links. */
function publishNew(scratch: string, target: string): Promise<void> {
  return host
    .link(scratch, target)
    .catch((error) => (codeOf(error) === "EEXIST" ? Promise.reject(error) : host.rename(scratch, target)));
}

/** Not every system can sync a folder, and the change has been made by now. */
async function syncFolder(folder: string): Promise<void> {
  await host
    .open(folder, "r")
    .then((handle) => handle.sync().finally(() => handle.close()))
    .catch(() => {});
}
