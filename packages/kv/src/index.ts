export type { KeyEntry, KeyValue, SetOptions } from "./key-value.js";
export { type KvOptions, openKv } from "./open.js";
