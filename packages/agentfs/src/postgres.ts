export * from "@agentfs/db-postgres";
