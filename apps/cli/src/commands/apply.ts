import { realpath, stat } from "node:fs/promises";
import { posix } from "node:path";
import { AgentFSError, type FileChange, type FileSystem } from "agentfs";
import type { Context } from "../context.js";
import { withHint } from "../failure.js";
import { carryOut } from "../host/carry-out.js";
import { planChanges, type Step } from "../host/plan.js";
import { Tree } from "../host/trees.js";
import { resolveRef } from "../refs.js";
import { describeConflicts, printChanges } from "../terminal/changes.js";
import { count } from "../terminal/format.js";

interface Options {
  readonly since: string;
  readonly dryRun?: boolean;
  readonly force?: boolean;
}

export async function apply(
  context: Context,
  dir: string,
  path = "/",
  { since, dryRun = false, force = false }: Options,
) {
  const { out, signal } = context;
  const afs = await context.open("read");
  if (!(await stat(dir)).isDirectory()) throw new AgentFSError("ENOTDIR", "it is not a folder", { path: dir });
  const base = await afs.history.at(await resolveRef(afs, since));
  const next = await afs.history.at(await afs.history.head());
  const { revision } = next;
  const top = await next.fs.realpath(path);
  if (!(await next.fs.stat(top)).isDirectory()) throw new AgentFSError("ENOTDIR", "it is not a folder", { path });

  out.progress("Comparing");
  const trees = {
    base: Tree.stored(base.fs, top),
    next: Tree.stored(next.fs, top),
    host: Tree.onHost(await realpath(dir)),
  };
  const { files: changed } = await afs.history.diff(base.revision, revision);
  const paths = [
    ...(await touched(changed, top, base.fs, trees.base)),
    ...(await touched(changed, top, next.fs, trees.next)),
  ];
  const { steps, conflicts, skipped } = await planChanges(trees, paths, force);
  if (conflicts.length > 0 && !dryRun) {
    throw withHint(
      new AgentFSError("ECONFLICT", "the host folder has changed too", { path: dir, conflicts }),
      "Nothing was written. With --force, files that changed on the host are overwritten.",
    );
  }
  if (!dryRun) {
    await carryOut(steps, trees, (each) => {
      signal.throwIfAborted();
      out.progress(`Writing ${each}`);
    });
  }

  const files = steps.map(changeOf);
  if (conflicts.length > 0) process.exitCode = 1;
  await out.result({ revision, files, conflicts, skipped }, async () => {
    await printChanges(out, { files, keys: [] });
    out.note(...skipped.map((each) => `Skipped ${each}: a repository's own files are never written.`));
    out.note(...describeConflicts(conflicts));
    if (dryRun) out.note("Dry run: nothing was written.");
    else out.note(`Wrote ${count(files.length, "change")} to ${dir}. Next time, give --since ${revision}`);
  });
}

/** The paths from `top` that a diff may stand for in one state: it lists a moved folder without what that holds. */
async function touched(changes: readonly FileChange[], top: string, fs: FileSystem, tree: Tree): Promise<string[]> {
  const paths: string[] = [];
  const isWithin = (path: string, folder: string) => `${path}/`.startsWith(posix.join(folder, "/"));
  const named = new Set(changes.flatMap(({ path, from }) => (from ? [path, from] : [path])));
  for (const each of new Set([...named].map((path) => (isWithin(top, path) ? top : path)))) {
    if (!isWithin(each, top)) continue;
    const path = posix.relative(top, each);
    const item = await tree.item(path);
    if (path) paths.push(path);
    if (item?.type !== "directory") continue;
    const real = await fs.realpath(each);
    for await (const entry of fs.walk(real)) paths.push(posix.join(path, posix.relative(real, entry.path)));
  }
  return paths;
}

function changeOf({ path, found, wanted }: Step): FileChange {
  const change = found ? (wanted ? "modified" : "removed") : "added";
  return { path, change, ...((wanted ?? found)?.type === "directory" && { type: "directory" }) };
}
