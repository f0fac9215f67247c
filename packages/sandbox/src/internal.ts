// For the other packages of agentfs. It is not public API, and may change in any release.
export { inTurn } from "./files/folder-turns.js";
export { SCRATCH_PREFIX } from "./files/host-files.js";
export { host } from "./host/executor.js";
export { loadPeer } from "./peer.js";
