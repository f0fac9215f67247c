import type { View } from "@agentfs/workspace/internal";
import { InodeIndex } from "../inode-index.js";
import { KEYS } from "../tables.js";
import { Repositories } from "./repositories.js";
import type { Rewrite } from "./rewrite.js";
import type { Selection } from "./selection.js";
import { type Nodes, onlyRelisted, type TheirChanges, type Trees, theirChanges } from "./sides.js";

/** Makes in the draft the change that leads from `base` to `theirs`, and keeps what the draft's own state changed. */
export interface Step {
  readonly base: View;
  readonly theirs: View;
  /** Inodes, and `KEYS`, whose change has been made already. */
  readonly done?: ReadonlySet<number>;
  /** Narrows this step alone. */
  readonly selection?: Selection;
}

export interface ScopeRules {
  /** Without it, everything is taken, keys too. */
  readonly selection?: Selection;
  /** What to report of a repository that both sides changed. Without it, repositories are folders like any other. */
  readonly bothChanged?: string;
  /** See `Repositories`. */
  readonly diverged?: Set<number>;
}

const PARTLY_CHOSEN = "a repository is taken whole or not at all";

/** Which of their changes may be taken. That hangs on all the steps, so each is surveyed before any is made. */
export class Scope {
  readonly #rewrite: Rewrite;
  readonly #rules: ScopeRules;
  readonly #ours: InodeIndex;
  readonly #repositories: Repositories;
  /** Only one step's changes are held, since each may be large. Mostly there is no other. */
  #surveyedLast?: { readonly step: Step; readonly changes: TheirChanges };

  constructor(rewrite: Rewrite, rules: ScopeRules) {
    this.#rewrite = rewrite;
    this.#rules = rules;
    this.#ours = new InodeIndex(rewrite.draft.base);
    this.#repositories = new Repositories(this.#ours, rules.diverged ?? new Set());
  }

  async survey(steps: readonly Step[]): Promise<void> {
    const { selection, bothChanged } = this.#rules;
    await selection?.findIn(this.#ours);
    for (const step of steps.toReversed()) {
      const changes = await this.changesOf(step);
      const pending = changes.inos.filter((ino) => !step.done?.has(ino));
      await selection?.survey(changes);
      if (bothChanged) await this.#repositories.survey(changes, pending, selection);
      this.#surveyedLast = { step, changes };
    }
    if (steps.length > 0) selection?.assertAllFound();
  }

  async changesOf(step: Step): Promise<TheirChanges> {
    const changes = this.#surveyedLast?.step === step ? this.#surveyedLast.changes : undefined;
    this.#surveyedLast = undefined;
    return changes ?? theirChanges(step.base, step.theirs);
  }

  /** Whether a step takes only what is chosen. */
  isPartial(step: Step): boolean {
    return (this.#rules.selection ?? step.selection) !== undefined;
  }

  takesKeys(step: Step): boolean {
    return [this.#rules.selection, step.selection].every((each) => !each || each.roots.has(KEYS));
  }

  /** Reports a repository that holds the node back as skipped. */
  async admits(step: Step, trees: Trees, nodes: Nodes): Promise<boolean> {
    const { selection, bothChanged } = this.#rules;
    if ([selection, step.selection].some((each) => each && !each.hasAny(trees, nodes))) return false;
    const refusal = bothChanged ? await this.#repositories.refusal(trees, nodes) : undefined;
    if (!bothChanged || !refusal) return true;
    if (!onlyRelisted(nodes)) this.#skip(refusal.path, refusal.why === "both changed" ? bothChanged : PARTLY_CHOSEN);
    return false;
  }

  #skip(inWorkspace: string, reason: string): void {
    const { conflicts, skipped } = this.#rewrite;
    const path = conflicts.shown(inWorkspace);
    if (!skipped.some((each) => each.path === path)) skipped.push({ path, reason });
  }
}
