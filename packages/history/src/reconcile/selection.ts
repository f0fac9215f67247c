import { AgentFSError } from "@agentfs/db";
import { checkFlags } from "@agentfs/db/internal";
import { type Inode, ROOT } from "@agentfs/fs/internal";
import { parsePath } from "@agentfs/tree";
import type { View } from "@agentfs/workspace/internal";
import type { InodeIndex } from "../inode-index.js";
import { locate } from "../locate.js";
import { KEYS } from "../tables.js";
import type { Nodes, TheirChanges, Trees } from "./sides.js";

interface Chosen {
  readonly paths?: readonly string[];
  readonly withKeys?: boolean;
}

export function checkChosen({ paths, withKeys }: Chosen): void {
  checkFlags({ withKeys });
  if (paths === undefined && withKeys !== undefined) throw new AgentFSError("EINVAL", "withKeys needs paths");
  if (paths === undefined) return;
  if (!Array.isArray(paths)) throw new AgentFSError("EINVAL", "paths must be a list of paths");
  for (const path of paths) parsePath(path);
}

/**
 * The files and folders that a partial undo or merge takes. It goes by inode, so a path may be spelt as any of the
 * states has it, and stays chosen through renames.
 */
export class Selection {
  /** What the paths name, and `KEYS` if those are chosen. All that lies under a root is chosen too. */
  readonly roots: Set<number>;
  /** What lies under a root in one state, and may not in another. */
  readonly #members = new Set<number>();
  /** The caller's spelling of each path of the workspace. */
  readonly #paths = new Map<string, string>();
  readonly #found = new Set<string>();

  constructor(roots: Iterable<number> = []) {
    this.roots = new Set(roots);
  }

  /** Undefined if everything is to be taken. */
  static async of(view: View, mount: readonly string[], { paths, withKeys }: Chosen): Promise<Selection | undefined> {
    if (!paths) return undefined;
    const selection = new Selection(withKeys ? [KEYS] : []);
    for (const path of paths) selection.#paths.set(await locate(view, mount, path), path);
    return selection;
  }

  /** Looks the paths up in one state. */
  async findIn(tree: InodeIndex): Promise<void> {
    for (const path of this.#paths.keys()) {
      const node = await tree.at(path);
      if (!node) continue;
      this.roots.add(node.ino);
      this.#found.add(path);
    }
  }

  async survey({ base, theirs, inos }: TheirChanges): Promise<void> {
    for (const tree of [base, theirs]) await this.findIn(tree);
    for (const tree of [base, theirs]) {
      for (const ino of inos) if (this.has(tree, tree.node(ino))) this.#members.add(ino);
    }
  }

  /** A misspelt path must not pass for one with nothing to take. */
  assertAllFound(): void {
    for (const [path, given] of this.#paths) {
      if (this.#found.has(path)) continue;
      throw new AgentFSError("ENOENT", "no such file or directory, on either side", { path: given });
    }
  }

  has(tree: InodeIndex, node: Inode | undefined): boolean {
    if (!node) return false;
    if (this.roots.has(ROOT) || this.#members.has(node.ino)) return true;
    return tree.chain(node).some(({ ino }) => this.roots.has(ino));
  }

  hasAny(trees: Trees, nodes: Nodes): boolean {
    if (this.has(trees.base, nodes.base) || this.has(trees.theirs, nodes.theirs)) return true;
    if (!this.has(trees.ours, nodes.ours)) return false;
    // Only we have moved it into a chosen folder. As a root it is still known when our tree is not at hand.
    for (const node of [nodes.base, nodes.theirs]) if (node) this.roots.add(node.ino);
    return true;
  }
}
