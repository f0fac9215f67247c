import * as host from "node:fs/promises";
import { AgentFSError } from "agentfs";
import { replaceOnHost } from "agentfs/internal";
import type { Step, Trees } from "./plan.js";
import { parentOf, Tree } from "./trees.js";

/** Each file is replaced whole, by a rename, so no link is written through, soft or hard. New links are made last. */
export async function carryOut(steps: readonly Step[], trees: Trees, onStep: (path: string) => void): Promise<void> {
  const top = trees.host.locate("");
  const isFolder = (item: Step["found"]) => item?.type === "directory";
  const goesFirst = ({ found, wanted }: Step) => found && (!wanted || isFolder(found) !== isFolder(wanted));

  /** The plan is looked at again at the last moment: the host may have moved on, or may fold two names into one. */
  const verify = async (path: string, expected: Step["found"]) => {
    const now = Tree.onHost(top);
    const [folder, item] = [parentOf(path), await now.item(path)];
    const same = isFolder(expected) ? isFolder(item) : item?.stamp === expected?.stamp;
    if (same && (!folder || isFolder(await now.item(folder)))) return;
    throw new AgentFSError("ECONFLICT", "it changed on the host while changes were being written", { path });
  };

  for (const { path, found } of steps.filter(goesFirst).reverse()) {
    onStep(path);
    await verify(path, found);
    await (isFolder(found) ? host.rmdir : host.unlink)(trees.host.locate(path));
  }
  const isLink = ({ wanted }: Step) => Number(wanted?.type === "symlink");
  for (const step of steps.toSorted((a, b) => isLink(a) - isLink(b))) {
    const { path, wanted } = step;
    if (!wanted) continue;
    onStep(path);
    const [place, expected] = [trees.host.locate(path), goesFirst(step) ? undefined : step.found];
    await verify(path, expected);
    if (isFolder(wanted)) await host.mkdir(place, wanted.mode | 0o700);
    else {
      await replaceOnHost(place, async (temporary) => {
        if (isLink(step)) return host.symlink(await trees.next.target(path), temporary);
        await host.writeFile(temporary, trees.next.bytes(path), { flag: "wx", mode: 0o600 });
        await host.chmod(temporary, wanted.mode);
        await verify(path, expected);
      });
    }
  }
}
