export { inlineContent } from "./content/content.js";
export { appendedFrom, bodyOf, cutExtents, fingerprint, newBody, sharedBody } from "./content/edit.js";
export { readRange, readRanges, sameBytes, whole } from "./content/read.js";
export { assertObjectsInReach, withBucket } from "./content/stored/bucket.js";
export { bodyTables } from "./content/tables.js";
export { backUpWithObjects } from "./content/upkeep/backup.js";
export { type ContentFault, faultsOfFiles, faultsOfPast, strayBodyRows } from "./content/upkeep/check.js";
export {
  collectContent,
  collectLitter,
  dropUploads,
  ErasedContent,
  hasLitter,
  noteLitter,
} from "./content/upkeep/collect.js";
export { ContentCopier } from "./content/upkeep/copier.js";
export { ContentHashes } from "./content/upkeep/hashes.js";
export { adoptedContentBytes, ownContentBytes } from "./content/upkeep/own-bytes.js";
export { contentUsage } from "./content/upkeep/usage.js";
export { context, FileSystem } from "./file-system.js";
export { editTree } from "./import/edit-tree.js";
export { importTree } from "./import/import-tree.js";
export {
  changeNode,
  createNode,
  descendants,
  findInodes,
  getInode,
  getInodes,
  hasEntries,
  placeNode,
  touchFolder,
} from "./nodes.js";
export { FILE_SYSTEM_OPTIONS, mountVolume } from "./open.js";
export { dropNode, dropTree, remove } from "./ops/entries.js";
export { lookup, lookupFile, type Place, realPath, resolve } from "./resolve.js";
export { StoredTree } from "./stored-tree.js";
export { revisionOfStamp, StoredTreeView } from "./stored-tree-view.js";
export * from "./tables.js";
export { type Volume, volumeOf } from "./volume.js";
