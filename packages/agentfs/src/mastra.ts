export * from "@agentfs/integrations/mastra";
