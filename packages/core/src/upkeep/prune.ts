import { checkInteger, checkOptions, getOne, hasCode } from "@agentfs/db/internal";
import { assertObjectsInReach, collectContent, noteLitter } from "@agentfs/fs/internal";
import type { Ref } from "@agentfs/history";
import { type Handle, resolveRef, TABLES } from "@agentfs/history/internal";
import { store, unexpired } from "@agentfs/kv/internal";
import { dropSpentTraces } from "@agentfs/recorder/internal";
import type { LeaseOptions } from "@agentfs/workspace";
import { dropFreeNames, leaveScope, type Session, Upkeep, workspaces } from "@agentfs/workspace/internal";
import { witnessOfPrune } from "../audit/witnesses.js";
import { sweepSearch } from "../search.js";
import { writersIn } from "./calls.js";
import { finishErasures } from "./delete-workspace.js";
import { countAgain } from "./own-bytes.js";

export interface PruneOptions {
  /** The oldest state to keep. Without it, no history is dropped, and only what nothing reaches is freed. */
  readonly before?: Ref;
  /** How long an upload may stand still before it counts as abandoned. Default one hour. */
  readonly abandonedAfterMs?: number;
}

export interface PruneResult {
  /** How many revisions were forgotten. */
  readonly revisions: number;
  readonly expiredKeys: number;
  /** The size of the file content that was freed. */
  readonly bytes: number;
}

export async function prune(handle: Handle, options: PruneOptions): Promise<PruneResult> {
  checkOptions(options, "the options of prune", ["before", "abandonedAfterMs"]);
  const { before, abandonedAfterMs } = options;
  if (abandonedAfterMs !== undefined) checkInteger(abandonedAfterMs, "abandonedAfterMs");
  handle.session.assertOutsideTransaction();
  const past = await (before === undefined ? undefined : resolveRef(handle, before).catch(unlessPruned));
  return pruneBefore(handle.session, past?.lineage[0].revision ?? 0, { abandonedAfterMs });
}

/** What has been pruned already needs no more pruning. */
export function unlessPruned(error: unknown): undefined {
  if (!hasCode(error, "EPRUNED")) throw error;
}

export function pruneBefore(session: Session, revision: number, options: LeaseOptions & { abandonedAfterMs?: number }) {
  const { db, family, id } = session.engine;
  const { agent } = session.settings;
  const work = async (upkeep: Upkeep): Promise<PruneResult> => {
    await assertObjectsInReach(db, family);
    const { count: expiredKeys, cut } = await leaveScope(() => dropExpired(session, revision));
    await finishErasures(upkeep, agent);
    await noteLitter(upkeep);
    const revisions = await upkeep.prune(id, cut, witnessOfPrune(id, agent));
    await upkeep.reap();
    await dropFreeNames(upkeep, id);
    await sweepSearch(upkeep, (workspace) => workspace === id);
    const name = (await getOne(db, workspaces, [id]))?.name;
    if (name) await dropSpentTraces(db, name, writersIn(db));
    const bytes = await collectContent(upkeep, options.abandonedAfterMs);
    if (name) await countAgain(db, name, { isCollected: true });
    return { revisions, expiredKeys, bytes };
  };
  return Upkeep.run(db, family, TABLES, work, { timeoutMs: options.timeoutMs });
}

/**
 * Expired keys go in ordinary revisions, so that past views keep them. Where those directly follow the cut,
 * it moves past them: they differ from it in nothing that can be read.
 */
async function dropExpired(session: Session, revision: number): Promise<{ count: number; cut: number }> {
  const result = { count: 0, cut: revision };
  const view = await session.engine.latest();
  for await (const rows of view.scanPages(store, { prefix: [], limit: 200 }, true)) {
    const live = await unexpired(view, rows);
    const expired = rows.filter((_, i) => !live[i]);
    for (let at = 0; at < expired.length; at += 32) {
      const some = expired.slice(at, at + 32);
      const keys = some.map(({ namespace, key }) => [namespace, key]);
      const { count, version } = await session.write({}, async (draft) => {
        const now = await draft.getMany(store, keys);
        const unchanged = keys.filter((_, i) => now[i]?.rev === some[i]?.rev);
        for (const key of unchanged) draft.delete(store, key);
        return { count: unchanged.length, version: draft.revision };
      });
      result.count += count;
      if (count > 0 && revision > 0 && version === result.cut + 1) result.cut = version;
    }
  }
  return result;
}
