import { type AgentDB, AgentFSError } from "@agentfs/db";
import { checkOptions, hasCode } from "@agentfs/db/internal";
import { parseMountPoint } from "@agentfs/tree";
import type { Closable, Quota, WorkspaceOptions } from "@agentfs/workspace";
import { closable, closeSession, leaveScope, openSession, WORKSPACE_OPTIONS } from "@agentfs/workspace/internal";
import { type Bucket, withBucket } from "./content/stored/bucket.js";
import { FileSystem } from "./file-system.js";
import { fsSchema } from "./tables.js";
import type { Volume } from "./volume.js";

export interface FileSystemOptions extends WorkspaceOptions {
  /** As `chroot`: this folder is the handle's `/`, and no `..` or link leads out of it. It is created if need be. */
  readonly mountPoint?: string;
  /** Limits on the whole workspace, which this handle's writes keep to. */
  readonly quota?: Quota;
  /** Keeps large content in a bucket, as `s3()` gives one. Every handle on the workspace needs it. */
  readonly content?: Bucket;
}

export const FILE_SYSTEM_OPTIONS = [...WORKSPACE_OPTIONS, "mountPoint", "quota", "content"] as const;

/** Creates the mount point, or closes the session if it cannot be used. */
export async function mountVolume(volume: Volume): Promise<Volume> {
  if (volume.mount.length === 0) return volume;
  const fs = new FileSystem(volume);
  try {
    await leaveScope(() =>
      fs.stat("/").catch((error) => {
        if (!hasCode(error, "ENOENT") || volume.session.settings.readOnly) throw error;
        return fs.mkdir("/");
      }),
    );
    return volume;
  } catch (error) {
    await closeSession(volume.session);
    throw error;
  }
}

/** Opens the filesystem alone. Closing it leaves `db` open. */
export async function openFileSystem(db: AgentDB, options: FileSystemOptions = {}): Promise<FileSystem & Closable> {
  checkOptions(options, "the options of openFileSystem", FILE_SYSTEM_OPTIONS);
  if (options.quota?.maxStoredBytes !== undefined) {
    throw new AgentFSError("EINVAL", "maxStoredBytes counts keys and calls too, so it needs AgentFS.open");
  }
  const mount = parseMountPoint(options.mountPoint ?? "/");
  const session = await openSession(withBucket(db, options.content), [fsSchema], options);
  return closable(new FileSystem(await mountVolume({ session, mount })), session);
}
