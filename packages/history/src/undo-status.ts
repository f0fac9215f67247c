import { type RevisionId, readChanges, revisionRow, rewind, type View } from "@agentfs/workspace/internal";
import { arrival, type Made } from "./calls.js";
import type { Handle } from "./handle.js";
import { mergeOf } from "./merge-pins.js";
import { describe, type Revision } from "./revision.js";
import { type UndoMark, undoMarks } from "./tables.js";
import { type Marks, readMarks, subjectsOf } from "./undo-marks.js";
import { type UndoTarget, writesOf } from "./undo-target.js";

export interface UndoStatus {
  /** `partly` after an undo that took only some `paths`, or that skipped a repository. */
  readonly undone: "no" | "partly" | "wholly";
  /** The revisions by which it stands undone, oldest first: undos, or the merges and restores that brought them. */
  readonly by: Revision[];
}

export interface Progress extends Made, Marks {}

/** A revision that was merged in also stands undone as far as that merge does. */
export async function progressOf(view: View, revisions: readonly Made[]): Promise<Progress[]> {
  const own = await readMarks(
    view,
    revisions.map(({ row }) => row),
    await madeByOthers(view, revisions),
  );
  const byMerge = new Map<number, Marks | undefined>();
  const progress: Progress[] = [];
  for (const [i, made] of revisions.entries()) {
    let { undone, isWhole } = own[i] as Marks;
    const merges: (Marks | undefined)[] = [];
    for (const merge of isWhole ? [] : made.merges.map(mergeOf)) {
      if (!byMerge.has(merge.revision)) byMerge.set(merge.revision, await marksOf(view, merge));
      merges.push(byMerge.get(merge.revision));
    }
    // Among several merges, only all of them together say anything of one revision.
    if (merges.length === 1 ? merges[0]?.undone.size : merges.length > 1 && merges.every((marks) => marks?.isWhole)) {
      const subjects = new Set(await subjectsOf(view, made.row));
      isWhole = merges.every((marks) => marks?.isWhole);
      const shared = merges
        .flatMap((marks) => [...(marks?.undone ?? [])])
        .filter(([ino]) => isWhole || subjects.has(ino));
      undone = new Map([...shared, ...undone]);
    }
    progress.push({ ...made, undone, isWhole });
  }
  return progress;
}

/**
 * A run may undo one of its own calls. Taking the run back takes back that undo, so the call must be taken back as well.
 * Gives whether a mark was made by none of `revisions`.
 */
async function madeByOthers({ db }: View, revisions: readonly Made[]) {
  const own = new Set<string>();
  for (const made of revisions.length > 1 ? revisions.filter(({ row }) => row.cause !== null) : []) {
    for await (const [table, keys] of readChanges(db, made.row)) {
      if (table === undoMarks.name) for (const key of keys) own.add([arrival(made), ...key].join(" "));
    }
  }
  return ({ rev, target, ino }: UndoMark & { readonly rev: number }) => !own.has([rev, target, ino].join(" "));
}

async function marksOf(view: View, id: RevisionId): Promise<Marks | undefined> {
  const row = await revisionRow(view.db, id);
  return row && (await readMarks(view, [row]))[0];
}

export async function undoStatus(handle: Handle, target: UndoTarget): Promise<UndoStatus> {
  const { made } = await writesOf(handle, target);
  const view = await handle.session.engine.latest();
  const progress = await progressOf(view, made);
  const numbers = new Set<number>();
  for (const { undone } of progress) for (const revision of undone.values()) numbers.add(revision);
  const by: Revision[] = [];
  for (const number of [...numbers].sort((a, b) => a - b)) {
    const row = await revisionRow(view.db, rewind(view.lineage, number)[0]);
    const revision = row && (await describe(view.db, view.lineage, row, handle.mount));
    if (revision) by.push(revision);
  }
  if (numbers.size === 0) return { undone: "no", by };
  return { undone: progress.every(({ isWhole }) => isWhole) ? "wholly" : "partly", by };
}

/** How far each inode that the target changed stands undone, with `KEYS` for its keys. */
export async function undoneSubjects(handle: Handle, target: UndoTarget): Promise<Map<number, UndoStatus["undone"]>> {
  const { made } = await writesOf(handle, target);
  const view = await handle.session.engine.latest();
  const found = new Map<number, UndoStatus["undone"]>();
  for (const { row, undone, isWhole } of await progressOf(view, made)) {
    for (const ino of await subjectsOf(view, row)) {
      const here = isWhole || undone.has(ino) ? "wholly" : "no";
      found.set(ino, (found.get(ino) ?? here) === here ? here : "partly");
    }
  }
  return found;
}
