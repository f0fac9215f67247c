import { AgentFSError, type Reader } from "@agentfs/db";
import { checkInteger, checkName, checkOptions, getOne } from "@agentfs/db/internal";
import type { Skipped } from "@agentfs/tree";
import { type RevisionRow, revisionRow, workspaces } from "@agentfs/workspace/internal";
import { allWritesOfCall, inOrderOfArrival, type Made, type Writes } from "./calls.js";
import type { Handle } from "./handle.js";
import { mergeOf, mergesBringing } from "./merge-pins.js";
import { headLineage, resolveRef } from "./refs.js";
import { isMerge } from "./revision.js";
import { allWritesOfRun } from "./runs.js";

/** A call's id, a list of them, a run, or a revision. A call stands for those nested in it too. */
export type UndoTarget = string | number | readonly string[] | { readonly run: string };

const MAX_CALLS = 10_000;

/** All that a target wrote, each revision once. */
export async function writesOf(handle: Handle, target: UndoTarget): Promise<Writes> {
  const { db } = handle.session.engine;
  if (typeof target === "number") {
    const { lineage } = await resolveRef(handle, checkInteger(target, "a revision", 1));
    const row = await revisionRow(db, lineage[0]);
    if (!row) throw new AgentFSError("EPRUNED", `revision ${target} has been pruned`);
    return { made: [{ row, lineage, merges: [] }], elsewhere: [], calls: [] };
  }
  if (typeof target === "object" && target !== null && !Array.isArray(target)) {
    checkOptions(target, "the target", ["run"]);
    const writes = await allWritesOfRun(handle, await headLineage(handle), (target as { run: string }).run, true);
    return { ...writes, made: await withoutOwnMerged(db, writes.made) };
  }
  const ids: readonly unknown[] = Array.isArray(target) ? target : [target];
  if (ids.length > MAX_CALLS) throw new AgentFSError("E2BIG", "one undo is limited to 10,000 calls");
  const head = await headLineage(handle);
  const each: Writes[] = [];
  for (const id of new Set(ids)) each.push(await allWritesOfCall(handle, head, checkName(id, "a call id"), true));
  const made = new Map(each.flatMap((writes) => writes.made).map((one) => [idOf(one.row), one]));
  return {
    made: await withoutOwnMerged(db, inOrderOfArrival([...made.values()])),
    elsewhere: each.flatMap((writes) => writes.elsewhere),
    calls: [...new Set(each.flatMap((writes) => writes.calls))],
  };
}

function idOf({ workspace, revision }: Pick<RevisionRow, "workspace" | "revision">): string {
  return `${workspace}:${revision}`;
}

/** What the target merged in itself is in that merge already, and must not count twice. */
async function withoutOwnMerged(db: Reader, all: readonly Made[]): Promise<Made[]> {
  const merges = all.filter(({ row }) => isMerge(row));
  const own = new Set(merges.map(({ row }) => idOf(row)));
  const kept: Made[] = [];
  for (const made of all) {
    const routes = [...made.merges];
    // A merge that is itself in another workspace may have brought it there first.
    for (const merge of made.merges.length > 0 ? merges : []) {
      if (merge.merges.length > 0) routes.push(...(await mergesBringing(db, merge.lineage, made.row)));
    }
    if (!routes.some((pin) => own.has(idOf(mergeOf(pin))))) kept.push(made);
  }
  return kept;
}

/** What the target changed out of this workspace's reach: in another workspace, in another store or on a disk. */
export async function unreachedBy({ session, recorder }: Handle, { elsewhere, calls }: Writes): Promise<Skipped[]> {
  const found = new Map<string, Skipped>();
  const add = (skipped: Skipped) => found.set(JSON.stringify([skipped.path, skipped.reason]), skipped);
  for (const note of await recorder.elsewhere(calls)) add({ path: note.path, reason: note.reason });
  for (const row of elsewhere) {
    // A toolkit's notes have these same paths, spelt as its model saw them.
    if (found.size > 0 && row.call_id !== null && (await recorder.elsewhere([row.call_id])).length > 0) continue;
    const name = (await getOne(session.engine.db, workspaces, [row.workspace]))?.name;
    const reason = `it is in ${name ? `the workspace ${JSON.stringify(name)}` : "a deleted workspace"}`;
    const paths: string[] = JSON.parse(row.paths);
    for (const path of paths.length > 0 ? paths : ["/"]) add({ path, reason });
  }
  return [...found.values()];
}

/** What an undo of the target cannot reach, and the other workspaces in which it can be undone. */
export async function reachOf(handle: Handle, target: UndoTarget) {
  const writes = await writesOf(handle, target);
  const others = await handle.session.engine.db.get(
    workspaces,
    [...new Set(writes.elsewhere.map((row) => row.workspace))].map((id) => [id]),
  );
  return { skipped: await unreachedBy(handle, writes), workspaces: others.flatMap((row) => row?.name ?? []) };
}
