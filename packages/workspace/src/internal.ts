export {
  countTally,
  createFork,
  familyOf,
  findWorkspace,
  hideWorkspace,
  listWorkspaces,
  lockCatalog,
  nameTaken,
  newHead,
  pointOf,
  requireWorkspace,
  rootRow,
} from "./catalog.js";
export { readChanges } from "./change-list.js";
export { type Cause, type Draft, type Operation, scratchDraft } from "./draft.js";
export { Engine } from "./engine.js";
export { Eraser } from "./erase.js";
export { checkFlags } from "./flags.js";
export { Gate } from "./gate.js";
export { idCounter, repeatable } from "./ids.js";
export { withLease } from "./lease.js";
export { closable, closeSession, openSession, settingsOf, WORKSPACE_OPTIONS } from "./open.js";
export { firstOf, pageOf } from "./paging.js";
export { commonPoint, type Layer, type Point, rewind, spansOf } from "./point.js";
export { assertReadable, isReadable, liveHead } from "./readable.js";
export { currentCall, leaveScope, runAsCall } from "./scope.js";
export { checkVersion, type Moment, Session, type Subject, viewAt } from "./session.js";
export { createSnapshot, dropSnapshot, findSnapshot, listSnapshots } from "./snapshots.js";
export { StoredView } from "./stored-view.js";
export * from "./tables.js";
export {
  type ChangedKeys,
  changedKeys,
  lastChange,
  revisionAtTime,
  revisionRow,
  revisionsAfter,
  revisionsBefore,
} from "./timeline.js";
export { Upkeep } from "./upkeep.js";
export { defineVersioned, type Stamped, type StoredRow, sameValues, type Versioned } from "./versioned.js";
export type { KeyRange, Page, View } from "./view.js";
