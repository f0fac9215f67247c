// For the other packages of agentfs. It is not public API, and may change in any release.
export { shortId } from "./id.js";
export { Recorder } from "./recorder.js";
export { type CallRow, recorderSchema, toolCalls } from "./table.js";
