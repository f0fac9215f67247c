export * from "@agentfs/db-mysql";
