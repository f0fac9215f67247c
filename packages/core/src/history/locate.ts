import { posix } from "node:path";
import { hasCode } from "@agentfs/db";
import { parsePath, pathOf, realPath, resolve } from "@agentfs/fs/internal";
import type { View } from "@agentfs/workspace/internal";

/** Where a handle's path lies in the workspace, though nothing need be there. A link at its end is not followed. */
export async function locate(view: View, mount: readonly string[], path: string): Promise<string> {
  const parsed = parsePath(path);
  try {
    return realPath(await resolve(view, mount, parsed, { follow: "never" }));
  } catch (error) {
    if (!hasCode(error, "ENOENT", "ENOTDIR")) throw error;
    const inside = posix.normalize(pathOf(parsed.names));
    return pathOf([...mount, ...inside.split("/").filter(Boolean)]);
  }
}
