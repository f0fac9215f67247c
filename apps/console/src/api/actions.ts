import type { AgentFS } from "agentfs";
import { Inspector } from "agentfs/internal";
import { z } from "zod";
import { changesOf } from "./changes.js";
import { isEverything } from "./choice.js";
import { summarizeConflict } from "./conflicts.js";
import { reading, writing } from "./define.js";
import { count, type Settings } from "./endpoint.js";
import { LISTED_CONFLICTS, perform } from "./perform.js";
import { type Action, proposal } from "./spans.js";
import { undoneOf } from "./undone.js";

const SHOWN_MERGES = 5;

async function saveFolders(afs: AgentFS, { folders }: Settings, action: Action): Promise<void> {
  await folders?.save(afs.workspace);
  if (action.kind === "merge") await folders?.save(action.from);
}

/**
 * `basis` stands for the whole action, with no file and no side chosen. While that stays the same, the page knows that
 * a new preview differs from the last only by the user's own choices.
 */
export const preview = reading(
  { ...proposal.shape, offset: count.optional() },
  async ({ afs, settings, comparisons }, { offset, ...input }) => {
    const { action, choices = {}, unlisted, listed = LISTED_CONFLICTS } = input;
    await saveFolders(afs, settings, action);
    const isPartial = "choice" in action && action.choice !== undefined && !isEverything(action.choice);
    const whole = "choice" in action ? { ...action, choice: undefined } : action;
    const asked = { ...input, action: isPartial ? action : whole };
    const found = await comparisons.fresh(afs, asked);
    const isChosen = isPartial || unlisted !== undefined || Object.keys(choices).length > 0;
    return {
      proposal: asked,
      changes: changesOf(found, offset),
      plan: found.plan,
      // Looked at second, so that a change between the two counts as unseen.
      basis: (isChosen ? await comparisons.fresh(afs, { action: whole }) : found).stamp,
      skipped: found.skipped,
      unsettled: found.conflicts.length,
      unlisted: Math.max(found.met.length - listed, 0),
      conflicts: found.met.slice(0, listed).map(summarizeConflict),
    };
  },
);

/** Recorded as a call, so that it shows in the timeline and can itself be undone. */
export const apply = writing(
  { ...proposal.shape, ifPlan: z.string().optional(), stamp: z.string().optional() },
  async ({ afs, settings, comparisons }, { ifPlan, stamp, ...input }) => {
    const { action } = input;
    await saveFolders(afs, settings, action);
    // Keeping our side changes nothing, so the plan does not tell of a conflict that has come since the preview.
    const shown = input.unlisted && (await comparisons.pinned(afs, { span: input, stamp }));
    const { kind, choice, ...subject } = { choice: undefined, ...action };
    let call = "";
    const result = await afs.track(
      kind,
      { ...subject, ...(choice && !isEverything(choice) && choice) },
      async ({ id }) => {
        call = id;
        const { revision, files, keys, skipped } = await perform(afs, input, { ifPlan }, shown?.met);
        return { revision, files: files.length, keys: keys.length, skipped };
      },
    );
    const { conflicts = [], skipped = [] } = (await settings.folders?.write(afs.workspace)) ?? {};
    return { call, ...result, unwritten: [...conflicts, ...skipped] };
  },
);

/** The earlier merges of a workspace into this one, which explain what a merge no longer brings. */
export const merges = reading({ from: z.string() }, async ({ afs }, { from }) => {
  const rows = [];
  for (const revision of await new Inspector(afs).mergesFrom(from, SHOWN_MERGES)) {
    rows.push({ revision, ...(await undoneOf(afs, { revision })) });
  }
  return rows;
});
