export * from "@agentfs/s3";
