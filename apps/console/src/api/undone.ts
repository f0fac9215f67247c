// Whether work stands undone comes from the record of undos, never from how its files look now.
import type { AgentFS, Revision } from "agentfs";
import { Inspector } from "agentfs/internal";
import { z } from "zod";
import { withTools } from "./authors.js";
import { reading } from "./define.js";
import { unless } from "./endpoint.js";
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

/** Of the files of some work that is partly undone, those that are. */
export const undoneFiles = reading({ target, paths: z.array(z.string()) }, async ({ afs: { history } }, input) => {
  if (input.paths.length === 0) return [];
  const work = undoTargetOf(input.target);
  const written = (await history.undoStatus(work)).by.flatMap(({ paths }) => paths);
  const { files, conflicts } = await history.undo(work, { dryRun: true });
  const left = new Set([...files.flatMap(({ path, from }) => [path, from]), ...conflicts.map(({ path }) => path)]);
  const wasWritten = (path: string) => written.some((each) => each === "/" || `${path}/`.startsWith(`${each}/`));
  return input.paths.filter((path) => wasWritten(path) && !left.has(path));
});
