export * from "@agentfs/integrations/anthropic";
