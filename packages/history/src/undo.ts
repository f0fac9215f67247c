// An undo is a merge whose base is the state after a call, and whose other side is the state before it. Say a call made
// revisions 4, 5 and 7, and someone else made 6. Then there are two steps, from 7 to 6 and from 5 to 3, both in one new
// revision. That revision also marks 4, 5 and 7 as undone, so that a second undo finds nothing left to do.
import { checkOptions } from "@agentfs/db/internal";
import { revisions, rewind, type View } from "@agentfs/workspace/internal";
import type { Made } from "./calls.js";
import type { Handle } from "./handle.js";
import { cameInPart, takenBy } from "./merge-pins.js";
import { pastView } from "./past.js";
import { reconcile } from "./reconcile/reconcile.js";
import type { Step } from "./reconcile/scope.js";
import { checkChosen, Selection } from "./reconcile/selection.js";
import { isMerge } from "./revision.js";
import { type Outcome, SETTLE_OPTIONS, type SettleOptions, settle } from "./settle.js";
import { withUndone } from "./shared-undos.js";
import type { UndoMark } from "./tables.js";
import { marksInside, markUndone, type Remainder } from "./undo-marks.js";
import { type Progress, progressOf } from "./undo-status.js";
import { type UndoTarget, unreachedBy, writesOf } from "./undo-target.js";

const BOTH_CHANGED = "the repository has changed since, so it stays as it is";

export async function undo(handle: Handle, target: UndoTarget, options: SettleOptions): Promise<Outcome> {
  checkOptions(options, "the options of undo", SETTLE_OPTIONS);
  checkChosen(options);
  if (!options.dryRun) handle.session.assertWritable();
  const writes = await writesOf(handle, target);
  const unreached = await unreachedBy(handle, writes);

  return settle(handle, options, async (rewrite) => {
    const { draft } = rewrite;
    const selection = await Selection.of(draft, handle.mount, options);
    const pending = (await progressOf(draft, writes.made)).filter(({ isWhole }) => !isWhole);
    const stretches = stretchesOf(pending);
    const steps: Step[] = [];
    for (const stretch of stretches)
      steps.push(await withoutUndoneCalls(draft, stretch, await stepOver(draft, stretch)));
    const remainders = await reconcile(rewrite, steps, { selection, bothChanged: BOTH_CHANGED });
    rewrite.skipped.push(...unreached);
    if (draft.isEmpty) return;
    draft.cause = causeOf(target, writes.made);
    if (options.dryRun) return;
    for (const [i, stretch] of stretches.entries()) {
      for (const { row, merges } of stretch) {
        const rows = await draft.db.get(
          revisions,
          merges.map(({ holder, holder_revision }) => [holder, holder_revision]),
        );
        await markUndone(
          draft,
          row,
          rows.filter((each) => each !== undefined),
          remainders[i] as Remainder,
        );
      }
    }
  });
}

/** `undo` is always a call or a revision, which is all that a reader of format 1 knows. */
function causeOf(target: UndoTarget, made: readonly Made[]) {
  if (typeof target !== "object") return { undo: target };
  if ("run" in target) return { undo: made[0]?.row.call_id ?? "", undoRun: target.run };
  return { undo: target[0] ?? "", undoCalls: [...new Set(target)] };
}

/** Revisions in a row, oldest first, which can be taken back as one. */
type Stretch<T> = [T, ...T[]];

/** Newest first. */
export function stretchesOf<T extends Made & Partial<Progress>>(all: readonly T[]): Stretch<T>[] {
  const isPlain = ({ undone, merges }: T) => !undone?.size && !cameInPart(merges);
  const stretches: Stretch<T>[] = [];
  for (const made of all) {
    const [before] = rewind(made.lineage, made.row.revision - 1);
    const stretch = stretches.at(-1);
    const last = stretch?.at(-1);
    const follows = last?.row.workspace === before.workspace && last.row.revision === before.revision;
    if (follows && isPlain(last) && isPlain(made)) stretch?.push(made);
    else stretches.push([made]);
  }
  return stretches.reverse();
}

export async function stepOver(source: Pick<View, "db">, stretch: Stretch<Made & Partial<Progress>>): Promise<Step> {
  const [first] = stretch;
  const last = stretch.at(-1) ?? first;
  return {
    base: await pastView(source, last.lineage),
    theirs: await pastView(source, rewind(first.lineage, first.row.revision - 1)),
    done: first.undone?.size ? new Set(first.undone.keys()) : undefined,
    // What a partial merge left behind never came here.
    selection: cameInPart(first.merges) ? new Selection(first.merges.flatMap((pin) => takenBy(pin).roots)) : undefined,
  };
}

/** Undoing a merge must not take back again those of its calls that have been undone by themselves. */
async function withoutUndoneCalls(view: View, stretch: readonly Made[], step: Step): Promise<Step> {
  const marks: UndoMark[][] = [];
  for (const { row } of stretch) if (isMerge(row)) marks.push(await marksInside(view, row));
  return { ...step, base: await withUndone(step.base, marks.flat()) };
}
