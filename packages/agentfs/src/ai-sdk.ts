import { type Agent, type AgentOptions, createAgent as createWith } from "@agentfs/integrations/ai-sdk";
import { createToolkit } from "./toolkit.js";

export * from "@agentfs/integrations/ai-sdk";

/** A model with file tools, over a workspace, host folders or memory. */
export function createAgent(options: AgentOptions): Agent {
  return createWith(options, createToolkit);
}
