export type { ScreenedOptions } from "@agentfs/search/internal";
export { type FolderAttachment, type HeldFolder, reattach, type ShareOptions } from "./attach.js";
export { type HandleOptions, openHandle, SharedDatabase } from "./handle.js";
export { Inspector, type Sides, type State } from "./inspector.js";
export { changeKeys, type KeyBatch, readKeys } from "./keys.js";
export { assertOwnMark, leaveScope, type Mark, markPresent } from "./marks.js";
export { SCHEMAS } from "./schemas.js";
export { changedFolders, type PinnedTree, pinTree, sharedStamps, treeOf } from "./trees.js";
export { workspacesOf } from "./workspaces-of.js";
