export * from "@agentfs/sandbox";
