export * from "@agentfs/db-sqlite";
