export type { Bucket } from "@agentfs/fs";
export { s3 } from "./bucket.js";
export type { S3Credentials, S3Options } from "./options.js";
