import type { PurgeTarget } from "agentfs";
import { shortId } from "agentfs/internal";
import type { Context } from "../context.js";
import { UsageError } from "../failure.js";
import { findCallId, optionalRef } from "../refs.js";
import { count, size } from "../terminal/format.js";

export async function deleteWorkspace(context: Context, name: string, { yes }: { yes?: boolean }) {
  const { out } = context;
  const afs = await context.open("change", name);
  await context.confirm(`delete the workspace ${name} with its history`, yes);
  await afs.workspaces.delete(name);
  await out.result({ name, deleted: true }, () => out.note(`Deleted the workspace ${name}.`));
}

export async function prune(context: Context, { before, callsBefore }: { before?: string; callsBefore?: Date }) {
  const { out } = context;
  const afs = await context.open("change");
  out.progress("Pruning");
  const pruned = await afs.history.prune({ before: await optionalRef(afs, before) });
  const calls = callsBefore ? await afs.tools.prune({ before: callsBefore }) : 0;
  const gone = `${count(pruned.revisions, "revision")}, ${count(calls, "call")} and ${count(pruned.expiredKeys, "expired key")}`;
  await out.result({ ...pruned, calls }, () =>
    out.note(`Removed ${gone}, and freed ${size(pruned.bytes)} of content.`),
  );
}

export async function purge(
  context: Context,
  path: string | undefined,
  { key, namespace, call, yes }: { key?: string; namespace?: string; call?: string; yes?: boolean },
) {
  const { out } = context;
  if ([path, key, call].filter((given) => given !== undefined).length !== 1) {
    throw new UsageError("give one thing to purge: a path, --key or --call");
  }
  const afs = await context.open("change");
  const [target, what]: [PurgeTarget, string] =
    call !== undefined
      ? [{ call: await findCallId(afs, call) }, `the params, result and error of the call ${call}`]
      : key !== undefined
        ? [{ key, namespace }, `every value of the key ${key}`]
        : [{ path: path as string }, `every version of ${path}`];
  await context.confirm(`erase ${what}`, yes);
  out.progress("Purging");
  const purged = await afs.history.purge(target);
  await out.result(purged, () => {
    const { versions, kept, calls } = purged;
    if (call !== undefined) return out.note(`Erased ${what}.`);
    out.note(versions > 0 ? `Erased ${count(versions, "version")}.` : "Nothing of that name was found to erase.");
    out.note(...kept.map((moved) => `Kept ${moved}, which has been moved out of the path.`));
    if (calls.length === 0) return;
    out.note("These calls wrote it, and their records may still hold it:");
    out.note(...calls.map((id) => `  ${context.commandLine("purge", "--call", shortId(id))}`));
  });
}
