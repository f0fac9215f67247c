import { AgentFSError, type Range, type Reader } from "@agentfs/db";
import { getOne, scanAll, scanOne } from "@agentfs/db/internal";
import { byTime, type Selection } from "./filter.js";
import { isId } from "./id.js";
import { type CallRow, toolCalls } from "./table.js";

const MAX_FOUND = 10;
const RANGES_PER_SCAN = 100;
const ROWS_PER_RANGE = 100;

/** Where a workspace was copied a call is in both, and `workspace` says which to prefer. */
export async function getRow(db: Reader, id: string, workspace: string): Promise<CallRow | undefined> {
  if (typeof id !== "string") throw new AgentFSError("EINVAL", "a call's id must be a string");
  if (!isId(id)) return undefined;
  const own = await getOne(db, toolCalls, [id, workspace]);
  return own ?? (await scanOne(db, toolCalls, { prefix: [id], limit: 1 }))[0];
}

export async function findRows(db: Reader, prefix: string, workspace: string): Promise<CallRow[]> {
  if (!/^[0-9a-f-]{1,36}$/.test(prefix)) return [];
  // Twice as many rows as calls, to leave room for copies.
  const range = { gte: [prefix], lt: [`${prefix}~`], limit: 2 * MAX_FOUND };
  const found = await db.scan(toolCalls, [{ ...range, index: "by_short_id" }, range], ["id"]);
  const ids = [...new Set(found.flat().map((row) => row.id))].slice(0, MAX_FOUND);
  const rows = await Promise.all(ids.map((id) => getRow(db, id, workspace)));
  return rows.filter((row) => row !== undefined);
}

export async function recentRows(db: Reader, selection: Selection, limit: number, cursor?: string): Promise<CallRow[]> {
  let end: Pick<Range, "lt" | "lte"> = { lte: [selection.until] };
  if (cursor !== undefined) {
    const last = await getRow(db, cursor, selection.workspace);
    if (!last) throw new AgentFSError("ENOENT", "the cursor is not the id of a call", { key: cursor });
    if (last.started_at <= selection.until) end = { lt: [last.started_at, last.id] };
  }
  if (limit === 0) return [];
  return scanOne(db, toolCalls, { ...byTime(selection), gte: [selection.since], ...end, reverse: true, limit });
}

export async function descendantIds(db: Reader, id: string): Promise<string[]> {
  const seen = new Set([id]);
  const queue = isId(id) ? [id] : [];
  while (queue.length > 0) {
    const ranges = queue.splice(-RANGES_PER_SCAN).map((parent) => ({ index: "by_parent", prefix: [parent] }));
    const firstPages = ranges.map((range) => ({ ...range, limit: ROWS_PER_RANGE }));
    const pages = await db.scan(toolCalls, firstPages, ["id"]);
    for (const [i, range] of ranges.entries()) {
      const page = pages[i] ?? [];
      for (const child of page.length < ROWS_PER_RANGE ? page : await scanAll(db, toolCalls, range, ["id"])) {
        if (!seen.has(child.id)) queue.push(child.id);
        seen.add(child.id);
      }
    }
  }
  return [...seen].slice(1).sort();
}
