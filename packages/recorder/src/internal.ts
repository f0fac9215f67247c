// For the other packages of agentfs. It is not public API, and may change in any release.
export { copyCalls } from "./copy-calls.js";
export type { Elsewhere } from "./elsewhere.js";
export { eraseCallsOf, hasTrackedCalls, markCallsFormer, setCallsAside } from "./former-calls.js";
export { isFormerKey } from "./former-key.js";
export { gistOf } from "./gist.js";
export { hasIssuedId, newId, shortId, timeOfId } from "./id.js";
export { innermostUnended, LiveRun, type RunRef } from "./live-run.js";
export { agentsOf, failedCommands } from "./overview.js";
export { recordCall, setExitCode } from "./record-call.js";
export { checkRecorderOptions, Recorder } from "./recorder.js";
export type { CallOfRun } from "./run-log.js";
export { callExits, type ExitRow, type LinkRow, pulses, type RunRow, runLinks, toolRuns } from "./run-tables.js";
export { currentRun, enclosingCalls, withinRun } from "./scope.js";
export { type CallRow, callTraces, formerMarks, recorderSchema, toolCalls } from "./table.js";
export { dropSpentTraces, type Writers } from "./traces.js";
export type { CallFilter } from "./types.js";
export type { Witness } from "./witness.js";
