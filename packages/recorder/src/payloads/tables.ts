import { column, defineTable } from "@agentfs/db";
import { addedIn } from "@agentfs/db/internal";

const { bytes, integer, name } = column;

export type PieceRow = {
  workspace: string;
  hash: string;
  /** Of `data`. */
  size: number;
  /** Random, so that each `put` is a change. A multi-writer cluster orders only those. */
  stamp: number;
  /** Deflated. */
  data: Uint8Array;
};

/** The pieces of large payloads. Each is stored once in a workspace, and never shared with another. */
export const pieces = addedIn(
  2,
  defineTable<PieceRow>({
    name: "tool_payload",
    columns: { workspace: name(), hash: name(22), size: integer, stamp: integer, data: bytes },
    primaryKey: ["workspace", "hash"],
    bulky: true,
  }),
);

/** Says that the call or run `id` needs a piece. */
export type UseRow = { workspace: string; id: string; hash: string };

export const uses = addedIn(
  2,
  defineTable<UseRow>({
    name: "tool_payload_use",
    columns: { workspace: name(), id: name(36), hash: name(22) },
    primaryKey: ["workspace", "id", "hash"],
    indexes: { by_hash: ["workspace", "hash", "id"] },
  }),
);
