import type { Agent, AgentOptions } from "@agentfs/integrations/ai-sdk";
import { agentOver } from "@agentfs/integrations/ai-sdk/internal";
import { createToolkit } from "./toolkit.js";

export * from "@agentfs/integrations/ai-sdk";

/** A model with file tools, over a workspace, host folders or memory. */
export function createAgent(options: AgentOptions): Agent {
  return agentOver(createToolkit, options);
}
