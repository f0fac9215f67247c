export type { Quota } from "./batch.js";
export type { WorkspaceInfo } from "./catalog.js";
export type { Lease, LeaseOptions } from "./lease.js";
export type { Closable, WorkspaceOptions } from "./open.js";
export type { Paging } from "./paging.js";
export type { Written } from "./session.js";
export type { Snapshot } from "./snapshots.js";
