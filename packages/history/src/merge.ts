import { AgentFSError } from "@agentfs/db";
import { checkOptions, getOne } from "@agentfs/db/internal";
import { adoptedContentBytes } from "@agentfs/fs/internal";
import {
  type Draft,
  heads,
  isReadable,
  lineageOf,
  liveHead,
  type RevisionId,
  requireWorkspace,
  rewind,
} from "@agentfs/workspace/internal";
import { kinship } from "./ancestry.js";
import type { Handle } from "./handle.js";
import { mergeBase } from "./merge-base.js";
import { isPinned, latestMerges, pendingParts, pinMerged, type Taken, takenBy } from "./merge-pins.js";
import { pastView } from "./past.js";
import { reconcile } from "./reconcile/reconcile.js";
import { checkChosen, Selection } from "./reconcile/selection.js";
import { type Outcome, SETTLE_OPTIONS, type SettleOptions, settle } from "./settle.js";
import { sharedMarks, withUndone } from "./shared-undos.js";

export async function merge(handle: Handle, name: string, options: SettleOptions): Promise<Outcome> {
  checkOptions(options, "the options of merge", SETTLE_OPTIONS);
  checkChosen(options);
  const { engine } = handle.session;
  await engine.head();
  const source = await requireWorkspace(engine.db, name);
  const quoted = JSON.stringify(name);
  if (source.id === engine.id) throw new AgentFSError("EINVAL", "a workspace cannot be merged into itself");
  if (source.family !== engine.family) {
    throw new AgentFSError("EINVAL", `${quoted} is not a fork, parent or other relative of this workspace`);
  }
  const bothChanged = `both sides changed this repository, so ours stays, and the commits of ${quoted} stay behind`;

  return settle(handle, options, async (rewrite) => {
    const { draft } = rewrite;
    await draft.lockWorkspace(source.id);
    const { revision } = liveHead(await getOne(draft.db, heads, [source.id]));
    const theirs = lineageOf(source, revision);
    const merged = { workspace: source.id, revision };
    const kin = await kinship(draft.db, draft.lineage, theirs);
    const [[from], [to]] = [kin.shared[0], rewind(theirs, revision)];
    const hasNews = from.workspace !== to.workspace || from.revision !== to.revision;
    if (!hasNews && !options.paths) return;
    if (hasNews && (await isPinned(draft, merged))) return;
    for (const pin of await pendingParts(draft, merged)) kin.parts.push({ lineage: theirs, roots: takenBy(pin).roots });

    const selection = await Selection.of(draft, handle.mount, options);
    const [common, view] = [await mergeBase(draft.db, kin), await pastView(draft, theirs)];
    const step = { base: await withUndone(common, await sharedMarks(common, draft, view)), theirs: view };
    const diverged = new Set(kin.diverged);
    await reconcile(rewrite, [step], { selection, bothChanged, diverged });
    if (selection && draft.isEmpty && !rewrite.conflicts.wereSettled) return;

    draft.cause = { merge: name, ...merged };
    if (handle.session.isCounted && !draft.isTrial) draft.adoptedBytes = await adoptedContentBytes(draft);
    const taken = { roots: selection && [...selection.roots], repositories: [...diverged] };
    await pinMerged(draft, merged, taken);
    const others = kin.gained.filter(({ workspace }) => workspace !== source.id && workspace !== engine.id);
    await pinAll(draft, others, taken);
  });
}

/** What came by way of the source must stay known once the source is deleted. */
async function pinAll(draft: Draft, states: readonly RevisionId[], taken: Taken): Promise<void> {
  for (const state of states) {
    if (await isPinned(draft, state)) continue;
    await draft.lockWorkspace(state.workspace);
    if (await isReadable(draft.db, state)) await pinMerged(draft, state, taken);
  }
}

/** The revisions with which that workspace's changes last came here, oldest first. */
export async function mergesFrom({ session: { engine } }: Handle, name: string, limit: number): Promise<number[]> {
  return latestMerges(engine.db, engine.id, (await requireWorkspace(engine.db, name)).id, limit);
}
