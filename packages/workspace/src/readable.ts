import { AgentFSError, getOne, type Reader, scanOne } from "@agentfs/db";
import type { Layer } from "./point.js";
import { type HeadRow, heads, pins } from "./tables.js";

export function liveHead(head: HeadRow | undefined): HeadRow {
  if (!head || head.deleted) throw new AgentFSError("ENOENT", "the workspace has been deleted");
  return head;
}

export async function isReadable(db: Reader, { workspace, revision }: Layer): Promise<boolean> {
  const head = await getOne(db, heads, [workspace]);
  if (!head) return false;
  if (revision >= head.floor) return true;
  return (await scanOne(db, pins, { index: "target", prefix: [workspace, revision], limit: 1 })).length > 0;
}

/** Pruning raises the floor before it deletes, so what was read before this passes was read whole. */
export async function assertReadable(db: Reader, layer: Layer): Promise<void> {
  if (!(await isReadable(db, layer))) throw new AgentFSError("EPRUNED", `revision ${layer.revision} has been pruned`);
}
