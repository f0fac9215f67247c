import { dropChain, withChains } from "@agentfs/audit/internal";
import { AgentFSError } from "@agentfs/db";
import { checkFlags, checkOptions, getOne } from "@agentfs/db/internal";
import { assertObjectsInReach, collectContent, dropUploads, noteLitter, type Volume } from "@agentfs/fs/internal";
import { TABLES } from "@agentfs/history/internal";
import { eraseCallsOf, markCallsFormer } from "@agentfs/recorder/internal";
import {
  condemnWorkspace,
  detachWorkspace,
  FamilyRows,
  familyOf,
  forksOf,
  hideWorkspace,
  requireWorkspace,
  Upkeep,
  type WorkspaceRow,
  workspaces,
} from "@agentfs/workspace/internal";
import { witnessOfDetaching } from "../audit/witnesses.js";
import { sweepSearch } from "../search.js";
import { writersIn } from "./calls.js";
import { countAgain } from "./own-bytes.js";

export interface DeleteOptions {
  /** Also erases its content, history and calls, at once. Gives `ENOTEMPTY` while it has forks. */
  readonly erase?: boolean;
}

export async function deleteWorkspace({ session, mount }: Volume, name: string, options: DeleteOptions): Promise<void> {
  checkOptions(options, "the options of workspaces.delete", ["erase"]);
  checkFlags({ erase: options.erase });
  session.assertOutsideTransaction();
  if (options.erase && mount.length > 0) throw new AgentFSError("EACCES", "an erasure reaches outside the mount point");
  const { db } = session.engine;
  const row = await requireWorkspace(db, name);
  await assertObjectsInReach(db, row.family);
  await (options.erase ? condemnWorkspace(db, row) : hideWorkspace(db, row, (tx) => markCallsFormer(tx, name)));
  await Upkeep.run(db, row.family, TABLES, async (upkeep) => {
    await finishErasures(upkeep, session.settings.agent);
    await reclaim(upkeep);
  });
  // Content that the parent found stored by its fork has cost it nothing so far.
  const parent = row.parent === null ? undefined : await getOne(db, workspaces, [row.parent]);
  if (parent?.name) await countAgain(db, parent.name);
}

/** Content is left to the next prune, which reads the whole family, unless no workspace is left to run one. */
export async function reclaim(upkeep: Upkeep): Promise<void> {
  const members = await familyOf(upkeep.db, upkeep.family);
  if (members.length > 0 && members.every(({ name }) => name !== null)) return;
  await noteLitter(upkeep);
  await upkeep.reap();
  await sweepSearch(upkeep);
  if (!(await getOne(upkeep.db, workspaces, [upkeep.family]))) await collectContent(upkeep, 0);
}

/**
 * Erases each workspace of the family that has been condemned, and the audit chain of each that is deleted, also where
 * the process that began it has died since.
 */
export async function finishErasures(upkeep: Upkeep, agent: string): Promise<void> {
  const members = [...(await FamilyRows.read(upkeep.db, upkeep.family)).members.values()];
  const rows = members.map(({ row }) => row);
  const condemned = members.filter(({ row, head }) => head.deleted && row.name !== null);
  const deleted = members.flatMap(({ row, head }) => (head.deleted ? row.id : []));
  for (const id of await withChains(upkeep.db, deleted)) await dropChain(upkeep.db, id);
  for (const { row } of condemned) await erase(upkeep, row, forksOf(rows, row.id), agent);
  if (condemned.length > 0) await upkeep.db.scrub?.();
}

/** Each step is safe to repeat, and the name goes last. `forks` are deleted ones, which cannot be read without it. */
async function erase(upkeep: Upkeep, row: WorkspaceRow, forks: readonly WorkspaceRow[], agent: string): Promise<void> {
  const ids = [row, ...forks].map(({ id }) => id).reverse();
  await noteLitter(upkeep);
  for (const id of ids) {
    await detachWorkspace(upkeep, id, witnessOfDetaching(agent));
    await upkeep.empty(id);
    await dropUploads(upkeep, id);
  }
  await collectContent(upkeep);
  await sweepSearch(upkeep);
  await eraseCallsOf(upkeep.db, row.name as string, writersIn(upkeep.db));
  for (const id of ids) await upkeep.forget(id);
}
