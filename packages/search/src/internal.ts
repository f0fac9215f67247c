export { dropIndex, search } from "./search.js";
export { indexBytes } from "./stored/size.js";
export { sweepIndex } from "./stored/sweep.js";
export { isFiller } from "./text/query.js";
export type { Screen, ScreenedOptions } from "./types.js";
