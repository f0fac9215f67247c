// For the agentfs command and the console. It is not public API, and may change in any release.
// What is slow to load is loaded on demand.
import { SCHEMAS, workspacesOf } from "@agentfs/core/internal";
import type { WorkspaceInfo } from "@agentfs/workspace";
import { connect } from "./connect.js";

export type { FolderAttachment, HeldFolder, ShareOptions, Sides, State } from "@agentfs/core/internal";
export { changedFolders, Inspector, pinTree, reattach } from "@agentfs/core/internal";
export type { TursoCall, TursoEntry, TursoFile } from "@agentfs/db-sqlite/internal";
export { gistOf, type Recorder, shortId } from "@agentfs/recorder/internal";
export { bucketAt, useBucket } from "./command-bucket.js";
export { useKeys } from "./command-keys.js";

export const loadSqlite = () => import("@agentfs/db-sqlite/internal");
export const loadConfigReader = () => import("@agentfs/toolkit/config/internal");
export const loadToolkit = () => import("@agentfs/toolkit/internal");

/** The workspaces of a database, without knowing the name of any. It creates nothing. */
export async function workspacesIn(location: string): Promise<WorkspaceInfo[]> {
  const { db } = await connect(location, true);
  try {
    return await workspacesOf(db);
  } finally {
    await db.close();
  }
}

/** Whether a database is there, and would open for writing with no migration. Opening it tells of any other trouble. */
export async function isUpToDate(location: string): Promise<boolean> {
  try {
    const { db } = await connect(location, true);
    await db.migrate(SCHEMAS, { readOnly: true }).finally(() => db.close());
    return true;
  } catch {
    return false;
  }
}
