export { loadToolkitConfig } from "./config/load.js";
export { createToolkit } from "./kit.js";
export type { Limits } from "./limits.js";
export type {
  Attachment,
  CallOptions,
  CommandOptions,
  DescribeImage,
  DiskOptions,
  Env,
  Eviction,
  MemoryOptions,
  MountOptions,
  MountSummary,
  SandboxOptions,
  StoreLocation,
  ToolDefinition,
  ToolImage,
  Toolkit,
  ToolkitOptions,
  ToolkitSummary,
  ToolResult,
  Toolset,
  Trust,
  Turn,
  TurnOptions,
  WorkspaceAwareness,
} from "./types.js";
