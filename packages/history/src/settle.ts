// Runs an undo, a restore or a merge, all or nothing. A `resolve` function is the caller's code, so it must not run
// under the lock. It is asked between attempts:
//
//   attempt 1   finds that /a collides, and writes nothing     => resolve(/a) answers "theirs"
//   attempt 2   takes their /a, which now needs a name in use  => resolve(/b) answers "ours"
//   attempt 3   has an answer for each conflict, and commits
import { AgentFSError, type Conflict } from "@agentfs/db";
import { checkFlags, checkName, hasCode } from "@agentfs/db/internal";
import type { Skipped } from "@agentfs/tree";
import { type Draft, scratchDraft, type View } from "@agentfs/workspace/internal";
import { type Diff, diffViews } from "./diff.js";
import type { Handle } from "./handle.js";
import { planOf } from "./plan.js";
import { conflictError, type Decide, type Resolution } from "./reconcile/conflicts.js";
import { newRewrite, type Rewrite } from "./reconcile/rewrite.js";

export interface SettleOptions {
  /**
   * Settles conflicts. In a text file a side wins only the lines that collide.
   * A function is asked about each conflict, with no lock held, and may return `undefined` to leave it open.
   */
  readonly resolve?:
    | "ours"
    | "theirs"
    | ((conflict: Conflict) => Resolution | undefined | Promise<Resolution | undefined>);
  /** Changes nothing, and gives what would change and what would be left in conflict. */
  readonly dryRun?: boolean;
  /** Takes only these files and folders, and no keys. The rest can be taken later. */
  readonly paths?: readonly string[];
  /** With `paths`, takes all the keys too. */
  readonly withKeys?: boolean;
  /** The `plan` of a dry run. If the effect would now be another, it gives `ECONFLICT` and changes nothing. */
  readonly ifPlan?: string;
}

export const SETTLE_OPTIONS = ["resolve", "dryRun", "paths", "withKeys", "ifPlan"];

/** An option for our own packages: a function that is shown the states before and after each attempt of a dry run. */
export const ON_DRY_RUN = Symbol.for("agentfs.onDryRun");
type Observed = { readonly [ON_DRY_RUN]?: (before: View, after: View) => void };

export interface Outcome extends Diff {
  /** The revision that it made, or the head if it changed nothing. In a transaction it is final after the commit. */
  readonly revision: number;
  /** Empty unless it was a dry run. */
  readonly conflicts: Conflict[];
  /** What it left as it is, such as a repository that both sides changed, or files in another store. */
  readonly skipped: Skipped[];
  /** Of a dry run: stands for its effect, to pass as `ifPlan`. */
  readonly plan?: string;
}

/** `version` is the name under which a transaction corrects a revision at its commit. */
type Done = Omit<Outcome, "revision"> & { version: number };

type Attempt =
  | { readonly kind: "done"; readonly done: Done; readonly conflicts: readonly Conflict[] }
  | { readonly kind: "refused"; readonly error: AgentFSError; readonly conflicts: readonly Conflict[] };

/** Each attempt can uncover conflicts that the last one's answers caused, or that other writers have added. */
const MAX_ATTEMPTS = 20;

export async function settle(
  handle: Handle,
  options: SettleOptions,
  work: (rewrite: Rewrite) => Promise<void>,
): Promise<Outcome> {
  const { resolve, dryRun, ifPlan } = options;
  checkFlags({ dryRun });
  if (ifPlan !== undefined) checkName(ifPlan, "ifPlan");
  if (resolve !== undefined && typeof resolve !== "function") checkResolution(resolve, false);
  // The caller has named revisions by number, which a restored backup would give to others.
  const seen = handle.session.engine.bookmark();
  const checked = (rewrite: Rewrite) => seen.assertSurvives(rewrite.draft.db).then(() => work(rewrite));
  const answers = new Map<string, Resolution | undefined>();
  const decide: Decide = (conflict) => (typeof resolve === "string" ? resolve : answers.get(identity(conflict)));

  for (let count = 1; ; count++) {
    const result = await attempt(handle, options, decide, checked);
    const unasked = result.conflicts.filter((conflict) => !answers.has(identity(conflict)));
    if (typeof resolve === "function" && unasked.length > 0 && count < MAX_ATTEMPTS) {
      for (const conflict of unasked) answers.set(identity(conflict), checkResolution(await resolve(conflict), true));
    } else if (result.kind === "refused") throw result.error;
    else return outcomeOf(result.done);
  }
}

async function attempt(
  { session, mount }: Handle,
  { dryRun, ifPlan, [ON_DRY_RUN]: onDryRun }: SettleOptions & Observed,
  decide: Decide,
  work: (rewrite: Rewrite) => Promise<void>,
): Promise<Attempt> {
  const operation = async (draft: Draft): Promise<Done> => {
    const rewrite = newRewrite(draft, mount, decide);
    await work(rewrite);
    const conflicts = rewrite.conflicts.open;
    if (conflicts.length > 0 && !dryRun) throw conflictError(conflicts);
    const plan = dryRun || ifPlan !== undefined ? await planOf(rewrite) : undefined;
    if (ifPlan !== undefined && ifPlan !== plan && conflicts.length === 0) {
      throw new AgentFSError("ECONFLICT", "the effect is no longer that of the plan; preview it again");
    }
    const wrote = !dryRun && (draft.cause !== undefined || !draft.isEmpty);
    const version = wrote ? draft.revision : draft.lineage[0].revision;
    const diff = await diffViews(draft.base, draft, mount);
    if (dryRun) onDryRun?.(draft.base, draft);
    return { version, ...diff, conflicts, skipped: rewrite.skipped, ...(dryRun && { plan }) };
  };
  try {
    const done = await (dryRun
      ? session.read({}, (view) => operation(scratchDraft(view)))
      : session.write({}, operation));
    return { kind: "done", done, conflicts: done.conflicts };
  } catch (error) {
    if (!hasCode(error, "ECONFLICT")) throw error;
    return { kind: "refused", error, conflicts: error.conflicts ?? [] };
  }
}

function outcomeOf(done: Done): Outcome {
  const { version, ...rest } = done;
  const outcome = { revision: version, ...rest };
  Object.defineProperty(done, "version", {
    get: () => outcome.revision,
    set: (revision: number) => Object.assign(outcome, { revision }),
  });
  return outcome;
}

/** An answer holds only for the versions that the caller was shown. */
function identity({ path, namespace, key, reason, base, ours, theirs }: Conflict): string {
  return JSON.stringify([path, namespace, key, reason, [base, ours, theirs].map((side) => side?.version)]);
}

function checkResolution(given: unknown, isAnswer: boolean): Resolution | undefined {
  if (given === "ours" || given === "theirs" || given === undefined) return given;
  if (isAnswer && typeof given === "object" && given !== null) {
    if ("value" in given) return given;
    const content = "content" in given ? given.content : undefined;
    if (typeof content === "string" || content instanceof Uint8Array) return { content: Buffer.from(content) };
  }
  const allowed = isAnswer
    ? 'return "ours", "theirs", { content }, { value } or undefined'
    : 'be "ours", "theirs" or a function';
  throw new AgentFSError("EINVAL", `resolve must ${allowed}`);
}
