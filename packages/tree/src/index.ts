export { type Content, collect, digestOf, SMALL_FILE_BYTES } from "./content.js";
export type { ImportEntry, ImportResult, ImportSource, Skipped, TreeCounts, TreeOptions } from "./copying.js";
export type { Staged, TreeEdit, TreeEditor } from "./editing.js";
export { type Attributes, type DirEntry, type Entry, type FileType, TYPE_BITS } from "./entry.js";
export { fsError } from "./errors.js";
export {
  entryOf,
  type FileTree,
  isAsSeen,
  type Peeked,
  type Replacement,
  streamFile,
  type TreeView,
} from "./file-tree.js";
export { type Destination, type Follow, followPath, pathThrough, type Stepper } from "./follow.js";
export { type MountedNode, MountedView, type MountPoint, mountOf, toInner, toOuter } from "./mounts.js";
export {
  ancestors,
  childPath,
  isWithin,
  MAX_PATH_BYTES,
  type ParsedPath,
  parseMountPoint,
  parsePath,
  pathOf,
} from "./path.js";
export { type Change, changesBetween } from "./reconcile/change.js";
export { type Aspect, type Decision, decideEntry, type Side, type Versions } from "./reconcile/decide.js";
export { type Collision, conflictName, type Reconciled, reconcile, sameTime } from "./reconcile/reconciler.js";
export { compileFilter, type FileFilter } from "./search/file-filter.js";
export { globTree } from "./search/glob.js";
export { compileGlob } from "./search/glob-pattern.js";
export { type GrepRules, grepTree, inBatches } from "./search/grep.js";
export type { GrepMatch } from "./search/line-search.js";
export { compileRegex } from "./search/regex.js";
export type { Listing, TreeNode, TreeSource, WalkEntry } from "./search/source.js";
export { nodesIn, nodesUnder, walkTree } from "./search/walk.js";
export * from "./text/index.js";
