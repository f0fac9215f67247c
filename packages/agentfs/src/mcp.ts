export * from "@agentfs/integrations/mcp";
