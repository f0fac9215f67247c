export * from "@agentfs/integrations/openai-agents";
