// What the index takes, as `quota.maxStoredBytes` counts it.
import type { Reader } from "@agentfs/db";
import { rangeBytes, rowBytes, scanAll } from "@agentfs/db/internal";
import { blocks, type SegmentRow, segments, vectors } from "../tables.js";

const NO_DATA = new Uint8Array();

/** With its blocks, which need not be read for it. */
export function segmentBytes(row: Pick<SegmentRow, "blocks" | "bytes">): number {
  const own = rowBytes(segments, { family: 0, workspace: 0, segment: 0, rules: 0, ...row });
  const perBlock = rowBytes(blocks, { workspace: 0, segment: 0, block: 0, checksum: 0, data: NO_DATA });
  return own + (row.blocks + 1) * perBlock + row.bytes;
}

/** Of the files that the workspace wrote. */
export async function indexBytes(db: Reader, family: number, workspace: number): Promise<number> {
  let bytes = await rangeBytes(db, vectors, { prefix: [workspace] });
  for (const row of await scanAll(db, segments, { prefix: [family, workspace] })) bytes += segmentBytes(row);
  return bytes;
}
