import { existsSync } from "node:fs";
import { posix } from "node:path";
import { type AgentFS, AgentFSError, type Conflict, type TreeCounts } from "agentfs";
import type { Context } from "../context.js";
import { withHint } from "../failure.js";
import { Tree } from "../host/trees.js";
import { count } from "../terminal/format.js";
import { describeCounts } from "./import.js";

const CONFLICTS_SHOWN = 20;

export async function exportFolder(context: Context, path: string, dir: string, { force }: { force?: boolean }) {
  const { out, signal } = context;
  const afs = await context.open("read");
  if (!(await afs.fs.stat(path)).isDirectory()) {
    throw new AgentFSError("ENOTDIR", "it is not a folder; for one file, use `agentfs cat <path> > file`", { path });
  }
  const lost = force || !existsSync(dir) ? [] : await inTheWay(afs, path, dir);
  if (lost.length > 0) {
    const details = { path: dir, conflicts: lost.slice(0, CONFLICTS_SHOWN) };
    throw withHint(
      new AgentFSError("EEXIST", `${count(lost.length, "file")} there would be replaced`, details),
      "Nothing was written. Add --force, or use `agentfs apply` to write only what has changed.",
    );
  }
  const onProgress = (counts: TreeCounts) => out.progress(`Exporting: ${describeCounts(counts)}`);
  const counts = await afs.exportDirectory(path, dir, { signal, onProgress });
  await out.result(counts, () => out.note(`Exported ${describeCounts(counts)} to ${dir}.`));
}

async function inTheWay({ fs }: AgentFS, folder: string, dir: string): Promise<Conflict[]> {
  const top = await fs.realpath(folder);
  const [stored, host] = [Tree.stored(fs, top), Tree.onHost(dir)];
  const conflicts: Conflict[] = [];
  for await (const entry of fs.walk(top)) {
    const path = posix.relative(top, entry.path);
    if ((await host.item(path)) && !(await host.agrees(stored, path)))
      conflicts.push({ path, reason: "the host's differs" });
  }
  return conflicts;
}
