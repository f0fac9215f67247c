import { getOne, hasCode } from "@agentfs/db/internal";
import {
  type ContentFault,
  dentries,
  faultsOfFiles,
  faultsOfPast,
  findInodes,
  type Inode,
  inodes,
  ROOT,
  strayBodyRows,
} from "@agentfs/fs/internal";
import { InodeIndex, TABLES } from "@agentfs/history/internal";
import { isIntact, store } from "@agentfs/kv/internal";
import { damagedRecords } from "@agentfs/recorder/internal";
import { countTally, heads, type Session, type View } from "@agentfs/workspace/internal";

export interface Problem {
  readonly kind: "tree" | "size" | "content" | "key";
  readonly message: string;
  /** From the workspace's root, where it is known. */
  readonly path?: string;
}

export interface CheckResult {
  readonly ok: boolean;
  /** The first 1,000. */
  readonly problems: Problem[];
}

const MAX_PROBLEMS = 1000;
const MAX_TRIES = 3;

/** Reads past every cache, and starts again if a prune or a purge overtakes it. */
export async function check({ engine }: Session): Promise<CheckResult> {
  for (let tries = 1; ; tries++) {
    const head = await engine.head();
    const checker = new Checker(engine.uncached(head.revision));
    try {
      await checker.run(head, engine.row.name as string);
      if ((await getOne(engine.db, heads, [engine.id]))?.epoch !== head.epoch && tries < MAX_TRIES) continue;
      return { ok: checker.problems.length === 0, problems: checker.problems };
    } catch (error) {
      if (!hasCode(error, "EPRUNED") || tries === MAX_TRIES) throw error;
    }
  }
}

class Checker {
  readonly problems: Problem[] = [];
  readonly #view: View;
  /** The parent of each folder. */
  readonly #folders = new Map<number, number>();

  constructor(view: View) {
    this.#view = view;
  }

  async run(totals: { files: number; bytes: number }, workspace: string): Promise<void> {
    const view = this.#view;
    for await (const nodes of view.scanPages(inodes, { prefix: [] })) {
      await this.#checkPlaces(nodes);
      await this.#reportAll(faultsOfFiles(view, nodes));
    }
    this.#checkReachable();
    await this.#checkEntries();
    await this.#reportAll(strayBodyRows(view));
    await this.#checkKeys();
    await this.#reportAll(faultsOfPast(view));
    for await (const { kind, id } of damagedRecords(view.db, workspace)) {
      await this.#report("content", `the record of the ${kind} ${id} is damaged`);
    }
    const counted = await countTally(view.db, view.lineage, TABLES);
    for (const unit of ["files", "bytes"] as const) {
      if (counted[unit] === totals[unit]) continue;
      await this.#report("size", `the workspace holds ${counted[unit]} ${unit}, and its head says ${totals[unit]}`);
    }
  }

  async #report(kind: Problem["kind"], message: string, node?: Inode): Promise<void> {
    if (this.problems.length >= MAX_PROBLEMS) return;
    const path = node && (await new InodeIndex(this.#view).load([node.ino])).path(node);
    this.problems.push(path ? { kind, message, path } : { kind, message });
  }

  async #checkPlaces(nodes: readonly Inode[]): Promise<void> {
    const inner = nodes.filter(({ ino }) => ino !== ROOT);
    const entries = await this.#view.getMany(
      dentries,
      inner.map(({ parent, name }) => [parent, name]),
    );
    const parents = await findInodes(
      this.#view,
      inner.map(({ parent }) => parent),
    );
    for (const [i, { ino, parent, name, type }] of inner.entries()) {
      if (type === "directory") this.#folders.set(ino, parent);
      const label = `inode ${ino} (${JSON.stringify(name)})`;
      if (entries[i]?.ino !== ino || entries[i]?.type !== type)
        await this.#report("tree", `no entry leads to ${label}`);
      if (parents[i]?.type !== "directory") await this.#report("tree", `${label} lies in no folder`);
    }
  }

  #checkReachable(): void {
    const settled = new Set([ROOT]);
    for (const start of this.#folders.keys()) {
      const trail = new Set<number>();
      let at: number | undefined = start;
      for (; at !== undefined && !settled.has(at) && !trail.has(at); at = this.#folders.get(at)) trail.add(at);
      if (at !== undefined && trail.has(at)) void this.#report("tree", `folder ${at} lies inside itself`);
      for (const ino of trail) settled.add(ino);
    }
  }

  async #reportAll(faults: AsyncIterable<ContentFault>): Promise<void> {
    for await (const { kind, message, node } of faults) await this.#report(kind, message, node);
  }

  async #checkEntries(): Promise<void> {
    const view = this.#view;
    for await (const entries of view.scanPages(dentries, { prefix: [] })) {
      const nodes = await findInodes(
        view,
        entries.map(({ ino }) => ino),
      );
      for (const [i, { parent, name, ino }] of entries.entries()) {
        if (nodes[i]?.parent === parent && nodes[i]?.name === name) continue;
        await this.#report(
          "tree",
          `entry ${JSON.stringify(name)} of folder ${parent} leads to inode ${ino}, which is not there`,
        );
      }
    }
  }

  async #checkKeys(): Promise<void> {
    for await (const rows of this.#view.scanPages(store, { prefix: [], limit: 32 })) {
      for (const row of rows) {
        if (isIntact(row)) continue;
        await this.#report(
          "key",
          `the value of ${JSON.stringify(row.key)} in ${JSON.stringify(row.namespace)} is damaged`,
        );
      }
    }
  }
}
