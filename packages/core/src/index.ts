export {
  type AuditEntry,
  type AuditLogOptions,
  type AuditProblem,
  type AuditResult,
  verifyExport,
} from "@agentfs/audit";
export type {
  BlameLine,
  Diff,
  FileChange,
  KeyChange,
  LogOptions,
  Outcome,
  Ref,
  Resolution,
  RestoreOptions,
  Revision,
  SettleOptions,
  Skipped,
  UndoStatus,
  UndoTarget,
  WatchOptions,
} from "@agentfs/history";
export type { SyncConflict, SyncResult } from "@agentfs/host";
export type { Embedding, SearchHit, SearchOptions, SearchResults } from "@agentfs/search";
export { AgentFS, type OpenOptions, type Workspaces } from "./agent-fs.js";
export type { AttachedFolder, AttachOptions, SyncOptions } from "./attach.js";
export type { Audit } from "./audit/audit.js";
export type { Sealing } from "./audit/sealing.js";
export type { DiffFrom, History } from "./history.js";
export type { Layers } from "./layers.js";
export type { TrackedCall, TrackOptions } from "./track.js";
export type { CheckResult, Problem } from "./upkeep/check.js";
export type { DeleteOptions } from "./upkeep/delete-workspace.js";
export type { OwnBytes } from "./upkeep/own-bytes.js";
export type { PruneOptions, PruneResult } from "./upkeep/prune.js";
export type { PurgeOptions, PurgeResult, PurgeTarget } from "./upkeep/purge/purge.js";
export type { Retention } from "./upkeep/retention.js";
export type { TransferOptions, TransferResult } from "./upkeep/transfer.js";
export type { Usage } from "./upkeep/usage.js";
