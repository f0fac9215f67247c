export { shortId } from "./id.js";
export { openRecorder } from "./open.js";
export type {
  Call,
  CallCounts,
  CallField,
  CallFilter,
  CallStatistics,
  CallStatus,
  CutValue,
  FinishedCall,
  PruneCallsOptions,
  RecentOptions,
  RecorderOptions,
  Redact,
  StartOptions,
  TimelineBucket,
  TimelineOptions,
  ToolCalls,
  ToolStatistics,
  WorkspaceChoice,
} from "./types.js";
