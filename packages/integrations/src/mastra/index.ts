export type { TrustOptions } from "../turns.js";
export { createFilesystem, type Filesystem } from "./filesystem.js";
