export { getMany, KeyBatch } from "./key-batch.js";
export { KeyValue } from "./key-value.js";
export { liveRow, unexpired } from "./rows.js";
export { type KeyRow, kvSchema, MAX_KEY_BYTES, store } from "./tables.js";
export { decode, encode, isIntact } from "./value.js";
