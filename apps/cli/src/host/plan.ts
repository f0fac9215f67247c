import { readdir } from "node:fs/promises";
import { sep } from "node:path";
import type { Conflict } from "agentfs";
import { type Item, parentOf, type Tree } from "./trees.js";

export interface Trees {
  /** The workspace when the host had the same files, and the workspace now. */
  readonly base: Tree;
  readonly next: Tree;
  readonly host: Tree;
}

export interface Step {
  readonly path: string;
  /** What the host has, and what it is to have. */
  readonly found: Item | undefined;
  readonly wanted: Item | undefined;
}

export interface Plan {
  /** Each folder before what it holds. */
  readonly steps: Step[];
  readonly conflicts: Conflict[];
  /** Paths inside `.git`, where a hook or a setting would run on the host. */
  readonly skipped: string[];
}

/** What must change on the host, of `paths` and the folders above them. It writes nothing. */
export async function planChanges(trees: Trees, paths: Iterable<string>, force: boolean): Promise<Plan> {
  const all = new Set<string>();
  for (let path of paths) for (; path && !all.has(path); path = parentOf(path)) all.add(path);
  const plan: Plan = { steps: [], conflicts: [], skipped: [] };
  const steps = new Map<string, Step>();
  const conflict = (path: string, reason: string) => plan.conflicts.push({ path, reason });

  for (const path of [...all].sort()) {
    if (/(^|\/)\.git(\/|$)/i.test(path)) {
      if (/(^|\/)\.git$/i.test(path)) plan.skipped.push(path);
    } else if (sep !== "/" && /[\\:]/.test(path)) {
      conflict(path, "the name cannot be written on this system");
    } else {
      const step = await stepFor(trees, path);
      if (!step) continue;
      if (force || (await trees.host.agrees(trees.base, path))) steps.set(path, step);
      else conflict(path, `it was ${howChanged(await trees.base.item(path), step.found)} on the host too`);
    }
  }

  /** Whether all that a host folder holds is to go. */
  const empties = async (folder: string): Promise<boolean> =>
    (await readdir(trees.host.locate(folder))).every((name) => steps.has(`${folder}/${name}`));
  for (const { path, found, wanted } of [...steps.values()].reverse()) {
    if (found?.type !== "directory" || wanted?.type === "directory" || (await empties(path))) continue;
    // A removed folder stays for the sake of what only the host has, such as ignored files.
    steps.delete(path);
    if (wanted) conflict(path, "it is a folder with other files on the host");
  }

  const refused = new Set(plan.conflicts.map(({ path }) => path));
  for (const { path, wanted } of [...steps.values()]) {
    for (let folder = parentOf(path); wanted && folder; folder = parentOf(folder)) {
      if (steps.has(folder) || refused.has(folder)) continue;
      const found = await trees.host.item(folder);
      if (!found) steps.set(folder, { path: folder, found, wanted: await trees.next.item(folder) });
      else if (found.type !== "directory") {
        refused.add(folder);
        conflict(folder, "it is not a folder on the host, and no link is followed");
      }
    }
  }
  plan.steps.push(...[...steps.keys()].sort().map((path) => steps.get(path) as Step));
  return plan;
}

/** Nothing if the workspace did not change the path, or the host already has the change. */
async function stepFor({ base, next, host }: Trees, path: string): Promise<Step | undefined> {
  const [old, wanted, found] = [await base.item(path), await next.item(path), await host.item(path)];
  const modeChanged = wanted?.type === "file" && old?.type === "file" && old.mode !== wanted.mode;
  if (!modeChanged && (await base.agrees(next, path))) return undefined;
  if ((!modeChanged || found?.mode === wanted.mode) && (await host.agrees(next, path))) return undefined;
  const keepsMode = !modeChanged && wanted?.type === "file" && found?.type === "file";
  return { path, found, wanted: keepsMode ? { ...wanted, mode: found.mode } : wanted };
}

function howChanged(old: Item | undefined, found: Item | undefined): string {
  return old ? (found ? "changed" : "removed") : "created";
}
