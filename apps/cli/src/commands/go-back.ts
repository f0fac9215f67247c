import type { AgentFS, Outcome } from "agentfs";
import type { Context } from "../context.js";
import { hasCode, UsageError, withHint } from "../failure.js";
import { findCallId, resolveRef } from "../refs.js";
import { describeConflicts, printChanges } from "../terminal/changes.js";
import { count } from "../terminal/format.js";

interface Options {
  readonly dryRun?: boolean;
  readonly resolve?: "ours" | "theirs";
}

interface Step {
  readonly name: string;
  readonly params: object;
  readonly dryRun?: boolean;
  /** What `--resolve` would choose between. */
  readonly sides?: string;
  readonly work: () => Promise<Outcome>;
}

const open = (context: Context, { dryRun }: Options) => context.open(dryRun ? "read" : "change");

async function settle(context: Context, afs: AgentFS, { name, params, dryRun, sides, work }: Step) {
  const { out } = context;
  const ways = sides ? [`Nothing was changed. Add ${sides}.`] : [];
  out.progress("Comparing");
  const running: Promise<Outcome & { callId?: string }> = dryRun ? work() : context.track(afs, name, params, work);
  const outcome = await running.catch((error) => {
    throw hasCode(error, "ECONFLICT") ? withHint(error, ...ways) : error;
  });
  const { files, keys, conflicts, revision, callId } = outcome;
  if (conflicts.length > 0) process.exitCode = 1;
  await out.result(outcome, async () => {
    await printChanges(out, outcome);
    if (conflicts.length > 0)
      out.note(...describeConflicts(conflicts), `Dry run: ${count(conflicts.length, "conflict")}.`, ...ways);
    else if (files.length + keys.length === 0) out.note(`Nothing to ${name}.`);
    else
      out.note(callId ? `Now at revision ${revision}. ${context.undoHint(callId)}` : "Dry run: nothing was changed.");
  });
}

export async function restore(context: Context, text: string, path: string | undefined, { dryRun }: Options) {
  const afs = await open(context, { dryRun });
  const ref = await resolveRef(afs, text);
  const work = () => afs.history.restore(ref, { path, dryRun });
  await settle(context, afs, { name: "restore", params: { ref: text, path }, dryRun, work });
}

export async function undo(
  context: Context,
  id: string | undefined,
  { revision, ...options }: Options & { revision?: number },
) {
  if ((id === undefined) === (revision === undefined)) {
    throw new UsageError(
      "give a call's id from `agentfs timeline`, or else --revision with a number from `agentfs log`",
    );
  }
  // Digits can be a call's id too, so a revision is never guessed.
  if (id !== undefined && /^\d{1,3}$/.test(id)) throw new UsageError(`to undo a revision, give --revision ${id}`);
  const afs = await open(context, options);
  const call = id === undefined ? undefined : await findCallId(afs, id);
  await settle(context, afs, {
    name: "undo",
    params: { call, revision, resolve: options.resolve },
    dryRun: options.dryRun,
    sides: "--resolve ours to keep the later work, or --resolve theirs to take it back too",
    work: () => afs.history.undo(call ?? (revision as number), options),
  });
}

export async function merge(context: Context, workspace: string, options: Options) {
  const afs = await open(context, options);
  await settle(context, afs, {
    name: "merge",
    params: { workspace, resolve: options.resolve },
    dryRun: options.dryRun,
    sides: `--resolve ours to prefer ${afs.workspace}, or --resolve theirs to prefer ${workspace}`,
    work: () => afs.merge(workspace, options),
  });
}
