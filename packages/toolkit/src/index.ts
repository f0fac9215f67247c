export { loadToolkitConfig } from "./config/load.js";
export { createToolkit } from "./kit.js";
export type { Limits } from "./limits.js";
export type {
  Attachment,
  CallOptions,
  CommandOptions,
  DescribeImage,
  MountOptions,
  MountSummary,
  StoreLocation,
  ToolDefinition,
  Toolkit,
  ToolkitOptions,
  ToolkitSummary,
  ToolResult,
  Trust,
  Turn,
  TurnOptions,
} from "./types.js";
