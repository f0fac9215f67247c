export { s3 } from "./bucket.js";
export type { S3Credentials, S3Options } from "./options.js";
