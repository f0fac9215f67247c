export * from "@agentfs/integrations/langgraph";
