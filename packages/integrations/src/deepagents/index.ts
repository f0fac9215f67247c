export type { TrustOptions } from "../turns.js";
export { type Backend, createBackend } from "./backend.js";
export { callIds } from "./call-ids.js";
export { createSandbox, type Sandbox } from "./sandbox.js";
