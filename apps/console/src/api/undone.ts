// Whether work stands undone comes from the record of undos, never from how its files look now.
import type { AgentFS, Revision } from "agentfs";
import { Inspector } from "agentfs/internal";
import { z } from "zod";
import { withTools } from "./authors.js";
import { changesOf } from "./changes.js";
import { reading } from "./define.js";
import { count, unless } from "./endpoint.js";
import { type Target, target, undoTargetOf } from "./spans.js";

const MAX_TARGETS = 200;
const SHOWN_UNDOS = 5;

export async function undoneOf(afs: AgentFS, given: Target) {
  const status = await afs.history.undoStatus(undoTargetOf(given)).catch(unless("ENOENT", "EPRUNED", "EINVAL"));
  const by = (status?.by ?? [])
    .slice(-SHOWN_UNDOS)
    .map(({ revision, at, agent, callId }) => ({ revision, at, agent, callId }));
  return { undone: status?.undone ?? "no", by: await withTools(afs, by) };
}

export type Undone = Awaited<ReturnType<typeof undoneOf>>;

/** For the rows of a list. */
export const undone = reading({ targets: z.array(target).max(MAX_TARGETS) }, async ({ afs, signal }, { targets }) => {
  const rows: (Undone & { target: Target })[] = [];
  for (const each of targets) if (!signal.aborted) rows.push({ target: each, ...(await undoneOf(afs, each)) });
  return rows;
});

function takenBackBy({ undo, undoCalls, undoRun }: Revision): Target[] {
  if (undoRun !== undefined) return [{ run: undoRun }];
  if (undoCalls && undoCalls.length > 1) return [{ calls: undoCalls }];
  if (undo === undefined) return [];
  return [typeof undo === "number" ? { revision: undo } : { call: undo }];
}

function latestRevisionsOf({ history }: AgentFS, given: Target): Promise<Revision[]> | Revision[] {
  if ("revision" in given) return history.log({ before: given.revision + 1, limit: 1 });
  return "calls" in given ? [] : history.log({ ...given, limit: SHOWN_UNDOS });
}

/** How some work is tied to undos, both ways, and what of it lies out of an undo's reach. */
export const standing = reading({ target }, async ({ afs }, input) => ({
  ...(await undoneOf(afs, input.target)),
  ...(await new Inspector(afs).reachOf(undoTargetOf(input.target))),
  takesBack: (await latestRevisionsOf(afs, input.target)).flatMap(takenBackBy),
}));

/** Of one page of the changes of some work, those that stand undone. */
export const undoneChanges = reading(
  { span: target, stamp: z.string(), offset: count },
  async ({ afs, comparisons }, { offset, ...pinned }) => {
    const comparison = await comparisons.pinned(afs, pinned);
    const { rows } = changesOf(comparison, offset);
    const { files, keys } = await new Inspector(afs).undoneAmong(undoTargetOf(pinned.span), {
      ...comparison,
      files: rows.filter((change) => "path" in change),
      keys: rows.filter((change) => "key" in change),
    });
    return [...files, ...keys];
  },
);
