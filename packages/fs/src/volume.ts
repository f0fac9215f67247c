import { AgentFSError } from "@agentfs/db";
import type { Session } from "@agentfs/workspace/internal";

/** What a filesystem handle works on. */
export interface Volume {
  readonly session: Session;
  /** The names from the workspace's root down to the handle's. */
  readonly mount: readonly string[];
}

export const VOLUME = Symbol.for("agentfs.volume");

export function volumeOf(fs: object): Volume {
  const volume = (fs as { [VOLUME]?: Volume } | undefined)?.[VOLUME];
  if (!volume) throw new AgentFSError("EINVAL", "expected a filesystem of agentfs, such as afs.fs");
  return volume;
}
