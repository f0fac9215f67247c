import { AgentFSError, checkName, getOne, type Reader, scanAll } from "@agentfs/db";
import {
  heads,
  type Point,
  pins,
  pointOf,
  type RevisionRow,
  revisions,
  rewind,
  workspaces,
} from "@agentfs/workspace/internal";
import type { Parts } from "../parts.js";

/** A revision, with the state that it left. */
export interface Made {
  readonly row: RevisionRow;
  readonly point: Point;
}

const CALLS_PER_READ = 100;
const REVISIONS_PER_CALL = 100;

/** The revisions of a call and of those nested in it, in any workspace. */
async function revisionsOfCall({ shared: { db }, recorder }: Parts, id: string): Promise<RevisionRow[]> {
  const ids = [checkName(id, "a call id"), ...(await recorder.descendants(id))];
  const rows: RevisionRow[] = [];
  while (ids.length > 0) {
    const ranges = ids.splice(-CALLS_PER_READ).map((each) => ({ index: "call", prefix: [each] }));
    const found = await db.scan(
      revisions,
      ranges.map((range) => ({ ...range, limit: REVISIONS_PER_CALL })),
    );
    for (const [i, first] of found.entries()) {
      const all = first.length < REVISIONS_PER_CALL ? first : await scanAll(db, revisions, ranges[i] ?? {});
      for (const row of all) rows.push(row);
    }
  }
  return rows;
}

function within(point: Point, { workspace, revision }: RevisionRow): boolean {
  return point.some((layer) => layer.workspace === workspace && layer.revision >= revision);
}

/** The states that have been merged into `point`, directly or by way of others. */
async function mergedInto(db: Reader, point: Point): Promise<Point[]> {
  const found = new Map<string, Point>([["", point]]);
  for (const each of found.values()) {
    for (const layer of each) {
      for (const pin of await scanAll(db, pins, { prefix: [layer.workspace, "merge"] })) {
        const row = pin.holder_revision <= layer.revision && (await getOne(db, workspaces, [pin.workspace]));
        if (row && !found.has(pin.name)) found.set(pin.name, pointOf(row, pin.revision));
      }
    }
  }
  return [...found.values()];
}

export interface CallWrites {
  /** Oldest first. */
  readonly made: Made[];
  /** Whether the call wrote to a workspace whose changes have not come here. */
  readonly elsewhere: boolean;
}

/** What a call wrote on the way to `point`; with `merged`, also in workspaces that were merged in. */
export async function writesOfCall(parts: Parts, point: Point, id: string, merged: boolean): Promise<CallWrites> {
  const rows = await revisionsOfCall(parts, id);
  const lines = merged && !rows.every((row) => within(point, row)) ? await mergedInto(parts.shared.db, point) : [point];
  const made = rows.flatMap((row) => {
    const line = lines.find((each) => within(each, row));
    return line ? { row, point: rewind(line, row.revision) } : [];
  });
  made.sort(
    (a, b) => (a.row.workspace === b.row.workspace ? 0 : a.row.at - b.row.at) || a.row.revision - b.row.revision,
  );
  return { made, elsewhere: made.length < rows.length };
}

/** As `writesOfCall`, but sure to be all of them. `start` is the head when a call of this workspace began. */
export async function allWritesOfCall(parts: Parts, point: Point, id: string, merged: boolean) {
  const { made, elsewhere } = await writesOfCall(parts, point, id, merged);
  const call = await parts.recorder.get(id);
  if (!call && made.length === 0)
    throw new AgentFSError("ENOENT", `there is no call with the id ${JSON.stringify(id)}`);
  if (elsewhere && made.length === 0) {
    throw new AgentFSError("EINVAL", `the call wrote to another workspace; it was made in "${call?.workspace}"`);
  }
  const start = call?.workspace === parts.workspace ? await parts.recorder.baseRevision(id) : undefined;
  const floor = (await getOne(parts.shared.db, heads, [point[0].workspace]))?.floor ?? 0;
  if (start != null && start < floor && floor > (point[1]?.revision ?? 0)) {
    throw new AgentFSError("EPRUNED", "the history of the call has been pruned");
  }
  return { made, call, start: start ?? undefined };
}
