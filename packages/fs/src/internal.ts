export { assertNotCollected, CHUNK_BYTES, faultOf, fetchChunks } from "./content/chunk.js";
export { inlineContent } from "./content/content.js";
export { bodyOf, cutExtents, newBody, sharedBody } from "./content/edit.js";
export { extentsIn, inReads, readRange, readRanges, sameBytes, slicesOf, whole } from "./content/read.js";
export { context, FileSystem } from "./file-system.js";
export { exportDirectory, replace as replaceOnHost } from "./host/export.js";
export { importDirectory } from "./host/import.js";
export {
  changeNode,
  createNode,
  descendants,
  findInodes,
  getInode,
  hasEntries,
  placeNode,
  touchFolder,
} from "./nodes.js";
export { FILE_SYSTEM_OPTIONS, mountVolume } from "./open.js";
export { dropNode, dropTree, remove } from "./ops/entries.js";
export { childPath, isWithin, type ParsedPath, parseMountPoint, parsePath, pathOf } from "./path.js";
export { lookup, lookupFile, type Place, realPath, resolve } from "./resolve.js";
export { globTree } from "./search/glob.js";
export { compileGlob } from "./search/glob-pattern.js";
export { grepTree } from "./search/grep.js";
export { looksBinary } from "./search/line-search.js";
export { compileRegex } from "./search/regex.js";
export type { Listing, TreeNode, TreeSource } from "./search/source.js";
export { StoredTree } from "./search/stored-tree.js";
export { type WalkRules, walkTree } from "./search/walk.js";
export * from "./tables.js";
export { type Volume, volumeOf } from "./volume.js";
