export {
  countTally,
  familyOf,
  findWorkspace,
  hideWorkspace,
  lineageOf,
  listWorkspaces,
  lockCatalog,
  nameTaken,
  newHead,
  requireWorkspace,
  rootRow,
} from "./catalog/catalog.js";
export { createFork } from "./catalog/fork.js";
export { withLease } from "./catalog/lease.js";
export { dropFreeNames, lockNameBytes } from "./catalog/lease-names.js";
export { createSnapshot, dropSnapshot, findSnapshot, listSnapshots } from "./catalog/snapshots.js";
export { type Cause, type Draft, type Operation, scratchDraft } from "./commit/draft.js";
export { type IdSeries, idCounter } from "./commit/ids.js";
export { assertRoom } from "./commit/quota.js";
export { checkVersion, type Subject } from "./commit/version.js";
export { Engine } from "./handle/engine.js";
export { Lifetime } from "./handle/lifetime.js";
export { closable, closeSession, openSession, settingsOf, WORKSPACE_OPTIONS } from "./handle/open.js";
export { currentCall, leaveScope } from "./handle/scope.js";
export { type Keeping, Session } from "./handle/session.js";
export type { Bookmark } from "./read/bookmark.js";
export { type ChangedKeys, changedKeys } from "./read/changed-keys.js";
export { firstOf, pageOf } from "./read/paging.js";
export { type PastState, viewAt } from "./read/past-state.js";
export { assertReadable, isReadable, liveHead } from "./read/readable.js";
export { StoredView } from "./read/stored-view.js";
export {
  lastChange,
  revisionAtTime,
  revisionRow,
  revisionsAfter,
  revisionsBefore,
} from "./read/timeline.js";
export type { KeyRange, Page, View } from "./read/view.js";
export { parseChanges, readChanges } from "./rows/change-list.js";
export { commonLineage, type Lineage, type RevisionId, rewind, spansOf } from "./rows/lineage.js";
export * from "./rows/tables.js";
export { defineVersioned, type Stamped, type StoredRow, sameValues, type Versioned } from "./rows/versioned.js";
export { eraseFromFamily } from "./upkeep/erase-from-family.js";
export { condemnWorkspace, detachWorkspace, ERASED_SOURCE, forksOf } from "./upkeep/erase-workspace.js";
export { type Companions, type Erased, Eraser } from "./upkeep/eraser.js";
export { familyPages } from "./upkeep/family-pages.js";
export { FamilyRows, type Member, type Period, type Version } from "./upkeep/family-rows.js";
export {
  adjustCount,
  charge,
  chargeIf,
  keepsCount,
  lockIfCounted,
  recount,
  revisionBytes,
  versionBytes,
} from "./upkeep/stored-count.js";
export { Upkeep, type Witness } from "./upkeep/upkeep.js";
