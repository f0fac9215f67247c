import { checkInteger, checkOptions } from "@agentfs/db/internal";
import { type Draft, type Point, rewind, scratchDraft, type View } from "@agentfs/workspace/internal";
import type { Parts } from "../parts.js";
import { allWritesOfCall } from "./calls.js";
import { pastView } from "./past.js";
import { Conflicts } from "./reconcile/conflicts.js";
import { type Outcome, reconcile, type SettleOptions, settle } from "./reconcile/reconcile.js";
import { headPoint, resolveRef } from "./refs.js";

/** Revisions in a row, which can be taken back as one. */
interface Run {
  readonly before: Point;
  after: Point;
}

/** Newest first. */
async function runsOf(parts: Parts, target: string | number): Promise<Run[]> {
  const points =
    typeof target === "number"
      ? [(await resolveRef(parts, checkInteger(target, "a revision", 1))).point]
      : (await allWritesOfCall(parts, await headPoint(parts), target, true)).made.map(({ point }) => point);
  const runs: Run[] = [];
  for (const after of points) {
    const before = rewind(after, after[0].revision - 1);
    const last = runs.at(-1);
    const follows = last?.after[0].workspace === before[0].workspace && last.after[0].revision === before[0].revision;
    if (follows) last.after = after;
    else runs.push({ before, after });
  }
  return runs.reverse();
}

async function takeBack(draft: Draft, runs: readonly Run[], mount: readonly string[], conflicts: Conflicts) {
  for (const { before, after } of runs) {
    await reconcile(draft, await pastView(draft, after), await pastView(draft, before), mount, conflicts);
  }
}

/** A merge in which the base is the state after the call, and their side the state before it. */
export async function undo(parts: Parts, target: string | number, options: SettleOptions): Promise<Outcome> {
  checkOptions(options, "the options of undo", ["resolve", "dryRun"]);
  if (!options.dryRun) parts.session.assertWritable();
  const runs = await runsOf(parts, target);
  return settle(parts, options, async (draft, conflicts) => {
    await takeBack(draft, runs, parts.mount, conflicts);
    if (!draft.overlay.isEmpty) draft.cause = { undo: target };
  });
}

/** Two states that differ by a call's own writes alone, though others wrote while it ran. */
export async function aroundOwnWrites(parts: Parts, id: string): Promise<[View, View]> {
  const { engine } = parts.session;
  const runs = await runsOf(parts, id);
  const [last] = runs;
  const after = last ? await pastView(engine, last.after) : await engine.latest();
  if (runs.length <= 1) return [last ? await pastView(engine, last.before) : after, after];
  const before = scratchDraft(after);
  await takeBack(before, runs, [], new Conflicts([], () => "theirs"));
  return [before, after];
}
