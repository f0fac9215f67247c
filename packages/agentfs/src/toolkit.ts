import type { Toolkit, ToolkitOptions } from "@agentfs/toolkit";
import { openToolkit } from "@agentfs/toolkit/internal";
import { AgentFS } from "./index.js";

export * from "@agentfs/toolkit";

/** The tools that a model calls, over a workspace, host folders or memory. */
export function createToolkit(options: ToolkitOptions): Promise<Toolkit> {
  return openToolkit(options, (location) => AgentFS.open(location));
}
