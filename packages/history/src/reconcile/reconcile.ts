// The three-way merge behind undo and merge. Say the base has /src/a.ts, we edited it, and they renamed /src to /lib
// and added /lib/b.ts:
//
//   1. `theirChanges` lists the inodes that they changed: the folder, and b.ts.
//   2. `Matching` finds each of them in all three states. To us the folder is still /src.
//   3. The `Scope` holds back what is not chosen, and repositories that both changed. Here there is none.
//   4. `decide` adds each one's fate to a `TreeEdit`: move the folder, and bring b.ts into it.
//   5. `makeTree` adjusts the edit until it makes a tree. Had we made a /lib too, that would be a conflict.
//   6. The edit is written to the draft. a.ts was never looked at, and is now /lib/a.ts, with our change.
//
// A merge is one such step. An undo is one for each stretch of revisions that it takes back, newest first.
import { pathOf } from "@agentfs/tree";
import { InodeIndex } from "../inode-index.js";
import { KEYS } from "../tables.js";
import { mergeMarks, type Remainder } from "../undo-marks.js";
import { decide } from "./decide.js";
import { reconcileKeys } from "./keys.js";
import { makeTree } from "./make-tree.js";
import { Matching } from "./matching.js";
import type { Rewrite } from "./rewrite.js";
import { Scope, type ScopeRules, type Step } from "./scope.js";
import { onlyRelisted, type TheirChanges } from "./sides.js";
import { TreeEdit } from "./tree-edit.js";

/** Gives what each step left. */
export async function reconcile(
  rewrite: Rewrite,
  steps: readonly Step[],
  rules: ScopeRules = {},
): Promise<Remainder[]> {
  const scope = new Scope(rewrite, rules);
  await scope.survey(steps);
  const remainders: Remainder[] = [];
  for (const step of steps) remainders.push(await takeStep(rewrite, scope, step));
  return remainders;
}

async function takeStep(rewrite: Rewrite, scope: Scope, step: Step): Promise<Remainder> {
  const { draft, conflicts } = rewrite;
  const changes = await scope.changesOf(step);
  const remainder = await reconcileFiles(rewrite, scope, step, changes);
  if (!scope.takesKeys(step)) remainder.left.add(KEYS);
  else if (!step.done?.has(KEYS)) await reconcileKeys(draft, step.base, step.theirs, changes.keys, conflicts);

  // Of a file that they did not change, a partial step cannot tell whether it was chosen.
  const known = scope.isPartial(step) ? new Set([...changes.inos, KEYS]) : undefined;
  const isTaken = (ino: number) => !remainder.left.has(ino) && !step.done?.has(ino) && (known?.has(ino) ?? true);
  await mergeMarks(draft, step.base, step.theirs, changes.marks, isTaken);
  return remainder;
}

async function reconcileFiles(rewrite: Rewrite, scope: Scope, step: Step, changes: TheirChanges): Promise<Remainder> {
  const { base, theirs, inos } = changes;
  const trees = { base, ours: new InodeIndex(rewrite.draft), theirs };
  const merging = { trees, matching: new Matching(trees), edit: new TreeEdit(trees), conflicts: rewrite.conflicts };
  const remainder: Remainder = { left: new Set(), idle: new Set() };
  for await (const nodes of merging.matching.match(inos)) {
    const own = [nodes.base?.ino, nodes.theirs?.ino].filter((ino) => ino !== undefined);
    if (own.some((ino) => step.done?.has(ino))) continue;
    if (onlyRelisted(nodes)) remainder.idle.add(own[0] as number);
    const isTaken = (await scope.admits(step, trees, nodes)) && (await decide(merging, nodes)) !== "overruled";
    if (!isTaken) for (const ino of own) remainder.left.add(ino);
  }
  merging.edit.folders.delete((await trees.ours.at(pathOf(rewrite.mount)))?.ino ?? 0);
  await makeTree(merging);
  for (const ino of merging.edit.refused) if (!trees.ours.node(ino)) remainder.left.add(ino);
  await merging.edit.write(rewrite);
  return remainder;
}
