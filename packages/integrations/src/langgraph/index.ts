export { type Checkpointer, type CheckpointerOptions, createCheckpointer } from "./checkpointer.js";
export type { Rewound } from "./rewind.js";
export type { RewindOptions } from "./rewind-files.js";
export { createStore, type StoreOptions } from "./store.js";
