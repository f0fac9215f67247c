export { dropIndex, search } from "./search.js";
export { sweepIndex } from "./stored/sweep.js";
export type { Screen, ScreenedOptions } from "./types.js";
