import { column, type Schema } from "@agentfs/db";
import { defineVersioned } from "@agentfs/workspace/internal";

export const MAX_KEY_BYTES = 1024;

export type KeyRow = {
  namespace: string;
  key: string;
  kind: "json" | "buffer" | "uint8array";
  size: number;
  /** CRC-32 of `json` or `bytes`. */
  checksum: number;
  expires_at: number | null;
  json: string | null;
  bytes: Uint8Array | null;
};

export const store = defineVersioned<KeyRow>({
  name: "kv_store",
  columns: {
    namespace: column.name(),
    key: column.name(MAX_KEY_BYTES),
    kind: column.name(16),
    size: column.integer,
    checksum: column.integer,
    expires_at: column.integer,
    json: column.text,
    bytes: column.bytes,
  },
  key: ["namespace", "key"],
  heavy: ["json", "bytes"],
});

export const kvSchema: Schema = { layer: "kv", version: 1, tables: [store.current, store.history] };
