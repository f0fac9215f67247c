export * from "@agentfs/integrations/deepagents";
