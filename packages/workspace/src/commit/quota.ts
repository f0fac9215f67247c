import { AgentFSError } from "@agentfs/db";
import type { HeadRow } from "../rows/tables.js";

export interface Quota {
  readonly maxBytes?: number;
  readonly maxFiles?: number;
  /** Bounds all that the workspace itself stores: content, history, keys, calls, search index and audit chain. */
  readonly maxStoredBytes?: number;
}

/**
 * Only growth is refused, so a workspace that is over its quota can still be tidied. A removal adds to history, and so
 * has to be told from other growth.
 */
export function checkQuota(quota: Quota, before: HeadRow, after: HeadRow, isRemoval: boolean): void {
  for (const [unit, option] of [
    ["bytes", "maxBytes"],
    ["files", "maxFiles"],
  ] as const) {
    const limit = quota[option];
    if (limit === undefined || after[unit] <= limit || after[unit] <= before[unit]) continue;
    throw new AgentFSError("EDQUOT", `the workspace would hold ${after[unit]} ${unit}, over its ${option} of ${limit}`);
  }
  if (!isRemoval) assertRoom(quota, before, (after.charged ?? 0) - (before.charged ?? 0));
}

const storedBytes = ({ charged, freed }: HeadRow) => (charged ?? 0) - (freed ?? 0);

/** Whether `bytes` more would take the workspace no further than `reserve` past its `maxStoredBytes`. */
export function hasRoom(quota: Quota | undefined, head: HeadRow, bytes: number, reserve: number): boolean {
  return (
    quota?.maxStoredBytes === undefined || bytes <= 0 || storedBytes(head) + bytes <= quota.maxStoredBytes + reserve
  );
}

export function assertRoom(quota: Quota | undefined, head: HeadRow, bytes: number, reserve = 0): void {
  if (hasRoom(quota, head, bytes, reserve)) return;
  throw new AgentFSError(
    "EDQUOT",
    `the workspace would store ${storedBytes(head) + bytes} bytes, over its maxStoredBytes of ${quota?.maxStoredBytes}; ` +
      "usage() tells what takes the room, and pruning frees that of history and calls",
  );
}
