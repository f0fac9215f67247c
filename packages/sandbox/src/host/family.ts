import { readdir, readFile } from "node:fs/promises";

/**
 * The processes in `leader`'s session and all their descendants, which a signal to its group misses if they have made
 * a group or session of their own. Empty where there is no `/proc`.
 */
export async function familyOf(leader: number): Promise<number[]> {
  const family = new Set<number>();
  const children = new Map<number, number[]>();
  for (const name of await readdir("/proc").catch(() => [])) {
    const stat = /^\d+$/.test(name) ? await readFile(`/proc/${name}/stat`, "latin1").catch(() => "") : "";
    if (!stat) continue;
    // The program's name comes before these, in brackets, and may itself hold brackets and spaces.
    const [, parent = 0, , session] = stat
      .slice(stat.lastIndexOf(")") + 2)
      .split(" ", 4)
      .map(Number);
    children.set(parent, [...(children.get(parent) ?? []), Number(name)]);
    if (session === leader) family.add(Number(name));
  }
  for (const pid of family) for (const child of children.get(pid) ?? []) family.add(child);
  return [...family];
}
