export { mergeLines } from "./history/text/merge-lines.js";
export { type HandleOptions, openParts, SharedDatabase } from "./parts.js";
